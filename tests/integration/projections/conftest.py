import pytest
from msgspec.structs import replace
from redis import Redis

from tests.support.results_log import results_log
from turnlog.projections import projector, reader


@pytest.fixture
def _short_waits(monkeypatch):
    """Shorter waits, for backends in the test's own process."""
    monkeypatch.setattr(reader, "WAIT_SECONDS", 0.05)
    monkeypatch.setattr(projector, "POLL_SECONDS", 0.05)


@pytest.fixture
async def log(settings, _short_waits):
    async with results_log(settings) as log:
        yield log


@pytest.fixture(params=["one Redis", "cluster"])
def any_redis_url(request, stores):
    return request.getfixturevalue("redis_cluster").url if request.param == "cluster" else stores.redis_url


@pytest.fixture
async def log_anywhere(settings, any_redis_url, _short_waits):
    async with results_log(replace(settings, redis_url=any_redis_url)) as log:
        yield log


@pytest.fixture(params=["one Redis", "cluster"])
def own_nodes(request):
    """Redis servers that the test may flush or fill. No other test uses the cluster meanwhile."""
    if request.param == "cluster":
        return request.getfixturevalue("redis_cluster").nodes
    return [request.getfixturevalue("private_redis")]


@pytest.fixture
def on_every_node(own_nodes):
    def execute(*command):
        for node in own_nodes:
            with Redis.from_url(node.url) as client:
                client.execute_command(*command)

    yield execute
    execute("CONFIG", "SET", "maxmemory", 0)


@pytest.fixture
async def log_alone(settings, own_nodes, _short_waits):
    async with results_log(replace(settings, redis_url=own_nodes[0].url)) as log:
        yield log
