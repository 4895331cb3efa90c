"""Whether this process can take commands."""

import asyncio
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.projections.projector import Projector

PROBE_SECONDS = 2


class Ready(Struct, frozen=True):
    redis: Literal["up", "down"]
    status: Literal["ready"] = "ready"


class HealthQueries:
    def __init__(self, log: Log, heartbeat: Heartbeat, projections: Projector) -> None:
        self._log, self._heartbeat, self._projections = log, heartbeat, projections

    async def ready(self) -> Ready:
        """Raises `Unavailable`, with the cause, during an outage. Commands do not need Redis."""
        try:
            async with asyncio.timeout(PROBE_SECONDS):
                await self._log.identity()
                # It waits for the next beat and makes none, so that callers cause no writes.
                while not self._heartbeat.current:
                    if self._heartbeat.failure:
                        raise Unavailable(self._heartbeat.failure)
                    await asyncio.sleep(0.05)
        except TimeoutError:
            raise Unavailable(self._heartbeat.failure or "The database did not answer in time.") from None
        with suppress(Unavailable, TimeoutError):
            async with asyncio.timeout(PROBE_SECONDS / 4):
                await self._projections.probe()
                return Ready("up")
        return Ready("down")
