"""The server's next command in a tournament with `auto` set, and when it is due."""

from msgspec.structs import replace

from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.stages import has_no_rounds_left
from turnlog.domain.tournament.state import Round, Tournament


def next_step(state: Tournament) -> tuple[int, cmd.Command] | None:
    """The time and the command. The first round is left to the director, who knows when all have come."""
    if not state.settings.auto or state.status != "running":
        return None
    latest = state.played[-1]
    if state.awaits_results():
        playing = any(not (table.done or table.time_called) for table in latest.tables.values())
        return (latest.ends_at, cmd.CallTime(latest.number)) if latest.ends_at and playing else None
    if _nobody_came(latest):
        return None
    if has_no_rounds_left(state):
        provisional = any(table.result for _, table in state.unfinished())
        return None if provisional else (state.at, cmd.Finish())
    due = state.last_result_at + state.settings.break_ms
    if state.draft is None:
        return due, cmd.Draft(latest.number + 1)
    return due, cmd.Publish(latest.number + 1)


def _nobody_came(round: Round) -> bool:
    """Whether every seat forfeited. The network is likely down, and later rounds would go the same way."""
    return bool(round.tables) and all(
        table.match_id and table.result and len(table.result.forfeits) == len(table.entrants)
        for table in round.tables.values()
    )


def turn_off_auto(pending: PendingCommand) -> None:
    """Called after an undo, which the server would otherwise redo at once."""
    if (settings := pending.state.settings).auto:
        pending.add(ev.SettingsChanged(replace(settings, auto=False)))
