"""The log, through its own interface, on real Postgres."""

import asyncio
import secrets
from urllib.parse import urlsplit

import asyncpg
import msgspec
import pytest

from tests.support.api import admin, each_moves, start_match
from tests.support.waiting import eventually
from turnlog.domain.chain import GENESIS, Cause, Event, chain_events
from turnlog.domain.refusals import Conflict, Unavailable
from turnlog.infra.postgres.appends import Append, IdempotencyRecord, Job, Label, Text, Write
from turnlog.infra.postgres.catalogue import migrations
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.jobs import LEASE_MS, JobQueue
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.migrate import migrate
from turnlog.infra.postgres.writer import Writer


class Noted(Event, frozen=True):
    type = "noted"
    note: str


def write(stream, *notes, after=None):
    version, previous = (
        (after.entries[-1].envelope.version, after.entries[-1].hash) if after else (0, GENESIS)
    )
    entries = chain_events(
        stream, version, previous, 1, Cause("test", msgspec.Raw(b"{}")), [Noted(n) for n in notes]
    )
    return Write(stream, entries, version, previous)


@pytest.fixture
async def database(settings):
    await migrate(settings)
    async with Database(settings.database_url) as database:
        yield database


async def test_processes_that_start_together_apply_each_migration_once(settings):
    await asyncio.gather(*(migrate(settings) for _ in range(4)))
    async with Database(settings.database_url) as database:
        assert [row[0] for row in await database.fetch("SELECT number FROM migrations")] == list(migrations())
        await database.execute("INSERT INTO migrations (number, name) VALUES (9999, 'from the future')")
    with pytest.raises(Conflict, match="newer Turnlog"):
        await migrate(settings)


async def test_the_database_refuses_to_change_an_event(database):
    await Writer(database).append(Append([write("a", "ü")]))
    for change in ("UPDATE events SET type = 'x'", "DELETE FROM events", "TRUNCATE events"):
        with pytest.raises(asyncpg.RaiseError, match="append-only"):
            await database.execute(change)
    assert await Log(database).read("a") == write("a", "ü").entries


async def test_the_serving_role_adds_events_only_through_the_function(settings, database, start_server):
    role, password, owner = (
        f"serving_{secrets.token_hex(4)}",
        secrets.token_hex(8),
        urlsplit(settings.database_url),
    )
    await database.execute(f"CREATE ROLE {role} LOGIN PASSWORD '{password}'")
    url = owner._replace(netloc=f"{role}:{password}@{owner.netloc.rpartition('@')[2]}").geturl()
    try:
        await migrate(
            msgspec.structs.replace(settings, database_url=url, migration_url=settings.database_url)
        )
        async with Database(url) as serving:
            assert await Writer(serving).append(Append([write("a", "one")])) == "appended"
            assert len(await Log(serving).read("a")) == 1
            for change in (
                "INSERT INTO events VALUES (9, 1, 2, 'a', 'x', '', '')",
                "UPDATE log_head SET position = 0",
                "UPDATE seeds SET seed = ''",
                "ALTER TABLE events DISABLE TRIGGER events_are_append_only",
            ):
                with pytest.raises(Unavailable, match="denies the server a permission"):
                    await serving.execute(change)
        server = start_server(database_url=url, env={"TURNLOG_MIGRATION_URL": settings.database_url})
        match, players = start_match(server, "shape-up", 3)
        admin(server).rule(each_moves(match, players), "set-result", places=[1, 2, 3])
        eventually(lambda: players[0].get("/v1/leaderboards/shape-up")["entries"])
        assert players[0].send("GET", f"/v1/matches/{match['id']}/record").status_code == 200
        assert (server.stop(), "Traceback" in server.log()) == (0, False)
    finally:
        await database.execute(f"DROP OWNED BY {role}; DROP ROLE {role}")


async def test_waiting_commands_share_a_commit_and_one_conflict_fails_no_neighbour(database):
    writer, first = Writer(database), write("a", "one")
    await writer.append(Append([first]))
    forked = msgspec.structs.replace(write("a", "two", after=first), hash=bytes(range(32)))
    appends = [Append([write("b", "one")]), Append([forked]), Append([write("c", "one", "two")])]
    assert await asyncio.gather(*map(writer.append, appends)) == ["appended", "moved", "appended"]
    rows = await database.fetch("SELECT position, stream, xmin::text FROM events ORDER BY position")
    assert [(row[0], row[1]) for row in rows] == [(1, "a"), (2, "b"), (3, "c"), (4, "c")]
    assert len({row[2] for row in rows[1:]}) == 1


async def test_a_command_that_postgres_rejects_fails_alone(database):
    poisoned = Append([write("b", "one")], texts=[Text("id", "b", "owner", b"", "\0")])
    appends = [Append([write("a", "one")]), poisoned, Append([write("c", "one")])]
    outcomes = await asyncio.gather(*map(Writer(database).append, appends), return_exceptions=True)
    assert outcomes[::2] == ["appended", "appended"]
    assert isinstance(outcomes[1], asyncpg.PostgresError)


async def test_an_append_to_several_streams_is_all_or_nothing(database):
    writer, log = Writer(database), Log(database)
    await writer.append(Append([write("taken", "one")]))
    both = Append(
        [write("free", "one"), write("taken", "again")],
        labels=[Label("wanted", "free")],
        jobs=[Job("free", "chore", 0)],
        idempotency=IdempotencyRecord(b"key", b"request", "free"),
    )
    assert await writer.append(both) == "moved"
    assert [await log.read("free"), await log.labelled("wanted"), await log.idempotency_record(b"key")] == [
        [],
        [],
        None,
    ]
    assert await JobQueue(database).claim(1, {"chore": 1}) == []


async def test_rival_writers_leave_one_winner_and_no_gap_in_the_order(database):
    writers = [Writer(database) for _ in range(4)]
    appends = [
        writer.append(Append([write(f"stream {n}", f"by {who}")]))
        for n in range(50)
        for who, writer in enumerate(writers * 2)
    ]
    assert (await asyncio.gather(*appends)).count("appended") == 50
    assert [row[0] for row in await database.fetch("SELECT position FROM events ORDER BY 1")] == list(
        range(1, 51)
    )


async def test_an_idempotency_key_is_honoured_before_the_version_until_it_expires(database):
    writer, log = Writer(database), Log(database)
    append = Append([write("a", "one")], idempotency=IdempotencyRecord(b"key", b"request", "a", 1, 1))
    assert await asyncio.gather(writer.append(append), writer.append(append)) == ["appended", "repeated"]
    await log.expire_idempotency_records()
    assert await log.idempotency_record(b"key") == append.idempotency
    await database.execute("UPDATE receipts SET created_at = now() - interval '25 hours'")
    await log.expire_idempotency_records()
    assert await writer.append(append) == "moved"


async def test_a_duty_has_one_holder_and_outlives_that_holder(database):
    duties, writer = JobQueue(database), Writer(database)
    chore = Append(jobs=[Job("a", "chore", 100)])
    await writer.append(chore)
    assert await duties.claim(99, {"chore": 9}) == []
    claims = await asyncio.gather(*(duties.claim(100, {"chore": 9}) for _ in range(5)))
    assert sum(map(len, claims)) == 1
    [taken_over] = await duties.claim(100 + LEASE_MS, {"chore": 9})
    await writer.append(chore)
    await duties.release(taken_over, None)
    [set_again] = await duties.claim(101, {"chore": 9})
    await duties.release(set_again, None)
    assert await duties.claim(10**12, {"chore": 9}) == []
