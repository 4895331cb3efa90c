"""Damage done on purpose after a run, to show that each check can fail."""

from collections.abc import AsyncIterator

import msgspec
from msgspec.structs import replace

from bench.chaos.client import RecordingClient
from bench.chaos.faults import Faults
from turnlog.projections.ratings import read_rated
from turnlog.services.wiring import Backend

_UNGUARDED = "ALTER TABLE events DISABLE TRIGGER events_are_append_only"


async def corruptions(
    backend: Backend, client: RecordingClient, faults: Faults
) -> AsyncIterator[tuple[str, str]]:
    """Each does its harm, and then gives what it did and the check that must notice."""
    await _count_a_match_again(backend)
    yield "a match counted twice in Redis", "results"
    yield "a match counted twice in Redis", "projections"

    if faults.outages:
        await backend.database.execute("DELETE FROM outages")
        yield "the outages forgotten", "time"

    if client.last_ruling is None:
        raise RuntimeError("The run was too short to make a ruling.")
    person, path, body, key = client.last_ruling
    await backend.database.execute("DELETE FROM receipts")
    await client.request(person, "POST", path, body, key)
    yield "a command sent again after its receipt was lost", "acknowledged"

    await backend.database.execute(_UNGUARDED)
    stream, version, _ = min(each for each in client.shown if each[0].startswith("m_") and each[1] == 5)
    await backend.database.execute(
        "UPDATE events SET payload = payload || ' '::bytea WHERE stream = $1 AND version = $2",
        stream,
        version,
    )
    yield "an event altered in the database", "records"

    await backend.database.execute("DELETE FROM events WHERE stream = $1 AND version >= $2", stream, version)
    yield "the end of a match lost", "shown"


async def _count_a_match_again(backend: Backend) -> None:
    values, _ = backend.projections.builders["ratings"].live.keys
    async with backend.redis.client() as redis:
        async for field, value in redis.hscan_iter(values, "rated:*"):
            rated = read_rated(value)
            await redis.hset(values, field, msgspec.msgpack.encode(replace(rated, played=rated.played + 1)))
