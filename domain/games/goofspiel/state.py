"""The state of a game of Goofspiel, and its one action."""

from msgspec import Struct

from turnlog.domain.games.game import Action

SecretBid = int | bool | None
"""A card; None until the bid is made; and True to a viewer who may not see it."""


class Bid(Action, frozen=True, tag="bid"):
    card: int


class Round(Struct, frozen=True):
    """One that has been played."""

    prize: int
    bids: tuple[int | None, ...]
    winner: int | None


class State(Struct, frozen=True, kw_only=True):
    prize: int | None = None
    hands: tuple[tuple[int, ...], ...]
    """A card stays in its hand until the bids are shown."""
    bids: tuple[SecretBid, ...]
    scores: tuple[int, ...]
    prizes: tuple[int, ...] = ()
    """Those still to come, in rising order. They have no hidden order."""
    descending: bool = False
    round: int = 0
    last_round: int | None = None
    previous: Round | None = None
    out: tuple[int, ...] = ()
    """The seats that have left, earliest first."""
    places: tuple[int, ...] | None = None

    @property
    def playing(self) -> list[int]:
        return [seat for seat in range(len(self.hands)) if seat not in self.out]

    @property
    def to_bid(self) -> tuple[int, ...]:
        if self.prize is None or self.places:
            return ()
        return tuple(seat for seat in self.playing if self.bids[seat] is None)
