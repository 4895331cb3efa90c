"""A match's terms: the settings that its first event fixes."""

from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.versions import Since

ADMIN = "admin"
SERVER = "server"


class TimeControl(Struct, frozen=True, kw_only=True):
    """Each decision gets `move_ms` free. Time beyond that comes out of the seat's bank."""

    move_ms: int = 0
    bank_ms: int = 0
    increment_ms: int = 0
    """Added to the bank after each decision that the seat makes in time."""
    max_timeouts: int = 3
    """The timeout that forfeits. Each earlier one plays the game's default action."""


class Table(Struct, frozen=True):
    """A match's place in a tournament. Each seat is reserved for an entrant."""

    tournament_id: str
    round: int
    number: int
    entrants: tuple[str, ...]


class Origin(Struct, frozen=True):
    """The event of another match after which a fork's play goes on."""

    match: str
    version: int
    hash: str


class Start(Struct, frozen=True, omit_defaults=True):
    """Where play begins, in place of the setup: `events` applied to `position`, or to an empty table."""

    position: Any = UNSET
    events: tuple[tuple[str, dict[str, Any]], ...] = ()
    """The type and data of each. A position alone cannot hold an open question, or what is left of a pile."""
    origin: Origin | None = None
    salt: str | None = None
    """In a game that hides things, so that the first event's hash does not give the hands away."""


class SeatName(Struct, frozen=True):
    name_hash: str


class Scoresheet(Struct, frozen=True):
    chance: Literal["typed", "fair"]
    """Whether the scorer types the dice and cards in, or the server draws them."""
    names: tuple[SeatName, ...]
    """By seat. Empty at a tournament's table, whose entrants have names."""


class Terms(Struct, frozen=True, kw_only=True):
    game: str
    rules_version: int
    seats: int
    options: dict[str, Any]
    """As the game completed them, so with its board or cards."""
    rated: bool
    private: bool = False
    spectator_delay_ms: int = 0
    clock: TimeControl | None = None
    absence_ms: int = 1_800_000
    """With no clock, a seat that must act and stays away this long forfeits."""
    join_ms: int = 3_600_000
    """After this a casual match that has not filled is void, and a tournament's starts without no-shows."""
    dispute_pause_ms: int = 0
    """How long a dispute pauses the match at most. With 0, play goes on."""
    table: Table | None = None
    hidden: Annotated[bool | UnsetType, Since(2)] = UNSET
    """True if the game hides things. Its events are then salted."""
    signed: Annotated[bool | UnsetType, Since(2)] = UNSET
    """True if seats may join with a key, to sign their actions, and a chain, to share in the dice."""
    start: Annotated[Start | UnsetType, Since(2)] = UNSET
    scoresheet: Annotated[Scoresheet | UnsetType, Since(2)] = UNSET
    takebacks: Annotated[bool | UnsetType, Since(2)] = UNSET

    @property
    def typed_chance(self) -> bool:
        return self.scoresheet is not UNSET and self.scoresheet.chance == "typed"

    @property
    def time_control(self) -> TimeControl:
        return self.clock or TimeControl(move_ms=self.absence_ms, max_timeouts=1)
