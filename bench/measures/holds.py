"""The longest that each route holds the event loop, in CPU time, at the stated limits."""

import asyncio
import os
import sys

from bench.every_route import Call, Sizes, Tour, routes
from bench.figures import Figure, Finding, Verdict, at_most
from bench.probed_server import FILE_VARIABLE, read_holds
from bench.testbed import Testbed
from tests.support.server import Server

SHOWN = 5
MOST_MS = 50


async def _tour(testbed: Testbed) -> list[tuple[float, Call]]:
    sizes = testbed.sized(Sizes(10_000, 3000, 5, 20_000), Sizes(1000, 300, 2, 2000))
    file = testbed.directory / "holds"
    env = {FILE_VARIABLE: str(file), "TURNLOG_WEBHOOKS_PRIVATE": "allow"}
    env["PYTHONPATH"] = os.pathsep.join(sys.path)  # So that it finds `bench` from another directory.
    program = sys.executable, "-m", "bench.probed_server"
    with (
        testbed.stores.fresh_database() as url,
        Server(testbed.stores.settings_on(url), testbed.directory, env=env, program=program) as server,
    ):
        tour = Tour(server.start(), sizes)
        await asyncio.to_thread(tour.run)
    holds = read_holds(file)
    return [
        (max((hold.ms for hold in holds if call.began <= hold.ended <= call.ended), default=0), call)
        for call in tour.calls
    ]


async def measure(testbed: Testbed) -> list[Finding]:
    calls = sorted(await _tour(testbed), key=lambda each: each[0])
    worst = {call.route: (ms, call) for ms, call in calls}
    ranked = sorted(worst.values(), key=lambda each: -each[0])
    for ms, call in ranked:
        print(f"\n{ms:6.1f} ms  {call.route}: {call.about}", end="", file=sys.stderr)
    print(file=sys.stderr)
    answered = {call.route for _, call in calls if 0 < call.status < 400}
    missed = [route for route in routes() if route not in answered]
    failed = sorted({call.route for _, call in calls if call.status >= 500})
    return [
        *(
            Figure("Longest hold of the event loop", f"`{call.route}`, {call.about}", "ms", [ms])
            for place, (ms, call) in enumerate(ranked)
            if place < SHOWN or ms > MOST_MS
        ),
        at_most(
            f"Longest hold of the event loop, of {len(worst)} routes", ranked[0][0], MOST_MS, "ms of CPU"
        ),
        Verdict(
            "Routes that never succeeded, or failed",
            "none",
            ", ".join(missed + failed) or "none",
            not missed + failed,
        ),
    ]
