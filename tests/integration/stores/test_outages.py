"""Whatever keeps the server from taking a move is an outage: named, not ready, and given back."""

import asyncio
import time
from contextlib import AsyncExitStack

import msgspec
import pytest
from msgspec.structs import replace
from structlog.testing import capture_logs

from tests.support.stores import sql
from tests.support.waiting import eventually_async
from turnlog.domain.chain import Cause
from turnlog.domain.chance import entropy_hash
from turnlog.domain.match import commands as cmd
from turnlog.domain.refusals import Unavailable
from turnlog.domain.results import ResultsStruck
from turnlog.infra.background import running
from turnlog.infra.postgres import database, heartbeat
from turnlog.infra.postgres.appends import Append, write_after
from turnlog.infra.postgres.database import own_connection
from turnlog.infra.postgres.migrate import migrate
from turnlog.services.commands.matches import MatchBatch
from turnlog.services.schemas.matches import NewMatch
from turnlog.services.wiring import connected

HOUR_MS = 3_600_000
# `make chaos` fills a real disk. As there, the heartbeat's row still has room.
FILL_THE_DISK = """
    CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
    CREATE TRIGGER no_room BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION no_room()
"""


@pytest.fixture
async def start(monkeypatch):
    """Starts a backend that beats and runs jobs."""
    monkeypatch.setattr(heartbeat, "BEAT_MS", 50)
    async with AsyncExitStack() as stack:

        async def start(settings):
            await migrate(settings)
            backend = await stack.enter_async_context(connected(settings))
            await backend.heartbeat.beat()
            await stack.enter_async_context(running({n: backend.tasks[n] for n in ("heartbeat", "jobs")}))
            return backend

        yield start


async def execute(settings, statements):
    async with own_connection(settings.database_url) as connection:
        await connection.execute(statements)


async def timed_match(backend, seconds):
    clock = {"move_seconds": seconds, "max_timeouts": 1}
    new = msgspec.convert({"game": "bump-it-up", "seats": 2, "clock": clock}, NewMatch)
    match = await backend.commands.matches.create("p_0", new)
    for player in ("p_0", "p_1"):
        batch = MatchBatch([cmd.Join(player, entropy_hash(player))])
        match = (await backend.commands.matches.execute(match.id, player, batch)).state
    return match


async def resign(backend, match):
    return await backend.commands.matches.execute(match.id, "p_0", MatchBatch([cmd.Resign()]))


async def why_not_ready(backend):
    try:
        await backend.queries.health.ready()
    except Unavailable as refusal:
        return refusal.detail
    return ""


async def until_refusing(backend, cause):
    async def refusing():
        return cause in await why_not_ready(backend)

    await eventually_async(refusing)


async def until_ready(backend):
    async def ready():
        return not await why_not_ready(backend)

    await eventually_async(ready)


async def credit_after(backend, match):
    """Milliseconds, from the event that comes next. It must be a credit, and no timeout."""
    first = (await eventually_async(lambda: backend.log.read(match.id, match.version)))[0].envelope
    assert first.type == "clock-credited"
    return (await backend.matches.at(match.id, first.version)).deadline - match.deadline


async def test_a_full_disk_stops_the_clocks_on_every_server_until_the_refused_move_would_fit(settings, start):
    one, other = await start(settings), await start(settings)
    match = await timed_match(one, 1.5)
    with capture_logs() as lines:
        await execute(settings, FILL_THE_DISK)
        with pytest.raises(Unavailable, match="disk is full"):
            await resign(one, match)
        await until_refusing(other, "disk is full")
        await asyncio.sleep(1.5)
        assert "disk is full" in await why_not_ready(one)
        await execute(settings, "DROP TRIGGER no_room ON events")
        assert await credit_after(other, match) >= 1500
        await until_ready(one)
    assert any(line["event"] == "cannot take moves" and "disk is full" in line["cause"] for line in lines)


async def test_a_lock_that_holds_appends_up_is_an_outage(settings, start, monkeypatch):
    monkeypatch.setattr(heartbeat, "GAP_MS", 500)
    backend = await start(settings)
    match = await timed_match(backend, 60)
    async with own_connection(settings.database_url) as connection, connection.transaction():
        await connection.execute("LOCK TABLE events IN SHARE MODE")  # As CREATE INDEX does.
        await until_refusing(backend, "waiting for a lock")
    assert await credit_after(backend, match) >= 500


async def test_the_time_that_a_server_takes_to_shut_down_is_an_outage(settings, start):
    leaving = await start(settings)
    match = await timed_match(leaving, 1.5)
    leaving.feeds.hub.drain()
    await asyncio.sleep(2.1)
    assert await credit_after(await start(settings), match) >= 2000


async def test_a_read_only_primary_is_an_outage_and_new_connections_end_it(stores, settings, start):
    backend, name = await start(settings), settings.database_url.rpartition("/")[2].partition("?")[0]
    match = await timed_match(backend, 60)
    # It holds for new sessions only, as when a host's name has moved on to another server.
    sql(stores.database_url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    sql(
        stores.database_url, "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = $1", name
    )
    await until_refusing(backend, "read-only")
    await asyncio.sleep(0.8)
    sql(stores.database_url, f"ALTER DATABASE {name} RESET default_transaction_read_only")
    assert await credit_after(backend, match) >= 800
    assert (await resign(backend, match)).state.ended


async def test_a_commit_that_waits_for_its_standby_is_never_shown(
    settings, private_postgres, start, monkeypatch
):
    settings = replace(settings, database_url=private_postgres.url)
    monkeypatch.setattr(database, "STATEMENT_SECONDS", 1)
    backend = await start(settings)

    async def wait_for(standby):
        await execute(settings, f"ALTER SYSTEM SET synchronous_standby_names = '{standby}'")
        await execute(settings, "SELECT pg_reload_conf()")

    monkeypatch.setattr(database, "SILENCE_SECONDS", 1.5)
    monkeypatch.setattr(heartbeat, "GAP_MS", 500)
    # The heartbeat is held up, so that the append is the commit that waits.
    async with own_connection(settings.database_url) as connection:
        await connection.execute("BEGIN; SELECT FROM heartbeat FOR UPDATE")
        await wait_for("absent")
        await asyncio.sleep(0.2)
        entries = [Cause("server", msgspec.Raw(b"{}")), ResultsStruck("p_0", "")]
        with pytest.raises(Unavailable, match="may or may not"):
            await backend.writer.append(Append([write_after("conduct:p_0", [], 0, *entries)]))
    await until_refusing(backend, "synchronous standby")
    assert await backend.log.read("conduct:p_0") == []
    await wait_for("")
    assert await eventually_async(lambda: backend.log.read("conduct:p_0"))


async def step_clock(settings, ms):
    body = f"SELECT (extract(epoch FROM clock_timestamp()) * 1000)::bigint + {ms}"
    await execute(
        settings, f"CREATE OR REPLACE FUNCTION database_clock() RETURNS bigint AS '{body}' LANGUAGE sql"
    )

    async def undone():
        async with own_connection(settings.database_url) as connection:
            return abs(await connection.fetchval("SELECT clock_offset FROM heartbeat") + ms) < 60_000

    await eventually_async(undone)


@pytest.mark.parametrize("step", [-HOUR_MS, HOUR_MS])
async def test_clocks_run_evenly_when_the_databases_is_stepped_and_put_right(settings, start, step):
    backend = await start(settings)
    long = await timed_match(backend, 600)
    with capture_logs() as lines:
        for ms in (step, 0):
            await step_clock(settings, ms)
            short = await timed_match(await start(settings), 0.05)
            assert abs(short.at - time.time() * 1000) < 60_000
            await eventually_async(lambda short=short: backend.log.read(short.id, short.version))
    after = await backend.matches.head(long.id)
    assert (after.status, after.deadline - long.deadline < 60_000) == ("running", True)
    assert round(step / 60_000) in {round(line.get("database_ahead_seconds", 0) / 60) for line in lines}


async def test_a_step_forward_that_stands_is_followed_and_costs_nobody(settings, start):
    backend = await start(settings)
    match = await timed_match(backend, 60)
    await step_clock(settings, HOUR_MS)
    await execute(settings, "UPDATE heartbeat SET stepped_at = stepped_at - 600001")
    assert abs(await credit_after(backend, match) - HOUR_MS) < 60_000
    assert abs(backend.heartbeat.now() - HOUR_MS - time.time() * 1000) < 60_000


async def test_time_does_not_go_back_over_a_restart(settings, start):
    await migrate(settings)
    later = int(time.time() * 1000) + HOUR_MS
    await execute(settings, f"UPDATE heartbeat SET at = {later}")
    backend = await start(settings)
    match = await timed_match(backend, 0.05)
    assert match.at >= later - heartbeat.MAX_SKEW_MS
    await eventually_async(lambda: backend.log.read(match.id, match.version))
