"""Redis behind an ACL, demoted, or stalled."""

import asyncio
import secrets
import socket
from contextlib import suppress

import pytest
from msgspec.structs import replace
from redis import Redis

from tests.support.results_log import leaderboard, projecting, results_log
from tests.support.waiting import eventually_async
from turnlog.domain.refusals import Unavailable
from turnlog.infra.background import running
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.redis import ACL, RedisStore
from turnlog.projections import scripts


def on(nodes, *command):
    for node in nodes:
        with Redis.from_url(node.url) as client:
            client.execute_command(*command)


async def until_right(log):
    async def is_right():
        with suppress(Unavailable):
            return await leaderboard(log.backend) == log.recount()

    await eventually_async(is_right)


@pytest.mark.parametrize("clustered", [False, True])
async def test_the_documented_acl_is_enough_without_info(settings, request, clustered):
    get = request.getfixturevalue
    nodes, user = get("redis_cluster").nodes if clustered else [get("private_redis")], secrets.token_hex(8)
    on(nodes, "ACL", "SETUSER", user, "on", f">{user}", *ACL.split(), "-@dangerous")
    url = f"redis://{user}:{user}@{LOOPBACK}:{nodes[0].port}"
    async with results_log(replace(settings, redis_url=url)) as log:
        backend = log.backend
        async with projecting(backend), running({"relay": backend.tasks["relay in"]}):
            await log.finish(["p_0", "p_1"])
            await until_right(log)
            await eventually_async(lambda: backend._relay.listening)
        on(nodes, "ACL", "SETUSER", user, "-@scripting")
        with pytest.raises(Unavailable, match=r"lacks a permission.*\+@scripting"):
            await backend.projections.probe()


async def test_a_demoted_master_gives_no_stale_board_and_shows_as_down(settings, private_redis):
    async with results_log(replace(settings, redis_url=private_redis.url)) as log, projecting(log.backend):
        backend = log.backend
        await log.finish(["p_0", "p_1"])
        await until_right(log)
        async with running({"heartbeat": backend.heartbeat.run}):
            with socket.create_server((LOOPBACK, 0)) as master:
                on([private_redis], "REPLICAOF", LOOPBACK, master.getsockname()[1])
                await log.finish(["p_1", "p_2"])
                with pytest.raises(Unavailable, match="Redis"):
                    await leaderboard(backend)
                assert (await backend.queries.health.ready()).redis == "down"
                on([private_redis], "REPLICAOF", "NO", "ONE")
            await until_right(log)

            async def is_up():
                return (await backend.queries.health.ready()).redis == "up"

            await eventually_async(is_up)


async def test_reads_wait_for_a_stalled_cluster(redis_cluster):
    async with RedisStore(redis_cluster.url) as redis:
        await scripts.PROBE(redis, ["turnlog:one"])
        on(redis_cluster.nodes, "CLIENT", "PAUSE", 700)
        assert await asyncio.gather(*(scripts.PROBE(redis, ["turnlog:one"]) for _ in range(200))) == [1] * 200
