"""The time, and the outages in it. Every server writes a heartbeat; a gap in it is an outage."""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple

from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.queries import queries

SQL = queries("jobs")
BEAT_MS = 500
GAP_MS = 2000
"""A longer silence is an outage."""
MAX_SKEW_MS = 250
MAX_OUTAGES = 1000


class Outage(NamedTuple):
    began: int
    ended: int


class Heartbeat:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._skew = 0
        self._last = 0
        self._beating = asyncio.Lock()
        self.epoch = ""
        self.outages: list[Outage] = []
        """The latest, oldest first."""
        self.on_restore: list[Callable[[], None]] = []

    def now(self) -> int:
        """Milliseconds since 1970 by the database's clock, so that servers agree."""
        return time.time_ns() // 1_000_000 + self._skew

    @property
    def current(self) -> bool:
        """Whether `outages` is complete: one that had ended since the last beat would be longer than this."""
        return 0 <= self.now() - self._last <= GAP_MS

    async def catch_up(self) -> None:
        async with self._beating:
            if not self.current:
                await self._beat()

    async def beat(self) -> None:
        async with self._beating:
            await self._beat()

    async def run(self) -> None:
        while True:
            await self.beat()
            await asyncio.sleep(BEAT_MS / 1000)

    async def _beat(self) -> None:
        sent = self.now()
        at, epoch = (await self._database.fetch(SQL["beat"], GAP_MS))[0]
        received = self.now()
        if not sent - MAX_SKEW_MS <= at <= received + MAX_SKEW_MS:
            self._skew += at - (sent + received) // 2
        if self.epoch and epoch != self.epoch:
            self.outages, self._last = [], 0
            for forget in self.on_restore:
                forget()
        self.epoch = epoch
        if at - self._last > GAP_MS:
            known = self.outages[-1].ended if self.outages else 0
            rows = await self._database.fetch(SQL["outages"], known, MAX_OUTAGES)
            self.outages = [*self.outages, *(Outage(*row) for row in reversed(rows))][-MAX_OUTAGES:]
        self._last = at
