"""Leaderboards, players' pages, and looking after one's own account."""

import re
from contextlib import suppress

from litestar import get
from litestar.response import Redirect

from turnlog.domain.games.registry import find_game, games
from turnlog.domain.refusals import NotFound
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.leaderboards import known_game
from turnlog.services.web.rendering import Page, page

_NAMESAKES = 30
_UNDER_WAY = 30
_ACTS = 10
_ID = re.compile(r"\b[mp]_[0-9a-z]+")


@get(["/leaderboards", "/leaderboards/{game:str}"])
async def leaderboard_page(request: HttpRequest, game: str | None = None) -> Page:
    shown = find_game(known_game(game)) if game else games()[0]
    return await page(request, "leaderboard.html", game=shown, data={"game": shown.id})


@get("/players/{player_id:str}")
async def player_page(request: HttpRequest, player_id: str) -> Page:
    player = await request.queries.players.get(player_id)
    return await page(request, "player.html", player=player, data={"player": player})


@get(["/account", "/sign-in"])
async def account_page(request: HttpRequest) -> Page:
    if request.scope["path"] == "/sign-in" or (viewer := await request.viewer()) is None:
        return await page(request, "sign-in.html")
    if viewer.is_admin:
        return await page(request, "account.html")
    accounts = request.queries.accounts
    devices = (await accounts.devices(viewer.id, request.token())).devices
    return await page(request, "account.html", account=await accounts.account(viewer.id), devices=devices)


@get("/invitation")
async def server_invitation_page(request: HttpRequest) -> Page:
    return await page(request, "invitation.html")


@get("/admin")
async def admin_page(request: HttpRequest, player: str = "") -> Page | Redirect:
    """`player` is a part of a name, or the id or address of a player or a match."""
    caller, queries, asked = await request.moderator(), request.queries, player.strip()
    ids = _ID.findall(asked)
    if caller.is_admin and ids and ids[0].startswith("m_"):
        with suppress(NotFound):
            return Redirect(f"/matches/{(await queries.matches.show(ids[0], caller, None)).id}/arbitrate")
    found = next(iter((await queries.players.find([asked, *ids[:1]])).values()), None)
    return await page(
        request,
        "admin.html",
        asked=asked,
        player=found,
        namesakes=await queries.players.named(asked, _NAMESAKES) if asked and not found else [],
        status=await queries.statuses.get(found.id) if found else None,
        acts=await queries.moderation.acts(found.id, 0, _ACTS) if found else None,
        conduct=await queries.strikes.record(found.id) if found else None,
        under_way=await queries.matches.unfinished(found, _UNDER_WAY) if found and caller.is_admin else [],
        data={"player": found},
    )


HANDLERS = [leaderboard_page, player_page, account_page, server_invitation_page, admin_page]
