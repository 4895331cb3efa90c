"""One watcher's connection: it subscribes, then backfills, then drops duplicates."""

import asyncio
from collections import deque
from collections.abc import Callable

from turnlog.infra import metrics
from turnlog.infra.postgres.log import Log
from turnlog.services.feeds.channel import PAGE, Burst, Channel

MAX_QUEUED = 256
"""Commands that a watcher may fall behind. Past that it is cut off, and resumes by its last id."""


class Closed(Exception):
    """The server is ending this feed."""


class Subscription:
    __slots__ = (
        "_behind",
        "_log",
        "_queue",
        "_waiter",
        "_woken",
        "address",
        "closed",
        "following",
        "on_close",
        "write_directly",
    )

    def __init__(self, log: Log, address: str) -> None:
        self._log = log
        self.address = address
        self.following: dict[str, tuple[Channel, int]] = {}
        """Each stream's channel, and the last version handed out."""
        self._queue: deque[Burst] = deque()
        self._behind: list[str] = []
        self._waiter: asyncio.Future[None] | None = None
        self._woken = False
        self.closed = False
        self.on_close: Callable[[], object] | None = None
        """Interrupts a write that a stalled reader would otherwise hold for ever."""
        self.write_directly: Callable[[Burst], bool] | None = None
        """Sends a burst at once in place of `next`, if it can."""

    def attach(self, channel: Channel, after: int) -> None:
        stream = channel.source.stream
        channel.listeners.add(self)
        self.following[stream] = channel, after
        if after < channel.version:
            self._behind.append(stream)
            self._resume()

    def receive(self, burst: Burst) -> None:
        if (followed := self.following.get(burst.stream)) is None:
            return  # It left while the rest of a crowd was being told.
        if self._waiter and not self._waiter.done() and self.write_directly:
            channel, sent = followed
            if burst.first == sent + 1 and self.write_directly(burst):
                self.following[burst.stream] = channel, burst.last
                return
        if len(self._queue) < MAX_QUEUED * len(self.following):
            self._queue.append(burst)
            self._resume()
        elif not self.closed:
            metrics.WATCHERS_CUT.inc()
            self.close()

    def wake(self) -> None:
        """Make `next` answer None, for a heartbeat or for news that is not an event."""
        self._woken = True
        self._resume()

    def drop_queued(self, but: str) -> None:
        """For a watcher that is about to read the log itself, and so is not falling behind."""
        self._queue = deque(burst for burst in self._queue if burst.stream == but)

    def close(self) -> None:
        if not self.closed:
            self.closed = True
            self._queue.clear()
            if self._waiter:
                self._resume()
            elif self.on_close:
                self.on_close()

    def _resume(self) -> None:
        if self._waiter and not self._waiter.done():
            self._waiter.set_result(None)

    async def next(self) -> Burst | None:
        """The next events of some stream, with no gap or repeat in any one."""
        while not self.closed:
            if self._behind:
                burst = await self._backfill(self._behind[0])
            elif self._queue:
                burst = self._queue.popleft()
            elif self._woken:
                self._woken = False
                return None
            else:
                self._waiter = asyncio.get_running_loop().create_future()
                try:
                    await self._waiter
                finally:
                    self._waiter = None
                continue
            if burst and (followed := self.following.get(burst.stream)):
                channel, sent = followed
                if burst.first <= sent:
                    burst = Burst(burst.stream, sent + 1, burst.lines[sent + 1 - burst.first :])
                if burst.lines:
                    self.following[burst.stream] = channel, burst.last
                    return burst
        raise Closed

    async def _backfill(self, stream: str) -> Burst | None:
        followed = self.following.get(stream)
        if followed is None or followed[1] >= followed[0].version:
            del self._behind[0]
            return None
        channel, sent = followed
        entries = await self._log.read(stream, sent, min(sent + PAGE, channel.version))
        if not entries:
            raise Closed  # The database has gone back to before what the channel has seen.
        return Burst(stream, sent + 1, await channel.source.render(entries, False))
