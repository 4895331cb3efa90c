"""Appending to an aggregate's stream: one command at a time, and only if the stream has not moved."""

import asyncio
from collections.abc import Sequence
from typing import Generic, NamedTuple, Self

from turnlog.domain.chain import Entry
from turnlog.domain.refusals import Refusal, Unavailable
from turnlog.infra import metrics
from turnlog.infra.postgres.appends import Append, Write
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Outcome, Writer
from turnlog.infra.scheduling import committing
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.repository import Repository, S

MAX_ATTEMPTS = 100
MAX_QUEUE = 1024
"""Commands waiting for one stream, in one process."""


class Change(NamedTuple, Generic[S]):
    append: Append
    """Its first write is to the aggregate's own stream, and may have no entries."""
    state: S
    """The aggregate once that is appended."""


class Committed(NamedTuple, Generic[S]):
    state: S
    """As the command left it, even when the command was carried out before."""
    entries: Sequence[Entry]


class _Queue:
    __slots__ = ("length", "lock")

    def __init__(self) -> None:
        self.lock = asyncio.Lock()
        self.length = 0


class StreamWriter(Generic[S]):
    """Commits changes to the streams of one repository, each once for its idempotency key."""

    def __init__(self, repository: Repository[S], log: Log, writer: Writer) -> None:
        self.repository, self._log, self._writer = repository, log, writer
        self.queues: dict[str, _Queue] = {}

    async def create(self, change: Change[S], key: IdempotencyKey | None = None) -> Committed[S]:
        if committed := await self.commit(change, key):
            return committed
        raise Unavailable(f"The {self.repository.noun} could not be created. Try again.")

    async def commit(self, change: Change[S], key: IdempotencyKey | None) -> Committed[S] | None:
        """None if another process has moved the stream."""
        append, state = change
        own = append.writes[0]
        if key:
            append.idempotency = key.record(own.stream, own.version + 1, state.version)
        outcome = await self._writer.append(append)
        if outcome == "appended":
            self.repository.remember(state, own.entries)
            return Committed(state, own.entries)
        if outcome == "moved":
            metrics.CONFLICTS.inc()
            return None
        return await self.repeated(key)

    async def append(self, append: Append) -> Outcome:
        """For new streams that are not worth caching yet."""
        return await self._writer.append(append)

    async def repeated(self, key: IdempotencyKey | None) -> Committed[S] | None:
        """What this same request did, if it was carried out before."""
        if (record := await earlier_request(self._log, key)) is None:
            return None
        entries = await self._log.read(record.subject, record.first_version - 1, record.last_version)
        return Committed(await self.repository.at(record.subject, record.last_version), entries)

    async def refuse(self, refusal: Refusal, key: IdempotencyKey | None) -> Committed[S]:
        """Raise the refusal, unless this same request was carried out before."""
        if committed := await self.repeated(key):
            return committed
        raise refusal


class UnitOfWork(Generic[S]):
    """Locks a stream in this process for one command, as an `async with`.

    Call `load`, decide, then `commit` or `refuse`. Where that gives None, the state was stale: load again.
    """

    __slots__ = ("_at_least", "_attempts", "_fresh", "_key", "_state", "_stream", "_use_cache", "_writer")

    _state: S

    def __init__(
        self, writer: StreamWriter[S], stream: str, key: IdempotencyKey | None, at_least: int = 0
    ) -> None:
        """`at_least` is a version that the caller has seen, which saves deciding on an older cache."""
        self._writer, self._stream, self._key, self._at_least = writer, stream, key, at_least
        self._attempts, self._use_cache, self._fresh = 0, True, False

    async def __aenter__(self) -> Self:
        queues = self._writer.queues
        queue = queues.get(self._stream) or queues.setdefault(self._stream, _Queue())
        if queue.length >= MAX_QUEUE:
            noun = self._writer.repository.noun
            raise Unavailable(f"Too many commands are waiting for this {noun}. Try again.")
        queue.length += 1
        try:
            await queue.lock.acquire()
        except BaseException:
            self._leave_queue()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        self._writer.queues[self._stream].lock.release()
        self._leave_queue()

    def _leave_queue(self) -> None:
        queue = self._writer.queues[self._stream]
        queue.length -= 1
        if not queue.length:
            del self._writer.queues[self._stream]

    async def load(self) -> S:
        """From the cache at first, since the append shows whether that was stale. Then from the log."""
        repository = self._writer.repository
        self._attempts += 1
        if self._attempts > MAX_ATTEMPTS:
            raise Unavailable(f"This {repository.noun} is changing too quickly. Try again.")
        cached = repository.cached(self._stream) if self._use_cache else None
        if cached and cached.version >= self._at_least:
            self._state, self._fresh = cached, False
        else:
            self._state, self._fresh = await repository.head(self._stream), True
        self._use_cache = False
        return self._state

    async def commit_first(self, change: Change[S]) -> None:
        """Commit a change that goes before the command, and stands whatever becomes of that."""
        self._use_cache = await self._writer.commit(change, None) is not None

    async def commit(self, change: Change[S] | None) -> Committed[S] | None:
        """A change of None means that there is nothing to do."""
        if change is None:
            state = self._state
            if self._key is None:
                return Committed(state, ()) if self._fresh else None
            # A write with no entries keeps the key, if the stream is still as it was.
            change = Change(Append([Write(state.id, (), state.version, state.hash)]), state)
        with committing:
            return await self._writer.commit(change, self._key)

    async def refuse(self, refusal: Refusal) -> Committed[S] | None:
        """No append would show that a refusal came from a stale cache, so it counts only on a fresh state."""
        return await self._writer.refuse(refusal, self._key) if self._fresh else None
