"""Running the event as a whole: settings, staff, pauses, the round's clock and the finish."""

from msgspec.structs import replace

from turnlog.domain.match.terms import ADMIN, SERVER
from turnlog.domain.refusals import Conflict, Forbidden, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.autopilot import stop_running_on
from turnlog.domain.tournament.decision import Decision, name_tables
from turnlog.domain.tournament.entrants import apply_cap
from turnlog.domain.tournament.results import award_walkovers
from turnlog.domain.tournament.settings import Settings, check_settings
from turnlog.domain.tournament.stages import current_stage, rounds_of, stage_of

MAX_STAFF = 100


def change_settings(decision: Decision, command: cmd.ChangeSettings) -> None:
    decision.needs_director("change its settings")
    state, settings = decision.state, command.settings
    before = state.settings
    if settings == before:
        return
    decision.needs_unfinished()
    check_settings(settings, state.rules)
    fixed = [(each.game, each.play, each.spectator_delay_ms) for each in (before, settings)]
    if state.played and fixed[0] != fixed[1]:
        raise Conflict("`game`, `play` and the spectator delay cannot change once a round is published.")
    if state.played:
        _needs_same_past(decision, settings)
    if state.draft and (settings.stages, settings.min_table_size) != (before.stages, before.min_table_size):
        decision.add(ev.RoundsDiscarded(state.draft.number, None))
    decision.add(ev.SettingsChanged(settings))
    if settings.max_entrants != before.max_entrants:
        apply_cap(decision)
    absent = tuple(each.id for each in state.entrants.values() if not each.checked_in)
    if before.check_in and not settings.check_in and absent and not state.played:
        decision.add(ev.EntrantsMoved("check-in", absent))


def _needs_same_past(decision: Decision, settings: Settings) -> None:
    state = decision.state
    latest = current_stage(state)
    for number in range(1, latest + 1):
        was, played = stage_of(state, number), len(rounds_of(state, number))
        now = settings.stages[number - 1] if number <= len(settings.stages) else None
        if now is None or replace(now, rounds=was.rounds) != was:
            raise Conflict(f"Stage {number} has begun, so only its number of rounds can change.")
        if now.rounds is not None and now.rounds < played and not now.is_bracket:
            raise Conflict(f"Stage {number} has had {played} rounds already.")
        if was.is_bracket and settings.min_table_size != state.settings.min_table_size:
            raise Conflict("`min_table_size` cannot change once a bracket has begun.")


def cut(decision: Decision, command: cmd.Cut) -> None:
    decision.needs_director("cut to another stage")
    state = decision.state
    latest = current_stage(state)
    running = stage_of(state, latest)
    if running == command.stage:
        return
    if not state.played:
        raise Conflict("No round has been played, so there are no standings to cut by.")
    ended = running if running.is_bracket else replace(running, rounds=len(rounds_of(state, latest)))
    stages = (*state.settings.stages[: latest - 1], ended, command.stage)
    change_settings(decision, cmd.ChangeSettings(replace(state.settings, stages=stages)))


def set_role(decision: Decision, command: cmd.SetRole) -> None:
    decision.needs_director("appoint staff")
    staff = decision.state.staff
    if command.player in (ADMIN, SERVER):
        raise Malformed("Staff are players. Give a player's id.")
    if staff.get(command.player) == command.role:
        return
    if [player for player, role in staff.items() if role == "director"] == [command.player]:
        raise Conflict("A tournament needs a director. Appoint another first.")
    if command.player not in staff and len(staff) >= MAX_STAFF:
        raise Conflict(f"A tournament has {MAX_STAFF} staff at most.")
    decision.add(ev.RoleSet(command.player, command.role))


def approve(decision: Decision, command: cmd.Approve) -> None:
    if decision.by != ADMIN:
        raise Forbidden("Only the admin can approve a tournament.")
    if decision.state.approved != command.approved:
        decision.add(ev.ApprovalSet(command.approved))


def pause(decision: Decision, command: cmd.Pause) -> None:
    decision.needs_staff("pause it")
    decision.needs_unfinished()
    state, as_of = decision.state, decision.now if command.as_of is None else command.as_of
    if not state.created_at <= as_of <= decision.now:
        raise Malformed("`as_of` is a time between the tournament's creation and now.")
    if state.paused_as_of is not None and as_of >= state.paused_as_of:
        return
    tables = [table for _, table in state.unfinished()]
    if command.as_of is not None and state.played:
        # A timeout since then may have ended a match, which the pause then takes back.
        tables += [table for table in state.played[-1].tables.values() if table.done]
    decision.add(ev.TournamentPaused(as_of, command.reason_hash))
    decision.order("pause", tables, command.reason_hash, as_of=command.as_of)
    if command.as_of is not None:
        decision.forfeit_those_gone(tables)


def resume(decision: Decision, command: cmd.Resume) -> None:
    decision.needs_staff("resume it")
    state = decision.state
    if state.paused_as_of is not None:
        # A match that the pause reopened may not have withdrawn its result yet.
        done = [table for each in state.played[-1:] for table in each.tables.values() if table.done]
        decision.order("resume", [*(table for _, table in state.unfinished()), *done])
        decision.add(ev.TournamentResumed())


def set_clock(decision: Decision, command: cmd.SetClock) -> None:
    decision.needs_staff("set a round's clock")
    decision.needs_unfinished()
    round = decision.state.published(command.round)
    ends_at = None if command.left_ms is None else decision.now + command.left_ms
    if ends_at != round.ends_at:
        decision.add(ev.ClockSet(round.number, ends_at))


def call_time(decision: Decision, command: cmd.CallTime) -> None:
    decision.needs_staff("call time", or_server=True)
    round = decision.state.published(command.round)
    named = round.tables.values() if command.table is None else [round.table(command.table)]
    if command.table is not None and decision.state.sits_at(decision.by, round.table(command.table)):
        raise Forbidden("Somebody else must call time on your own table alone.")
    if tables := [table for table in named if not table.done and not table.time_called]:
        decision.add(ev.TimeCalled(round.number, tuple(table.number for table in tables)))
        decision.order("call-time", tables)


def close_orders(decision: Decision, command: cmd.CloseOrders) -> None:
    decision.needs_server()
    if any(order.version <= command.through for order in decision.state.orders):
        decision.add(ev.OrdersClosed(command.through))


def finish(decision: Decision, command: cmd.Finish) -> None:
    decision.needs_director("finish it", or_server=True)
    if decision.state.finished:
        return
    award_walkovers(decision)
    state = decision.state
    if running := list(state.unfinished()):
        raise Conflict(f"The tournament cannot finish without a final result for {name_tables(running)}.")
    if state.draft:
        decision.add(ev.RoundsDiscarded(state.draft.number, None))
    decision.add(ev.TournamentFinished())


def reopen(decision: Decision, command: cmd.Reopen) -> None:
    decision.needs_director("reopen it")
    if decision.state.finished:
        decision.add(ev.TournamentReopened())
        stop_running_on(decision)
