"""Points that no table gives: requested and awarded byes, penalties and bonuses."""

from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotFound
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.settings import MAX_ROUNDS
from turnlog.domain.tournament.stages import current_stage, field_of, next_stage, stage_of
from turnlog.domain.tournament.standings.points import decimal_text
from turnlog.domain.tournament.state import Entrant, Tournament

MAX_ADJUSTMENTS = 100


def _entrant(pending: PendingCommand, entrant_id: str, to: str) -> Entrant:
    pending.require_staff(to)
    entrant = pending.state.entrant(entrant_id)
    if entrant.player == pending.by:
        raise Forbidden("Another of the staff must change your own points.")
    return entrant


def set_bye(pending: PendingCommand, command: cmd.SetBye) -> None:
    """For a round to come, or for a published one in which the entrant has no seat."""
    state, number = pending.state, command.round
    entrant = _entrant(pending, command.entrant, "give a bye")
    if not 1 <= number <= MAX_ROUNDS:
        raise Malformed(f"Rounds are from 1 to {MAX_ROUNDS}, not {number}.")
    points = None if command.points is None else decimal_text(command.points, "The points for a bye")
    past = state.round(number) if number <= len(state.played) else None
    if points == (past.given_byes.get(entrant.id) if past else entrant.byes.get(number)):
        return
    if past is None:
        pending.require_unfinished()
    if points is not None:
        stage = past.stage if past else _stage_ahead(state, number)
        if stage and stage_of(state, stage).is_bracket:
            raise Conflict(f"Round {number} is in a bracket, where the byes follow the seeds.")
        if past and (table := past.table_of(entrant.id)):
            raise Conflict(
                f"{entrant.id} sits at table {table.number} of round {number}. "
                "Unpublish the round, or enter a forfeit and adjust their points."
            )
        if past and entrant.id not in field_of(state, past.stage):
            raise Conflict(f"{entrant.id} has no place in the standings of round {number}.")
    pending.add(ev.ByeSet(entrant.id, number, points))


def _stage_ahead(state: Tournament, number: int) -> int | None:
    """The stage of a round to come, as far as that is known. A bye that falls in a bracket has no effect."""
    stage = next_stage(state)
    left = number - sum(each.stage != stage for each in state.played)
    while stage and stage < len(state.settings.stages):
        chosen = stage_of(state, stage)
        if chosen.is_bracket or chosen.rounds is None:
            return stage if number == len(state.played) + 1 else None
        if left <= chosen.rounds:
            break
        stage, left = stage + 1, left - chosen.rounds
    return stage


def adjust_points(pending: PendingCommand, command: cmd.AdjustPoints) -> None:
    """It counts in the last stage in which the entrant could win points."""
    state, entrant = pending.state, _entrant(pending, command.entrant, "adjust points")
    points = decimal_text(command.points, "An adjustment")
    if points == "0":
        raise Malformed("An adjustment is above 0 for a bonus, and below 0 for a penalty.")
    if command.reason_hash is None:
        raise Malformed("An adjustment needs a `reason`.")
    if len(entrant.adjustments) >= MAX_ADJUSTMENTS:
        raise Conflict(f"An entrant has {MAX_ADJUSTMENTS} adjustments at most.")
    scored = [
        stage
        for stage in range(2, current_stage(state) + 1)
        if not stage_of(state, stage).is_bracket and entrant.id in field_of(state, stage)
    ]
    pending.add(ev.PointsAdjusted(entrant.id, max(scored, default=1), points, command.reason_hash))


def remove_adjustment(pending: PendingCommand, command: cmd.RemoveAdjustment) -> None:
    entrant = _entrant(pending, command.entrant, "take an adjustment back")
    if all(each.number != command.number for each in entrant.adjustments):
        raise NotFound(f"{entrant.id} has no adjustment {command.number}.")
    pending.add(ev.AdjustmentRemoved(entrant.id, command.number))
