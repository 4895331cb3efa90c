"""What a match with takebacks knows of them."""

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.match import events as ev


class TakebackRequest(Struct, frozen=True):
    seat: int
    to_version: int
    asked_in: int
    """The version of the event that asked. An answer on an earlier one is stale."""
    awaited: tuple[int, ...]
    """The seats that have yet to accept."""


class LastMove(Struct, frozen=True):
    before: int
    """The `play_version` that it was made on."""
    version: int
    """Of its first event."""


class Takebacks(Struct, frozen=True):
    last_moves: tuple[LastMove | None, ...]
    """By seat. None where there is none that could be taken back."""
    asked: tuple[int, ...]
    """By seat, how many times it has asked."""
    request: TakebackRequest | None = None

    def after_move(self, seat: int, move: LastMove) -> "Takebacks":
        """A move by whoever asked, or has yet to accept, ends the request. A bot's leaves it open."""
        request = self.request
        if request and seat in (request.seat, *request.awaited):
            request = None
        return replace(self._with_last_move(seat, move), request=request)

    def after_event(self, event: Event, version: int) -> "Takebacks":
        request = self.request
        match event:
            case ev.TakebackAsked(seat, to_version, awaited):
                asked = tuple(count + (each == seat) for each, count in enumerate(self.asked))
                return replace(self, asked=asked, request=TakebackRequest(seat, to_version, version, awaited))
            case ev.TakebackAccepted(seat) if request:
                awaited = tuple(each for each in request.awaited if each != seat)
                return replace(self, request=replace(request, awaited=awaited))
            case ev.TakebackDeclined(_, withdrawn) if request:
                kept = self if withdrawn else self._with_last_move(request.seat, None)
                return replace(kept, request=None)
            case ev.SeatResigned() | ev.SeatForfeited() | ev.MatchFinished() | ev.MatchVoided():
                return self._closed()
            case ev.RulingMade(ruling) if ruling in ("call-time", "add-time"):
                return self._closed()  # Going back would undo the ruling.
        return self

    def rewound_to(self, past: "Takebacks | None") -> "Takebacks":
        assert past
        return replace(self, last_moves=past.last_moves, request=None)

    def _closed(self) -> "Takebacks":
        return replace(self, last_moves=(None,) * len(self.last_moves), request=None)

    def _with_last_move(self, seat: int, move: LastMove | None) -> "Takebacks":
        return replace(self, last_moves=(*self.last_moves[:seat], move, *self.last_moves[seat + 1 :]))
