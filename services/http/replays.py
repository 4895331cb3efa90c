"""What lets a client animate a match with no copy of its rules: past positions, previews and analysis."""

from litestar import Response, Router, get
from litestar.openapi import ResponseSpec

from turnlog.services.http.matches import AsSeat, Invite
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.analyses import AnalysisProgress, AnalysisView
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


@get(
    "/matches/{match_id:str}/analysis",
    responses={
        200: ResponseSpec(AnalysisView, description="The analysis.", generate_examples=False),
        202: ResponseSpec(AnalysisProgress, description="It is being worked out.", generate_examples=False),
    },
)
async def show_analysis(
    request: HttpRequest, match_id: str, invite: Invite = None
) -> Response[AnalysisView | AnalysisProgress]:
    """An ended match's turning points, and each seat's chances after each action. Ask until it is 200."""
    answer = await request.queries.analyses.show(match_id, await request.viewer(), invite, request.address)
    if isinstance(answer, AnalysisProgress):
        return Response(answer, status_code=202, headers={"Retry-After": "1"})
    return Response(answer)


ROUTES = Router("/v1", tags=["Matches"], route_handlers=[list_previews, list_replay, show_analysis])
