"""Everyone meets everyone, or as nearly as the tables allow."""

from collections.abc import Collection, Sequence
from itertools import combinations

from turnlog.domain.tournament.seating.apart import separated
from turnlog.domain.tournament.seating.berger import all_play_all
from turnlog.domain.tournament.seating.designs import design
from turnlog.domain.tournament.seating.lots import drawn, search_chance
from turnlog.domain.tournament.seating.past import UNCONSTRAINED, Constraints, Past
from turnlog.domain.tournament.seating.rounds import PlayedRound, Seating
from turnlog.domain.tournament.seating.seats import in_seat_order
from turnlog.domain.tournament.seating.sizes import playable_sizes, sliced, table_sizes
from turnlog.domain.tournament.seating.swaps import seat_tables
from turnlog.domain.tournament.seating.timetable import PLANNED_UP_TO, plan_ahead, timetable


def round_robin_rounds(players: int, size: int, minimum: int) -> int:
    """The default length: the fewest rounds that hold as many meetings as there are pairs."""
    meetings = sum(each * (each - 1) for each in table_sizes(players, size, minimum))
    return -(-players * (players - 1) // meetings) if meetings else 1


def seat_round_robin(
    entrants: Sequence[str],
    history: Sequence[PlayedRound],
    *,
    size: int,
    minimum: int,
    seed: str,
    rounds: int | None = None,
    constraints: Constraints = UNCONSTRAINED,
    absent: Collection[str] = (),
) -> Seating:
    """Seat the next round. In the first, the order of `entrants` gives each their number.

    Tables larger than pairs are planned for the fewest repeats over the stage's `rounds`.
    The `absent` have no seat in this round, and still owe their games.
    """
    field, entrants = entrants, [entrant for entrant in entrants if entrant not in absent]
    sizes = playable_sizes(len(entrants), size, minimum)
    past = Past(history, constraints)
    if size == 2:
        tables = all_play_all(field, history, past, absent)
    else:
        if rounds is None:
            default, designed = round_robin_rounds(len(entrants), size, minimum), len(design(sizes))
            rounds = designed if 3 * designed >= 2 * default else default
        found = _as_planned(entrants, sizes, rounds, history) or _replanned(
            entrants, sizes, rounds, past, seed
        )
        if not history:
            found = separated(found, constraints)
        tables = [in_seat_order(table, past) for table in found]
    seated = {entrant for table in tables for entrant in table}
    return past.seating(tables, [entrant for entrant in entrants if entrant not in seated])


def _as_planned(
    entrants: Sequence[str], sizes: tuple[int, ...], rounds: int, history: Sequence[PlayedRound]
) -> list[list[str]] | None:
    """The timetable's next round, as long as the field is the same and every round has kept to it."""
    if not history:
        return sliced(entrants, sizes)
    roster = [entrant for table in history[0].tables for entrant in table.entrants] + list(history[0].byes)
    if set(roster) != set(entrants):
        return None
    plan = timetable(len(roster), sizes, rounds)[: len(history) + 1]
    if len(plan) <= len(history):
        return None
    named = [[[roster[player] for player in table] for table in tables] for tables in plan]
    for planned, played in zip(named, history, strict=False):
        if set(map(frozenset, planned)) != {frozenset(table.entrants) for table in played.tables}:
            return None
    return named[-1]


def _replanned(
    entrants: Sequence[str], sizes: Sequence[int], rounds: int, past: Past, seed: str
) -> list[list[str]]:
    seed = f"{seed}\nround {past.rounds + 1}"
    chance, order = search_chance(seed), drawn(entrants, seed)
    byes = next(past.bye_choices(order, len(order) - sum(sizes)))
    if len(order) > PLANNED_UP_TO or rounds - past.rounds < 2:
        seated = [entrant for entrant in order if entrant not in byes]
        return seat_tables(seated, sizes, dict.fromkeys(order, 0), past, chance)
    plan, _ = plan_ahead(order, sizes, rounds - past.rounds, past, chance, first_byes=byes)

    # The field may change again, so the repeats that the plan holds are left for last.
    def repeats(tables: list[list[str]]) -> int:
        return sum(past.meetings(*pair) for table in tables for pair in combinations(table, 2))

    return min(plan[:1] if byes else plan, key=repeats)
