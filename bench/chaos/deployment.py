"""Two servers on one Postgres and one Redis, all of them this run's own and on loopback."""

import asyncio
import secrets
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from bench.chaos.proxy import PostgresProxy
from tests.support.server import Server
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.sharing import using
from turnlog.infra.settings import Settings, read_settings


@dataclass
class Deployment:
    postgres: Postgres
    redis: Redis
    proxy: PostgresProxy
    servers: list[Server]
    settings: Settings
    """With Postgres's own address, not the proxy's."""


@asynccontextmanager
async def deploy(directory: Path) -> AsyncIterator[Deployment]:
    async with AsyncExitStack() as stack:
        postgres = stack.enter_context(using(Postgres(directory / "postgres", read_settings()), revive=False))
        redis = stack.enter_context(using(Redis(directory / "redis", read_settings()), revive=False))
        proxy = PostgresProxy(postgres.port)
        listening = await proxy.listen()
        stack.callback(listening.close)
        token = secrets.token_hex(16)
        settings = Settings(
            database_url=postgres.url, redis_url=redis.url, admin_token=token, rate_limits="off"
        )
        proxied_url = postgres.url.replace(f":{postgres.port}/", f":{listening.sockets[0].getsockname()[1]}/")
        servers = [
            Server(replace(settings, database_url=proxied_url, log_level="warning"), directory)
            for _ in range(2)
        ]
        # In threads, since the servers reach Postgres through this loop.
        for server in servers:
            stack.push_async_callback(asyncio.to_thread, server.stop)
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in servers))
        yield Deployment(postgres, redis, proxy, servers, settings)
