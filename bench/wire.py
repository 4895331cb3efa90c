"""The load generator's side of the wire: just enough HTTP and WebSocket, so that it costs little."""

import asyncio
import itertools
import re
from collections.abc import Callable
from typing import Any, TypeVar, cast

import msgspec

from bench.checks import Failed
from turnlog.infra.local.ports import LOOPBACK

_LENGTH = re.compile(rb"\r\ncontent-length: (\d+)", re.IGNORECASE)
_UPGRADE = (
    b"Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
    b"Sec-WebSocket-Key: dHVybmxvZyBiZW5jaG1hcg==\r\n"
)
_TEXT, _PING, _PONG = 0x81, 0x89, 0x8A
# Clients come from many loopback addresses, as from many homes, so the rate limits can stay on.
_SOURCES = itertools.cycle(f"127.0.1.{number}" for number in range(1, 251))

C = TypeVar("C", bound="Connection")


def bearer(token: str | None) -> bytes:
    return f"Authorization: Bearer {token}\r\n".encode() if token else b""


class Connection(asyncio.Protocol):
    def __init__(self) -> None:
        self._buffer = b""
        self._waiter: asyncio.Future[Any] | None = None
        self.lost = False

    async def connect(self: C, port: int) -> C:
        loop = asyncio.get_running_loop()
        await loop.create_connection(lambda: self, LOOPBACK, port, local_addr=(next(_SOURCES), 0))
        return self

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast("asyncio.Transport", transport)

    def connection_lost(self, exc: Exception | None) -> None:
        self.lost = True
        self.fail("The server closed a connection.")

    def close(self) -> None:
        self._transport.close()

    def expect(self) -> asyncio.Future[Any]:
        """What is next given to `settle`."""
        if self.lost:
            raise Failed("The server closed a connection.")
        self._waiter = asyncio.get_running_loop().create_future()
        return self._waiter

    def settle(self, result: object = None) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(result)

    def fail(self, why: str) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_exception(Failed(why))


class Http(Connection):
    """One request at a time, kept alive. Any answer but a success fails the run."""

    def request(
        self, method: bytes, path: bytes, headers: bytes = b"", body: bytes = b""
    ) -> asyncio.Future[bytes]:
        answer = self.expect()
        self._transport.write(
            b"%b %b HTTP/1.1\r\nHost: bench\r\nContent-Type: application/json\r\n"
            b"Content-Length: %d\r\n%b\r\n%b" % (method, path, len(body), headers, body)
        )
        return answer

    async def get(self, path: str) -> Any:
        return msgspec.json.decode(await self.request(b"GET", path.encode()))

    async def post(self, path: str, body: object, token: str | None = None) -> Any:
        sent = msgspec.json.encode(body)
        return msgspec.json.decode(await self.request(b"POST", path.encode(), bearer(token), sent))

    def data_received(self, data: bytes) -> None:
        self._buffer += data
        head, blank, body = self._buffer.partition(b"\r\n\r\n")
        length = _LENGTH.search(head)
        if blank and len(body) >= (int(length[1]) if length else 0):
            self._buffer = b""
            if head.startswith(b"HTTP/1.1 2"):
                self.settle(body)
            else:
                self.fail(f"The server answered {head[9:12].decode()}: {body[:300].decode()}")


class Stream(Connection):
    """A GET whose answer is a stream of messages, each handed to `receive`."""

    STATUS: bytes
    HEADERS = b""

    def __init__(self, receive: Callable[[bytes], None]) -> None:
        super().__init__()
        self._receive, self._open = receive, False

    async def open(self, port: int, path: str, token: str | None = None) -> None:
        opened = (await self.connect(port)).expect()
        headers = self.HEADERS + bearer(token)
        self._transport.write(b"GET %b HTTP/1.1\r\nHost: bench\r\n%b\r\n" % (path.encode(), headers))
        await opened

    def data_received(self, data: bytes) -> None:
        data = self._buffer + data
        if not self._open:
            head, self._buffer = data.partition(b"\r\n\r\n")[0], data
            if head == data:
                return
            if head[9:12] != self.STATUS:
                self.fail(f"The server refused a feed: {data[:500].decode()}")
                return
            self._open, data = True, data[len(head) + 4 :]
            self.settle()
        self._buffer = data[self._read(data) :]

    def _read(self, data: bytes) -> int:
        """Hand on the whole messages, and say how many bytes they took."""
        raise NotImplementedError


class Chunks(Stream):
    """Server-sent events, a chunk at a time."""

    STATUS = b"200"

    def _read(self, data: bytes) -> int:
        at = 0
        while (line_end := data.find(b"\r\n", at)) >= 0:
            end = line_end + 2 + int(data[at:line_end], 16)
            if end + 2 > len(data):
                break
            self._receive(data[line_end + 2 : end])
            at = end + 2
        return at


class Socket(Stream):
    STATUS = b"101"
    HEADERS = _UPGRADE

    def send(self, message: bytes, opcode: int = _TEXT) -> None:
        """The mask is all zeros, which leaves the message as it is."""
        size = len(message)
        length = bytes([0x80 | size]) if size < 126 else b"\xfe" + size.to_bytes(2)
        self._transport.write(b"%c%b\0\0\0\0%b" % (opcode, length, message))

    def _read(self, data: bytes) -> int:
        at = 0
        while at + 2 <= len(data):
            size, start = data[at + 1], at + 2
            if size >= 126:
                start += 2 if size == 126 else 8
                size = int.from_bytes(data[at + 2 : start])
            if start + size > len(data):
                break
            if data[at] == _TEXT:
                self._receive(data[start : start + size])
            elif data[at] == _PING:
                self.send(data[start : start + size], _PONG)
            at = start + size
        return at
