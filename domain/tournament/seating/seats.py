"""The order of seats at a table, so that going first and going last come round to everyone."""

from collections.abc import Sequence

from turnlog.domain.tournament.seating.past import Past


def lateness(seat: int, size: int) -> int:
    """From -60 for the first seat to 60 for the last, at a table of any size."""
    return 120 * seat // max(size - 1, 1) - 60


def seat_imbalance(entrant: str, past: Past) -> int:
    """The total lateness of an entrant's past seats. Above zero, they are due an early one."""
    return sum(lateness(seat, size) for seat, size in past.seats[entrant])


def in_seat_order(table: Sequence[str], past: Past) -> tuple[str, ...]:
    """The order that least repeats a seat, then evens out early and late, then differs from last round."""
    size = len(table)
    costs = [_seat_costs(entrant, size, past) for entrant in table]
    # The cheapest way to fill the first seats with each subset of the table, as a bit mask.
    best: dict[int, tuple[int, tuple[int, ...]]] = {0: (0, ())}
    for seat in range(size):
        grown: dict[int, tuple[int, tuple[int, ...]]] = {}
        for taken, (cost, order) in best.items():
            for player in range(size):
                if (mask := taken | 1 << player) != taken:
                    option = (cost + costs[player][seat], (*order, player))
                    if mask not in grown or option < grown[mask]:
                        grown[mask] = option
        best = grown
    [(_, order)] = best.values()
    return tuple(table[player] for player in order)


def _seat_costs(entrant: str, size: int, past: Past) -> list[int]:
    had = [seat for seat, _ in past.seats[entrant]]
    owed = seat_imbalance(entrant, past)
    due = past.due_seat(entrant) if size == 2 else None
    return [
        (due not in (None, seat)) * 10**12
        + had.count(seat) * 10**8
        + owed * lateness(seat, size) * 10
        + (had[-1:] == [seat])
        for seat in range(size)
    ]
