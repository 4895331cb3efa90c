"""Whether a drafted round must be seated again."""

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament.stages import due_in, next_stage, stage_of
from turnlog.domain.tournament.state import Round, Tournament


def is_stale(state: Tournament, draft: Round) -> bool:
    """Whether a draft seats the wrong people by now. A change of scores alone leaves a Swiss draft good."""
    if not draft.outdated:
        return False
    if draft.constraints_changed or next_stage(state) != draft.stage:
        return True
    if (
        stage_of(state, draft.stage).is_bracket
        or draft.field is not None
        or (draft.groups and draft.number == 1)
    ):
        try:
            fresh = state.rules.seat_round(state)
        except Conflict:  # A result was taken back, or too few are left.
            return True
        everyone = {*fresh.byes, *(entrant for table in fresh.tables for entrant in table.entrants)}
        return (fresh.tables, fresh.field, everyone) != (draft.drawn, draft.field, draft.everyone())
    return draft.everyone() != set(due_in(state, draft))
