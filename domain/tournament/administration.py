"""Commands on the tournament as a whole: settings, staff, pauses, the round's clock and the finish."""

from msgspec.structs import replace

from turnlog.domain.match.terms import ADMIN, SERVER
from turnlog.domain.refusals import Conflict, Forbidden, Malformed
from turnlog.domain.text import listed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.auto_run import turn_off_auto
from turnlog.domain.tournament.entrants import apply_cap, require_round_limit
from turnlog.domain.tournament.pending import PendingCommand, name_tables
from turnlog.domain.tournament.results import award_walkovers
from turnlog.domain.tournament.settings import Settings, check_settings
from turnlog.domain.tournament.stages import current_stage, rounds_of, stage_of
from turnlog.domain.tournament.state import Tournament

MAX_STAFF = 100

_STAGE_FIELDS = {
    "rounds": "number of rounds",
    "table_size": "table size",
    "third_place": "match for third place",
}


def change_settings(pending: PendingCommand, command: cmd.ChangeSettings) -> None:
    pending.require_director("change its settings")
    state, settings = pending.state, command.settings
    before = state.settings
    if settings == before:
        return
    pending.require_unfinished()
    check_settings(settings, state.rules)
    fixed = [(each.game, each.play, each.spectator_delay_ms) for each in (before, settings)]
    if state.played and fixed[0] != fixed[1]:
        raise Conflict("`game`, `play` and the spectator delay cannot change once a round is published.")
    if settings.low_score_wins != before.low_score_wins and _has_scores(state):
        raise Conflict("`low_score_wins` cannot change once places have followed from scores.")
    if not settings.matches and any(each.bot and not each.removed for each in state.entrants.values()):
        raise Conflict("Built-in bots play online only. Remove them first.")
    if any(each.bot and not each.out for each in state.entrants.values()):
        require_round_limit(settings)
    if state.played:
        _require_begun_stages_unchanged(pending, settings)
    if state.draft and (settings.stages, settings.min_table_size) != (before.stages, before.min_table_size):
        pending.add(ev.RoundsDiscarded(state.draft.number, None))
    pending.add(ev.SettingsChanged(settings))
    if settings.max_entrants != before.max_entrants:
        apply_cap(pending)
    absent = tuple(each.id for each in state.entrants.values() if not each.checked_in)
    if before.check_in and not settings.check_in and absent and not state.played:
        pending.add(ev.EntrantsMoved("check-in", absent))


def _has_scores(state: Tournament) -> bool:
    return any(
        table.result and table.result.scores for each in state.played for table in each.tables.values()
    )


def _require_begun_stages_unchanged(pending: PendingCommand, settings: Settings) -> None:
    state = pending.state
    latest = current_stage(state)
    for number in range(1, latest + 1):
        was, played = stage_of(state, number), len(rounds_of(state, number))
        now = settings.stages[number - 1] if number <= len(settings.stages) else None
        free = state.rules.may_change(state, number)
        if now is None or replace(now, **{field: getattr(was, field) for field in free}) != was:
            what = listed([_STAGE_FIELDS[field] for field in free])
            raise Conflict(f"Stage {number} has begun, so only its {what} can change.")
        if now.rounds is not None and now.rounds < played and not now.is_bracket:
            raise Conflict(f"Stage {number} has had {played} rounds already.")
        if was.is_bracket and settings.min_table_size != state.settings.min_table_size:
            raise Conflict("`min_table_size` cannot change once a bracket has begun.")


def cut(pending: PendingCommand, command: cmd.Cut) -> None:
    pending.require_director("cut to another stage")
    state = pending.state
    latest = current_stage(state)
    running = stage_of(state, latest)
    if running == command.stage:
        return
    if not state.played:
        raise Conflict("No round has been played, so there are no standings to cut by.")
    ended = running if running.is_bracket else replace(running, rounds=len(rounds_of(state, latest)))
    stages = (*state.settings.stages[: latest - 1], ended, command.stage)
    change_settings(pending, cmd.ChangeSettings(replace(state.settings, stages=stages)))


def set_role(pending: PendingCommand, command: cmd.SetRole) -> None:
    pending.require_director("appoint staff")
    staff = pending.state.staff
    if command.player in (ADMIN, SERVER):
        raise Malformed("Staff are players. Give a player's id.")
    if staff.get(command.player) == command.role:
        return
    if [player for player, role in staff.items() if role == "director"] == [command.player]:
        raise Conflict("A tournament needs a director. Appoint another first.")
    if command.player not in staff and len(staff) >= MAX_STAFF:
        raise Conflict(f"A tournament has {MAX_STAFF} staff at most.")
    pending.add(ev.RoleSet(command.player, command.role))


def approve(pending: PendingCommand, command: cmd.Approve) -> None:
    if pending.by != ADMIN:
        raise Forbidden("Only the admin can approve a tournament.")
    if pending.state.approved != command.approved:
        pending.add(ev.ApprovalSet(command.approved))


def pause(pending: PendingCommand, command: cmd.Pause) -> None:
    pending.require_staff("pause it")
    pending.require_unfinished()
    state, as_of = pending.state, pending.now if command.as_of is None else command.as_of
    if not state.created_at <= as_of <= pending.now:
        raise Malformed("`as_of` is a time between the tournament's creation and now.")
    if state.paused_as_of is not None and as_of >= state.paused_as_of:
        return
    tables = [table for _, table in state.unfinished()]
    if command.as_of is not None and state.played:
        # A timeout since then may have ended a match, which the pause then takes back.
        tables += [table for table in state.played[-1].tables.values() if table.done]
    pending.add(ev.TournamentPaused(as_of, command.reason_hash))
    pending.order("pause", tables, command.reason_hash, as_of=command.as_of)
    if command.as_of is not None:
        pending.forfeit_departed(tables)


def resume(pending: PendingCommand, command: cmd.Resume) -> None:
    pending.require_staff("resume it")
    state = pending.state
    if state.paused_as_of is not None:
        # A match that the pause reopened may not have withdrawn its result yet.
        done = [table for each in state.played[-1:] for table in each.tables.values() if table.done]
        pending.order("resume", [*(table for _, table in state.unfinished()), *done])
        pending.add(ev.TournamentResumed())


def set_clock(pending: PendingCommand, command: cmd.SetClock) -> None:
    pending.require_staff("set a round's clock")
    pending.require_unfinished()
    round = pending.state.published(command.round)
    ends_at = None if command.left_ms is None else pending.now + command.left_ms
    if ends_at != round.ends_at:
        pending.add(ev.ClockSet(round.number, ends_at))


def call_time(pending: PendingCommand, command: cmd.CallTime) -> None:
    pending.require_staff("call time", or_server=True)
    round = pending.state.published(command.round)
    named = round.tables.values() if command.table is None else [round.table(command.table)]
    if command.table is not None and pending.state.sits_at(pending.by, round.table(command.table)):
        raise Forbidden("Somebody else must call time on your own table alone.")
    if tables := [table for table in named if not table.done and not table.time_called]:
        pending.add(ev.TimeCalled(round.number, tuple(table.number for table in tables)))
        pending.order("call-time", tables)


def close_orders(pending: PendingCommand, command: cmd.CloseOrders) -> None:
    pending.require_server()
    if any(order.version <= command.through for order in pending.state.orders):
        pending.add(ev.OrdersClosed(command.through))


def finish(pending: PendingCommand, command: cmd.Finish) -> None:
    pending.require_director("finish it", or_server=True)
    if pending.state.finished:
        return
    award_walkovers(pending)
    state = pending.state
    if running := list(state.unfinished()):
        raise Conflict(f"The tournament cannot finish without a final result for {name_tables(running)}.")
    if state.draft:
        pending.add(ev.RoundsDiscarded(state.draft.number, None))
    pending.add(ev.TournamentFinished())


def reopen(pending: PendingCommand, command: cmd.Reopen) -> None:
    pending.require_director("reopen it")
    if pending.state.finished:
        pending.add(ev.TournamentReopened())
        turn_off_auto(pending)


def delete(pending: PendingCommand, command: cmd.Delete) -> None:
    """Matches that are still on are voided. The names and texts are beside the chain, and go afterwards."""
    pending.require_director("delete it")
    pending.order("void", [table for _, table in pending.state.unfinished()])
    turn_off_auto(pending)
    pending.add(ev.TournamentDeleted())
