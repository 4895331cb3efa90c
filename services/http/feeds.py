"""Live feeds, as server-sent events and over a WebSocket."""

from collections.abc import AsyncIterator
from contextlib import suppress
from typing import Annotated, Any, Literal

from litestar import Router, get, websocket
from litestar.exceptions import WebSocketDisconnect
from litestar.params import Parameter
from litestar.response.base import ASGIResponse
from msgspec import Meta, Struct

from turnlog.domain.chain import encode
from turnlog.domain.refusals import Refusal
from turnlog.services.feeds.channel import named_event
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.http import problems
from turnlog.services.http.bodies import as_type, read_json
from turnlog.services.http.direct_write import enable_direct_write
from turnlog.services.http.matches import Invite, play_action
from turnlog.services.http.paging import VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest, Socket, request_key
from turnlog.services.http.sse import EVENT_STREAM, HEARTBEAT, EventStream, bursts, until_closed
from turnlog.services.runtime.limits import BY_ADDRESS
from turnlog.services.runtime.outbox import member_label, seat_label
from turnlog.services.schemas.matches import ActionRequest

RESTART = 1012
"""The WebSocket close code that asks a client to connect again."""

Include = Annotated[
    Literal["match"] | None, Parameter(description="Adds `match` to the last event of each burst.")
]


@get("/matches/{match_id:str}/feed", media_type=EVENT_STREAM)
async def match_feed(
    request: HttpRequest,
    match_id: str,
    after: VersionParameter = None,
    include: Include = None,
    talk: Annotated[
        bool,
        Parameter(
            description="Adds the named events `talk`, `talk-message`, `talk-removed` and `announcements`."
        ),
    ] = False,
    invite: Invite = None,
) -> ASGIResponse:
    """Server-sent events: `id` is the version, and `data` the event. `Last-Event-ID` overrules `after`."""
    feeds, resumed = request.services.feeds, request.header(b"last-event-id")
    start = whole_number(resumed, "Last-Event-ID") if resumed else after or 0
    viewer = await request.viewer()
    watcher = await feeds.matches.admit(match_id, viewer, invite, start, with_match=bool(include))

    reader = await request.queries.talk.reader(match_id, viewer, invite) if talk else None

    def frames(subscription: Subscription) -> AsyncIterator[bytes]:
        feeds.matches.follow(subscription, watcher, start)
        enable_direct_write(subscription, request.scope, match_id)
        if reader:
            return (frame or HEARTBEAT async for frame in feeds.talk.with_match(subscription, reader))
        return bursts(subscription)

    access = request.access(viewer, feeds.matches.required_role(watcher.visible, viewer))
    return EventStream(feeds.hub, request.address, frames, access)


@get("/turns", media_type=EVENT_STREAM)
async def turn_feed(
    request: HttpRequest,
    include: Annotated[
        Literal["seats"] | None, Parameter(description="Adds `seat`, `seat-closed` and `tournament-ended`.")
    ] = None,
) -> ASGIResponse:
    """Server-sent events across all of the caller's matches: `turn` and `ended`, with the match as `data`.

    Connecting repeats every turn that is still waiting, so there is nothing to resume.
    """
    feeds, player = request.services.feeds, await request.player()

    async def frames(subscription: Subscription) -> AsyncIterator[bytes]:
        async for turn in feeds.matches.turns(subscription, player.id, with_seats=bool(include)):
            if turn is None:
                yield HEARTBEAT
            else:
                yield named_event(turn[0].encode(), turn[1])

    labels = [seat_label(player.id), member_label(player.id)] if include else [seat_label(player.id)]
    return EventStream(feeds.hub, request.address, frames, request.access(player), labels)


class SocketCommand(ActionRequest, frozen=True, forbid_unknown_fields=True):
    id: int | Annotated[str, Meta(max_length=100)] | None = None
    idempotency_key: str | None = None


class SocketAnswer(Struct, frozen=True):
    answer_to: int | str | None
    status: int
    body: Any


async def _answer(socket: Socket, match_id: str, message: bytes) -> SocketAnswer:
    sent_id, key = None, None
    try:
        sent = read_json(message)
        sent_id = sent.get("id") if isinstance(sent, dict) else None
        socket.services.limits.spend(BY_ADDRESS, socket.address)
        command: SocketCommand = as_type(sent, SocketCommand)
        player = await socket.player()
        if command.idempotency_key is not None:
            # Made as for HTTP, so that a command can be sent again by either way.
            body = {field: sent[field] for field in ActionRequest.__struct_fields__ if field in sent}
            key = request_key(
                player.id, command.idempotency_key, "POST", f"/v1/matches/{match_id}/commands?", body
            )
        return SocketAnswer(sent_id, 200, await play_action(socket.services, match_id, player, command, key))
    except Exception as error:
        problem = problems.problem(problems.as_refusal(error))
        return SocketAnswer(sent_id, problem.status, problem)


@websocket("/matches/{match_id:str}/socket")
async def match_socket(socket: Socket, match_id: str) -> None:
    """One event a message. A seat may send commands too, which are answered in order."""
    feeds, query = socket.services.feeds, socket.query_params
    send: Any = socket.send
    try:
        start = whole_number(query.get("after"), "`after`")
        viewer = await socket.viewer()
        with_match = query.get("include") == "match"
        watcher = await feeds.matches.admit(
            match_id, viewer, query.get("invite"), start, with_match=with_match
        )
        access = socket.access(viewer, feeds.matches.required_role(watcher.visible, viewer))
        subscription = feeds.hub.open(socket.address, access)
    except Refusal as refusal:
        await problems.refuse(socket.scope, send, refusal)
        return
    in_write = False

    async def write() -> None:
        nonlocal in_write
        while True:
            burst = await subscription.next()
            in_write = True
            for line in burst.lines if burst else ():
                await send({"type": "websocket.send", "text": line.decode()})
            in_write = False

    async def read() -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            answer = await _answer(
                socket, match_id, message.get("bytes") or (message.get("text") or "").encode()
            )
            await send({"type": "websocket.send", "text": encode(answer).decode()})

    try:
        await socket.accept()
        enable_direct_write(subscription, socket.scope, match_id)
        if query.get("events") != "none":
            feeds.matches.follow(subscription, watcher, start)
        with suppress(WebSocketDisconnect):
            await until_closed(subscription, write(), read())
    finally:
        feeds.hub.release(subscription)
    if not in_write:
        with suppress(OSError, RuntimeError, WebSocketDisconnect):
            await socket.close(RESTART)


ROUTES = Router("/v1", tags=["Feeds"], route_handlers=[match_feed, turn_feed, match_socket])
