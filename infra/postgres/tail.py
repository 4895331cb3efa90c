"""Reading the log in its one global order, from a cursor that shows when the log is no longer the same."""

from collections.abc import Collection
from typing import NamedTuple

import msgspec

from turnlog.domain.chain import Envelope
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.queries import queries

SQL = queries("tail")
READ_WIDTH = 50_000
"""The positions that one read looks through."""
READ_EVENTS = 500
SCAN_WIDTH = 10_000

_decode = msgspec.json.Decoder(Envelope).decode


class Cursor(NamedTuple):
    """A position in the log, with what identifies the log up to there."""

    position: int
    hash: str
    """Of the event there, in hex. Empty at position 0."""
    epoch: str


class LoggedEvent(NamedTuple):
    position: int
    envelope: Envelope


class EventPage(NamedTuple):
    events: list[LoggedEvent]
    end: Cursor
    """Every wanted event up to here is in `events`."""
    head: int


class Diverged(Exception):
    """The log does not hold a cursor, so the database has been restored since the cursor was made."""


def _check(cursor: Cursor, epoch: str, digest: bytes) -> None:
    if (cursor.epoch, cursor.hash) != (epoch, digest.hex()):
        raise Diverged(f"The log has changed at or before position {cursor.position}.")


class Tail:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, after: Cursor, types: Collection[str], most: int = READ_EVENTS) -> EventPage:
        rows = await self._database.fetch(SQL["read"], after.position, list(types), READ_WIDTH, most)
        epoch, head, after_hash, reach, reach_hash, positions, payloads = rows[0]
        _check(after, epoch, after_hash)
        events = list(map(LoggedEvent, positions, map(_decode, payloads)))
        return EventPage(events, Cursor(reach, reach_hash.hex(), epoch), head)

    async def required_position(self, after: Cursor, types: Collection[str]) -> int:
        """The position that a reader must reach to have seen every event of these types so far."""
        rows = await self._database.fetch(SQL["required_position"], after.position, list(types), SCAN_WIDTH)
        epoch, after_hash, target = rows[0]
        _check(after, epoch, after_hash)
        return int(target)

    async def types_after(self, position: int) -> tuple[int, list[str] | None]:
        """The head, and the types of the events up to it, or None if they are too many to look through."""
        head, types = (await self._database.fetch(SQL["types"], position, SCAN_WIDTH))[0]
        return head, types

    async def latest(self, streams: Collection[str], through: int) -> dict[str, Envelope]:
        """The last event as of a position, for each stream that had one."""
        rows = await self._database.fetch(SQL["latest"], list(streams), through) if streams else []
        return {envelope.stream: envelope for envelope in (_decode(row[0]) for row in rows)}

    async def of_streams(self, streams: Collection[str], types: Collection[str]) -> list[Envelope]:
        rows = await self._database.fetch(SQL["of_streams"], list(streams), list(types))
        return [_decode(row[0]) for row in rows]

    async def created(
        self, label: str, job: str, before: tuple[int, str], limit: int
    ) -> list[tuple[int, str]]:
        """The streams that have a label or a job, newest first, as (when it began, its id)."""
        rows = await self._database.fetch(SQL["created"], label, job, *before, limit)
        return [(at, stream) for at, stream in rows]

    async def job_due(self, kind: str, since: int, until: int) -> bool:
        """Whether a job that fell due in that time is still to be done, and has not been failing."""
        return bool(await self._database.value(SQL["job_due"], kind, since, until))
