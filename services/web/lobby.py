"""Finding a match or making one: the front page, the new-match form, and the matches to watch."""

from typing import Any

from litestar import Response, get, post

from turnlog.domain.games.registry import games
from turnlog.domain.refusals import Malformed
from turnlog.services.http.requests import HttpRequest
from turnlog.services.runtime.caps import read_option_file
from turnlog.services.runtime.limits import HEAVY
from turnlog.services.web.games import presentation
from turnlog.services.web.rendering import Page, page, render

_OWN_MATCHES = 12
_MAX_FILE_BYTES = 128 * 1024


async def _with_own_matches(request: HttpRequest, template: str) -> Page:
    """The way back for somebody who closed the tab. The lobby would not list their private matches."""
    viewer = await request.viewer()
    own = await request.queries.matches.unfinished(viewer, _OWN_MATCHES) if viewer else []
    return await render(request, template, viewer, {"data": {"own": own}})


@get("/")
async def front_page(request: HttpRequest) -> Page:
    return await _with_own_matches(request, "front.html")


@get("/play")
async def play_page(request: HttpRequest) -> Page:
    return await _with_own_matches(request, "play.html")


@get("/watch")
async def watch_page(request: HttpRequest) -> Page:
    return await page(request, "watch.html")


@post("/play/board", status_code=200, request_max_body_size=_MAX_FILE_BYTES)
async def read_board_file(
    request: HttpRequest, game: str | None = None, option: str = "board"
) -> Response[Any]:
    """A file as people save it, turned into the value of a game's option. `game` may be left out."""
    takers = [
        each.id
        for each in games()
        if game in (None, each.id)
        and any((field.name, field.kind) == (option, "file") for field in presentation(each.id).options)
    ]
    if not takers:
        raise Malformed("That game takes no such file.")
    request.services.limits.spend(HEAVY, request.address)
    return Response(
        await request.services.pool.run(read_option_file, takers[0], option, await request.body())
    )


HANDLERS = [front_page, play_page, watch_page, read_board_file]
