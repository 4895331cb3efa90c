"""Writes live events straight to an idle watcher's connection, framed once for all watchers.

Waking a task for each and going down through ASGI doubles the time that a move takes to reach a crowd.
A watcher that is behind, or whose connection is backed up, is still served by its task.
"""

from collections.abc import Callable

from litestar.enums import ScopeType
from litestar.types import Scope
from websockets.frames import Frame, Opcode

from turnlog.services.feeds.channel import Burst
from turnlog.services.feeds.subscription import Subscription

WRITE_NOW = "write_now"
"""The key, in a scope's state, of the server's function that writes to the connection at once."""


def _as_chunk(burst: Burst) -> bytes:
    """Uvicorn sends every answer of unknown length in chunks."""
    return b"%x\r\n%b\r\n" % (len(burst.sse), burst.sse)


def _as_messages(burst: Burst) -> bytes:
    return b"".join(Frame(Opcode.TEXT, line).serialize(mask=False) for line in burst.lines)


def enable_direct_write(subscription: Subscription, scope: Scope, stream: str) -> None:
    """For a feed whose task only passes this stream's bursts on, and whose answer has begun."""
    write_now: Callable[[bytes], bool] | None = scope["state"].get(WRITE_NOW)
    framing = _as_messages if scope["type"] == ScopeType.WEBSOCKET else _as_chunk
    if write_now:
        subscription.write_directly = lambda burst: (
            burst.stream == stream and write_now(burst.framed(framing))
        )
