"""One read for all who ask for the same thing at once."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

from turnlog.infra.scheduling import FOR_VIEWER, give_way

T = TypeVar("T")


class SharedReads(Generic[T]):
    """Whoever asks during a read shares the next one, so no answer is older than its question."""

    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[T]] = {}
        self._next: dict[Hashable, asyncio.Task[T]] = {}

    async def get(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        """Only viewers share, since a command must not wait in their queue."""
        if not FOR_VIEWER.get():
            return await read()
        if (task := self._next.get(key)) is None:
            task = self._next[key] = asyncio.create_task(self._run(key, read))
        answer = await asyncio.shield(task)
        await give_way()
        return answer

    async def _run(self, key: Hashable, read: Callable[[], Awaitable[T]]) -> T:
        if earlier := self._running.get(key):
            await asyncio.wait([earlier])
        self._running[key] = self._next.pop(key)
        try:
            return await read()
        finally:
            del self._running[key]
