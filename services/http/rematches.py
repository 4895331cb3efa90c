"""Offering and taking a rematch."""

from litestar import Router, get, post
from msgspec import Struct

from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.matches import MatchView
from turnlog.services.schemas.matches import SeatRequest


class RematchOffer(Struct, frozen=True):
    match: MatchView | None


@get("/matches/{match_id:str}/rematch")
async def show_rematch(request: HttpRequest, match_id: str) -> RematchOffer:
    """The rematch that one of this match's players has opened, if any has. For those players."""
    return RematchOffer(await request.queries.matches.rematch(match_id, await request.player()))


@post("/matches/{match_id:str}/rematch", status_code=200)
async def join_rematch(request: HttpRequest, match_id: str, data: SeatRequest | None = None) -> MatchView:
    """Take a seat in the rematch of an ended match. The first to ask opens it, with the same terms and bots.

    Its seats are kept for the players of that match, and the lobby lists it only once it has started.
    """
    player, seat = await request.refuse_banned(await request.player()), data or SeatRequest()
    match = await request.commands.seats.join_rematch(match_id, player, seat, await request.key(player))
    return await request.queries.matches.view(match, player)


ROUTES = Router("/v1", tags=["Matches"], route_handlers=[show_rematch, join_rematch])
