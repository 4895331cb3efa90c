"""The game's events. Each holds its whole outcome, so it can be described without the position."""

from typing import ClassVar, Literal

from msgspec import Struct, field

from turnlog.domain.chain import Event
from turnlog.domain.games.bump_it_up.cards import Card, Colour
from turnlog.domain.games.bump_it_up.grid import Direction, Spin, Square

Ending = Literal["three-sixes", "round-limit", "last-player"]


class Shift(Struct, frozen=True):
    """One die's change of place."""

    seat: int
    """The die's owner."""
    start: Square = field(name="from")
    end: Square = field(name="to")
    level: int
    """The level afterwards."""
    levelled_up: bool


class Roll(Struct, frozen=True):
    seat: int
    face: int


class CardsLaid(Event, frozen=True):
    type: ClassVar[str] = "cards-laid"
    squares: tuple[tuple[Colour, ...], ...]


class StartRolled(Event, frozen=True):
    type: ClassVar[str] = "start-rolled"
    rolls: tuple[Roll, ...]
    first: int | None
    """Who starts, or None after a tie for the highest."""


class TurnStarted(Event, frozen=True):
    type: ClassVar[str] = "turn-started"
    seat: int
    round: int
    actions_left: int


class DieSpawned(Event, frozen=True):
    type: ClassVar[str] = "die-spawned"
    seat: int
    square: Square
    level: int


class DieMoved(Event, frozen=True):
    type: ClassVar[str] = "die-moved"
    seat: int
    """Who made the move. The die may be another's."""
    direction: Direction
    die: Shift
    pushed: tuple[Shift, ...]
    """Nearest first."""


class CardRotated(Event, frozen=True):
    type: ClassVar[str] = "card-rotated"
    seat: int
    card_row: int
    card_col: int
    direction: Spin
    colours: Card
    """Afterwards, clockwise from the north-west."""
    carried: tuple[Shift, ...]


class PlayerLeft(Event, frozen=True):
    type: ClassVar[str] = "player-left"
    seat: int
    place: int


class TimeCalled(Event, frozen=True):
    type: ClassVar[str] = "time-called"
    last_round: int


class GameEnded(Event, frozen=True):
    type: ClassVar[str] = "game-ended"
    reason: Ending
    places: tuple[int, ...]
    sums: tuple[int, ...]


EVENTS: tuple[type[Event], ...] = (
    CardsLaid,
    StartRolled,
    TurnStarted,
    DieSpawned,
    DieMoved,
    CardRotated,
    PlayerLeft,
    TimeCalled,
    GameEnded,
)
