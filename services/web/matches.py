"""A match's pages: playing or watching it, its replay, and its overlay for a stream."""

from collections.abc import Awaitable, Callable
from functools import cache
from typing import Any
from urllib.parse import urlencode

from litestar import Response, get
from litestar.datastructures import Cookie
from litestar.response import Redirect

from turnlog.infra.scheduling import in_thread
from turnlog.services.http.matches import AsSeat, Invite
from turnlog.services.http.paging import VersionParameter
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.matches import MatchPage
from turnlog.services.records.checker import MAX_BYTES
from turnlog.services.web.assets import inline_import_map, library_licences, text_of
from turnlog.services.web.link_previews import match_preview
from turnlog.services.web.rendering import TEMPLATES, Page, page, render
from turnlog.services.web.rules import rules_in_drawer

_INVITE = "turnlog-invite"
_INVITE_SECONDS = 30 * 24 * 3600


async def _match_page(
    request: HttpRequest,
    template: str,
    match_id: str,
    invite: str | None,
    more: Callable[[MatchPage], Awaitable[dict[str, Any]]] | None = None,
) -> Response[Any]:
    viewer = await request.viewer()
    shown = await request.queries.matches.page(match_id, viewer, invite or request.cookies.get(_INVITE))
    if invite is not None:
        return _without_invite(request, shown.match.id, shown.match.invite)
    if (
        template == "match.html"
        and viewer
        and (sheet := shown.match.scoresheet)
        and sheet.scorer == viewer.id
    ):
        template = "scoresheet.html"
    data = {
        "match": shown.match,
        "options": shown.options,
        "events": shown.recent,
        "now": shown.now,
        "delayMs": shown.delay.ms,
        "absenceSeconds": shown.absence_ms / 1000,
        "arbiter": shown.arbiter,
        "keptFor": shown.kept_for,
        "reservedSeat": shown.reserved_seat,
    } | (await more(shown) if more else {})
    context = {
        "match": shown.match,
        "game": shown.game,
        "delayed": bool(shown.delay),
        "arbiter": shown.arbiter,
        "rules": rules_in_drawer(shown.game.id),
        "link_preview": await match_preview(request, shown.match, shown.game, _linked_version(request, data)),
    }
    return await render(request, template, viewer, context | {"data": data})


def _linked_version(request: HttpRequest, data: dict[str, Any]) -> int | None:
    """For a link to one move of a replay."""
    linked = "outline" in data and not {"move", "at"}.isdisjoint(request.query_params)
    return data["events"][-1].version if linked else None


def _without_invite(request: HttpRequest, match_id: str, invite: str | None) -> Redirect:
    """The invite moves into a cookie, so that no address bar, history or screen share gives it away."""
    rest = urlencode({name: value for name, value in request.query_params.items() if name != "invite"})
    kept = Cookie(
        _INVITE,
        value=invite,
        path=f"/matches/{match_id}",
        max_age=_INVITE_SECONDS,
        httponly=True,
        secure=request.scope["scheme"] == "https",
    )
    target = request.scope["path"] + (f"?{rest}" if rest else "")
    return Redirect(target, status_code=303, cookies=[kept] if invite else [])


@get("/matches/{match_id:str}")
async def match_page(request: HttpRequest, match_id: str, invite: Invite = None) -> Response[Any]:
    return await _match_page(request, "match.html", match_id, invite)


@get("/matches/{match_id:str}/replay")
async def replay_page(
    request: HttpRequest,
    match_id: str,
    invite: Invite = None,
    at: VersionParameter = None,
    move: VersionParameter = None,
    seat: AsSeat = None,
) -> Response[Any]:
    async def linked_move(shown: MatchPage) -> dict[str, Any]:
        viewer, queries = await request.viewer(), request.queries.matches
        start = await queries.replay_start(match_id, viewer, shown.match.invite, at or 0, move, seat)
        return start._asdict() | {"seat": seat}

    return await _match_page(request, "replay.html", match_id, invite, linked_move)


@get("/matches/{match_id:str}/overlay")
async def overlay_page(request: HttpRequest, match_id: str, invite: Invite = None) -> Response[Any]:
    return await _match_page(request, "overlay.html", match_id, invite)


@get("/check")
async def check_page(request: HttpRequest) -> Page:
    return await page(request, "check.html", data={"maxBytes": MAX_BYTES})


@cache
def _offline_checker() -> str:
    return TEMPLATES.get_template("offline-checker.html").render(
        modules=inline_import_map("js/checker/offline.js"),
        styles=text_of("css/site.css"),
        licences=library_licences(),
    )


@get("/check/offline")
async def offline_checker() -> Page:
    """The browser's checker as one file, which a later change on the server cannot reach."""
    headers = {"content-disposition": 'attachment; filename="turnlog-checker.html"'}
    return Response(await in_thread(_offline_checker), media_type="text/html", headers=headers)


HANDLERS = [match_page, replay_page, overlay_page, check_page, offline_checker]
