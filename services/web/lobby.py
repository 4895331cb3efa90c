"""Finding a match or making one: the front page, the new-match form, and the matches to watch."""

from typing import Any

from litestar import get, post

from turnlog.domain.games.shape_up.board import board_json
from turnlog.domain.games.shape_up.board_check import MAX_BYTES
from turnlog.domain.games.shape_up.board_file import read_board
from turnlog.services.http.requests import HttpRequest
from turnlog.services.runtime.limits import HEAVY
from turnlog.services.web.rendering import Page, page, render

_OWN_MATCHES = 12


async def _with_own_matches(request: HttpRequest, template: str) -> Page:
    """The way back for somebody who closed the tab. The lobby would not list their private matches."""
    viewer = await request.viewer()
    own = await request.queries.matches.unfinished(viewer, _OWN_MATCHES) if viewer else []
    return render(request, template, viewer, {"data": {"own": own}})


@get("/")
async def front_page(request: HttpRequest) -> Page:
    return await _with_own_matches(request, "front.html")


@get("/play")
async def play_page(request: HttpRequest) -> Page:
    return await _with_own_matches(request, "play.html")


@get("/watch")
async def watch_page(request: HttpRequest) -> Page:
    return await page(request, "watch.html")


@post("/play/board", status_code=200, request_max_body_size=MAX_BYTES)
async def read_board_file(request: HttpRequest) -> dict[str, Any]:
    """A Shape Up board file, as people save it, turned into the option that a match takes."""
    request.services.limits.spend(HEAVY, request.address)
    return board_json(await request.services.pool.run(read_board, await request.body()))


HANDLERS = [front_page, play_page, watch_page, read_board_file]
