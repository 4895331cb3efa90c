"""The cost of a past position at event 20,000 of a match, against event 200."""

import statistics
import time
from random import Random

from bench import large
from bench.figures import Figure, Finding, at_most
from bench.testbed import Testbed, pid_of
from bench.usage import Meter
from bench.wire import Http
from tests.support.api import start_match

EARLY, LATE = 200, 20_000
SPREAD = 128
"""Versions are drawn from this far on either side, so that none is favoured by where the checkpoints lie."""
REQUESTS = 200


async def measure(testbed: Testbed) -> list[Finding]:
    figures = {at: Figure("A past position", f"at event {at:,}", "ms") for at in (EARLY, LATE)}
    random = Random(0)
    with testbed.fresh_settings() as settings, testbed.serving(settings) as server:
        match, _ = start_match(server, options={"max_rounds": 1_000_000})
        await large.play_on(server.database_url, match["id"], LATE + 2 * SPREAD, large.rotate_a_card)
        client, path = await Http().connect(server.port), f"/v1/matches/{match['id']}"
        loading, began = (
            Figure("Loading a match after a restart", f"of {LATE:,} events", "ms"),
            time.perf_counter(),
        )
        await client.get(path)
        loading.add((time.perf_counter() - began) * 1000)
        for at, figure in [*figures.items()] * testbed.rounds:
            meter, delays = Meter(pid_of(server), testbed.postgres_pid), []
            for _ in range(REQUESTS):
                began = time.perf_counter()
                await client.get(f"{path}?at={at + random.randrange(-SPREAD, SPREAD)}")
                delays.append(time.perf_counter() - began)
            figure.add(statistics.median(delays) * 1000, meter.each(REQUESTS))
        client.close()
    ratio = figures[LATE].median / figures[EARLY].median
    return [*figures.values(), loading, at_most("A past position at event 20,000", ratio, 1.5, "× event 200")]
