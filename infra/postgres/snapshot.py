"""The whole database as one transaction sees it, read a piece at a time."""

from collections.abc import AsyncIterable, AsyncIterator, Collection
from contextlib import asynccontextmanager

import asyncpg

from turnlog.domain.refusals import NotFound
from turnlog.infra.postgres import catalogue, log
from turnlog.infra.postgres.database import OwnConnection, own_connection
from turnlog.infra.postgres.queries import queries

SQL = queries("audit")
PAGE = 1000

Row = asyncpg.Record
Rows = AsyncIterable[Row]


class Snapshot:
    def __init__(self, transaction: OwnConnection) -> None:
        self._transaction = transaction

    async def position(self) -> int:
        return log.Identity(*(await self._transaction.fetch(log.SQL["identity"]))[0]).position

    def gaps(self) -> Rows:
        """The first and last position of each run that is missing."""
        return self._transaction.cursor(SQL["gaps"])

    def strays(self) -> Rows:
        """The position, stream and version of each event that lies beyond the head."""
        return self._transaction.cursor(SQL["strays"])

    def texts(self) -> Rows:
        return self._transaction.cursor(SQL["texts"], prefetch=PAGE)

    def secret_keys(self) -> Rows:
        return self._transaction.cursor(SQL["keys"])

    async def streams(self) -> AsyncIterator[str]:
        after = ""
        while page := await self._transaction.fetch(SQL["next_streams"], after, PAGE):
            for (after,) in page:
                yield after

    async def rows(self, stream: str) -> list[Row]:
        return await self._transaction.fetch(SQL["rows"], stream)

    async def hash_at(self, stream: str, version: int) -> bytes | None:
        digest: bytes | None = await self._transaction.fetchval(SQL["hash_at"], stream, version)
        return digest

    async def seeds(self, commitments: Collection[str]) -> dict[str, bytes]:
        return {row[0]: row[1] for row in await self._transaction.fetch(SQL["seeds"], list(commitments))}

    async def beside(self, stream: str, label: str) -> tuple[list[str], bool]:
        """The kinds of a stream's jobs, and whether it has the label."""
        jobs, labelled = (await self._transaction.fetch(SQL["beside"], stream, label))[0]
        return jobs, labelled


@asynccontextmanager
async def snapshot(url: str) -> AsyncIterator[Snapshot]:
    async with own_connection(url) as connection:
        await connection.execute(SQL["session"])
        if not catalogue.is_turnlog(tables := await catalogue.find_tables(connection)):
            raise NotFound("That database holds no Turnlog.")
        async with connection.transaction(isolation="repeatable_read", readonly=True):
            await connection.execute(catalogue.on_tables(queries("backup")["share"], tables.values()))
            yield Snapshot(connection)
