"""Loading an aggregate by replaying its stream, and caching it with checkpoints of its past."""

import asyncio
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from operator import attrgetter
from typing import ClassVar, Generic, Protocol, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from turnlog.domain.chain import Entry
from turnlog.domain.refusals import NotFound
from turnlog.infra import metrics
from turnlog.infra.postgres.log import LAST_VERSION, Log
from turnlog.infra.scheduling import ahead_of_viewers
from turnlog.services.runtime.shared_reads import SharedReads

PAGE = 512
"""Events read at a time."""

_version = attrgetter("version")


class State(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def version(self) -> int: ...
    @property
    def hash(self) -> bytes: ...


S = TypeVar("S", bound=State)


class Repository(ABC, Generic[S]):
    """The streams whose ids start with `prefix`. Only committed state is cached, and it is never mutated."""

    noun: ClassVar[str]
    prefix: ClassVar[str]
    checkpoint_every: ClassVar[int]
    """A past state is replayed from a checkpoint about this many events before it, at most."""
    checkpoint_after: ClassVar[str | None] = None
    """A type of event that is costly to replay."""

    def __init__(self, log: Log, capacity: int) -> None:
        self._log = log
        self._heads: LRUCache[str, S] = LRUCache(capacity, lambda s: min(self._weight(s), capacity // 10))
        self._pasts: LRUCache[str, S] = LRUCache(capacity // 10, self._heads.getsizeof)
        self._checkpoints: LRUCache[str, list[S]] = LRUCache(
            capacity, lambda kept: min(len(kept) * self._weight(kept[-1]), capacity // 4)
        )
        self._replaying: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._head_reads = SharedReads[S]()
        self._replayed = metrics.EVENTS_REPLAYED.labels(self.noun)

    @abstractmethod
    def _weight(self, state: S) -> int:
        """What a state counts for in a cache."""

    @abstractmethod
    async def _fold(self, state: S | None, entries: Sequence[Entry]) -> S:
        """The state after some more events, the first of which begins a command."""

    def forget(self) -> None:
        for cache in (self._heads, self._pasts, self._checkpoints):
            cache.clear()

    def missing(self, stream: str) -> NotFound:
        return NotFound(f"There is no {self.noun} {stream[:40]}.")

    def cached(self, stream: str) -> S | None:
        """The last state that this process knows of. Another process may have moved on since."""
        return self._heads.get(stream)

    def remember(self, state: S, entries: Sequence[Entry]) -> None:
        """Cache a state that has just been committed with these entries."""
        self._heads[state.id] = state
        if entries and self._earns_checkpoint(entries):
            self._keep(state)

    async def head(self, stream: str) -> S:
        """The state as of the last commit by any process."""
        if not stream.startswith(self.prefix):
            raise self.missing(stream)
        return await self._head_reads.get(stream, lambda: self._read_head(stream))

    async def at(self, stream: str, version: int) -> S:
        """The state at a version that is known to exist."""
        return await self._load(stream, version)

    async def _read_head(self, stream: str) -> S:
        cached = self._heads.get(stream)
        state = await self._load(stream, LAST_VERSION)
        present = self._heads.get(stream)
        if present is None or present is cached or present.version < state.version:
            self._heads[stream] = state
        return state

    async def _load(self, stream: str, through: int) -> S:
        state, more = await self._step(stream, self._nearest(stream, through), through)
        if not more:
            return state
        # A long replay is done once: those who wait for it go on from its checkpoints.
        async with self._replaying.setdefault(stream, asyncio.Lock()):
            with ahead_of_viewers():
                return await self._replay(stream, through, state)

    async def _replay(self, stream: str, through: int, reached: S | None = None) -> S:
        state, more = await self._step(stream, self._nearest(stream, through, reached), through)
        while more:
            state, more = await self._step(stream, state, through)
        return state

    def _nearest(self, stream: str, version: int, reached: S | None = None) -> S | None:
        head = self._heads.get(stream)
        if head and head.version <= version:
            return head if reached is None or reached.version < head.version else reached
        kept = self._checkpoints.get(stream, [])
        index = bisect_right(kept, version, key=_version)
        known = (reached, self._pasts.get(stream), kept[index - 1] if index else None)
        return max((each for each in known if each and each.version <= version), key=_version, default=None)

    async def _step(self, stream: str, state: S | None, through: int, pages: int = 1) -> tuple[S, bool]:
        """One page further towards a version, and whether there may be more."""
        if state and state.version == through:
            return state, False
        start = state.version if state else 0
        end = min(through, start + pages * PAGE)
        # Reading the state's own last event again shows whether the log still holds it.
        entries = await self._log.read(stream, start - 1, end)
        if state and not (entries and entries.pop(0).hash == state.hash):
            for cache in (self._heads, self._pasts, self._checkpoints):
                cache.pop(stream, None)
            return await self._step(stream, None, through)
        if more := start + len(entries) == end < through:
            while entries and not entries[-1].envelope.last:
                entries.pop()
            if not entries:  # One command is longer than the page.
                return await self._step(stream, state, through, 2 * pages)
        for run, checkpoint in self._runs(entries):
            state = await self._fold(state, run)
            self._replayed.inc(len(run))
            if checkpoint:
                self._keep(state)
        if state is None:
            raise self.missing(stream)
        if entries and state.version == through and entries[-1].envelope.last:
            self._pasts[stream] = state
        return state, more

    def _runs(self, entries: Sequence[Entry]) -> Iterator[tuple[Sequence[Entry], bool]]:
        """The entries cut at each checkpoint, and whether each run ends at one."""
        run = command = 0
        for end, entry in enumerate(entries, 1):
            if entry.envelope.last:
                if self._earns_checkpoint(entries[command:end]):
                    yield entries[run:end], True
                    run = end
                command = end
        if run < len(entries):
            yield entries[run:], False

    def _earns_checkpoint(self, entries: Sequence[Entry]) -> bool:
        if entries[-1].envelope.version % self.checkpoint_every < len(entries):
            return True
        return self.checkpoint_after in [entry.envelope.type for entry in entries]

    def _keep(self, state: S) -> None:
        kept = self._checkpoints.get(state.id, [])
        index = bisect_right(kept, state.version, key=_version)
        if not index or kept[index - 1].version != state.version:
            kept.insert(index, state)
            self._checkpoints[state.id] = kept
