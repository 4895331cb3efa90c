"""Durable commands a second with 64 matches at once, beside boardgame.io and pgbench."""

from contextlib import ExitStack

from bench import pgbench
from bench.figures import Figure, Finding, at_least
from bench.load import Contender, close_tables, closed_loop, tables_for
from bench.peer_client import peer
from bench.testbed import Testbed
from bench.turnlog_client import SignedTable, turnlog
from bench.usage import Cpu, Meter

WHAT = "Commands a second"
WARM_UP_SECONDS = 2


async def top_rate(
    testbed: Testbed, contender: Contender, seconds: float, expected: float = 0
) -> tuple[float, Cpu]:
    tables = await tables_for(contender, expected * seconds)
    await contender.check(tables)
    meter, signing = Meter(contender.pid, testbed.postgres_pid), SignedTable.signing_seconds
    moves, taken = await closed_loop(tables, seconds)
    taken -= (SignedTable.signing_seconds - signing) / testbed.cores
    cpu = meter.each(moves)
    await close_tables(contender, tables)
    return moves / taken, cpu


async def measure(testbed: Testbed) -> list[Finding]:
    seconds = testbed.sized(3, 1)
    with ExitStack() as stack:
        contenders: list[Contender] = [
            stack.enter_context(turnlog(testbed, "Turnlog, HTTP")),
            stack.enter_context(turnlog(testbed, "Turnlog, WebSocket", sockets=True)),
            stack.enter_context(turnlog(testbed, "Turnlog, HTTP, signed", kind="signed")),
            stack.enter_context(turnlog(testbed, "Turnlog, HTTP, 2 workers", workers=2)),
            stack.enter_context(peer(testbed, durable=True)),
            stack.enter_context(peer(testbed, durable=False)),
        ]
        scratch = stack.enter_context(testbed.stores.fresh_database())
        figures = [Figure(WHAT, contender.name, "") for contender in contenders]
        limit = Figure(WHAT, "pgbench, single inserts", "")
        expected = [(await top_rate(testbed, each, WARM_UP_SECONDS))[0] for each in contenders]
        for _ in range(testbed.rounds):
            for contender, figure, rate in zip(contenders, figures, expected, strict=True):
                figure.add(*await top_rate(testbed, contender, seconds, rate))
            limit.add(*pgbench.inserts(testbed, scratch, testbed.sized(30_000, 10_000)))
    http, socket, signed, _, durable, in_memory = (figure.median for figure in figures)
    testbed.peer_top_rate = durable
    return [
        *figures,
        limit,
        at_least("Commands a second over HTTP", http / durable, 7, "× boardgame.io on Postgres"),
        at_least("Commands a second over the WebSocket", socket / durable, 7, "× boardgame.io on Postgres"),
        at_least("Signed commands a second over HTTP", signed / durable, 5, "× boardgame.io on Postgres"),
        at_least("Durable commands a second over HTTP", http / in_memory, 1, "× boardgame.io in memory"),
    ]
