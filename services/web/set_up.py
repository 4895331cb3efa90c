"""Setting up a table: for a scoresheet, for pass and play, or to play from a position."""

from typing import Annotated, Any

from litestar import Response, get, post
from litestar.response import Redirect
from msgspec import Meta, Struct

from turnlog.domain.games.game import hides_things
from turnlog.domain.games.registry import games
from turnlog.domain.refusals import Conflict, Unauthenticated
from turnlog.domain.tournament.scoresheets import game_to_score, table_to_score
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.positions import PositionPreview, preview_position
from turnlog.services.runtime.limits import POSITIONS
from turnlog.services.web.rendering import Page, render

_OWN_SCORESHEETS = 12


class PositionAsked(Struct, frozen=True, forbid_unknown_fields=True):
    game: Annotated[str, Meta(max_length=100)]
    seats: Annotated[int, Meta(ge=1, le=100)] | None = None
    options: dict[str, Any] = {}
    position: Any = None


@get("/set-up")
async def set_up_page(request: HttpRequest) -> Page:
    viewer = await request.viewer()
    own = await request.queries.matches.scoresheets(viewer, _OWN_SCORESHEETS) if viewer else []
    data = {"table": None, "carryOn": None, "own": own}
    return await render(
        request, "set-up.html", viewer, {"data": data, "offered": games(), "hides_things": hides_things}
    )


@get("/tournaments/{tournament_id:str}/rounds/{number:int}/tables/{table_number:int}/scoresheet")
async def table_set_up_page(
    request: HttpRequest, tournament_id: str, number: int, table_number: int
) -> Response[Any]:
    """It leads to the table's scoresheet while there is one under way."""
    viewer, queries = await request.viewer(), request.queries
    seen = await queries.tournaments.load(tournament_id)
    table = await queries.tournaments.table(seen, number, table_number)
    kept = await queries.matches.show(table.scoresheet_id, viewer, None) if table.scoresheet_id else None
    if kept and (kept.status in ("running", "paused") or table.status == "finished"):
        return Redirect(f"/matches/{kept.id}", status_code=303)
    if viewer is None:
        raise Unauthenticated("A scoresheet is kept by the staff or a player at the table. Sign in first.")
    table_to_score(seen.state, viewer.id, number, table_number)
    if (game := game_to_score(seen.state)) is None:
        raise Conflict("This server does not know the rules of this tournament's game.")
    path = f"/v1/tournaments/{seen.state.id}/rounds/{number}/tables/{table_number}/scoresheet"
    carry_on = None
    if kept and kept.status == "void" and kept.table:
        carry_on = {"from": {"match": kept.id, "version": kept.version}, "entrants": kept.table.entrants}
    about = {"path": path, "number": table_number, "names": table.names, "entrants": table.entrants}
    data = {"table": about, "carryOn": carry_on, "own": ()}
    return await render(
        request, "set-up.html", viewer, {"data": data, "offered": [game], "hides_things": hides_things}
    )


@post("/play/position", status_code=200)
async def check_position(request: HttpRequest, data: PositionAsked) -> PositionPreview:
    request.services.limits.spend(POSITIONS, request.address)
    return await in_thread(preview_position, data.game, data.seats, data.options, data.position)


HANDLERS = [set_up_page, table_set_up_page, check_position]
