"""Hands a stream's events to all watchers with the same view: in order, in whole commands, delayed."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, Protocol

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match.delay import Delay
from turnlog.infra.background import keep_going, woken
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import FOR_VIEWER

PAGE = 500
IDLE_MS = 3_600_000
LISTENERS_PER_YIELD = 128
"""The event loop gets a turn after this many listeners, so that a crowd holds up no command."""

Render = Callable[[Sequence[Entry], bool], Awaitable[list[bytes]]]
"""One line of JSON for each entry. The flag is true for live events, and false for a backfill."""


async def unrendered(entries: Sequence[Entry], live: bool) -> list[bytes]:
    """For a watcher that only needs to learn that a stream has moved."""
    return [b""] * len(entries)


class Source(NamedTuple):
    stream: str
    delay: Delay
    variant: str
    """Sources that agree up to here must render alike, since they share one channel."""
    render: Render


class Burst:
    """Consecutive events of one stream, rendered."""

    __slots__ = ("_framed", "first", "lines", "stream")

    def __init__(self, stream: str, first: int, lines: list[bytes]) -> None:
        self.stream, self.first, self.lines = stream, first, lines
        self._framed: dict[object, bytes] = {}

    @property
    def last(self) -> int:
        return self.first + len(self.lines) - 1

    @property
    def sse(self) -> bytes:
        """As server-sent events whose ids are the versions."""
        return self.framed(_as_server_sent)

    def framed(self, framing: Callable[["Burst"], bytes]) -> bytes:
        """The events in a wire format, encoded once for all watchers."""
        if framing not in self._framed:
            self._framed[framing] = framing(self)
        return self._framed[framing]


def _as_server_sent(burst: Burst) -> bytes:
    return b"".join(b"id: %d\ndata: %b\n\n" % each for each in enumerate(burst.lines, burst.first))


def named_event(name: bytes, data: object) -> bytes:
    """A server-sent event with no id, so that `Last-Event-ID` stays that of the feed's own events."""
    return b"event: %b\ndata: %b\n\n" % (name, encode(data))


class Listener(Protocol):
    def receive(self, burst: Burst) -> None: ...
    def close(self) -> None: ...


class Channel:
    def __init__(self, source: Source, version: int, log: Log, now: Callable[[], int]) -> None:
        self.source = source
        self.version = version
        """All that comes after this will be handed to the listeners."""
        self.listeners: set[Listener] = set()
        self._log, self._now = log, now
        self._held: list[Entry] = []
        self._unread = True
        self._wake = asyncio.Event()
        self.task = asyncio.create_task(keep_going("feed", self._run))

    @property
    def _tail(self) -> int:
        return self.version + len(self._held)

    def offer(self, entries: Sequence[Entry]) -> None:
        """Take in committed events, which may be late, repeated or after a gap."""
        if len(self._held) < PAGE:
            self._hold(entries)
        self.exists(entries[-1].envelope.version)
        self._wake.set()

    def exists(self, version: int) -> None:
        if version > self._tail:
            self._unread = True
            self._wake.set()

    def _hold(self, entries: Sequence[Entry]) -> None:
        for entry in entries:
            if entry.envelope.version == self._tail + 1:
                self._held.append(entry)

    def _due(self) -> list[Entry]:
        """The whole commands that the delay no longer hides."""
        delay, now, count = self.source.delay, self._now(), 0
        for number, entry in enumerate(self._held, 1):
            if delay.hides(entry.envelope.at, now):
                break
            count = number if entry.envelope.last else count
        return self._held[:count]

    async def _run(self) -> None:
        stream, delay, _, render = self.source
        FOR_VIEWER.set(render is unrendered)  # Events are rendered once for all, the match's players too.
        while True:
            whole = any(entry.envelope.last for entry in self._held)
            if due := self._due():
                burst = Burst(stream, self.version + 1, await render(due, True))
                self.version = burst.last
                del self._held[: len(due)]
                for number, listener in enumerate(list(self.listeners), 1):
                    listener.receive(burst)
                    if number % LISTENERS_PER_YIELD == 0:
                        await asyncio.sleep(0)
            elif self._unread and not whole:
                self._unread = False
                entries = await self._log.read(stream, self._tail, self._tail + PAGE)
                self._hold(entries)
                self._unread |= len(entries) == PAGE
            else:
                wait_ms = delay.shown_from(self._held[0].envelope.at) - self._now() + 1 if whole else IDLE_MS
                await woken(self._wake, wait_ms / 1000)
