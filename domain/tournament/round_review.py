"""What a director should know of a round's seating: repeats, warnings, and who has no seat."""

from msgspec import Struct

from turnlog.domain.tournament.drafts import is_stale
from turnlog.domain.tournament.seating import review
from turnlog.domain.tournament.stages import active_in, bracket_of, history, rounds_of, stage_of
from turnlog.domain.tournament.state import Tournament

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
        return RoundReview((), (*stale, *warnings), [])
    earlier = history(
        (each for each in rounds_of(state, round.stage) if each.number < number), forfeits=False
    )
    seating = review([table.entrants for table in round.tables.values()], round.byes, earlier)
    known = latest and (round.published or round.field is None)
    unseated = (
        [entrant for entrant in active_in(state, round.stage) if entrant not in seated] if known else []
    )
    return RoundReview(seating.repeats, (*stale, *seating.warnings), unseated)
