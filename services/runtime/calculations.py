"""Running a tournament's calculations off the event loop, since their cost grows with the field."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, TypeVarTuple

from cachetools import LRUCache

from turnlog.domain.tournament.state import Tournament
from turnlog.services.runtime.process_pool import ProcessPool

CACHED_ANSWERS = 64
LARGE_FIELD = 100
"""Above this, seating and ranking go to another process. A thread would share the event loop's GIL."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Calculator:
    def __init__(self, pool: ProcessPool) -> None:
        self._pool = pool
        self._answers: LRUCache[object, asyncio.Future[Any]] = LRUCache(CACHED_ANSWERS)

    async def run(self, state: Tournament, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        return await self.offload(len(state.entrants) > LARGE_FIELD, work, *arguments)

    async def cached(
        self, work: Callable[[Tournament, *Arguments], T], state: Tournament, *more: *Arguments
    ) -> T:
        """Like `run`, but done once for a version, however many phones in the hall ask at once."""
        key = work, state.hash, more
        task = self._answers.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._answers[key] = asyncio.ensure_future(self.run(state, work, state, *more))
        answer: T = await asyncio.shield(task)
        return answer

    async def offload(self, large: bool, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if large:
            return await self._pool.run(work, *arguments)
        return await asyncio.to_thread(work, *arguments)
