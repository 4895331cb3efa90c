"""Drives any contender in the same way: as fast as it will go, at a fixed rate, or before an audience."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import Protocol, TypeVar

from bench.checks import Failed, VersionTracker
from bench.wire import Connection

T = TypeVar("T")

MATCHES_AT_ONCE = 64
ROUNDS_A_MATCH = 30
MOVES_A_MATCH = 4 * ROUNDS_A_MATCH
"""Two seats take two actions each."""
TIMEOUT_SECONDS = 120


class Table(Protocol):
    """A started match of Bump it Up!, with a connection for each of its two seats."""

    id: str
    version: int
    over: bool

    async def move(self) -> None:
        """Send a legal move, and wait until its sender has the server's answer."""

    def close(self) -> None: ...


class Contender(Protocol):
    name: str
    pid: int

    async def table(self) -> Table: ...

    async def watch(self, table: Table, receive: Callable[[int], None]) -> Connection:
        """A spectator from the present version on. `receive` gets each later one."""

    async def check(self, tables: Sequence[Table]) -> None:
        """Wait for writes that lag behind their answers, and fail if one never comes."""


async def in_parallel(jobs: Iterable[Callable[[], Awaitable[T]]], at_once: int = 32) -> list[T]:
    """The results, in the order in which they came."""
    waiting, results = iter(jobs), []

    async def work() -> None:
        for job in waiting:
            results.append(await job())

    await asyncio.gather(*(work() for _ in range(at_once)))
    return results


async def tables_for(contender: Contender, moves: float) -> list[Table]:
    """Enough matches for so many moves. They are made beforehand, so only moves are timed."""
    each = 1 + int(moves / MOVES_A_MATCH / MATCHES_AT_ONCE)
    return await in_parallel([contender.table] * (each * MATCHES_AT_ONCE))


async def close_tables(contender: Contender, tables: Sequence[Table]) -> None:
    await contender.check(tables)
    for table in tables:
        table.close()
    await contender.check(tables)  # A seat's leaving is a write too, which must not fall in the next round.


async def closed_loop(tables: Sequence[Table], seconds: float) -> tuple[int, float]:
    """Each match sends a move as soon as its last is answered. Gives the moves made and the time taken."""
    waiting, moves, began = iter(tables), 0, time.perf_counter()

    async def lane() -> None:
        nonlocal moves
        for table in waiting:
            while not table.over:
                if time.perf_counter() - began > seconds:
                    return
                await table.move()
                moves += 1

    async with asyncio.timeout(seconds + TIMEOUT_SECONDS):
        await asyncio.gather(*(lane() for _ in range(MATCHES_AT_ONCE)))
    return moves, time.perf_counter() - began


async def open_loop(
    tables: Sequence[Table], rate: float, moves: int, clock: Callable[[], float] = time.perf_counter
) -> list[float]:
    """Each move's seconds from when it was due, so a stall is charged to every move that it holds up."""
    waiting, delays, began = iter(tables), [], clock()

    async def lane(first: int) -> None:
        table = None
        for number in range(first, moves, MATCHES_AT_ONCE):
            if (table is None or table.over) and (table := next(waiting, None)) is None:
                return
            due = began + number / rate
            if due > clock():
                await asyncio.sleep(due - clock())
            start = min(due, clock())  # The loop's timers round to a millisecond, so one may come early.
            await table.move()
            delays.append(clock() - start)

    async with asyncio.timeout(moves / rate + TIMEOUT_SECONDS):
        await asyncio.gather(*(lane(first) for first in range(MATCHES_AT_ONCE)))
    return delays


class Audience:
    """The spectators of one match."""

    def __init__(self, contender: Contender, table: Table) -> None:
        self._contender, self.table = contender, table
        self.trackers: list[VersionTracker] = []
        self._connections: list[Connection] = []
        self._received, self._last_received_at = 0, 0.0
        self._first = table.version

    async def grow(self, watchers: int) -> None:
        self._connections += await in_parallel([self._watcher] * watchers)

    async def _watcher(self) -> Connection:
        tracker = VersionTracker(self.table.version)
        self.trackers.append(tracker)

        def receive(version: int) -> None:
            tracker.receive(version)
            self._received += 1
            self._last_received_at = time.perf_counter()

        return await self._contender.watch(self.table, receive)

    async def caught_up(self, seconds: float = TIMEOUT_SECONDS) -> bool:
        expected, began = (self.table.version - self._first) * len(self.trackers), time.perf_counter()
        while self._received < expected and time.perf_counter() - began < seconds:  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        return self._received >= expected

    async def delivery_seconds(self) -> float:
        """Seconds from sending one move until the last watcher has all of it."""
        began = time.perf_counter()
        await self.table.move()
        if not await self.caught_up():
            raise Failed(f"A move on {self._contender.name} never reached all of its watchers.")
        return self._last_received_at - began

    def close(self) -> None:
        for connection in self._connections:
            connection.close()
        self.table.close()
