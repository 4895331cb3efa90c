"""An index of earlier rounds: meetings, byes and seats."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import combinations, islice

from turnlog.domain.tournament.seating.rounds import PlayedRound, Seating

REPEAT = 100
"""The cost of seating a pair again. Each earlier meeting adds one, so that repeats are shared out."""


def repeat_cost(meetings: int) -> int:
    return REPEAT + meetings if meetings else 0


class Past:
    def __init__(self, history: Sequence[PlayedRound]) -> None:
        self.rounds = len(history)
        self.met: defaultdict[str, dict[str, int]] = defaultdict(dict)
        self.seats: defaultdict[str, list[tuple[int, int]]] = defaultdict(list)
        """Each entrant's seat and table size, for every round at a table."""
        self.byes = Counter(entrant for played in history for entrant in played.byes)
        self.small_tables: Counter[str] = Counter()
        self._walkovers: Counter[str] = Counter()
        for played in history:
            largest = max((len(table.entrants) for table in played.tables), default=0)
            for table in played.tables:
                self._add(table.entrants)
                if len(table.entrants) < largest:
                    self.small_tables.update(table.entrants)
                if len(table.present) == 1:
                    self._walkovers.update(table.present)

    def _add(self, table: Sequence[str]) -> None:
        for seat, entrant in enumerate(table):
            self.seats[entrant].append((seat, len(table)))
            met = self.met[entrant]
            for other in table:
                if other != entrant:
                    met[other] = met.get(other, 0) + 1

    def meetings(self, one: str, other: str) -> int:
        return self.met[one].get(other, 0)

    def meetings_among(self, entrants: Sequence[str]) -> list[list[int]]:
        return [[met.get(other, 0) for other in entrants] for met in (self.met[one] for one in entrants)]

    def idle(self, entrant: str) -> int:
        """Rounds without a game: byes, rounds missed, and wins against a no-show."""
        return self.rounds - len(self.seats[entrant]) + self._walkovers[entrant]

    def bye_choices(self, ranked: Sequence[str], count: int) -> Iterator[tuple[str, ...]]:
        """The ways to give `count` byes so that none is a second before everyone's first, best way first.

        A bye goes low in the standings, and rather not to one who came late or has waited already.
        """
        if not count:
            yield ()
            return
        lowest_first = ranked[::-1]
        queue = sorted(lowest_first, key=lambda entrant: (self.byes[entrant], self.idle(entrant) > 0))
        level = self.byes[queue[count - 1]]
        due = tuple(entrant for entrant in queue if self.byes[entrant] < level)
        for rest in combinations([each for each in queue if self.byes[each] == level], count - len(due)):
            yield due + rest

    def repeats(self, tables: Sequence[Sequence[str]]) -> tuple[tuple[str, str], ...]:
        return tuple(pair for table in tables for pair in combinations(table, 2) if self.meetings(*pair))

    def seating(self, tables: Sequence[Sequence[str]], byes: Sequence[str]) -> Seating:
        repeats = self.repeats(tables)
        warnings = []
        if repeats:
            numbers = [str(number) for number, table in enumerate(tables, 1) if self.repeats([table])]
            who = "1 pair has" if len(repeats) == 1 else f"{len(repeats)} pairs have"
            where = "table" if len(numbers) == 1 else "tables"
            more = f" and {len(numbers) - 10} more" if len(numbers) > 10 else ""
            listed = ", ".join(islice(numbers, 10))
            warnings.append(f"Repeat pairing: {who} met before, at {where} {listed}{more}.")
        fewest = min((self.byes[entrant] for table in tables for entrant in table), default=0)
        if any(self.byes[entrant] > fewest for entrant in byes):
            warnings.append("A bye goes to an entrant who has had more byes than one who is seated.")
        return Seating(tuple(map(tuple, tables)), tuple(byes), tuple(warnings), repeats)


def review(tables: Sequence[Sequence[str]], byes: Sequence[str], history: Sequence[PlayedRound]) -> Seating:
    """A seating made by hand, with its repeats and warnings."""
    return Past(history).seating(tables, byes)


def unmet_pairs(entrants: Collection[str], history: Sequence[PlayedRound]) -> int:
    past, field = Past(history), set(entrants)
    return sum(len(field) - 1 - len(field.intersection(past.met[entrant])) for entrant in field) // 2
