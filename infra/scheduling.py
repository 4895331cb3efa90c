"""Sharing the event loop: long work is cut into slices or given to a thread, and viewers go last."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar, TypeVarTuple
from weakref import WeakKeyDictionary

SLICE_SECONDS = 0.001
_MOST_WAITS_FOR_COMMITS = 5
"""Of a slice each, so that long work goes on however many commands come."""

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

FOR_VIEWER = ContextVar("for_viewer", default=False)
"""Whether the present work is only somebody's reading. Commands, jobs and staff go before it."""

_viewers_queues: WeakKeyDictionary[asyncio.AbstractEventLoop, asyncio.Lock] = WeakKeyDictionary()
# One thread each: every further one would compete with the loop for the GIL.
_THREADS = {False: ThreadPoolExecutor(1, "commands"), True: ThreadPoolExecutor(1, "viewers")}


class Committing:
    """A commit takes the loop several turns. Long work holds back meanwhile, or each would cost a slice."""

    under_way = 0

    def __enter__(self) -> None:
        self.under_way += 1

    def __exit__(self, *_: object) -> None:
        self.under_way -= 1


committing = Committing()


@contextmanager
def ahead_of_viewers() -> Iterator[None]:
    """For work that a command may come to wait on, whoever began it."""
    token = FOR_VIEWER.set(False)
    try:
        yield
    finally:
        FOR_VIEWER.reset(token)


async def give_way() -> None:
    """Let the loop run. Viewers go on one at a time, so a command waits for one of them and not for all."""
    if not FOR_VIEWER.get():
        return await asyncio.sleep(0)
    loop = asyncio.get_running_loop()
    async with _viewers_queues.get(loop) or _viewers_queues.setdefault(loop, asyncio.Lock()):
        return await asyncio.sleep(0)


async def paced(items: Iterable[T]) -> AsyncIterator[T]:
    """The items, giving way whenever the work on them has taken a slice of time."""
    began = time.perf_counter()
    for item in items:
        if time.perf_counter() - began > SLICE_SECONDS:
            await give_way()
            for _ in range(_MOST_WAITS_FOR_COMMITS):
                if committing.under_way:
                    await asyncio.sleep(SLICE_SECONDS)
            began = time.perf_counter()
        yield item


async def in_thread(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """For pure Python work on values that nothing changes. The loop takes the GIL back whenever it has work.

    One call into C, such as encoding a whole answer, keeps the GIL until it returns.
    """
    call = partial(copy_context().run, work, *arguments)
    return await asyncio.get_running_loop().run_in_executor(_THREADS[FOR_VIEWER.get()], call)
