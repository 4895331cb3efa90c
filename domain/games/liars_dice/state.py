"""The state of a game of Liar's Dice, and its actions."""

from msgspec import Struct

from turnlog.domain.games.game import Action

Hands = tuple[tuple[int, ...] | None, ...]
"""By seat, each in rising order. A hand that the viewer may not see is None."""


class Raise(Action, frozen=True, tag="bid"):
    quantity: int
    face: int


class Challenge(Action, frozen=True, tag="challenge"):
    pass


class Bid(Struct, frozen=True):
    seat: int
    quantity: int
    face: int


class Showdown(Struct, frozen=True):
    """How the last round ended."""

    hands: tuple[tuple[int, ...], ...]
    bid: Bid
    challenger: int
    found: int
    loser: int


class State(Struct, frozen=True, kw_only=True):
    hands: Hands
    counts: tuple[int, ...]
    bid: Bid | None = None
    turn: int | None = None
    round: int = 0
    wild_ones: bool = True
    last_round: int | None = None
    earlier_bids: tuple[Bid, ...] = ()
    """This round's, before `bid`."""
    showdown: Showdown | None = None
    gone: tuple[int, ...] = ()
    """The seats that have lost their last die or have left, earliest first."""
    places: tuple[int, ...] | None = None

    @property
    def playing(self) -> list[int]:
        return [seat for seat, count in enumerate(self.counts) if count]

    @property
    def faces(self) -> range:
        """Those that can be bid."""
        return range(2 if self.wild_ones else 1, 7)

    def next_from(self, seat: int) -> int:
        """That seat if it has dice, or else the next that has."""
        playing = self.playing
        return next((each for each in playing if each >= seat), playing[0])

    def counts_as(self, die: int, face: int) -> bool:
        return die == face or (self.wild_ones and die == 1)
