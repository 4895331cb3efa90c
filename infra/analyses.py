"""Finished analyses, and how far unfinished ones are. Redis shares both between a server's processes."""

from contextlib import suppress
from typing import Any

from cachetools import TTLCache

from turnlog.domain.refusals import Unavailable
from turnlog.infra.redis import RedisStore

KEPT_SECONDS = 24 * 3600
LEASE_SECONDS = 20
"""After this, another process takes over the work of one that has died."""
_OWN_BYTES = 16 * 1024 * 1024


class AnalysisStore:
    """While Redis is away, each process works and remembers for itself."""

    def __init__(self, redis: RedisStore, log_id: str) -> None:
        self._redis, self._prefix = redis, f"turnlog:{log_id}:analysis-1:"
        self._own: TTLCache[str, bytes] = TTLCache(_OWN_BYTES, KEPT_SECONDS, getsizeof=len)

    async def get(self, key: str) -> bytes | float | None:
        """An analysis in JSON, or the progress of the process that is making it."""
        if own := self._own.get(key):
            return own
        found: Any = None
        with suppress(Unavailable):
            async with self._redis.client() as client:
                found = await client.get(self._prefix + key)
        return found if found is None or found.startswith(b"{") else float(found)

    async def claim(self, key: str) -> bool:
        """False if another process is making it, or has."""
        with suppress(Unavailable):
            async with self._redis.client() as client:
                return bool(await client.set(self._prefix + key, b"0", ex=LEASE_SECONDS, nx=True))
        return True

    async def report(self, key: str, progress: float) -> None:
        await self._set(key, b"%.3f" % progress, LEASE_SECONDS)

    async def put(self, key: str, analysis: bytes) -> None:
        self._own[key] = analysis
        await self._set(key, analysis, KEPT_SECONDS)

    async def _set(self, key: str, value: bytes, seconds: int) -> None:
        with suppress(Unavailable):
            async with self._redis.client() as client:
                await client.set(self._prefix + key, value, ex=seconds)
