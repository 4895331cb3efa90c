"""The lobby. It shares its path with creating a match, so the router of matches registers it."""

from typing import Annotated, get_args

from litestar import get
from litestar.params import Parameter

from turnlog.domain.match.state import Status
from turnlog.domain.refusals import Malformed
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.lobby import UNDER_WAY, MatchList

_STATUSES: dict[str, Status] = {status: status for status in get_args(Status)}

Statuses = Annotated[
    list[str] | None,
    Parameter(
        description=f"Any of {', '.join(_STATUSES)}, with commas between. By default {','.join(UNDER_WAY)}."
    ),
]


@get("/matches")
async def list_matches(
    request: HttpRequest,
    status: Statuses = None,
    game: str | None = None,
    limit: Limit = DEFAULT_LIMIT,
    cursor: Cursor = None,
) -> MatchList:
    """Public matches, newest first, and ended ones by their end. Each is as an outsider may see it."""
    names = {name.strip() for given in status or () for name in given.split(",")} - {""}
    if unknown := names - _STATUSES.keys():
        raise Malformed(f"There is no status {min(unknown)[:40]!r}. The statuses are {', '.join(_STATUSES)}.")
    statuses = [_STATUSES[name] for name in names] or UNDER_WAY
    return await request.queries.lobby.page(statuses, game=game, limit=limit, cursor=cursor)
