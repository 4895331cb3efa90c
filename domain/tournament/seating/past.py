"""An index of earlier rounds: meetings, byes and seats."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import combinations, islice

from msgspec import Struct

from turnlog.domain.tournament.seating.rounds import PlayedRound, Seating

REPEAT = 100
"""The cost of seating a pair again. Each earlier meeting adds one, so that repeats are shared out."""


def repeat_cost(meetings: int) -> int:
    return REPEAT + meetings if meetings else 0


class Constraints(Struct, frozen=True):
    """What a seating keeps to, after byes and repeats and before scores."""

    labels: Mapping[str, frozenset[int]] = {}
    """Entrants who share one are kept apart."""
    fixed_tables: Mapping[str, int] = {}
    """Entrants with different ones are kept apart."""
    alternate_seats: bool = False
    """In pairs, nobody has one seat three games running, or three times more than the other."""
    open_ended: bool = False
    """The rounds ahead may never be played, so none of the above is broken to spare them a repeat."""

    @property
    def separates(self) -> bool:
        return bool(self.labels or self.fixed_tables)

    def share_label(self, one: str, other: str) -> bool:
        return one in self.labels and not self.labels[one].isdisjoint(self.labels.get(other, ()))

    def apart(self, one: str, other: str) -> bool:
        fixed = self.fixed_tables.get(one)
        return self.share_label(one, other) or bool(fixed and self.fixed_tables.get(other, fixed) != fixed)

    def clashes(self, tables: Sequence[Sequence[str]]) -> int:
        """How many pairs sit together who should not."""
        if not self.separates:
            return 0
        return sum(self.apart(*pair) for table in tables for pair in combinations(table, 2))


UNCONSTRAINED = Constraints()


class Past:
    def __init__(self, history: Sequence[PlayedRound], constraints: Constraints = UNCONSTRAINED) -> None:
        self.constraints = constraints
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

    def due_seat(self, entrant: str) -> int | None:
        """The seat that an entrant must have at their next table of two, if either."""
        if not self.constraints.alternate_seats:
            return None
        had = [seat for seat, size in self.seats[entrant] if size == 2]
        if abs(seconds := 2 * sum(had) - len(had)) >= 2:
            return 0 if seconds > 0 else 1
        return 1 - had[-1] if had[-2:] in ([0, 0], [1, 1]) else None

    def broken(self, tables: Sequence[Sequence[str]]) -> tuple[int, int]:
        """How many pairs are not kept apart, and how many are both due the same seat."""
        due = ([*map(self.due_seat, table)] for table in tables if len(table) == 2)
        return self.constraints.clashes(tables), sum(one is not None and one == other for one, other in due)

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
