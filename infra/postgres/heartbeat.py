"""The time, and the outages in it. A server beats only while it can take a move; a gap is an outage."""

import asyncio
import time
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol

import structlog

from turnlog.domain.refusals import Unavailable
from turnlog.infra.background import woken
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.queries import queries

SQL = queries("heartbeat")
BEAT_MS = 500
GAP_MS = 2000
"""A longer silence is an outage."""
GAP_AFTER_FAILURE_MS = 750
"""After a beat has failed, any silence longer than that between two beats is one."""
MAX_SKEW_MS = 250
STEP_MS = 1000
"""The database's clock has been stepped if it is off by more than this."""
MAX_OUTAGES = 1000

# It is never stepped, and unlike `time.monotonic` it counts the time that the machine is asleep.
_STEADY_CLOCK = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)
_WAITS = {
    "SyncRep": "The database is waiting for a synchronous standby.",
    "IO": "The database is waiting for its disk.",
    "Lock": "The database is waiting for a lock.",
}
_SLOW = "The database has not answered in time."

logger = structlog.get_logger()


class Outage(NamedTuple):
    began: int
    ended: int


class RefusedAppends(Protocol):
    """As much of the `Writer` as the heartbeat needs. Queries read the time, and must not reach the rest."""

    on_refusal: asyncio.Event

    @property
    def refused(self) -> object: ...

    async def retry_refused(self) -> str | None: ...


def _steady_ms() -> int:
    return time.clock_gettime_ns(_STEADY_CLOCK) // 1_000_000


class Heartbeat:
    def __init__(self, writing: Database, writer: RefusedAppends, reading: Database) -> None:
        self._database, self._writer, self._reading = writing, writer, reading
        self._origin = time.time_ns() // 1_000_000 - _steady_ms()
        self._offset = 0
        self._last = 0
        self._attempts = 0
        self._beating = asyncio.Lock()
        self.failure: str | None = None
        """Why this process cannot take a move, as of its last beat."""
        self.stopped = False
        self.epoch = ""
        self.outages: list[Outage] = []
        """The latest, oldest first."""
        self.on_restore: list[Callable[[], None]] = []

    def now(self) -> int:
        """Milliseconds since 1970 by the database's clock less its steps, so that servers agree."""
        return _steady_ms() + self._origin

    @property
    def current(self) -> bool:
        """Whether moves can be taken, and no outage can have ended since the last beat."""
        return self.now() - self._last <= GAP_MS and not self.failure and not self._writer.refused

    async def catch_up(self) -> None:
        """Raises `Unavailable` during an outage. Those who wait for the same beat share its outcome."""
        attempts = self._attempts
        async with self._beating:
            if self.failure and self._attempts != attempts:
                raise Unavailable(self.failure)
            if not self.current:
                await self._attempt()

    async def beat(self) -> None:
        async with self._beating:
            await self._attempt()

    def stop(self) -> None:
        """A process that is shutting down takes no new move, so it neither beats nor judges deadlines."""
        self.stopped = True

    async def run(self) -> None:
        while not self.stopped:
            watching = asyncio.create_task(self._report_stall())
            try:
                with suppress(Unavailable):  # It has been logged.
                    await self.beat()
            finally:
                watching.cancel()
            await woken(self._writer.on_refusal, BEAT_MS / 1000)

    async def _report_stall(self) -> None:
        await asyncio.sleep(GAP_MS / 1000)
        waits = set()
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(1):
                waits = {row[0] for row in await self._reading.fetch(SQL["waits"])}
        self._set_failure(next((cause for wait, cause in _WAITS.items() if wait in waits), _SLOW))

    def _set_failure(self, cause: str | None) -> None:
        if cause and cause != self.failure:
            logger.warning("cannot take moves", cause=cause)
        elif self.failure and not cause:
            logger.warning("taking moves again")
        self.failure = cause

    async def _attempt(self) -> None:
        try:
            await self._beat()
        except Unavailable as error:
            self._set_failure(error.detail)
            raise
        else:
            self._set_failure(None)
        finally:
            self._attempts += 1

    async def _beat(self) -> None:
        if self._reading.unreachable:  # A move may have to load its match.
            await self._reading.execute("SELECT")
        refusal = await self._writer.retry_refused()
        gap = GAP_AFTER_FAILURE_MS if self.failure and not refusal else GAP_MS
        for checked in (True, True, False):  # A process that is merely slow must get its beat in.
            clock, new_offset = await self._read_clock()
            sent, seen = self.now(), clock if checked else None
            at, offset, cause = (await self._database.fetch(SQL["beat"], gap, seen, new_offset, refusal))[0]
            if at is not None:
                break
        received = self.now()
        if not sent - MAX_SKEW_MS <= at <= received + MAX_SKEW_MS:
            self._origin += at - (sent + received) // 2
        if abs(offset - self._offset) > STEP_MS:
            logger.warning(
                "the database's clock was stepped" if offset else "following the database's clock again",
                database_ahead_seconds=round(-offset / 1000),
            )
        self._offset = offset
        if cause:
            raise Unavailable(cause)
        await self._read_outages()
        self._last = at

    async def _read_clock(self) -> tuple[int, int | None]:
        """The database's clock, and a new offset if it has jumped against this process's steady one."""
        sent = self.now()
        clock, offset, last_beat = (await self._database.fetch(SQL["clock"]))[0]
        received, at = self.now(), clock + offset
        if not self._last or sent - STEP_MS <= at <= received + STEP_MS:
            return clock, None
        if last_beat is not None and 0 <= at - last_beat <= GAP_MS:
            return clock, None  # Other servers keep this time, so it is this one that has drifted.
        return clock, received - clock

    async def _read_outages(self) -> None:
        epoch, latest = (await self._database.fetch(SQL["news"]))[0]
        if self.epoch and epoch != self.epoch:
            self.outages = []
            for forget in self.on_restore:
                forget()
        self.epoch = epoch
        if (latest or 0) > (known := self.outages[-1].ended if self.outages else 0):
            rows = await self._database.fetch(SQL["outages"], known, MAX_OUTAGES)
            self.outages = [*self.outages, *(Outage(*row) for row in reversed(rows))][-MAX_OUTAGES:]
