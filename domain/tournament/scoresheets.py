"""A scoresheet kept at a real table, whose end becomes the table's report."""

from msgspec.structs import replace

from turnlog.domain.games.game import AnyGame, hides_things
from turnlog.domain.games.registry import game_called
from turnlog.domain.refusals import Conflict, Forbidden, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament import results
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.state import KeptScoresheet, Table, Tournament


def game_to_score(state: Tournament) -> AnyGame | None:
    """The installed game that is played at the tournament's real tables, if one person can follow it."""
    game = None if state.settings.matches else game_called(state.settings.game)
    return None if game is None or hides_things(game) else game


def table_to_score(state: Tournament, by: str, round: int, number: int) -> Table:
    """The table, if this player may open a scoresheet for it."""
    table = state.published(round).table(number)
    if state.role_of(by) is None and not state.sits_at(by, table):
        raise Forbidden(f"Only the staff, or somebody who sits at table {number}, can keep its scoresheet.")
    if table.match_id:
        raise Conflict("An online table has its match, and needs no scoresheet.")
    if table.done:
        raise Conflict(f"Table {number} has its result already.")
    return table


def open_scoresheet(pending: PendingCommand, command: cmd.OpenScoresheet) -> None:
    pending.require_unfinished()
    table = table_to_score(pending.state, pending.by, command.round, command.table)
    if sorted(command.entrants) != sorted(table.entrants):
        raise Malformed(f"`entrants` lists everybody at table {table.number} once, in the order of play.")
    pending.add(
        ev.ScoresheetOpened(command.round, table.number, command.match_id, command.entrants, pending.by)
    )


def take_match_result(pending: PendingCommand, command: cmd.TakeMatchResult) -> None:
    """A scoresheet never changes a result. It makes a report, and takes that back if its end is undone."""
    pending.require_server()
    rounds = pending.state.rounds
    table = rounds[command.round - 1].tables.get(command.table) if 1 <= command.round <= len(rounds) else None
    if table is None or (sheet := table.current_scoresheet) is None:
        return results.take_match_result(pending, command)
    if sheet.match_id != command.match_id or command.match_version <= sheet.match_version or table.done:
        return None
    result = _by_table_seat(table, sheet, command) if command.outcome == "finished" else None
    if result or (table.report and table.report.scoresheet):
        pending.add(
            ev.ScoresheetReported(
                command.round, table.number, result, command.match_version, command.match_hash
            )
        )
    return None


def _by_table_seat(table: Table, sheet: KeptScoresheet, command: cmd.TakeMatchResult) -> ev.Result:
    result = results.from_match(replace(table, entrants=sheet.entrants), command)
    seats = [sheet.entrants.index(entrant) for entrant in table.entrants]
    return replace(
        result,
        places=tuple(result.places[seat] for seat in seats),
        forfeits=tuple(entrant for entrant in table.entrants if entrant in result.forfeits),
        scores=result.scores and tuple(result.scores[seat] for seat in seats),
    )
