"""Leaderboards, and striking a cheat from them."""

from typing import Annotated

from litestar import Router, delete, get, put
from litestar.params import Parameter
from msgspec import Meta, Struct

from turnlog.domain.refusals import Malformed
from turnlog.domain.user_text import MAX_REASON
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit
from turnlog.services.http.players import self_or_admin
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.leaderboards import Leaderboard
from turnlog.services.queries.strikes import StrikeRecord


class StrikeReason(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Annotated[str, Meta(min_length=1, description=f"At most {MAX_REASON} characters.")]


@get("/leaderboards/{game:str}")
async def show_leaderboard(
    request: HttpRequest,
    game: str,
    bots: Annotated[bool, Parameter(description="Rank bots among the people.")] = False,
    established: Annotated[bool, Parameter(description="Leave provisional players out.")] = False,
    provisional: Annotated[bool, Parameter(description="List only provisional players.")] = False,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> Leaderboard:
    """A game's players by `mu` less three `sigma`, each from their first rated match."""
    if established and provisional:
        raise Malformed("Nobody is both `established` and `provisional`. Ask for one, or for neither.")
    part = provisional if established or provisional else None
    return await request.queries.leaderboards.page(
        game, bots=bots, provisional=part, limit=limit, cursor=cursor
    )


@get("/players/{player_id:str}/strike")
async def show_strike(request: HttpRequest, player_id: str) -> StrikeRecord:
    """Whether a player's results are struck, with each verdict and its reason. For them and the admin."""
    _, player_id = await self_or_admin(request, player_id)
    return await request.queries.strikes.record(player_id)


@put("/players/{player_id:str}/strike")
async def strike(request: HttpRequest, player_id: str, data: StrikeReason) -> StrikeRecord:
    """As the admin, take every match that a player sat in, or sits in later, out of everyone's ratings."""
    await request.admin()
    if await request.commands.strikes.set_struck(player_id, data.reason, struck=True):
        await request.commands.moderation.note("strike", player_id, reason=data.reason)
    return await request.queries.strikes.record(player_id)


@delete("/players/{player_id:str}/strike", status_code=200)
async def lift_strike(
    request: HttpRequest, player_id: str, data: StrikeReason | None = None, reason: str | None = None
) -> StrikeRecord:
    """As the admin, undo a strike. The reason goes in the body, or else in the query."""
    await request.admin()
    if (reason := data.reason if data else reason) is None:
        raise Malformed("Lifting a strike takes a `reason`, in the body or in the query.")
    if await request.commands.strikes.set_struck(player_id, reason, struck=False):
        await request.commands.moderation.note("lift-strike", player_id, reason=reason)
    return await request.queries.strikes.record(player_id)


ROUTES = Router("/v1", tags=["Ratings"], route_handlers=[show_leaderboard, show_strike, strike, lift_strike])
