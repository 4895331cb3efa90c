"""The events of Liar's Dice. Each docstring is the rule that an arbiter is shown."""

from turnlog.domain.chain import Event
from turnlog.domain.games.liars_dice.state import Hands


class DiceRolled(Event, frozen=True):
    """At the start of a round every seat rolls its dice, and sees only its own. The last loser opens."""

    type = "dice-rolled"
    round: int
    hands: Hands
    opener: int


class BidMade(Event, frozen=True):
    """A bid claims that all the hands show at least so many of a face. It must beat the last bid."""

    type = "bid-made"
    seat: int
    quantity: int
    face: int
    next: int


class BidChallenged(Event, frozen=True):
    """A challenge shows every hand. If the bid holds the challenger loses a die, and otherwise the bidder."""

    type = "bid-challenged"
    seat: int
    bidder: int
    quantity: int
    face: int
    hands: tuple[tuple[int, ...], ...]
    found: int
    loser: int
    dice_left: int


class PlayerLeft(Event, frozen=True):
    """When a seat leaves, its dice go, the hands are shown, and the next seat opens a new round."""

    type = "player-left"
    seat: int
    hands: tuple[tuple[int, ...], ...] | None
    """None if the seat had no dice, so that the round goes on."""


class TimeCalled(Event, frozen=True):
    """When time is called, the current round is the last."""

    type = "time-called"
    last_round: int


class GameEnded(Event, frozen=True):
    """The last seat with dice wins, or after the last round the seat with the most."""

    type = "game-ended"
    places: tuple[int, ...]


EVENTS = (DiceRolled, BidMade, BidChallenged, PlayerLeft, TimeCalled, GameEnded)
