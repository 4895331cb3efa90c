"""A move's p99 while an analysis, an export and a 10,000-entrant publish run, against a quiet server's."""

import asyncio
import time
from contextlib import ExitStack
from random import Random

from bench import large
from bench.checks import Failed
from bench.figures import Figure, Finding, at_most, percentile
from bench.load import close_tables, open_loop, tables_for
from bench.measures.commands import WARM_UP_SECONDS, top_rate
from bench.testbed import Testbed
from bench.turnlog_client import Turnlog
from bench.wire import Http, bearer
from tests.support.api import start_match
from tests.support.hall import Hall
from tests.support.server import Server

RATE = 200
"""Moves a second."""
EXPORTED_EVENTS = 20_000


class _HeavyWork:
    """Made ready beforehand, and new each time, so that nothing of it is cached."""

    def __init__(self, server: Server, entrants: int) -> None:
        self._port, self._token = server.port, bearer(server.admin_token)
        random, url = Random(), server.database_url
        long, _ = start_match(server, options={"max_rounds": 1_000_000})
        asyncio.run(large.play_on(url, long["id"], EXPORTED_EVENTS, large.rotate_a_card))
        ended, _ = start_match(server, "shape-up", 3, options={"max_rounds": 30})
        asyncio.run(large.play_on(url, ended["id"], EXPORTED_EVENTS, lambda _, legal: random.choice(legal)))
        hall = Hall(server, entrants, play="online", join_seconds=86_400)
        hall.put("/rounds/1", timeout=600)
        self._record, self._analysis = (
            f"/v1/matches/{long['id']}/record",
            f"/v1/matches/{ended['id']}/analysis",
        )
        self._publish = f"{hall.path}/rounds/1/publish"

    async def _request(self, method: bytes, path: str) -> bytes:
        client = await Http().connect(self._port)
        try:
            return await client.request(method, path.encode(), self._token)
        finally:
            client.close()

    async def run(self) -> float:
        """Gives the seconds that the export and the publish took. The analysis outlasts them."""
        began = time.perf_counter()
        await self._request(b"GET", self._analysis)
        await asyncio.gather(self._request(b"GET", self._record), self._request(b"POST", self._publish))
        return time.perf_counter() - began

    async def finish(self) -> None:
        for _ in range(300):
            if b'"chances"' in await self._request(b"GET", self._analysis):
                return
            await asyncio.sleep(1)
        raise Failed("An analysis never ended.")


async def measure(testbed: Testbed) -> list[Finding]:
    what, moves = f"p99 latency at {RATE} a second", RATE * testbed.sized(5, 2)
    quiet, busy = Figure(what, "a quiet server", "ms"), Figure(what, "with heavy work", "ms")
    beside = Figure(what, "with that work on another server", "ms")
    taken = Figure("The export and the publish", "meanwhile", "s")
    with ExitStack() as stack:
        server, other = (
            stack.enter_context(testbed.serving(testbed.stores.settings_on(stack.enter_context(url))))
            for url in (testbed.stores.fresh_database(), testbed.stores.fresh_database())
        )
        contender = Turnlog("Turnlog", server)
        await top_rate(testbed, contender, WARM_UP_SECONDS)
        for _ in range(testbed.sized(3, 1)):
            for figure, worker in ((quiet, None), (busy, server), (beside, other)):
                work = worker and await asyncio.to_thread(_HeavyWork, worker, testbed.sized(10_000, 1000))
                tables = await tables_for(contender, moves)
                await contender.check(tables)
                playing = asyncio.create_task(open_loop(tables, RATE, moves))
                seconds = await work.run() if work else 0
                figure.add(percentile(await playing, 99) * 1000)
                await close_tables(contender, tables)
                if figure is busy:
                    taken.add(seconds)
                if work:
                    await work.finish()
    ratio = busy.median / quiet.median
    return [
        quiet,
        busy,
        beside,
        taken,
        at_most("A move's p99 during heavy work", ratio, 3, "× a quiet server's"),
    ]
