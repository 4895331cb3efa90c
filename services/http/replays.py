"""What lets a client animate a match with no copy of its rules: past positions, and previews of moves."""

from litestar import Router, get

from turnlog.services.http.matches import AsSeat, Invite
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.matches import EventPage
from turnlog.services.queries.views.previews import Previews


@get("/matches/{match_id:str}/previews")
async def list_previews(
    request: HttpRequest, match_id: str, at: VersionParameter = None, invite: Invite = None
) -> Previews:
    """The events that each of `legal` would bring, now or at version `at`, unless it rolls or draws."""
    return await request.queries.matches.previews(match_id, await request.viewer(), invite, at)


@get("/matches/{match_id:str}/replay")
async def list_replay(
    request: HttpRequest,
    match_id: str,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
    invite: Invite = None,
    seat: AsSeat = None,
) -> EventPage:
    """The events from the start. The last of each command has `match`: the match as that command left it."""
    viewer = await request.viewer()
    return await request.queries.matches.replay(match_id, viewer, invite, whole_number(cursor), limit, seat)


ROUTES = Router("/v1", tags=["Matches"], route_handlers=[list_previews, list_replay])
