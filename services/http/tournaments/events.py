"""A tournament's events: as a list, and as a feed with those of its tables."""

import re
from collections.abc import AsyncIterator
from typing import Annotated

from litestar import get
from litestar.params import Parameter
from litestar.response.base import ASGIResponse

from turnlog.domain.refusals import Malformed
from turnlog.services.feeds import tournaments as feed
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.http.feeds import Include
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.sse import EVENT_STREAM, HEARTBEAT, EventStream
from turnlog.services.http.tournaments.requests import TOURNAMENT
from turnlog.services.queries.views.matches import EventPage

_FEED_ID = re.compile(r"([0-9]{1,9})(?:\.([0-9]{1,18}))?")


@get(f"{TOURNAMENT}/events")
async def list_tournament_events(
    request: HttpRequest,
    tournament_id: str,
    start: Annotated[int, Parameter(query="after", ge=0)] = 0,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> EventPage:
    """The tournament's own events, oldest first, each with a sentence."""
    queries = request.queries.tournaments
    head, start = (await queries.load(tournament_id)).head, whole_number(cursor) or start
    return EventPage(
        await queries.events(head, start, limit), str(start + limit) if start + limit < head.version else None
    )


@get(f"{TOURNAMENT}/feed", media_type=EVENT_STREAM)
async def tournament_feed(
    request: HttpRequest,
    tournament_id: str,
    start: Annotated[
        str, Parameter(query="after", description="A version, an event's `id`, or `now`.")
    ] = "0",
    tables: Annotated[bool, Parameter(description="Whether to carry the events of its matches too.")] = True,
    include: Include = None,
    announcements: Annotated[bool, Parameter(description="Adds the named event `announcements`.")] = False,
    own_table: Annotated[bool, Parameter(description="Adds the named event `own-table`.")] = False,
) -> ASGIResponse:
    """Server-sent events of the tournament and of all its tables. `Last-Event-ID` overrules `after`."""
    feeds, after = request.services.feeds, _feed_start(request.header(b"last-event-id") or start)
    viewer = await request.viewer()
    viewer_id = viewer.id if viewer else None
    watch, cursor = await feeds.tournaments.admit(
        tournament_id, viewer_id, after, tables=tables, with_match=bool(include)
    )

    async def frames(subscription: Subscription) -> AsyncIterator[bytes]:
        if announcements:
            yield await feeds.talk.follow_announcements(subscription, tournament_id)
        player = viewer_id if own_table else None
        async for frame in feeds.tournaments.frames(subscription, watch, cursor, player):
            yield frame or HEARTBEAT

    access = request.access(viewer, feeds.tournaments.required_role(watch, viewer_id))
    return EventStream(feeds.hub, request.address, frames, access)


def _feed_start(text: str) -> feed.Cursor | int | None:
    if text == "now":
        return None
    if (given := _FEED_ID.fullmatch(text)) is None:
        raise Malformed(
            "A tournament's feed starts after a version, the `id` of one of its events, or `now`."
        )
    return feed.Cursor(int(given[1]), int(given[2])) if given[2] else int(given[1])


HANDLERS = (list_tournament_events, tournament_feed)
