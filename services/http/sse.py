"""Server-sent events, as raw ASGI: a watcher costs one write for each burst and nothing more."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import suppress

from litestar.response.base import ASGIResponse
from litestar.types import Receive, Scope, Send

from turnlog.domain.refusals import Refusal
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.rights import Access
from turnlog.services.feeds.subscription import Closed, Subscription

HEARTBEAT = b": heartbeat\n\n"
EVENT_STREAM = "text/event-stream"
_HEADERS = [
    (b"content-type", b"text/event-stream; charset=utf-8"),
    (b"cache-control", b"no-store, no-transform"),
    (b"x-accel-buffering", b"no"),  # nginx would otherwise hold events back until its buffer fills.
]


async def bursts(subscription: Subscription) -> AsyncIterator[bytes]:
    """For a subscription to one stream, whose versions serve as the ids."""
    while True:
        burst = await subscription.next()
        yield burst.sse if burst else HEARTBEAT


async def until_closed(subscription: Subscription, write: Awaitable[None], read: Awaitable[None]) -> None:
    """Run a feed's writer until it ends, the reader sees the client leave, or the client stalls."""
    writing = asyncio.ensure_future(write)
    subscription.on_close = writing.cancel
    reading = asyncio.ensure_future(read)
    reading.add_done_callback(lambda _: writing.cancel())
    try:
        await asyncio.wait([writing])
    finally:
        writing.cancel()
        reading.cancel()
    for task in (writing, reading):
        # A store's outage ends the feed, and the client resumes by its last id.
        with suppress(Closed, Refusal, OSError):
            if task.done() and not task.cancelled():
                task.result()


class EventStream(ASGIResponse):
    """Opens a subscription only once it is sent, and always gives it back."""

    def __init__(
        self,
        hub: Hub,
        address: str,
        frames: Callable[[Subscription], AsyncIterator[bytes]],
        access: Access | None,
        labels: Sequence[str] = (),
    ) -> None:
        self._hub, self._address, self._frames = hub, address, frames
        self._access, self._labels = access, labels

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        subscription = self._hub.open(self._address, self._access, self._labels)
        in_write = False

        async def write() -> None:
            nonlocal in_write
            async for frame in self._frames(subscription):
                in_write = True
                await send({"type": "http.response.body", "body": frame, "more_body": True})
                in_write = False

        async def read() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass

        try:
            await send({"type": "http.response.start", "status": 200, "headers": list(_HEADERS)})
            await send({"type": "http.response.body", "body": b"retry: 1000\n\n", "more_body": True})
            await until_closed(subscription, write(), read())
        finally:
            self._hub.release(subscription)
        if not in_write:  # A reader that has stalled would block this too; returning drops its connection.
            await send({"type": "http.response.body", "body": b"", "more_body": False})
