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
    signing_in = request.scope["path"] == "/sign-in" or await request.viewer() is None
    return await page(request, "sign-in.html" if signing_in else "account.html")


@get("/admin")
async def admin_page(request: HttpRequest, player: str = "") -> Page | Redirect:
    """`player` is a part of a name, or the id or address of a player or a match."""
    admin, queries, asked = await request.admin(), request.queries, player.strip()
    ids = _ID.findall(asked)
    if ids and ids[0].startswith("m_"):
        with suppress(NotFound):
            return Redirect(f"/matches/{(await queries.matches.show(ids[0], admin, None)).id}/arbitrate")
    found = next(iter((await queries.players.find([asked, *ids[:1]])).values()), None)
    return await page(
        request,
        "admin.html",
        asked=asked,
        player=found,
        namesakes=await queries.players.named(asked, _NAMESAKES) if asked and not found else [],
        conduct=await queries.strikes.record(found.id) if found else None,
        under_way=await queries.matches.unfinished(found, _UNDER_WAY) if found else [],
        data={"player": found},
    )


HANDLERS = [leaderboard_page, player_page, account_page, admin_page]
