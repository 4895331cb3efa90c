"""Single and double elimination: the bracket, worked out afresh from the seeds and the rounds played.

A table that was published stands as it was seated, even where a correction or a swap by hand means that
the bracket would have sent somebody else to it.
"""

from collections import defaultdict
from collections.abc import Collection, Sequence

from turnlog.domain.tournament.seating.bracket import Bracket, Feed, Seat, Slot, Status
from turnlog.domain.tournament.seating.layout import GRAND_FINAL, RESET, Node, Source, layout
from turnlog.domain.tournament.seating.rounds import PlayedRound, PlayedTable, Seating
from turnlog.domain.tournament.seating.sizes import playable_sizes


def elimination(
    seeds: Sequence[str],
    history: Sequence[PlayedRound],
    *,
    size: int,
    minimum: int = 2,
    advance: int = 1,
    double: bool = False,
    third_place: bool = False,
    out: Collection[str] = (),
) -> Bracket:
    """`seeds` is the field, best first, as it was when the stage began. `out` have left it since."""
    playable_sizes(len(seeds), size, minimum)
    builder = _BracketBuilder(
        seeds, history, layout(len(seeds), size, minimum, advance, double, third_place), minimum, set(out)
    )
    return builder.bracket()


class _BracketBuilder:
    """Goes through the columns in order, carrying each entrant from seat to seat."""

    def __init__(
        self,
        seeds: Sequence[str],
        history: Sequence[PlayedRound],
        columns: list[list[Node]],
        minimum: int,
        out: set[str],
    ) -> None:
        self.seed = {entrant: number for number, entrant in enumerate(seeds, 1)}
        self.history, self.columns, self.minimum, self.out = history, columns, minimum, out
        self.played = {
            table.slot: (table.number or number, table)
            for played in history
            for number, table in enumerate(played.tables, 1)
            if table.slot
        }
        self.round_of = {t.slot: number for number, each in enumerate(history, 1) for t in each.tables}
        self.feeds: defaultdict[str | None, dict[int, str]] = defaultdict(dict)
        for node in (node for column in columns for node in column):
            for slot, place in node.sources:
                self.feeds[slot][place] = node.id
        self.holder: dict[Source, str] = {(None, number): entrant for entrant, number in self.seed.items()}
        """Who is on the way to each seat that has not been reached."""
        self.undecided: set[str | None] = set()
        self.exits: dict[str, tuple[int, int]] = {}
        """Minus the column in which each entrant went out, and their place there: lower is better."""
        self.slots: list[Slot] = []
        self.ready: list[tuple[str, tuple[str, ...]]] = []
        self.warnings: list[str] = []
        self.next: Seating | None = None
        self.round, self.column, self.needs_reset = 1, 0, True
        self.unfinished = any(table.places is None for _, table in self.played.values())

    def bracket(self) -> Bracket:
        for self.column, column in enumerate(self.columns, 1):  # noqa: B020
            self._play(column)
        order = sorted(self.seed, key=lambda entrant: (self._standing(entrant), self.seed[entrant]))
        first: dict[tuple[int, int], int] = {}
        ranks = {each: first.setdefault(self._standing(each), rank) for rank, each in enumerate(order, 1)}
        over = not self.undecided
        return Bracket(self.next, over, tuple(self.slots), ranks, self.round - 1, tuple(self.warnings))

    def _standing(self, entrant: str) -> tuple[int, int]:
        return self.exits.get(entrant, (-len(self.columns) - 1, 0))

    def _play(self, column: Sequence[Node]) -> None:
        published = [node for node in column if node.id in self.played]
        if published:
            self.round = self.round_of[published[0].id]
            self._apply_published_seats(published)
        # In a round that is past, the record says who was still there. `out` says only who is there now.
        there: set[str] | None = None
        if self.round <= len(self.history):
            past = self.history[self.round - 1]
            there = {*past.byes, *(entrant for table in past.tables for entrant in table.entrants)}
        self.ready = []
        for node in column:
            seats = [self.holder.pop(source, None) for source in node.sources]
            if node.id in self.played:
                self._at_table(node, seats, *self.played[node.id])
            elif node.id == RESET and not self.needs_reset:
                self._add(node, "unneeded", [None, None])
            elif any(slot in self.undecided for slot, _ in node.sources):
                self.undecided.add(node.id)
                self._add(node, "waiting", seats)
            else:
                self._without_table(node, seats, there)
            if node.places_above and node.id in self.undecided:
                self.exits |= {each: (-self.column, node.places_above + 1) for each in seats if each}
        if self.ready and self.next is None and not self.unfinished:
            slots, tables = zip(*self.ready, strict=True)
            waiting = sorted(set(self.holder.values()) - self.out, key=self.seed.__getitem__)
            self.next = Seating(tables, tuple(waiting), tuple(self.warnings), slots=slots)
        if published or any(node.id in self.undecided for node in column):
            self.round += 1

    def _apply_published_seats(self, published: Sequence[Node]) -> None:
        """Put those who sat at each table in its seats. Whom they displaced takes the seat that they left."""
        source_of = {entrant: source for source, entrant in self.holder.items()}
        for node in published:
            sat = self.played[node.id][1].entrants
            free = [source for source in node.sources if self.holder.get(source) not in sat]
            # A seat whose holder has left is the one that a stand-in was given.
            free.sort(key=lambda source: source in self.holder and self.holder[source] not in self.out)
            comers = [each for each in sat if source_of.get(each) not in node.sources]
            for entrant, source in zip(comers, free, strict=False):
                displaced, left = self.holder.get(source), source_of.get(entrant)
                self.holder[source], source_of[entrant] = entrant, source
                if left and displaced:
                    self.holder[left], source_of[displaced] = displaced, left
                elif left:
                    del self.holder[left]
                elif displaced:
                    del source_of[displaced]
                    self.exits[displaced] = (-self.column, node.places_above + len(node.sources) + 1)
                    if displaced not in self.out:
                        self.warnings.append(
                            f"Seed {self.seed[displaced]} earned a seat at {node.id} ({node.name}), "
                            f"but round {self.round} was seated otherwise and stands."
                        )

    def _at_table(self, node: Node, seats: Sequence[str | None], number: int, table: PlayedTable) -> None:
        for entrant in table.entrants:
            self.exits.pop(entrant, None)
        for absent in (each for each in seats if each and each not in table.entrants):
            self.exits[absent] = (-self.column, node.places_above + len(node.sources) + 1)
        if table.places is None:
            self.undecided.add(node.id)
            self._add(node, "playing", seats, table=number)
            return
        result = {
            entrant: (entrant in table.forfeits, 0 if entrant in table.forfeits else place)
            for entrant, place in zip(table.entrants, table.places, strict=True)
        }
        order = sorted(result, key=lambda entrant: (result[entrant], self.seed[entrant]))
        level = (
            len(order) > node.advancing and result[order[node.advancing - 1]] == result[order[node.advancing]]
        )
        note = "The table was drawn, so the better seed advances." if level else None
        self._advance(node, seats, order)
        self._add(node, "done", seats, order, number, note)

    def _without_table(self, node: Node, seats: list[str | None], there: set[str] | None) -> None:
        due = sorted((entrant for entrant in seats if entrant), key=self.seed.__getitem__)
        present = [each for each in due if (each not in self.out if there is None else each in there)]
        note = None
        if there is None and len(present) > node.advancing:
            stand_ins = self._stand_ins(self.minimum - len(present))
            if len(present) + len(stand_ins) >= self.minimum:
                if stand_ins:
                    note = "Too few were left for the game, so the best of those knocked out fill the table."
                    self.warnings.append(f"{node.id} ({node.name}): {note}")
                spare = iter(stand_ins)
                seats = [each if each in present else next(spare, each) for each in seats]
                for entrant in stand_ins:
                    del self.exits[entrant]
                self.exits.update(
                    {each: (-self.column, len(seats) + 1) for each in due if each not in present}
                )
                self.ready.append((node.id, (*present, *stand_ins)))
                self.undecided.add(node.id)
                self._add(node, "ready", seats, note=note)
                return
            note = "Too few were left for the game, so the better seeds advance."
        order = present + [entrant for entrant in due if entrant not in present]
        self._advance(node, seats, order)
        self._add(node, "walkover" if len(due) > node.advancing else "bye", seats, order, note=note)

    def _stand_ins(self, count: int) -> list[str]:
        if count <= 0:
            return []
        beaten = (entrant for entrant in self.exits if entrant not in self.out)
        return sorted(beaten, key=lambda entrant: (self.exits[entrant], self.seed[entrant]))[:count]

    def _advance(self, node: Node, seats: Sequence[str | None], order: Sequence[str]) -> None:
        feeds = self.feeds[node.id]
        if node.id == GRAND_FINAL:
            # The winners' champion has yet to lose, so must be beaten twice.
            self.needs_reset = RESET in self.played or (len(order) == 2 and order[0] != seats[0])
            feeds = feeds if self.needs_reset else {}
        for place, entrant in enumerate(order, 1):
            if place in feeds:
                self.holder[node.id, place] = entrant
            else:
                self.exits[entrant] = (-self.column, node.places_above + place)

    def _add(
        self,
        node: Node,
        status: Status,
        seats: Sequence[str | None],
        order: Sequence[str] = (),
        table: int | None = None,
        note: str | None = None,
    ) -> None:
        drawn = tuple(
            Seat(
                entrant=entrant,
                seed=self.seed[entrant] if entrant else None,
                source=slot,
                source_place=place if slot else None,
                place=order.index(entrant) + 1 if entrant in order else None,
            )
            for entrant, (slot, place) in zip(seats, node.sources, strict=True)
        )
        feeds = tuple(Feed(place, slot) for place, slot in sorted(self.feeds[node.id].items()))
        self.slots.append(
            Slot(
                node.id, self.round, self.column, node.side, node.name,
                status, table, drawn, node.advancing, feeds, note,
            )
        )  # fmt: skip
