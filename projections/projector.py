"""Keeps every projection up to date, in whichever one process holds the lease.

The lease only saves work. Two projectors at once do no harm, since each write compares the checkpoint.
"""

import asyncio
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

import structlog

from turnlog.domain.refusals import Unavailable
from turnlog.infra import metrics
from turnlog.infra.background import BackgroundTask, running, woken
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tail import Tail
from turnlog.infra.redis import RedisStore
from turnlog.projections import scripts
from turnlog.projections.builder import CLEANUP_SECONDS, Builder, Progress
from turnlog.projections.projection import Projection
from turnlog.projections.reader import Reader

LEASE_MS = 2500
POLL_SECONDS = 0.5
DEBOUNCE_SECONDS = 0.04
"""Between two checks of what has been appended, however many commits there are."""
MEASURE_SECONDS = 2

logger = structlog.get_logger()


class Projector:
    def __init__(self, projections: Sequence[Projection], log: Log, redis: RedisStore, log_id: str) -> None:
        self._log, self._tail, self._redis = log, Tail(log.database), redis
        self.builders = {each.name: Builder(each, log, redis, log_id) for each in projections}
        self._readers = {
            each.name: Reader(each, self.builders[each.name].live, self._tail) for each in projections
        }
        self._lease, self._holder = f"turnlog:{{{log_id}}}:projector", secrets.token_hex(8)
        self._appended = asyncio.Event()
        self._behind = {name: asyncio.Event() for name in self.builders}
        self._outdated = {name: asyncio.Event() for name in self.builders}
        self._positions = dict.fromkeys(self.builders, 0)
        self.leading = False

    def reader(self, projection: Projection) -> Reader:
        return self._readers[projection.name]

    def wake(self, _: object = None) -> None:
        self._appended.set()

    async def run(self) -> None:
        while not await self._hold(LEASE_MS):  # noqa: ASYNC110
            await asyncio.sleep(POLL_SECONDS)
        tasks: dict[str, BackgroundTask] = {"projection watch": self._watch}
        for name in self.builders:
            tasks[f"project {name}"] = partial(self._follow, name)
            tasks[f"recompute {name}"] = partial(self._recompute, name)
        self.leading = True
        try:
            async with running(tasks):
                while await self._hold(LEASE_MS):  # noqa: ASYNC110
                    await asyncio.sleep(POLL_SECONDS)
        finally:
            self.leading = False
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(self._hold(0), CLEANUP_SECONDS)

    async def rebuild(self, progress: Callable[[str], Progress] | None = None) -> int:
        """All projections side by side, so that one works while another waits. Gives the position reached."""
        builds = [each.rebuild(progress(name) if progress else None) for name, each in self.builders.items()]
        positions = []
        for outcome in await asyncio.gather(*builds, return_exceptions=True):
            if isinstance(outcome, BaseException):
                raise outcome
            positions.append(outcome.cursor.position)
        return min(positions)

    async def measure(self) -> None:
        """Every process reports the lag, so that it still shows when none can project."""
        head = (await self._log.identity()).position
        with suppress(Unavailable):
            for name, builder in self.builders.items():
                checkpoint = await builder.live.checkpoint()
                self._positions[name] = checkpoint.cursor.position if checkpoint else 0
        metrics.PROJECTION_LAG.set(max(0, head - min(self._positions.values())))
        await asyncio.sleep(MEASURE_SECONDS)

    async def probe(self) -> None:
        """Raises `Unavailable` unless each Redis server that holds a projection takes writes."""
        for key in (self._lease, *(builder.live.keys[0] for builder in self.builders.values())):
            await scripts.PROBE(self._redis, [key])

    async def _hold(self, ms: int) -> bool:
        return bool(await scripts.LEASE(self._redis, [self._lease], self._holder, ms))

    async def _watch(self) -> None:
        """Most commits are moves, which no projection reads. One query finds whom the rest concern."""
        seen = 0
        while await self._appended.wait():
            self._appended.clear()
            seen, types = await self._tail.types_after(seen)
            for name, builder in self.builders.items():
                if types is None or not set(types).isdisjoint(builder.projection.types):
                    self._behind[name].set()
            await asyncio.sleep(DEBOUNCE_SECONDS)

    async def _follow(self, name: str) -> None:
        while True:
            checkpoint = await self.builders[name].catch_up()
            if checkpoint is None:
                await self._rebuild(name, "missing, damaged or from before a restore")
            elif checkpoint.outdated:
                self._outdated[name].set()
            await woken(self._behind[name], POLL_SECONDS)

    async def _recompute(self, name: str) -> None:
        """A rebuild always runs to its end and switches, so a stream of corrections cannot starve it."""
        while await self._outdated[name].wait():
            self._outdated[name].clear()
            checkpoint = await self.builders[name].live.checkpoint()
            if checkpoint and checkpoint.outdated:
                # Resting as long as it took leaves the process half its time, at the least, for commands.
                await asyncio.sleep(await self._rebuild(name, "outdated by a correction"))

    async def _rebuild(self, name: str, why: str) -> float:
        loop = asyncio.get_running_loop()
        began = loop.time()
        checkpoint = await self.builders[name].rebuild()
        self._behind[name].set()
        seconds = loop.time() - began
        if events := checkpoint.cursor.position:
            logger.info(
                "projection rebuilt", projection=name, was=why, events=events, seconds=round(seconds, 3)
            )
        return seconds
