"""Runs long computations in other processes, so that they never hold up the event loop."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar, TypeVarTuple

from turnlog.domain.refusals import Unavailable

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

LOWEST_PRIORITY = 19


def _follow_parent(niceness: int) -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    threading.Thread(target=watch, daemon=True).start()


class ProcessPool:
    """The processes start on first use, and end with their parent however it ends."""

    def __init__(self, size: int, niceness: int = 5) -> None:
        self.size, self._niceness = size, niceness
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """The function, its arguments and its answer must pickle."""
        if self._pool is None:
            context = multiprocessing.get_context("spawn")
            self._pool = ProcessPoolExecutor(self.size, context, _follow_parent, (self._niceness,))
        pool = self._pool
        try:
            return await asyncio.get_running_loop().run_in_executor(pool, function, *arguments)
        except BrokenProcessPool:
            if pool is self._pool:
                self.close()
            raise Unavailable("A worker process ended unexpectedly. Try again.") from None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None
