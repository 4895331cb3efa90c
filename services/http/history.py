"""A player's past: their matches, statistics and ratings."""

from litestar import Router, get

from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.history import PastMatches, PlayerStats
from turnlog.services.queries.leaderboards import RatingSeries


async def _resolve_me(request: HttpRequest, player_id: str) -> str:
    return (await request.player()).id if player_id == "me" else player_id


@get("/players/{player_id:str}/matches")
async def list_past_matches(
    request: HttpRequest,
    player_id: str,
    game: str | None = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> PastMatches:
    """A player's ended matches, newest first. Only they and the admin see the private ones."""
    player_id, viewer = await _resolve_me(request, player_id), await request.viewer()
    return await request.queries.history.matches(player_id, viewer, game=game, limit=limit, cursor=cursor)


@get("/players/{player_id:str}/stats")
async def show_stats(request: HttpRequest, player_id: str) -> PlayerStats:
    """For each game that a player has played in public: their places, rating and rank."""
    return await request.queries.history.stats(await _resolve_me(request, player_id))


@get("/players/{player_id:str}/ratings/{game:str}")
async def list_ratings(
    request: HttpRequest, player_id: str, game: str, limit: Limit = DEFAULT_LIMIT, cursor: Cursor = None
) -> RatingSeries:
    """A player's rating after each match that counted, newest first."""
    player_id = await _resolve_me(request, player_id)
    return await request.queries.leaderboards.series(game, player_id, limit=limit, cursor=cursor)


ROUTES = Router("/v1", tags=["Ratings"], route_handlers=[list_past_matches, show_stats, list_ratings])
