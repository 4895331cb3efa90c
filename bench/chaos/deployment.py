"""Two servers on one Postgres and one Redis, all of them this run's own and on loopback."""

import asyncio
import secrets
import shutil
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from msgspec.structs import replace

from bench.chaos.disk import mounted_disk
from bench.chaos.postgres import FaultyPostgres
from bench.chaos.proxy import PostgresProxy
from tests.support.cluster import running_cluster
from tests.support.server import Server
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.sharing import using
from turnlog.infra.settings import Settings


class Deployment:
    """With `plain` stores: a Postgres as it comes, and one Redis. Else a `FaultyPostgres` and a Cluster."""

    def __init__(self, directory: Path, stack: AsyncExitStack, *, plain: bool) -> None:
        self._directory, self._stack, self._primaries = directory, stack, 1
        self._token = secrets.token_hex(16)
        self.postgres: Postgres
        if plain:
            self.postgres = stack.enter_context(using(Postgres(directory / "postgres"), revive=False))
            self.redis_nodes = [stack.enter_context(using(Redis(directory / "redis"), revive=False))]
        else:
            self.disk = stack.enter_context(mounted_disk())
            self.postgres = stack.enter_context(
                using(FaultyPostgres(directory / "postgres-1", self.disk), revive=False)
            )
            self.faulty_postgres.prepare()
            (directory / "redis").mkdir()
            self.redis_nodes = stack.enter_context(running_cluster(directory / "redis")).nodes
        self.proxy = PostgresProxy(self.postgres.port)
        self.servers: list[Server] = []

    @property
    def faulty_postgres(self) -> FaultyPostgres:
        assert isinstance(self.postgres, FaultyPostgres)
        return self.postgres

    @property
    def settings(self) -> Settings:
        """With the present primary's own address, not the proxy's."""
        return Settings(
            database_url=self.postgres.url,
            redis_url=self.redis_nodes[0].url,
            admin_token=self._token,
            rate_limits="off",
        )

    def start_standby(self) -> FaultyPostgres:
        self._primaries += 1
        standby = self.faulty_postgres.copy_as_standby(self._directory / f"postgres-{self._primaries}")
        return self._stack.enter_context(using(standby, revive=False))

    def switch_to(self, primary: FaultyPostgres) -> None:
        """As a virtual address would move. The old primary is dead, and only its log is kept."""
        for folder in (self.faulty_postgres.tables, self.postgres.data):
            shutil.rmtree(folder)
        self.postgres, self.proxy.postgres_port = primary, primary.port


@asynccontextmanager
async def deploy(directory: Path, *, plain: bool) -> AsyncIterator[Deployment]:
    async with AsyncExitStack() as stack:
        stores = await stack.enter_async_context(AsyncExitStack())  # So that they outlast the servers.
        deployment = Deployment(directory, stores, plain=plain)
        listening, postgres = await deployment.proxy.listen(), deployment.postgres
        stack.callback(listening.close)
        proxied = postgres.url.replace(f":{postgres.port}/", f":{listening.sockets[0].getsockname()[1]}/")
        settings = replace(deployment.settings, database_url=proxied, log_level="warning")
        deployment.servers = [Server(settings, directory) for _ in range(2)]
        # In threads, since the servers reach Postgres through this loop.
        for server in deployment.servers:
            stack.push_async_callback(asyncio.to_thread, server.stop)
        await asyncio.gather(*(asyncio.to_thread(server.start) for server in deployment.servers))
        yield deployment
