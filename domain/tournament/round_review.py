"""What a director should know of a round's seating: repeats, warnings, and who has no seat."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from msgspec import Struct

from turnlog.domain.text import listed
from turnlog.domain.tournament.drafts import is_stale
from turnlog.domain.tournament.seating import review
from turnlog.domain.tournament.seating.past import Past
from turnlog.domain.tournament.stages import bracket_of, constraints_of, due_in, history, rounds_of, stage_of
from turnlog.domain.tournament.state import Round, Tournament

_NAMED = 10
_STALE = "The field has changed since this draft. Seat the round again."


class RoundReview(Struct, frozen=True):
    repeats: tuple[tuple[str, str], ...]
    warnings: tuple[str, ...]
    unseated: list[str]


def review_round(state: Tournament, number: int) -> RoundReview:
    """Worked out on reading, so that it holds after a swap or a reseat, and the log needs no sentences."""
    round = state.round(number)
    seated, latest = round.everyone(), round is state.rounds[-1]
    stale = (_STALE,) if not round.published and is_stale(state, round) else ()
    if stage_of(state, round.stage).is_bracket:
        warnings = bracket_of(state, round.stage, round.field).warnings if latest else ()
        return RoundReview((), (*stale, *warnings, *_broken(state, round, Past([]))), [])
    earlier = history(
        (each for each in rounds_of(state, round.stage) if each.number < number), forfeits=False
    )
    seating = review([table.entrants for table in round.tables.values()], round.byes, earlier)
    known = latest and (round.published or round.field is None)
    unseated = [entrant for entrant in due_in(state, round) if entrant not in seated] if known else []
    broken = _broken(state, round, Past(earlier, constraints_of(state)))
    return RoundReview(seating.repeats, (*stale, *seating.warnings, *broken), unseated)


def _broken(state: Tournament, round: Round, past: Past) -> Iterator[str]:
    """The labels, seats and fixed tables that the round does not keep to."""
    constraints, tables = constraints_of(state), round.tables.values()
    all_meet = (stage_of(state, round.stage).format, round.table_size) == ("round-robin", 2)
    together = [
        f"{one} and {other} at table {table.number}"
        for table in (tables if constraints.labels and not all_meet else ())
        for one, other in combinations(table.entrants, 2)
        if constraints.share_label(one, other)
    ]
    same_seat = [
        entrant
        for table in tables
        for seat, entrant in enumerate(table.entrants)
        if len(table.entrants) == 2 and past.due_seat(entrant) not in (None, seat)
    ]
    moved = [
        f"{entrant} (table {table.number}, not {constraints.fixed_tables[entrant]})"
        for table in tables
        for entrant in table.entrants
        if constraints.fixed_tables.get(entrant, table.number) != table.number
    ]
    if together:
        yield f"Not kept apart, although they share a label: {_some(together)}."
    if same_seat:
        yield f"One seat for a third game running, or three times more than the other: {_some(same_seat)}."
    if moved:
        yield f"Not at their fixed table: {_some(moved)}."


def _some(items: Sequence[str]) -> str:
    return listed([*items[:_NAMED], f"{len(items) - _NAMED} more"] if len(items) > _NAMED else items)
