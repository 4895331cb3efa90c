"""Standings, as JSON and for a spreadsheet, and the reasons behind them."""

from typing import Annotated, Literal

from litestar import Response, get
from litestar.params import Parameter

from turnlog.domain.tournament.standings import Explanation
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import ENTRANT, TOURNAMENT
from turnlog.services.queries.views.round_results import Crosstable
from turnlog.services.queries.views.standings import StandingsPage

Through = Annotated[int | None, Parameter(description="Leave out the stages after this one.")]

Separator = Literal["comma", "semicolon", "tab"]

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t"}


@get(f"{TOURNAMENT}/standings")
async def show_standings(
    request: HttpRequest,
    tournament_id: str,
    stage: Through = None,
    at: VersionParameter = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> StandingsPage:
    """Best first, with every result that has been accepted so far."""
    seen = await request.queries.tournaments.load(tournament_id, at)
    return await request.queries.standings.page(seen, whole_number(cursor), limit, stage)


@get(f"{TOURNAMENT}/standings.csv", media_type="text/csv")
async def export_standings(
    request: HttpRequest,
    tournament_id: str,
    stage: Through = None,
    at: VersionParameter = None,
    separator: Separator = "comma",
) -> Response[bytes]:
    """All of the standings, for a spreadsheet. No name in it is taken for a formula."""
    seen = await request.queries.tournaments.load(tournament_id, at)
    sheet = await request.queries.standings.spreadsheet(seen, stage, SEPARATORS[separator])
    return download(sheet, f"standings-{seen.state.id}")


@get(f"{TOURNAMENT}/results.csv", media_type="text/csv")
async def export_results(
    request: HttpRequest,
    tournament_id: str,
    at: VersionParameter = None,
    separator: Separator = "comma",
) -> Response[bytes]:
    """A row for each entrant at each table of each round, for a spreadsheet."""
    seen = await request.queries.tournaments.load(tournament_id, at)
    sheet = await request.queries.standings.results_spreadsheet(seen, SEPARATORS[separator])
    return download(sheet, f"results-{seen.state.id}")


@get(f"{TOURNAMENT}/crosstable")
async def show_crosstable(
    request: HttpRequest, tournament_id: str, stage: int | None = None, at: VersionParameter = None
) -> Crosstable:
    """Everyone's results against each other, group by group."""
    seen = await request.queries.tournaments.load(tournament_id, at)
    return await request.queries.standings.crosstable(seen, stage)


def download(sheet: bytes, name: str) -> Response[bytes]:
    saved_as = f'attachment; filename="{name}.csv"'
    return Response(sheet, media_type="text/csv", headers={"content-disposition": saved_as})


@get(f"{ENTRANT}/why")
async def explain_standing(
    request: HttpRequest, tournament_id: str, entrant_id: str, at: VersionParameter = None
) -> Explanation:
    """Why an entrant stands where they do: the numbers, and the tiebreak that decided."""
    return await request.queries.standings.why(
        await request.queries.tournaments.load(tournament_id, at), entrant_id
    )


HANDLERS = (show_standings, export_standings, export_results, show_crosstable, explain_standing)
