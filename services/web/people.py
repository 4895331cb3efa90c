"""Leaderboards, players' pages, and looking after one's own account."""

from litestar import get

from turnlog.domain.games.registry import find_game, games
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.leaderboards import known_game
from turnlog.services.web.rendering import Page, page

_NAMESAKES = 30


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
async def admin_page(request: HttpRequest, player: str = "") -> Page:
    """`player` is an id, or a part of a name."""
    await request.admin()
    queries, asked = request.queries, player.strip()
    found = (await queries.players.find([asked])).get(asked)
    return await page(
        request,
        "admin.html",
        asked=asked,
        player=found,
        namesakes=await queries.players.named(asked, _NAMESAKES) if asked and not found else [],
        conduct=await queries.strikes.record(found.id) if found else None,
        data={"player": found},
    )


HANDLERS = [leaderboard_page, player_page, account_page, admin_page]
