"""Reads and rebuilds on a log of 1,000,000 events, against one of 100,000."""

import asyncio
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

from bench.checks import Failed
from bench.figures import Figure, Finding, at_least, at_most
from bench.filling import Plan, fill
from bench.load import TIMEOUT_SECONDS
from bench.testbed import Testbed
from bench.wire import Http
from tests.support.server import Server, environment_for
from tests.support.stores import sql
from turnlog.infra.settings import Settings
from turnlog.services.runtime.outbox import PUBLISH

EVENTS_A_MATCH = 175
"""A little under the average, with one match in ten left half played."""
PAGE = 50
_LISTS = {
    "Leaderboard page": (f"/v1/leaderboards/bump-it-up?limit={PAGE}", "entries"),
    "Lobby page": (f"/v1/matches?status=running&limit={PAGE}", "matches"),
}
_LOAD = "Loading a match that is not cached"


class _Log(NamedTuple):
    name: str
    settings: Settings
    unread: Iterator[str]


async def _filled(testbed: Testbed, settings: Settings, events: int) -> _Log:
    count = events // EVENTS_A_MATCH
    plans = [Plan("bump-it-up", 2, None if number % 20 > 1 else 60) for number in range(count)]
    matches = (await fill(settings, count // 2, plans)).matches
    with testbed.serving(settings):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while sql(settings.database_url, "SELECT FROM duties WHERE kind = $1 LIMIT 1", PUBLISH):  # noqa: ASYNC110
                await asyncio.sleep(0.2)
    sql(settings.database_url, "VACUUM ANALYZE")  # Or Postgres would choose its own time, in some round.
    Random(events).shuffle(matches)
    written = sql(settings.database_url, "SELECT position FROM log_head")[0][0]
    return _Log(f"{written:,} events", settings, iter(matches))


def _rebuild(settings: Settings) -> tuple[float, float]:
    """Events a second by `turnlog rebuild`, and its peak resident megabytes."""
    command, peak = [sys.executable, "-m", "turnlog", "rebuild"], 0
    with subprocess.Popen(
        command, env=environment_for(settings), text=True, stdout=subprocess.PIPE, stderr=subprocess.STDOUT
    ) as process:
        while process.poll() is None:
            with suppress(OSError, IndexError):
                peak = int(re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[0])
            time.sleep(0.02)
        said = process.communicate()[0]
    if not (found := re.search(r"from ([\d,]+) events in ([\d.]+) s", said)):
        raise Failed(f"`turnlog rebuild` failed: {said[-1000:]}")
    return int(found[1].replace(",", "")) / float(found[2]), peak * 1024 / 1e6


async def _read(server: Server, log: _Log, what: str, reads: int) -> float:
    """The median milliseconds, one request at a time."""
    http, delays = await Http().connect(server.port), []
    if what in _LISTS:
        path, field = _LISTS[what]
        if not (await http.get(path))[field]:
            raise Failed(f"{path} lists nothing.")
    for _ in range(reads):
        path = _LISTS[what][0] if what in _LISTS else f"/v1/matches/{next(log.unread)}"
        began = time.perf_counter()
        await http.request(b"GET", path.encode())
        delays.append(time.perf_counter() - began)
    http.close()
    return statistics.median(delays) * 1000


async def measure(testbed: Testbed) -> list[Finding]:
    sizes, reads = testbed.sized((100_000, 1_000_000), (20_000, 100_000)), testbed.sized(30, 25)
    with ExitStack() as stack:
        logs = [await _filled(testbed, stack.enter_context(testbed.fresh_settings()), size) for size in sizes]
        sql(testbed.postgres.url, "CHECKPOINT")
        rates = [Figure("Rebuilding all projections", log.name, "events a second") for log in logs]
        peaks = [Figure("Peak memory of a rebuild", log.name, "MB") for log in logs]
        for _ in range(testbed.sized(2, 1)):
            for log, rate, peak in zip(logs, rates, peaks, strict=True):
                for figure, sample in zip((rate, peak), _rebuild(log.settings), strict=True):
                    figure.add(sample)
        servers = [stack.enter_context(testbed.serving(log.settings)) for log in logs]
        pairs = {what: [Figure(what, log.name, "ms") for log in logs] for what in (*_LISTS, _LOAD)}
        for _ in range(2 * testbed.rounds):
            for what, pair in pairs.items():
                for server, log, figure in zip(servers, logs, pair, strict=True):
                    figure.add(await _read(server, log, what, reads))
    large, against = f"{sizes[1]:,} events", f"× {sizes[0]:,} events"
    return [
        *rates,
        *peaks,
        *(figure for pair in pairs.values() for figure in pair),
        at_least(f"Rebuilding from {large}", rates[1].median, 50_000, "events a second"),
        at_most(f"Memory of a rebuild at {large}", peaks[1].median / peaks[0].median, 1.2, against),
        *(at_most(f"{what} at {large}", b.median / a.median, 1.5, against) for what, (a, b) in pairs.items()),
    ]
