"""Runs a process's background tasks, and restarts each when it ends or fails."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager

import structlog

from turnlog.domain.refusals import Unavailable

RETRY_SECONDS = 0.5
REPORT_EVERY_SECONDS = 30

logger = structlog.get_logger()

BackgroundTask = Callable[[], Awaitable[None]]


async def keep_going(name: str, task: BackgroundTask) -> None:
    """Run a task again whenever it returns or fails."""
    loop, reported = asyncio.get_running_loop(), float("-inf")
    current = asyncio.current_task()
    # A library that swallows a cancellation must not keep the process from ending.
    while not (current and current.cancelling()):
        try:
            await task()
        except Exception as error:
            if loop.time() - reported > REPORT_EVERY_SECONDS:
                reported = loop.time()
                if isinstance(error, Unavailable):
                    logger.warning("task waits for a store", task=name, cause=error.detail)
                else:
                    logger.exception("task failed", task=name)
        await asyncio.sleep(RETRY_SECONDS)


@asynccontextmanager
async def running(tasks: Mapping[str, BackgroundTask]) -> AsyncIterator[None]:
    started = [asyncio.create_task(keep_going(name, task), name=name) for name, task in tasks.items()]
    try:
        yield
    finally:
        # A library may swallow a cancellation, so it is repeated. An enclosing `running` repeats its own,
        # which must not end this wait and leave a task behind.
        cancelled = None
        while pending := [task for task in started if task.cancel()]:
            try:
                await asyncio.wait(pending, timeout=1)
            except asyncio.CancelledError as error:
                cancelled = error
        if cancelled:
            raise cancelled


async def woken(event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set or the time is up, and clear it."""
    timer = asyncio.get_running_loop().call_later(max(0.0, seconds), event.set)
    try:
        await event.wait()
    finally:
        timer.cancel()
    event.clear()
