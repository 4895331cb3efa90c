"""A round robin in pairs: FIDE's Berger tables, and a matching for any games that they leave unplayed."""

from collections.abc import Collection, Sequence
from itertools import islice

from turnlog.domain.tournament.seating.pairs import EXACT_UP_TO, cheapest_matching
from turnlog.domain.tournament.seating.past import Past
from turnlog.domain.tournament.seating.rounds import PlayedRound
from turnlog.domain.tournament.seating.seats import in_seat_order


def berger(players: int, played: int) -> list[tuple[int, int]]:
    """The round after `played` rounds, for players numbered from 0. A second cycle swaps the seats.

    In an odd field, whoever is paired with the number `players` has the bye.
    """
    last = players - 1 + players % 2
    cycle, turn = divmod(played, last)
    pivot = turn * (last + 1) // 2 % last
    pairs = [(last, pivot) if turn % 2 else (pivot, last)]
    pairs += [((pivot + step) % last, (pivot - step) % last) for step in range(1, (last + 1) // 2)]
    return [(other, one) for one, other in pairs] if cycle % 2 else pairs


def all_play_all(
    entrants: Sequence[str], history: Sequence[PlayedRound], past: Past, absent: Collection[str] = ()
) -> list[tuple[str, ...]]:
    """The next pairs. No pair meets again while another has met less often."""
    active = set(entrants)
    fewest = min(_fewest_meetings(entrant, active, past) for entrant in entrants)
    roster = _roster(history[0]) if history else list(entrants)
    tables: list[tuple[str, ...]] = []
    # A late entrant has no number in the tables, and more games to fit in than anyone else.
    if active.issubset(roster):
        for pair in berger(len(roster), _turn(len(roster), len(history), past)):
            table = tuple(roster[number] for number in pair if number < len(roster))
            if len(active.intersection(table).difference(absent)) == 2 and past.meetings(*table) == fewest:
                tables.append(_alternated(table, past))
    seated = {entrant for table in tables for entrant in table}
    free = [entrant for entrant in entrants if entrant not in seated and entrant not in absent]
    owed = [
        len(active) - sum(past.met[one][other] > fewest for other in active & past.met[one].keys())
        for one in free
    ]
    # Those with the most games to go must play now, or the event takes longer.
    claim = [games * (past.rounds + 1) + past.byes[one] for one, games in zip(free, owed, strict=True)]
    edges = []
    for one, entrant in enumerate(free):
        due = (other for other in range(one + 1, len(free)) if past.meetings(entrant, free[other]) == fewest)
        edges += [(one, other, -claim[one] - claim[other]) for other in islice(due, EXACT_UP_TO // 4)]
    pairs = cheapest_matching(len(free), edges)
    return tables + [in_seat_order((free[one], free[other]), past) for one, other in pairs]


def _turn(players: int, played: int, past: Past) -> int:
    """In an even field, every other cycle plays its first round last, or some would have one seat thrice."""
    cycle, turn = divmod(played, max(1, players - 1))
    if past.constraints.alternate_seats and players % 2 == 0 and cycle % 2:
        return played - turn + (turn + 1) % (players - 1)
    return played


def _alternated(table: tuple[str, ...], past: Past) -> tuple[str, ...]:
    """Turned round, if that mends more than it breaks."""
    due = [past.due_seat(entrant) for entrant in table]
    wrong = (due[0] == 1) + (due[1] == 0)
    return table[::-1] if wrong > (due[0] == 0) + (due[1] == 1) else table


def _fewest_meetings(entrant: str, active: set[str], past: Past) -> int:
    counts = [count for other, count in past.met[entrant].items() if other in active]
    return min(counts) if len(counts) == len(active) - 1 else 0


def _roster(first: PlayedRound) -> list[str]:
    """Everyone's number, read back from the first round: 1 met the last, 2 the last but one, and so on."""
    pairs = [table.entrants for table in first.tables]
    return [*first.byes, *(pair[0] for pair in pairs), *(pair[-1] for pair in reversed(pairs))]
