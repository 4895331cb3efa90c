"""The cost of a command at event 5,000 of a match, against event 50."""

import asyncio
import statistics
import time
from collections.abc import Sequence

from bench.figures import Figure, Finding, at_most
from bench.load import close_tables
from bench.testbed import Testbed
from bench.turnlog_client import HttpTable, Turnlog, turnlog
from bench.usage import Meter

YOUNG, OLD = 50, 5000
MOVES = 30
"""Timed in each match and round. They add 45 events."""


async def _aged(server: Turnlog, matches: int, version: int) -> list[HttpTable]:
    async def one() -> HttpTable:
        table = await server.table(rounds=OLD)
        # The last four actions rotate cards, which wins no game: a random one ends long before 5,000.
        table.choose = lambda legal: legal[-1 - table.version % 4]
        while table.version < version:
            await table.move()
        return table

    return await asyncio.gather(*(one() for _ in range(matches)))


async def _time(testbed: Testbed, server: Turnlog, tables: Sequence[HttpTable], figure: Figure) -> None:
    meter, delays = Meter(server.pid, testbed.postgres_pid), []
    for table in [*tables] * MOVES:
        began = time.perf_counter()
        await table.move()
        delays.append(time.perf_counter() - began)
    figure.add(statistics.median(delays) * 1000, meter.each(len(delays)))


async def measure(testbed: Testbed) -> list[Finding]:
    matches = testbed.sized(5, 2)
    young, old = (Figure("One command at a time", f"at event {at:,}", "ms") for at in (YOUNG, OLD))
    with turnlog(testbed, "Turnlog") as server:
        old_tables = await _aged(server, matches, OLD)
        for _ in range(2 * testbed.rounds):
            young_tables = await _aged(server, matches, YOUNG - MOVES * 3 // 4)
            await _time(testbed, server, young_tables, young)
            await _time(testbed, server, old_tables, old)
            await close_tables(server, young_tables)
        await close_tables(server, old_tables)
    early, late = (statistics.median(cpu.server + cpu.postgres for cpu in each.cpu) for each in (young, old))
    return [
        young,
        old,
        at_most("A command's time at event 5,000", old.median / young.median, 1.2, "× event 50"),
        at_most("A command's CPU at event 5,000", late / early, 1.2, "× event 50"),
    ]
