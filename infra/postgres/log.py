"""Reading the log, and what is kept beside it."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from turnlog.domain.chain import Entry, read_entry
from turnlog.infra.postgres.appends import IdempotencyRecord, Text
from turnlog.infra.postgres.database import Connection, Database
from turnlog.infra.postgres.queries import queries
from turnlog.infra.scheduling import paced

SQL = queries("log")
LAST_VERSION = 2**31 - 1
IDEMPOTENCY_HOURS = 24
_DECODED_AT_ONCE = 200


class Identity(NamedTuple):
    log_id: str
    """Random, and fixed when the database is made."""
    epoch: str
    """Changes at each restore."""
    position: int


async def _entries(rows: Sequence[Any]) -> list[Entry]:
    if len(rows) <= _DECODED_AT_ONCE:
        return [read_entry(payload, digest) for payload, digest in rows]
    return [read_entry(payload, digest) async for payload, digest in paced(rows)]


class Log:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def identity(self) -> Identity:
        return Identity(*(await self.database.fetch(SQL["identity"]))[0])

    async def secret(self) -> bytes:
        return bytes(await self.database.value(SQL["secret"]))

    async def read(self, stream: str, after: int = 0, through: int = LAST_VERSION) -> list[Entry]:
        rows = await self.database.fetch(
            SQL["read"], stream, min(after, LAST_VERSION), min(through, LAST_VERSION)
        )
        return await _entries(rows)

    async def of_types(self, stream: str, types: Collection[str], after: int, through: int) -> list[Entry]:
        return await _entries(await self.database.fetch(SQL["of_types"], stream, after, through, list(types)))

    async def first_holding(self, stream: str, text_id: str) -> Entry:
        """The event that one of a stream's texts was stored with."""
        return read_entry(*(await self.database.fetch(SQL["first_holding"], stream, text_id.encode()))[0])

    async def version_at(self, stream: str, time: int) -> int:
        """The end of the last command that is no later than `time`, or 0."""
        return await self.database.value(SQL["version_at"], stream, time) or 0

    async def versions(self, streams: Collection[str]) -> dict[str, int]:
        rows = await self.database.fetch(SQL["versions"], list(streams))
        return {stream: version or 0 for stream, version in rows}

    async def has_label(self, label: str, stream: str) -> bool:
        return bool(await self.with_label(label, [stream]))

    async def labelled(self, label: str, after: int = 0, limit: int = 1000) -> list[tuple[str, int]]:
        """The streams that have a label, oldest first, each with the `after` that reads on from it."""
        return [
            (stream, since)
            for stream, since in await self.database.fetch(SQL["labelled"], label, after, limit)
        ]

    async def with_label(self, label: str, streams: Collection[str]) -> set[str]:
        """Those of the streams that have it."""
        rows = await self.database.fetch(SQL["with_label"], label, list(streams)) if streams else []
        return {row[0] for row in rows}

    async def seed(self, commitment: str) -> tuple[bytes, str] | None:
        """The seed, and the epoch in which it was drawn."""
        row = await self.database.row(SQL["seed"], commitment)
        return (row[0], row[1]) if row else None

    async def texts(self, ids: Collection[str]) -> dict[str, Text]:
        """Those of the texts that have not been erased."""
        rows = await self.database.fetch(SQL["texts"], list(ids)) if ids else []
        return {row[0]: Text(*row) for row in rows}

    async def texts_of(self, stream: str) -> dict[str, Text]:
        rows = await self.database.fetch(SQL["texts_of_stream"], stream)
        return {row[0]: Text(*row) async for row in paced(rows)}

    async def texts_checksums(self, streams: Collection[str]) -> dict[str, str]:
        """Each changes whenever one of its stream's texts is added or erased."""
        rows = await self.database.fetch(SQL["texts_checksums"], list(streams))
        return dict.fromkeys(streams, "none") | {stream: str(checksum) for stream, checksum in rows}

    async def erase_texts_of(self, stream: str) -> None:
        await self.database.value(SQL["erase_texts_of"], stream)

    async def erase_text(self, text_id: str) -> bool:
        return bool(await self.database.value(SQL["erase_text"], text_id))

    async def drop_replaced_text(self, text_id: str) -> None:
        """Unlike an erased text, it comes back with a backup from before it was replaced."""
        async with self.database.transaction() as transaction:
            if await transaction.fetchval(SQL["erase_text"], text_id):
                await transaction.execute(SQL["forget_erasure"], text_id)

    async def idempotency_record(self, key: bytes) -> IdempotencyRecord | None:
        row = await self.database.row(SQL["idempotency_record"], key)
        return IdempotencyRecord(key, *row) if row else None

    async def expire_idempotency_records(self) -> None:
        while await self.database.value(SQL["expire_idempotency_records"], IDEMPOTENCY_HOURS):
            pass


async def keep_idempotency_record(transaction: Connection, record: IdempotencyRecord) -> bool:
    """For a change that is not an append. False if another request holds the key."""
    r = record
    values = r.key, r.fingerprint, r.subject, r.first_version, r.last_version, r.sealed
    return bool(await transaction.fetchval(SQL["keep_idempotency_record"], *values))
