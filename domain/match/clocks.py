"""Each seat's time. Clocks are arithmetic on the events' own times, so a replay gives the same."""

from collections.abc import Collection

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.match.terms import TimeControl


class SeatClock(Struct, frozen=True, gc=False):
    bank_ms: int
    spent_ms: int = 0
    """Used on the decision at hand, up to `Clocks.since`."""
    timeouts: int = 0

    def left(self, control: TimeControl) -> int:
        return control.move_ms + self.bank_ms - self.spent_ms

    def settled(self, control: TimeControl, increment_ms: int = 0) -> "SeatClock":
        """The clock after a decision: time beyond `move_ms` comes out of the bank."""
        bank = max(0, self.bank_ms - max(0, self.spent_ms - control.move_ms))
        return SeatClock(bank + increment_ms, 0, self.timeouts)


class Clocks(Struct, frozen=True, gc=False):
    seats: tuple[SeatClock, ...]
    running: tuple[int, ...] = ()
    since: int = 0
    """When the running clocks were last charged."""

    def charged(self, now: int) -> "Clocks":
        """The running clocks, charged up to `now`. An earlier time refunds, at most what was spent."""
        seats = list(self.seats)
        for seat in self.running:
            clock = seats[seat]
            seats[seat] = SeatClock(clock.bank_ms, max(0, clock.spent_ms + now - self.since), clock.timeouts)
        return Clocks(tuple(seats), self.running, now)

    def changed(self, seat: int, clock: SeatClock) -> "Clocks":
        return Clocks((*self.seats[:seat], clock, *self.seats[seat + 1 :]), self.running, self.since)

    def for_seats_to_act(
        self, control: TimeControl, to_act: Collection[int], now: int, *, run: bool
    ) -> "Clocks":
        """Stop the clocks of seats that need no longer act, and start or hold the others'."""
        seats = tuple(
            clock.settled(control) if clock.spent_ms and seat not in to_act else clock
            for seat, clock in enumerate(self.seats)
        )
        return Clocks(seats, tuple(to_act) if run else (), now)

    def extended(self, seat: int, ms: int) -> "Clocks":
        return self.changed(seat, replace(self.seats[seat], bank_ms=self.seats[seat].bank_ms + ms))

    def first_deadline(self, control: TimeControl) -> tuple[int, int] | None:
        """The time at which a running clock runs out first, and its seat."""
        first = None
        for seat in self.running:
            deadline = self.since + self.seats[seat].left(control), seat
            if first is None or deadline < first:
                first = deadline
        return first


def fresh_clocks(control: TimeControl, seats: int) -> Clocks:
    return Clocks((SeatClock(control.bank_ms),) * seats)
