"""What an entrant is told between tables: if they are through, out or waiting, and why they sit there."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import replace

from turnlog.domain.refusals import Refusal
from turnlog.domain.text import listed, ordinal
from turnlog.domain.tournament.bracket_runs import Run, runs_of, the
from turnlog.domain.tournament.seating.bracket import Slot
from turnlog.domain.tournament.stages import (
    bracket_of,
    current_stage,
    field_of,
    has_no_rounds_left,
    is_over,
    rounds_of,
    stage_of,
)
from turnlog.domain.tournament.standings.wording import figure
from turnlog.domain.tournament.state import Table, Tournament

Outlook = Literal["won", "through", "out", "waiting", "done"]


class Prospect(NamedTuple):
    outlook: Outlook
    headline: str
    detail: str = ""


class Briefing(NamedTuple):
    prospect: Prospect
    """Once their table of the latest round has its result."""
    seat_reason: str
    """Why they have their table or bye in the latest round, or nothing if they have neither."""


def briefer(state: Tournament) -> Callable[[str], Briefing]:
    """Briefs any number of entrants from one count. A round must have been published."""
    count = _Count(state)
    return lambda entrant: Briefing(count.prospect(entrant), count.seat_reason(entrant))


class _Count:
    def __init__(self, state: Tournament) -> None:
        self.state, self.round, self.number = state, state.played[-1], current_stage(state)
        self.stage, self.field = stage_of(state, self.number), set(field_of(state, self.number))
        self.tables = {each: table for table in self.round.tables.values() for each in table.entrants}
        self.drawn = {frozenset(table.entrants) for table in self.round.drawn}
        bracket = bracket_of(state, self.number) if self.stage.is_bracket else None
        self.runs = runs_of(bracket) if bracket else {}
        self.slots = {slot.id: slot for slot in bracket.slots} if bracket else {}
        self.ranks = bracket.ranks if bracket else {}
        self.over, self.last_round = is_over(state, self.number), has_no_rounds_left(state)

    @cached_property
    def next_field(self) -> set[str] | None:
        """Who makes the cut, once every result is in."""
        if not self.state.awaits_results():
            with suppress(Refusal):
                return set(self.state.rules.seat_round(self.state).field or ())
        return None

    @cached_property
    def points_before(self) -> dict[str, Fraction]:
        earlier = replace(self.state, rounds=self.state.played[:-1])
        return {row.entrant: row.points for row in self.state.rules.standings(earlier, self.number)}

    def prospect(self, entrant: str) -> Prospect:
        if self.number > 1 and entrant not in self.field:
            return Prospect("out", "Out at the cut", f"{len(self.field)} went through to the next stage.")
        if self.over and not self.last_round and not self.state.finished:
            return self._at_the_cut(entrant)
        if self.stage.is_bracket:
            return self._in_bracket(entrant, self.runs.get(entrant, Run()))
        if self.last_round:
            return Prospect("done", "That was the last round", "The staff will make the standings final.")
        return Prospect("waiting", f"Waiting for round {self.round.number + 1}")

    def _at_the_cut(self, entrant: str) -> Prospect:
        cut = stage_of(self.state, self.number + 1).cut
        if self.next_field is None:
            return Prospect("waiting", "Waiting for the cut", f"{cut} go through once every result is in.")
        unless = "It stands unless a result is corrected or somebody drops out."
        if self.stage.groups:
            unless = f"The best {(cut or 0) // self.stage.groups} of each group go through. {unless}"
        if entrant in self.next_field:
            return Prospect("through", f"Through to the top {cut}", unless)
        return Prospect("out", f"Outside the top {cut}", unless)

    def _in_bracket(self, entrant: str, run: Run) -> Prospect:
        drawn = "The table was drawn, so the better seed went on. " if run.by_seed else ""
        if run.next:
            waits = drawn + self._waits_for(run.next)
            if run.last and run.place > run.last.advancing:
                return Prospect("through", f"On to {the(run.next)}", waits)
            return Prospect("through", f"Through to {the(run.next)}", waits)
        if run.last is None:
            return Prospect("out", "Out of the bracket")
        drawn = "The table was drawn, so the better seed is placed higher." if run.by_seed else ""
        if run.place == 1:
            return Prospect("won" if self.ranks[entrant] == 1 else "done", f"Won {the(run.last)}", drawn)
        if not run.last.feeds:
            return Prospect("done", f"{ordinal(run.place)} in {the(run.last)}", drawn)
        return Prospect("out", f"Out in {the(run.last)}", drawn)

    def _waits_for(self, slot: Slot) -> str:
        sources = (self.slots[seat.source] for seat in slot.seats if seat.source in self.slots)
        playing = sorted({each.table for each in sources if each.status == "playing" and each.table})
        if not playing:
            return ""
        return f"Waiting for table{'s' * (len(playing) > 1)} {listed([*map(str, playing)])} to finish."

    def seat_reason(self, entrant: str) -> str:
        if entrant in self.round.given_byes:
            return "The staff gave this bye."
        if (table := self.tables.get(entrant)) is None:
            return self._bye_reason() if entrant in self.round.byes else ""
        fixed = any(self.state.entrants[each].fixed_table == table.number for each in table.entrants)
        return self._table_reason(entrant, table) + " Somebody here keeps this table all day." * fixed

    def _table_reason(self, entrant: str, table: Table) -> str:
        if frozenset(table.entrants) not in self.drawn:
            return "The staff changed this table after the draw."
        if self.stage.is_bracket:
            return self._bracket_reason(entrant, self.slots[table.slot or ""])
        if self.stage.format == "round-robin":
            return "A round robin's tables follow a timetable, whatever the results."
        return self._swiss_reason(entrant, table)

    def _bye_reason(self) -> str:
        if self.stage.is_bracket:
            return "The bracket has no table for this place in this round."
        if self.stage.format == "round-robin":
            return "The tables do not come out even, so everyone sits out in turn."
        return "The tables do not come out even. Byes go from the bottom up, to those who have had fewest."

    def _bracket_reason(self, entrant: str, slot: Slot) -> str:
        seat = next((seat for seat in slot.seats if seat.entrant == entrant), None)
        if seat is None or seat.source is None or self.slots[seat.source].status == "bye":
            seed = f", as seed {seat.seed}" if seat else ""
            return f"This is {the(slot)}{seed}. The bracket keeps the best seeds apart for as long as it can."
        source = self.slots[seat.source]
        return f"This is {the(slot)}, for coming {ordinal(seat.source_place or 1)} in {the(source)}."

    def _swiss_reason(self, entrant: str, table: Table) -> str:
        if len(rounds_of(self.state, self.number)) == 1:
            if self.number > 1 or any(each.seed is not None for each in self.state.entrants.values()):
                return "The first round is seated by seed, with the best seeds apart."
            return "The first round is drawn by lot."
        points = {each: figure(self.points_before.get(each, Fraction(0))) for each in table.entrants}
        own = points.pop(entrant)
        apart = ", keeping some people apart" * any(self.state.entrants[e].apart for e in table.entrants)
        others = "the other" if len(points) == 1 else "the others"
        return (
            f"Points before this round: {own}, and {listed([*points.values()])} for {others} here. "
            f"Like scores sit together, as far as that can be done without repeats{apart}."
        )
