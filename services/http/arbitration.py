"""Disputes, dossiers and rulings."""

from typing import Annotated

from litestar import Router, get, post
from litestar.params import Parameter
from msgspec import Struct

from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.dossiers import DisputeQueue, Dossier
from turnlog.services.queries.views.matches import MatchView
from turnlog.services.schemas.fields import Reason, Version
from turnlog.services.schemas.matches import Ruling


class NewDispute(Struct, frozen=True, forbid_unknown_fields=True):
    version: Version
    reason: Reason


class Raised(Struct, frozen=True):
    id: str
    match: MatchView


@post("/matches/{match_id:str}/disputes")
async def raise_dispute(request: HttpRequest, match_id: str, data: NewDispute) -> Raised:
    """Call the arbiter about a version, or 1 for the whole match. Whoever sees it can read the reason."""
    player = await request.player()
    key = await request.key(player)
    match = await request.commands.arbitration.dispute(match_id, player.id, data.version, data.reason, key)
    return Raised(match.disputes[-1].id, await request.queries.matches.view(match, player))


@get("/disputes")
async def list_disputes(
    request: HttpRequest,
    tournament_id: Annotated[str | None, Parameter(max_length=100)] = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> DisputeQueue:
    """Open disputes, longest waiting first: all for the admin, and a tournament's for its staff."""
    caller = await request.caller()
    return await request.queries.dossiers.queue(caller, tournament_id, whole_number(cursor), limit)


@get("/matches/{match_id:str}/disputes/{dispute_id:str}")
async def dispute_dossier(request: HttpRequest, match_id: str, dispute_id: str) -> Dossier:
    """The dossier on a dispute, open or settled: for the match's arbiters and its players."""
    return await request.queries.dossiers.of_dispute(match_id, dispute_id, await request.caller())


@get("/matches/{match_id:str}/dossier")
async def version_dossier(
    request: HttpRequest, match_id: str, at: Annotated[int, Parameter(ge=0)]
) -> Dossier:
    """The same dossier on any version, disputed or not."""
    return await request.queries.dossiers.of_version(match_id, at, await request.caller())


@post("/matches/{match_id:str}/rulings", status_code=200)
async def make_ruling(request: HttpRequest, match_id: str, data: Ruling) -> MatchView:
    """Rule on a match, as the admin or as staff of its tournament. Nothing is ever deleted."""
    caller = await request.caller()
    match = await request.commands.arbitration.rule(match_id, caller.id, data, await request.key(caller))
    return await request.queries.matches.view(match, caller)


ROUTES = Router(
    "/v1",
    tags=["Arbitration"],
    route_handlers=[raise_dispute, list_disputes, dispute_dossier, version_dossier, make_ruling],
)
