"""The connection to Redis or a Redis Cluster, on which every failure is the one refusal, `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript
from redis.exceptions import RedisClusterException, RedisError

from turnlog.domain.refusals import Malformed, Unavailable

TIMEOUT_SECONDS = 5
MAX_CONNECTIONS = 64
FAILURES = (RedisError, RedisClusterException, OSError)

Client = Redis | RedisCluster


class RedisStore:
    def __init__(self, url: str) -> None:
        self._url = url
        try:
            pool = BlockingConnectionPool.from_url(url, timeout=TIMEOUT_SECONDS, **_options())
        except ValueError:
            raise Malformed("The Redis URL is not of the form redis://:password@host:port.") from None
        self.node = Redis.from_pool(pool)
        """The server that the URL names. A cluster passes published messages to every node."""
        self._client: Client | None = None
        self._choosing = asyncio.Lock()

    async def __aenter__(self) -> "RedisStore":
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._client is not None and self._client is not self.node:
            await self._client.aclose()
        await self.node.aclose()

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        try:
            yield self._client or await self._choose()
        except FAILURES as error:
            raise Unavailable(f"Redis did not answer ({type(error).__name__}). Try again.") from error

    async def _choose(self) -> Client:
        async with self._choosing:
            if self._client is None:
                clustered = (await self.node.info("cluster")).get("cluster_enabled")
                self._client = RedisCluster.from_url(self._url, **_options()) if clustered else self.node
            return self._client


class Script:
    """A Lua script. redis-py loads it into whichever server lacks it."""

    def __init__(self, source: bytes) -> None:
        self._script = AsyncScript(None, source)  # type: ignore[arg-type]  # Each call names its client.

    async def __call__(self, redis: RedisStore, keys: Sequence[str], *arguments: str | bytes | int) -> Any:
        async with redis.client() as client:
            return await self._script(keys, arguments, client)


def _options() -> dict[str, Any]:
    # redis-py retries by default, which could run a write twice without saying so.
    return {
        "retry": Retry(NoBackoff(), 0),
        "socket_timeout": TIMEOUT_SECONDS,
        "socket_connect_timeout": 1,
        "max_connections": MAX_CONNECTIONS,
    }
