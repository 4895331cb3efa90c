"""Resident memory of a process that has played a move in each of 10,000 unfinished matches."""

import asyncio
from collections.abc import Iterator

from bench.figures import Figure, Finding, at_most
from bench.filling import Filled, Plan, fill
from bench.testbed import Testbed, pid_of
from bench.usage import resident_bytes
from bench.wire import Http

PLANS = Plan("bump-it-up", 2, 20), Plan("bump-it-up", 4, 20), Plan("shape-up", 3, 30), Plan("shape-up", 5, 30)
CONNECTIONS = 32


async def _play(port: int, filled: Filled, waiting: Iterator[str]) -> None:
    http = await Http().connect(port)
    for match_id in waiting:
        match = await http.get(f"/v1/matches/{match_id}")
        command = {"action": match["legal"][0], "expected_version": match["version"]}
        token = filled.tokens[match["players"][match["to_act"][0]]]
        await http.post(f"/v1/matches/{match_id}/commands", command, token)
    http.close()


async def measure(testbed: Testbed) -> list[Finding]:
    matches = testbed.sized(10_000, 1000)
    with testbed.fresh_settings() as settings:
        filled = await fill(settings, matches, PLANS * (matches // len(PLANS)))
        with testbed.serving(settings) as server:
            idle, waiting = resident_bytes(pid_of(server)) / 1e6, iter(filled.matches)
            await asyncio.gather(*(_play(server.port, filled, waiting) for _ in range(CONNECTIONS)))
            loaded = resident_bytes(pid_of(server)) / 1e6
    return [
        Figure("Resident memory", "just started", "MB", [idle]),
        at_most(f"Resident memory with {matches:,} open matches", loaded, 500, "MB"),
    ]
