"""Reading the log in its one global order, from a mark that shows when the log is no longer the same."""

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
GLANCE_WIDTH = 10_000

_decode = msgspec.json.Decoder(Envelope).decode


class Mark(NamedTuple):
    """A place in the log."""

    position: int
    hash: str
    """Of the event there, in hex. Empty at position 0."""
    epoch: str


class Logged(NamedTuple):
    position: int
    envelope: Envelope


class Stretch(NamedTuple):
    events: list[Logged]
    reach: Mark
    """Every wanted event up to here is in `events`."""
    head: int


class Diverged(Exception):
    """The log does not hold a mark, so the database has been restored since the mark was made."""


def _check(mark: Mark, epoch: str, digest: bytes) -> None:
    if (mark.epoch, mark.hash) != (epoch, digest.hex()):
        raise Diverged(f"The log has changed at or before position {mark.position}.")


class Tail:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def read(self, after: Mark, types: Collection[str], most: int = READ_EVENTS) -> Stretch:
        rows = await self._database.fetch(SQL["read"], after.position, list(types), READ_WIDTH, most)
        epoch, head, after_hash, reach, reach_hash, positions, payloads = rows[0]
        _check(after, epoch, after_hash)
        events = list(map(Logged, positions, map(_decode, payloads)))
        return Stretch(events, Mark(reach, reach_hash.hex(), epoch), head)

    async def owed(self, after: Mark, types: Collection[str]) -> int:
        """The position that a reader must reach to have seen every event of these types so far."""
        rows = await self._database.fetch(SQL["owed"], after.position, list(types), GLANCE_WIDTH)
        epoch, after_hash, target = rows[0]
        _check(after, epoch, after_hash)
        return int(target)

    async def types_after(self, position: int) -> tuple[int, list[str] | None]:
        """The head, and the types of the events up to it, or None if they are too many to look through."""
        head, types = (await self._database.fetch(SQL["types"], position, GLANCE_WIDTH))[0]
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
