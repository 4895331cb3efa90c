"""Fixtures for real stores and servers. None starts until a test asks for it."""

import os
from contextlib import ExitStack

import hypothesis
import pytest

# The tests start hundreds of processes, each of which would otherwise compile all of Turnlog again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
pytest.register_assert_rewrite("tests.support")

from tests.support.cluster import running_cluster  # noqa: E402
from tests.support.nginx import running_nginx  # noqa: E402
from tests.support.server import Server  # noqa: E402
from tests.support.stores import shared_stores  # noqa: E402
from turnlog.infra.local.postgres import Postgres  # noqa: E402
from turnlog.infra.local.redis import Redis  # noqa: E402
from turnlog.infra.local.sharing import using  # noqa: E402

# No verdict may depend on how busy the machine is.
_UNTIMED = {"deadline": None, "suppress_health_check": [hypothesis.HealthCheck.too_slow], "database": None}
hypothesis.settings.register_profile("quick", max_examples=50, derandomize=True, **_UNTIMED)
hypothesis.settings.register_profile("thorough", max_examples=2000, derandomize=False, **_UNTIMED)
hypothesis.settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "quick"))


@pytest.fixture(scope="session")
def stores(tmp_path_factory):
    """Shared by many tests. One that flushes, fills or kills a store takes a private one instead."""
    with shared_stores(tmp_path_factory.mktemp("stores")) as shared:
        yield shared


@pytest.fixture
def database_url(stores):
    """A fresh, empty database."""
    with stores.fresh_database() as url:
        yield url


@pytest.fixture
def settings(stores, database_url):
    """On `database_url`, not yet migrated, with rate limits off and a known admin token."""
    return stores.settings_on(database_url)


@pytest.fixture
def private_postgres(tmp_path_factory):
    with using(Postgres(tmp_path_factory.mktemp("postgres")), revive=False) as postgres:
        yield postgres


@pytest.fixture
def private_redis(tmp_path_factory):
    with using(Redis(tmp_path_factory.mktemp("redis")), revive=False) as redis:
        yield redis


@pytest.fixture(scope="session")
def redis_cluster(tmp_path_factory):
    with running_cluster(tmp_path_factory.mktemp("cluster")) as cluster:
        yield cluster


@pytest.fixture
def nginx(tmp_path_factory):
    """`nginx(port)` puts an nginx in front of that port and returns its URL."""
    with ExitStack() as stack:

        def start(port, directives=""):
            return stack.enter_context(running_nginx(tmp_path_factory.mktemp("nginx"), port, directives))

        yield start


@pytest.fixture(scope="session")
def server(stores, tmp_path_factory):
    """One server for each pytest worker, for tests that only add data."""
    with (
        stores.fresh_database() as url,
        Server(stores.settings_on(url), tmp_path_factory.mktemp("server")) as shared,
    ):
        yield shared.start()


@pytest.fixture
def start_server(stores, tmp_path_factory):
    """Starts a server of the test's own: on a fresh database, unless given `settings` or a `database_url`."""
    with ExitStack() as stack:

        def start(settings=None, *, database_url=None, redis_url=None, flags=(), env=None):
            if settings is None:
                settings = stores.settings_on(database_url or stack.enter_context(stores.fresh_database()))
            urls = {"TURNLOG_DATABASE_URL": database_url, "TURNLOG_REDIS_URL": redis_url}
            env = {name: url for name, url in urls.items() if url} | (env or {})
            server = Server(settings, tmp_path_factory.mktemp("server"), flags=flags, env=env)
            return stack.enter_context(server).start()

        yield start
