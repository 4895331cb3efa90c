"""The queue of matches to analyse. They are worked on one at a time, in a process of the lowest priority."""

import asyncio
import time
from dataclasses import dataclass
from typing import NamedTuple

import structlog
from cachetools import TTLCache

from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, TooLarge, Unavailable
from turnlog.infra import metrics
from turnlog.infra.analyses import AnalysisStore
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime import analysis_worker
from turnlog.services.runtime.limits import NEW_ANALYSES, RateLimits
from turnlog.services.runtime.process_pool import LOWEST_PRIORITY, ProcessPool

MAX_EVENTS = 20_000
MAX_QUEUED = 100
ABANDONED_SECONDS = 60
"""A match that nobody has asked about for so long loses its place in the queue."""
FAILED_SECONDS = 600

logger = structlog.get_logger()


class Working(NamedTuple):
    progress: float
    ahead: int


@dataclass
class _Request:
    match_id: str
    version: int
    asked_at: float = 0.0
    progress: float = 0.0


class Analyst:
    def __init__(self, log: Log, store: AnalysisStore, limits: RateLimits, seconds: float) -> None:
        self._log, self._store, self._limits, self._seconds = log, store, limits, seconds
        self._pool = ProcessPool(1, LOWEST_PRIORITY)
        self._queue: dict[str, _Request] = {}
        self._wanted = asyncio.Event()
        self._failed: TTLCache[str, bool] = TTLCache(1000, FAILED_SECONDS)

    async def ask(self, match: Match, address: str) -> bytes | Working:
        """The analysis of an ended match in JSON, or how far it is. The first to ask starts it."""
        if match.version > MAX_EVENTS:
            raise TooLarge(f"This match is too long to analyse: the limit is {MAX_EVENTS:,} events.")
        key = match.hash.hex()
        if key in self._failed:
            raise Conflict("This match could not be analysed. The server's log has the cause.")
        if key not in self._queue and (found := await self._store.get(key)) is not None:
            return found if isinstance(found, bytes) else Working(found, 0)
        if key not in self._queue:
            if len(self._queue) >= MAX_QUEUED:
                metrics.SHED.labels("analysis").inc()
                raise Unavailable("Too many matches are waiting for analysis. Try again soon.", 30)
            self._limits.spend(NEW_ANALYSES, address)
            self._queue[key] = _Request(match.id, match.version)
            self._wanted.set()
        request = self._queue[key]
        request.asked_at = time.monotonic()
        return Working(request.progress, list(self._queue).index(key))

    async def run(self) -> None:
        while True:
            await self._wanted.wait()
            key, request = next(iter(self._queue.items()))
            try:
                if time.monotonic() - request.asked_at < ABANDONED_SECONDS:
                    await self._analyse(key, request)
            except Unavailable:
                raise
            except Exception:
                self._failed[key] = True
                logger.exception("analysis failed", match=request.match_id)
            finally:
                del self._queue[key]
                if not self._queue:
                    self._wanted.clear()

    async def _analyse(self, key: str, request: _Request) -> None:
        if isinstance(await self._store.get(key), bytes) or not await self._store.claim(key):
            return
        metrics.CALCULATIONS.labels("analysis").inc()
        entries = await self._log.read(request.match_id, 0, request.version)
        events = [(entry.payload, entry.hash) for entry in entries]
        await self._pool.run(analysis_worker.start, events, self._seconds)
        while isinstance(answer := await self._pool.run(analysis_worker.advance), float):
            request.progress = answer
            await self._store.report(key, answer)
        await self._store.put(key, answer)

    def close(self) -> None:
        self._pool.close()
