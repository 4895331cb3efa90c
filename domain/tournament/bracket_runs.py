"""How far each entrant has got in a bracket."""

from typing import NamedTuple

from turnlog.domain.tournament.seating.bracket import Bracket, Slot
from turnlog.domain.tournament.seating.layout import THIRD_PLACE
from turnlog.domain.tournament.stages import bracket_of, stage_of
from turnlog.domain.tournament.state import Tournament


class Run(NamedTuple):
    last: Slot | None = None
    """The latest table that is decided."""
    place: int = 0
    """At that table."""
    next: Slot | None = None
    """The table that they play at or wait for."""

    @property
    def by_seed(self) -> bool:
        """Whether their last table was drawn across the line between going on and not."""
        return (
            self.last is not None
            and self.last.status == "done"
            and self.last.note is not None
            and self.place - self.last.advancing in (0, 1)
        )


def runs_of(bracket: Bracket) -> dict[str, Run]:
    runs: dict[str, Run] = {}
    for slot in bracket.slots:
        for seat in slot.seats:
            if seat.entrant:
                so_far = runs.get(seat.entrant, Run())
                runs[seat.entrant] = Run(slot, seat.place) if seat.place else so_far._replace(next=slot)
    return runs


def slot_names(state: Tournament) -> dict[tuple[int, str], str]:
    """By stage and slot, for every bracket that has a round, drafted or published."""
    return {
        (opening.stage, slot.id): slot.name
        for opening in state.rounds
        if opening.field and stage_of(state, opening.stage).is_bracket
        for slot in bracket_of(state, opening.stage, opening.field).slots
    }


def the(slot: Slot) -> str:
    """A table's name within a sentence."""
    if slot.name == THIRD_PLACE:
        return "the match for third place"
    return f"the {slot.name[0].lower()}{slot.name[1:]}"
