"""Coming in by a link, a QR code or a typed code."""

from litestar import get
from litestar.response import Redirect

from turnlog.domain.refusals import NotFound
from turnlog.services.http.requests import HttpRequest
from turnlog.services.web.rendering import Page, page, render
from turnlog.services.web.tournaments.context import page_context


async def _invitation(request: HttpRequest, code: str) -> Page | Redirect:
    try:
        state, entrant = await request.queries.invitations.look_up(code[:100], request.address)
    except NotFound as wrong:
        again = {"typed": code[:100], "fault": str(wrong)}
        return await render(request, "tournaments/code.html", await request.viewer(), again, 404)
    context = await page_context(request, state.id)
    own = context.tournament.you.entrant_id
    if own and (entrant is None or entrant.id == own):
        return Redirect(context.link(f"/entrants/{own}"))
    named = await request.queries.tournaments.entrants(context.seen, [entrant] if entrant else [], None)
    return await context.page(
        "join", {"code": code}, entrant=named[0] if named else None, spent=bool(entrant and entrant.code_used)
    )


@get("/join")
async def code_page(request: HttpRequest, code: str = "") -> Page | Redirect:
    if code.strip():
        return await _invitation(request, code)
    return await page(request, "tournaments/code.html", typed="", fault=None)


@get("/join/{code:str}")
async def invitation_page(request: HttpRequest, code: str) -> Page | Redirect:
    return await _invitation(request, code)


HANDLERS = (code_page, invitation_page)
