"""Refusing a result whose author has not seen the table as it now stands."""

from turnlog.domain.refusals import Refusal, StaleVersion
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.results import entered_result
from turnlog.domain.tournament.state import Table, Tournament

TableCommand = cmd.RecordResult | cmd.ReportResult | cmd.ConfirmResult | cmd.ClearResult


def require_table_version(state: Tournament, command: TableCommand, expected: int | None) -> None:
    """`expected` is no part of the command, so the stored command is the same with or without it."""
    if expected is None:
        return
    table = state.published(command.round).table(command.table)
    if table.version != expected and not _agrees(state, table, command):
        raise StaleVersion(
            f"Table {table.number} has changed since you saw it, so this was not saved. Look at it again."
        )


def _agrees(state: Tournament, table: Table, command: TableCommand) -> bool:
    """Saying what the table already says is no clash: a request is repeated, or two report alike."""
    newest = table.report.result if table.report else table.result
    if isinstance(command, cmd.ClearResult):
        return newest is None
    if isinstance(command, cmd.ConfirmResult):
        return False
    try:
        return entered_result(state, table, command) == newest
    except Refusal:
        return False
