"""Latency at half the top rate of boardgame.io on Postgres, with moves sent on a fixed schedule."""

import statistics
from contextlib import ExitStack

from bench.figures import Figure, Finding, at_most, percentile
from bench.load import Contender, close_tables, open_loop, tables_for
from bench.measures.commands import WARM_UP_SECONDS, top_rate
from bench.peer_client import peer
from bench.testbed import Testbed
from bench.turnlog_client import turnlog
from bench.usage import Meter


async def measure(testbed: Testbed) -> list[Finding]:
    seconds = testbed.sized(3, 1)
    with ExitStack() as stack:
        contenders: list[Contender] = [
            stack.enter_context(turnlog(testbed, "Turnlog, HTTP")),
            stack.enter_context(turnlog(testbed, "Turnlog, WebSocket", sockets=True)),
            durable := stack.enter_context(peer(testbed, durable=True)),
        ]
        for contender in contenders:
            await top_rate(testbed, contender, WARM_UP_SECONDS)
        top = testbed.peer_top_rate or statistics.median(
            [(await top_rate(testbed, durable, seconds))[0] for _ in range(testbed.rounds)]
        )
        rate = top / 2  # At its top rate the peer is queueing, which would flatter Turnlog.
        medians, tails = (
            [Figure(f"{name} latency at {rate:,.0f} a second", each.name, "ms") for each in contenders]
            for name in ("Median", "p99")
        )
        for _ in range(testbed.rounds):
            for contender, median, tail in zip(contenders, medians, tails, strict=True):
                tables = await tables_for(contender, rate * seconds)
                await contender.check(tables)
                meter = Meter(contender.pid, testbed.postgres_pid)
                delays = await open_loop(tables, rate, round(rate * seconds))
                median.add(percentile(delays, 50) * 1000, meter.each(len(delays)))
                tail.add(percentile(delays, 99) * 1000)
                await close_tables(contender, tables)
    http, socket, theirs = (tail.median for tail in tails)
    return [
        *medians,
        *tails,
        at_most("p99 latency over HTTP", http / theirs, 1, "× boardgame.io on Postgres"),
        at_most("p99 latency over the WebSocket", socket / theirs, 1, "× boardgame.io on Postgres"),
    ]
