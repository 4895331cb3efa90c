"""The pages that another site may frame: a match, its replay, and a tournament's standings."""

from typing import Any, Literal

from litestar import Router, get
from litestar.types import ASGIApp, Message, Receive, Scope, Send

from turnlog.services.http.matches import Invite
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.matches import MatchPage
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.context import TOURNAMENT, page_context

Theme = Literal["light", "dark"] | None

_MAX_ROWS = 100


def _anonymous_and_framable(app: ASGIApp) -> ASGIApp:
    """A page that may be framed must know of no viewer, so its handler never sees their credentials."""

    async def embedded(scope: Scope, receive: Receive, send: Send) -> None:
        scope["headers"] = [each for each in scope["headers"] if each[0] not in (b"cookie", b"authorization")]

        async def sending(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [
                    (name, value.replace(b" frame-ancestors 'none';", b""))
                    for name, value in message["headers"]
                    if name != b"x-frame-options"
                ]
            await send(message)

        await app(scope, receive, sending)

    return embedded


async def _page(request: HttpRequest, template: str, shown: MatchPage, theme: Theme, **data: Any) -> Page:
    data = {"match": shown.match, "options": shown.options, "events": shown.recent, "now": shown.now} | data
    return await page(request, template, shown=shown, theme=theme, data=data | {"delayMs": shown.delay.ms})


@get("/matches/{match_id:str}")
async def embedded_match(
    request: HttpRequest, match_id: str, invite: Invite = None, theme: Theme = None
) -> Page:
    return await _page(
        request, "embeds/match.html", await request.queries.matches.page(match_id, None, invite), theme
    )


@get("/matches/{match_id:str}/replay")
async def embedded_replay(
    request: HttpRequest,
    match_id: str,
    invite: Invite = None,
    move: VersionParameter = None,
    theme: Theme = None,
) -> Page:
    shown = await request.queries.matches.page(match_id, None, invite)
    start = await request.queries.matches.replay_start(match_id, None, invite, 0, move, None)
    return await _page(request, "embeds/replay.html", shown, theme, **start._asdict())


@get(TOURNAMENT)
async def embedded_standings(request: HttpRequest, tournament_id: str, theme: Theme = None) -> Page:
    context = await page_context(request, tournament_id)
    standings = await context.standings()
    rows = (await context.in_groups(standings, None))[:_MAX_ROWS]
    return await context.page("embedded", standings=standings, rows=rows, theme=theme)


ROUTES = Router(
    "/embed",
    middleware=[_anonymous_and_framable],
    route_handlers=[embedded_match, embedded_replay, embedded_standings],
)
