"""Loading an aggregate by replaying its stream, and caching it."""

from collections.abc import Callable, Sequence
from typing import Generic, Protocol, TypeVar

from cachetools import LRUCache

from turnlog.domain.chain import Entry
from turnlog.domain.refusals import NotFound
from turnlog.infra.postgres.log import LAST_VERSION, Log


class State(Protocol):
    @property
    def id(self) -> str: ...
    @property
    def version(self) -> int: ...
    @property
    def hash(self) -> bytes: ...


S = TypeVar("S", bound=State)


class Repository(Generic[S]):
    """The streams whose ids start with `prefix`. Only committed state is cached, and it is never mutated."""

    def __init__(
        self,
        log: Log,
        *,
        noun: str,
        prefix: str,
        replay: Callable[[Sequence[Entry]], S],
        advance: Callable[[S, Sequence[Entry]], S | None],
        capacity: int,
        weigh: Callable[[S], int] = lambda _: 1,
    ) -> None:
        self._log = log
        self.noun, self._prefix = noun, prefix
        self._replay, self._advance = replay, advance
        self._heads: LRUCache[str, S] = LRUCache(capacity, lambda state: min(weigh(state), capacity // 10))
        self._pasts: LRUCache[str, S] = LRUCache(capacity // 10, self._heads.getsizeof)

    def forget(self) -> None:
        self._heads.clear()
        self._pasts.clear()

    def missing(self, stream: str) -> NotFound:
        return NotFound(f"There is no {self.noun} {stream[:40]}.")

    def cached(self, stream: str) -> S | None:
        """The last state that this process knows of. Another process may have moved on since."""
        return self._heads.get(stream)

    def remember(self, state: S) -> None:
        """Cache a state that has just been committed."""
        self._heads[state.id] = state

    async def head(self, stream: str) -> S:
        """The state as of the last commit by any process."""
        if not stream.startswith(self._prefix):
            raise self.missing(stream)
        cached = self._heads.get(stream)
        state = await self._caught_up(stream, cached)
        present = self._heads.get(stream)
        if present is None or present is cached or present.version < state.version:
            self._heads[stream] = state
        return state

    async def at(self, stream: str, version: int) -> S:
        """The state at a version that is known to exist."""
        known = [state for state in (self._heads.get(stream), self._pasts.get(stream)) if state]
        nearest = max((s for s in known if s.version <= version), key=lambda s: s.version, default=None)
        if nearest and nearest.version == version:
            return nearest
        state = self._pasts[stream] = await self._caught_up(stream, nearest, version)
        return state

    async def _caught_up(self, stream: str, state: S | None, through: int = LAST_VERSION) -> S:
        if state:
            # Reading the state's own last event again shows whether the log still holds it.
            entries = await self._log.read(stream, state.version - 1, through)
            if entries and entries[0].hash == state.hash:
                if advanced := self._advance(state, entries[1:]) if entries[1:] else state:
                    return advanced
            else:
                self._heads.pop(stream, None)
                self._pasts.pop(stream, None)
        if entries := await self._log.read(stream, 0, through):
            return self._replay(entries)
        raise self.missing(stream)
