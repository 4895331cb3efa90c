"""30,000 watchers on one process: the memory that each takes, and whether any misses an event."""

import asyncio
import resource

from msgspec.structs import replace

from bench.checks import count_incomplete
from bench.figures import Finding, at_most
from bench.load import Audience
from bench.testbed import Testbed
from bench.turnlog_client import Turnlog
from bench.usage import resident_bytes

MATCHES = 10
WATCHERS = 30_000
_OTHER_FILES = 500
"""Of the files that a process may have open, those that are left for all but watchers."""


async def _crowd(server: Turnlog, watchers: int, moves: int) -> tuple[float, int]:
    """Gives the kilobytes a watcher, and the watchers that missed something."""
    audiences = [Audience(server, await server.table()) for _ in range(MATCHES)]
    before = resident_bytes(server.pid)
    for audience in audiences:
        await audience.grow(watchers // MATCHES)

    async def play(audience: Audience) -> int:
        for _ in range(moves):
            await audience.table.move()
        await audience.caught_up()
        return count_incomplete(audience.trackers, audience.table.version)

    missed = sum(await asyncio.gather(*map(play, audiences)))
    grown = resident_bytes(server.pid) - before
    for audience in audiences:
        audience.close()
    await asyncio.sleep(0)  # The sockets close in the loop's next turn.
    return grown / watchers / 1000, missed


async def measure(testbed: Testbed) -> list[Finding]:
    allowed = (resource.getrlimit(resource.RLIMIT_NOFILE)[1] - _OTHER_FILES) // MATCHES * MATCHES
    watchers, moves = min(allowed, testbed.sized(WATCHERS, 2000)), testbed.sized(20, 10)
    findings: list[Finding] = []
    for name, sockets in (("server-sent", False), ("WebSocket", True)):
        with testbed.fresh_settings() as usual, testbed.serving(replace(usual, max_feeds=WATCHERS)) as server:
            kilobytes, missed = await _crowd(Turnlog(name, server, sockets=sockets), watchers, moves)
        findings += [
            at_most(f"Of {watchers:,} watchers, those that missed an event, {name}", missed, 0, ""),
            at_most(f"Memory for each of {watchers:,} watchers, {name}", kilobytes, 50, "kB"),
        ]
    return findings
