"""The faults. Each happens, lasts a moment, and is mended."""

import asyncio
import time
from contextlib import aclosing
from random import Random

from redis.asyncio import Redis

from bench.chaos.deployment import Deployment
from bench.chaos.load import Load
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
}


def schedule(count: int, random: Random) -> list[str]:
    """Every kind once, and then by weight."""
    more = random.choices(list(WEIGHTS), list(WEIGHTS.values()), k=max(0, count - len(WEIGHTS)))
    names = [*WEIGHTS, *more][:count]
    random.shuffle(names)
    return names


class Faults:
    def __init__(self, deployment: Deployment, load: Load, random: Random) -> None:
        self._deployment, self._load, self._random = deployment, load, random
        self.takeovers: list[float] = []
        """From each kill until the other server had judged a new deadline and projected its result."""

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

    async def kill_redis(self) -> None:
        await asyncio.to_thread(self._deployment.redis.kill)
        await self._moment()
        await asyncio.to_thread(self._deployment.redis.start)

    async def flush_redis(self) -> None:
        async with Redis.from_url(self._deployment.redis.url) as redis:
            await redis.flushall()

    async def fill_redis(self) -> None:
        """Full, it refuses writes; or, set up wrongly, it evicts keys."""
        policy = self._random.choice(["noeviction", "allkeys-random"])
        async with Redis.from_url(self._deployment.redis.url) as redis:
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
