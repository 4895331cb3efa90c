"""How long one move takes to reach the last of 1,000 watchers, beside boardgame.io."""

import asyncio
import statistics
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack

from bench.bare_feed import bare_feed
from bench.checks import Failed, count_incomplete
from bench.figures import Figure, Finding, at_most
from bench.load import Audience, Contender
from bench.peer_client import peer
from bench.testbed import Testbed
from bench.turnlog_client import turnlog
from bench.usage import Meter

WATCHERS = 1000
REST_SECONDS = 0.02


async def _round(deliver: Callable[[], Awaitable[float]], moves: int) -> list[float]:
    delays = []
    for _ in range(moves):
        delays.append(await deliver())
        await asyncio.sleep(REST_SECONDS)  # The peer is still storing the move.
    return delays


async def measure(testbed: Testbed) -> list[Finding]:
    moves = testbed.sized(10, 6)
    async with AsyncExitStack() as stack:
        contenders: list[Contender] = [
            stack.enter_context(turnlog(testbed, "Turnlog, server-sent events")),
            stack.enter_context(turnlog(testbed, "Turnlog, WebSocket", sockets=True)),
            stack.enter_context(turnlog(testbed, "Turnlog, hidden hands", kind="hidden")),
            stack.enter_context(peer(testbed, durable=True)),
            stack.enter_context(peer(testbed, durable=False)),
        ]
        audiences = [Audience(contender, await contender.table()) for contender in contenders]
        figures = [Figure(f"One move to {WATCHERS:,} watchers", each.name, "ms") for each in contenders]
        for audience in audiences:
            stack.callback(audience.close)
            await audience.grow(WATCHERS)
            await _round(audience.delivery_seconds, moves)
        deliver = await stack.enter_async_context(bare_feed(WATCHERS))
        floor = Figure(figures[0].what, "nothing but the writes", "ms")
        for _ in range(testbed.rounds):
            for contender, audience, figure in zip(contenders, audiences, figures, strict=True):
                meter = Meter(contender.pid, testbed.postgres_pid)
                figure.add(
                    statistics.median(await _round(audience.delivery_seconds, moves)) * 1000,
                    meter.each(moves),
                )
                if missed := count_incomplete(audience.trackers, audience.table.version):
                    raise Failed(f"{missed} watchers of {contender.name} did not receive each event once.")
            floor.add(statistics.median(await _round(deliver, moves)) * 1000)
    *ours, theirs, _ = (figure.median for figure in figures)
    return [
        *figures,
        floor,
        *(
            at_most(f"A move to 1,000 watchers, {how}", ms / theirs, 0.4, "× boardgame.io on Postgres")
            for how, ms in zip(("server-sent", "WebSocket", "hidden hands"), ours, strict=True)
        ),
    ]
