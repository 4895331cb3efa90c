"""Sends what one turn of the event loop writes to a connection as one packet.

Uvicorn writes an answer's head and its body separately, and each WebSocket message. A write is a system
call that also wakes the client, and costs more than deciding a move.
"""

import asyncio
from typing import Any, cast

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from turnlog.services.http.direct_write import WRITE_NOW
from turnlog.services.http.fast_command import BODY_ARRIVED

MOST_HELD_BYTES = 16 * 1024
"""More goes out at once, so that the transport can still pause a writer whose reader has stalled."""


class CoalescingTransport:
    def __init__(self, transport: asyncio.Transport) -> None:
        self._transport, self._held = transport, b""
        self._soon = asyncio.get_running_loop().call_soon
        self.is_closing = transport.is_closing

    def write(self, data: bytes) -> None:
        if not self._held:
            self._soon(self.flush)
        self._held += data
        if len(self._held) > MOST_HELD_BYTES:
            self.flush()

    def write_now(self, data: bytes) -> bool:
        """False, with nothing written, if the connection is closing or earlier bytes have yet to go."""
        if self._held or self.is_closing() or self._transport.get_write_buffer_size():
            return False
        self._transport.write(data)
        return True

    def flush(self) -> None:
        data, self._held = self._held, b""
        if data and not self.is_closing():
            self._transport.write(data)

    def close(self) -> None:
        self.flush()
        self._transport.close()

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)


class CoalescingProtocol(HttpToolsProtocol):
    """A connection that becomes a WebSocket keeps its transport."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        self._coalescing = coalescing = CoalescingTransport(transport)
        self.app_state = self.app_state | {WRITE_NOW: coalescing.write_now}
        super().connection_made(cast("asyncio.Transport", coalescing))

    def on_message_complete(self) -> None:
        self.scope["state"][BODY_ARRIVED] = True
        super().on_message_complete()

    def on_response_complete(self) -> None:
        self._coalescing.flush()  # An answer need not wait for the others of its turn.
        super().on_response_complete()
