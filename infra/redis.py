"""The connection to Redis or a Redis Cluster, on which every failure is the one refusal, `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from redis import exceptions
from redis.asyncio import BlockingConnectionPool, Redis, RedisCluster
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.commands.core import AsyncScript

from turnlog.domain.refusals import Malformed, Unavailable

TIMEOUT_SECONDS = 5
MAX_CONNECTIONS = 64
ACL = "~turnlog:* &turnlog:* +@read +@write +@scripting +@pubsub +@connection +cluster|slots"
FAILURES = (exceptions.RedisError, exceptions.RedisClusterException, OSError)
_CAUSES: dict[type[Exception], str] = {
    exceptions.ReadOnlyError: "Redis is a read-only replica",
    exceptions.OutOfMemoryError: "Redis is full",
    exceptions.AuthenticationError: "Redis refuses the user or password",
    exceptions.NoPermissionError: f"Redis's user lacks a permission. It needs `{ACL}`",
    exceptions.ClusterDownError: "The Redis Cluster is down",
}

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
        self._room = asyncio.Semaphore(MAX_CONNECTIONS)
        """A cluster's pools refuse a caller when they are full, where one node's makes it wait."""

    async def __aenter__(self) -> "RedisStore":
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._client is not None and self._client is not self.node:
            await self._client.aclose()
        await self.node.aclose()

    @asynccontextmanager
    async def client(self) -> AsyncIterator[Client]:
        try:
            client = self._client or await self._choose()
            async with asyncio.timeout(TIMEOUT_SECONDS):
                await self._room.acquire()
            try:
                yield client
            finally:
                self._room.release()
        except FAILURES as error:
            if isinstance(error, exceptions.ReadOnlyError):
                # After a failover, new connections may reach the new master.
                with suppress(*FAILURES):
                    await self.node.connection_pool.disconnect(inuse_connections=False)
            cause = next(
                (c for kind, c in _CAUSES.items() if isinstance(error, kind)), "Redis did not answer"
            )
            raise Unavailable(f"{cause} ({type(error).__name__}). Try again.") from error

    async def _choose(self) -> Client:
        async with self._choosing:
            if self._client is None:
                clustered = await self._is_clustered()
                self._client = RedisCluster.from_url(self._url, **_options()) if clustered else self.node
            return self._client

    async def _is_clustered(self) -> bool:
        try:
            return bool((await self.node.info("cluster")).get("cluster_enabled"))
        except exceptions.ResponseError:
            # ACLs count INFO as dangerous, and cannot deny HELLO. Some proxies know only the first.
            hello = await self.node.execute_command("HELLO")  # type: ignore[no-untyped-call]
            fields = hello if isinstance(hello, dict) else dict(zip(hello[::2], hello[1::2], strict=True))
            return bool(fields.get(b"mode") == b"cluster")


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
