"""The faults. Each happens, lasts a moment, and is mended."""

import asyncio
import time
from collections.abc import Sequence
from contextlib import aclosing
from datetime import datetime
from random import Random
from typing import Any

from redis.asyncio import Redis

from bench.chaos.deployment import Deployment
from bench.chaos.load import Load
from turnlog.infra.local.store import Store
from turnlog.infra.postgres.database import own_connection
from turnlog.services.feeds.subscription import MAX_QUEUED

WEIGHTS = {
    "kill_a_server": 3,
    "crash_postgres": 3,
    "kill_redis": 3,
    "flush_redis": 3,
    "fill_redis": 3,
    "cut_before_a_commit": 2,
    "cut_during_a_commit": 3,
    "cut_after_a_commit": 4,
    "hang_up_on_commands": 2,
    "stall_a_watcher": 1,
    "make_postgres_read_only": 2,
}
MORE_WEIGHTS = {"fill_the_disk": 2, "fail_over": 1, "step_the_clock": 2, "kill_a_cluster_node": 2}
"""These need more than plain stores."""
HOUR_SECONDS = 3600


def schedule(count: int, random: Random, weights: dict[str, int]) -> list[str]:
    """Every kind once, and then by weight."""
    more = random.choices(list(weights), list(weights.values()), k=max(0, count - len(weights)))
    names = [*weights, *more][:count]
    random.shuffle(names)
    return names


class Faults:
    def __init__(self, deployment: Deployment, load: Load, random: Random) -> None:
        self._deployment, self._load, self._random = deployment, load, random
        self.takeovers: list[float] = []
        """From each kill until the other server had judged a new deadline and projected its result."""
        self.outages: list[tuple[str, int, int]] = []
        """Each fault during which no move can have been taken, and from when until when."""
        self.wrong_times: list[str] = []

    async def _moment(self) -> None:
        await asyncio.sleep(self._random.uniform(0.1, 1))

    async def kill_a_server(self) -> None:
        server, load = self._random.choice(self._deployment.servers), self._load
        await asyncio.to_thread(server.kill)
        killed = time.monotonic()
        seated = self._random.sample(load.people, 2)
        match = await load.open_match("bump-it-up", seated, clock={"move_seconds": 0.05, "max_timeouts": 1})
        history = f"/v1/players/{seated[0].id}/matches?limit=20"
        while match["id"] not in (await load.client.request(None, "GET", history)).text:  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        self.takeovers.append(time.monotonic() - killed)
        await asyncio.to_thread(server.start)

    async def crash_postgres(self) -> None:
        await asyncio.to_thread(self._deployment.postgres.kill)
        await asyncio.sleep(self._random.uniform(0, 3))
        await asyncio.to_thread(self._deployment.postgres.start)

    async def _sql(self, statement: str, url: str = "") -> Any:
        async with own_connection(url or self._deployment.postgres.url) as connection:
            return await connection.fetchval(statement)

    async def _configure(self, setting: str, value: str) -> None:
        await self._sql(f"ALTER SYSTEM SET {setting} = '{value}'")
        await self._sql("SELECT pg_reload_conf()")

    async def _outage(self, cause: str) -> None:
        """Wait until `/readyz` on every server names the cause, and note the moment after as an outage."""
        for server in self._deployment.servers:
            await self._load.client.until_not_ready(server.url, cause)
        now = "SELECT database_clock() + clock_offset FROM heartbeat"
        began = await self._sql(now)
        await self._moment()
        self.outages.append((cause, began, await self._sql(now)))

    async def make_postgres_read_only(self) -> None:
        await self._configure("default_transaction_read_only", "on")
        await self._outage("read-only")
        await self._configure("default_transaction_read_only", "off")

    async def fill_the_disk(self) -> None:
        with self._deployment.disk.full():
            await self._outage("disk is full")

    async def fail_over(self) -> None:
        """To a synchronous standby. Half the time it stops first, so that commits are left waiting."""
        deployment = self._deployment
        standby = await asyncio.to_thread(deployment.start_standby)
        await self._configure("synchronous_standby_names", "*")
        while not await self._sql("SELECT true FROM pg_stat_replication WHERE sync_state = 'sync'"):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
        await self._moment()
        await self._sql("COMMENT ON TABLE events IS 'The standby has all that came before.'")
        if stopped := self._random.random() < 0.5:
            await asyncio.to_thread(standby.stop)
            await self._outage("synchronous standby")
        await asyncio.to_thread(deployment.postgres.kill)
        if stopped:
            await asyncio.to_thread(standby.start)
        await self._sql("SELECT pg_promote()", standby.url)
        deployment.switch_to(standby)

    async def step_the_clock(self) -> None:
        """By an hour either way, and then right again. Meanwhile a new match's clock must run out."""
        load = self._load
        for seconds in (self._random.choice([-HOUR_SECONDS, HOUR_SECONDS]), 0):
            self._deployment.faulty_postgres.step_clock(seconds)
            while abs(await self._sql("SELECT clock_offset / 1000 FROM heartbeat") + seconds) > 60:  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            clock = {"move_seconds": 0.05, "max_timeouts": 1}
            match = await load.open_match("bump-it-up", self._random.sample(load.people, 2), clock=clock)
            if abs(off := datetime.fromisoformat(match["deadline"]).timestamp() - time.time()) > 60:
                self.wrong_times.append(f"The deadline of {match['id']} was off by {off:.0f} seconds.")
            while (await load.client.get_match(match["id"]))["status"] == "running":  # noqa: ASYNC110
                await asyncio.sleep(0.05)

    async def _kill_and_start(self, stores: Sequence[Store]) -> None:
        await asyncio.gather(*(asyncio.to_thread(store.kill) for store in stores))
        await self._moment()
        await asyncio.gather(*(asyncio.to_thread(store.start) for store in stores))

    async def kill_redis(self) -> None:
        await self._kill_and_start(self._deployment.redis_nodes)

    async def kill_a_cluster_node(self) -> None:
        await self._kill_and_start([self._random.choice(self._deployment.redis_nodes)])

    async def flush_redis(self) -> None:
        for node in self._deployment.redis_nodes:
            async with Redis.from_url(node.url) as redis:
                await redis.flushall()

    async def fill_redis(self) -> None:
        """Full, it refuses writes; or, set up wrongly, it evicts keys."""
        policy = self._random.choice(["noeviction", "allkeys-random"])
        async with Redis.from_url(self._random.choice(self._deployment.redis_nodes).url) as redis:
            await redis.config_set("maxmemory-policy", policy)
            await redis.config_set("maxmemory", (await redis.info("memory"))["used_memory"] - 100_000)
            await self._moment()
            await redis.config_set("maxmemory", 0)
            await redis.config_set("maxmemory-policy", "noeviction")

    async def cut_before_a_commit(self) -> None:
        await self._deployment.proxy.cut("before")

    async def cut_during_a_commit(self) -> None:
        await self._deployment.proxy.cut("during")

    async def cut_after_a_commit(self) -> None:
        await self._deployment.proxy.cut("after")

    async def hang_up_on_commands(self) -> None:
        self._load.client.hang_ups = 5
        while self._load.client.hang_ups:  # noqa: ASYNC110
            await asyncio.sleep(0.02)

    async def stall_a_watcher(self) -> None:
        """It reads nothing until the server cuts it off, and must then get every event."""
        load = self._load
        match = await load.open_match("bump-it-up", self._random.sample(load.people, 2))
        feed = load.client.watch(f"/v1/matches/{match['id']}/feed", match["id"], narrow=True)
        async with aclosing(feed) as events:
            await anext(events)
            for _ in range(MAX_QUEUED // 2):
                await asyncio.gather(*(load.rule(match, "uphold", "🎲" * 2000) for _ in range(3)))
            await load.rule(match, "void")
            while (await anext(events))["type"] != "match-voided":
                pass
