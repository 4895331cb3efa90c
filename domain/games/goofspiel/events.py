"""The events of Goofspiel. Each docstring is the rule that an arbiter is shown."""

from turnlog.domain.chain import Event


class PrizeTurned(Event, frozen=True):
    """Each round turns up one of the prizes that are left."""

    type = "prize-turned"
    round: int
    prize: int


class BidMade(Event, frozen=True):
    """Every seat bids one card from its hand, in secret and in any order. A bid cannot be changed."""

    type = "bid-made"
    seat: int
    card: int | bool
    """True to a viewer who may not see it."""


class BidsShown(Event, frozen=True):
    """When all have bid, the highest card takes the prize. If the highest is shared, nobody does."""

    type = "bids-shown"
    prize: int
    bids: tuple[int | None, ...]
    winner: int | None
    scores: tuple[int, ...]


class PlayerLeft(Event, frozen=True):
    """A seat that leaves is placed last. Its bid is dropped, and the round goes on without it."""

    type = "player-left"
    seat: int


class TimeCalled(Event, frozen=True):
    """When time is called, the current round is the last."""

    type = "time-called"
    last_round: int


class GameEnded(Event, frozen=True):
    """After the last prize, the highest score wins. Equal scores share a place."""

    type = "game-ended"
    places: tuple[int, ...]


EVENTS = (PrizeTurned, BidMade, BidsShown, PlayerLeft, TimeCalled, GameEnded)
