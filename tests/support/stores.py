"""The Postgres and Redis that tests share, and throw-away databases in that Postgres."""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from urllib.parse import urlsplit

import asyncpg
from msgspec.structs import replace
from redis import Redis

from turnlog.infra.local.stores import running_stores
from turnlog.infra.postgres import log
from turnlog.infra.settings import Settings, read_settings

ADMIN_TOKEN = "admin-token-for-tests-0123456789"


@dataclass(frozen=True)
class Stores:
    database_url: str = field(repr=False)
    """Only for making other databases: it may be someone's real one."""
    redis_url: str = field(repr=False)

    @contextmanager
    def fresh_database(self, template=None):
        """Empty, or a copy of the database at the URL `template`, which nothing may be using."""
        source = urlsplit(template).path.lstrip("/") if template else "template0"
        name = f"turnlog_test_{secrets.token_hex(8)}"
        sql(self.database_url, f"CREATE DATABASE {name} TEMPLATE {source} ENCODING 'UTF8'")
        url = urlsplit(self.database_url)._replace(path=f"/{name}").geturl()
        try:
            yield url
        finally:
            if self.redis_url == read_settings().redis_url:
                self._delete_keys_of(url)
            sql(self.database_url, f"DROP DATABASE IF EXISTS {name} WITH (FORCE)")

    def _delete_keys_of(self, database_url):
        """A Redis that was lent to the tests outlives them. Each key holds the random id of its log."""
        with suppress(asyncpg.PostgresError), Redis.from_url(self.redis_url) as redis:
            for identity in sql(database_url, log.SQL["identity"]):
                for key in redis.scan_iter(f"turnlog:*{log.Identity(*identity).log_id}*", count=1000):
                    redis.unlink(key)

    def settings_on(self, database_url):
        return Settings(
            database_url=database_url,
            redis_url=self.redis_url,
            admin_token=ADMIN_TOKEN,
            rate_limits="off",
            analysis_seconds=0.3,
        )


@contextmanager
def shared_stores(directory):
    """Each store from its URL if that is set, else from Docker if an engine runs, else from the launcher."""
    settings = read_settings()
    with ExitStack() as stack:
        if not (settings.database_url and settings.redis_url) and _docker_runs():
            settings = _with_containers(settings, stack)
        settings = stack.enter_context(running_stores(settings, directory))
        yield Stores(settings.database_url, settings.redis_url)


def sql(database_url, statement, *arguments):
    """Run one statement and return its rows, whether or not the caller has a running loop."""

    async def fetch():
        connection = await asyncpg.connect(database_url)
        try:
            return await connection.fetch(statement, *arguments)
        finally:
            await connection.close()

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, fetch()).result()


def _docker_runs():
    import docker

    try:
        docker.from_env(timeout=5).close()  # It asks the engine for its version.
    except docker.errors.DockerException:
        return False
    return True


def _with_containers(settings, stack):
    from testcontainers.community.postgres import PostgresContainer
    from testcontainers.community.redis import RedisContainer

    password = secrets.token_hex(16)
    if not settings.database_url:
        postgres = PostgresContainer("postgres:18", password=password, driver=None)
        stack.enter_context(postgres.with_command("postgres -c max_connections=300"))
        settings = replace(settings, database_url=postgres.get_connection_url())
    if not settings.redis_url:
        redis = stack.enter_context(RedisContainer("redis:8", password=password))
        address = f"{redis.get_container_host_ip()}:{redis.get_exposed_port(redis.port)}"
        settings = replace(settings, redis_url=f"redis://:{password}@{address}/0")
    return settings
