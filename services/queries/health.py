"""Whether this process can take commands."""

import asyncio
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.log import Log
from turnlog.infra.redis import RedisStore

PROBE_SECONDS = 2


class Ready(Struct, frozen=True):
    redis: Literal["up", "down"]
    status: Literal["ready"] = "ready"


class HealthQueries:
    def __init__(self, log: Log, redis: RedisStore) -> None:
        self._log, self._redis = log, redis

    async def ready(self) -> Ready:
        """Raises `Unavailable` without Postgres. Commands do not need Redis."""
        try:
            await asyncio.wait_for(self._log.identity(), PROBE_SECONDS)
        except TimeoutError:
            raise Unavailable("The database did not answer in time.") from None
        with suppress(Unavailable):
            async with self._redis.client(), asyncio.timeout(PROBE_SECONDS / 4):
                await self._redis.node.ping()
                return Ready("up")
        return Ready("down")
