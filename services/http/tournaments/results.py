"""A table's result: entering, correcting, reporting and confirming it."""

from typing import Annotated

from litestar import delete, get, post, put
from litestar.params import Parameter
from msgspec import Meta, Struct

from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.clashes import TableCommand
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import TABLE, after, sender_of
from turnlog.services.queries.views.matches import MatchView
from turnlog.services.queries.views.results import ResultAnswer
from turnlog.services.queries.views.rounds import TableView
from turnlog.services.schemas.matches import NewTableScoresheet
from turnlog.services.schemas.results import NewReport, NewResult, Places, TableVersion


class Confirmation(Struct, frozen=True, forbid_unknown_fields=True):
    places: Annotated[Places | None, Meta(description="As you saw them, in case the report has changed.")] = (
        None
    )
    expected_version: TableVersion | None = None


async def _execute(
    request: HttpRequest,
    tournament_id: str,
    command: TableCommand,
    expected_version: int | None,
    reason: str | None = None,
) -> TableView:
    by, key = await sender_of(request)
    state = await request.commands.results.execute(tournament_id, by, command, expected_version, key, reason)
    return await request.queries.tournaments.table(await after(request, state), command.round, command.table)


@get(TABLE)
async def show_table(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    table_number: int,
    at: VersionParameter = None,
) -> TableView:
    """One table of a round."""
    queries = request.queries.tournaments
    return await queries.table(await queries.load(tournament_id, at), round_number, table_number)


@put(f"{TABLE}/result")
async def enter_result(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    table_number: int,
    data: NewResult,
    preview: Annotated[bool, Parameter(description="Change nothing, and show what would change.")] = False,
) -> ResultAnswer:
    """Enter or correct a result, as staff. At your own table it is a report, for another to confirm."""
    by = (await request.caller()).id
    entered = await request.commands.results.enter(
        tournament_id, by, round_number, table_number, data, preview
    )
    return await request.queries.tournaments.result(
        *entered, round_number, table_number, preview=preview, discard_later=data.discard_later_rounds
    )


@delete(f"{TABLE}/result", status_code=200)
async def clear_result(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    table_number: int,
    reason: Annotated[str | None, Parameter(description="A final result needs one.")] = None,
    expected_version: Annotated[int | None, Parameter(description="The table's `version`.")] = None,
) -> TableView:
    """Take back a report, a provisional result, or a result of this round that went to the wrong table."""
    command = cmd.ClearResult(round_number, table_number)
    return await _execute(request, tournament_id, command, expected_version, reason)


@post(f"{TABLE}/report", status_code=200)
async def report_result(
    request: HttpRequest, tournament_id: str, round_number: int, table_number: int, data: NewReport
) -> TableView:
    """Report the result of your own table. It counts once another confirms it, or reports the same."""
    command = cmd.ReportResult(round_number, table_number, **data.command_fields())
    return await _execute(request, tournament_id, command, data.expected_version)


@post(f"{TABLE}/confirm", status_code=200)
async def confirm_result(
    request: HttpRequest,
    tournament_id: str,
    round_number: int,
    table_number: int,
    data: Confirmation | None = None,
) -> TableView:
    """Confirm somebody else's report, as another player at the table or as staff."""
    command = cmd.ConfirmResult(round_number, table_number, data.places if data else None)
    return await _execute(request, tournament_id, command, data.expected_version if data else None)


@post(f"{TABLE}/scoresheet")
async def open_scoresheet(
    request: HttpRequest, tournament_id: str, round_number: int, table_number: int, data: NewTableScoresheet
) -> MatchView:
    """Keep a real table's scoresheet, as staff or a player there. Its end becomes the table's report."""
    player = await request.refuse_banned(await request.player())
    played = await request.queries.matches.forked(data.fork, player)
    match = await request.commands.scoresheets.open(
        tournament_id, round_number, table_number, player.id, data, played, await request.key(player)
    )
    return await request.queries.matches.view(match, player)


HANDLERS = (open_scoresheet, show_table, enter_result, clear_result, report_result, confirm_result)
