"""The log as the transaction that is restoring it sees it."""

from collections.abc import Sequence

from turnlog.infra.postgres import heartbeat
from turnlog.infra.postgres.appends import Append, arguments
from turnlog.infra.postgres.backup import load
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.log import LAST_VERSION, SQL


class RestoredLog:
    def __init__(self, transaction: OwnConnection) -> None:
        self._transaction = transaction

    async def now(self) -> int:
        return int((await self._transaction.fetch(load.SQL["head"]))[0]["now"])

    async def outages(self) -> list[heartbeat.Outage]:
        """Oldest first."""
        rows = await self._transaction.fetch(heartbeat.SQL["outages"], 0, heartbeat.MAX_OUTAGES)
        return [heartbeat.Outage(*row) for row in reversed(rows)]

    async def labelled(self, label: str, after: int, limit: int) -> list[tuple[str, int]]:
        rows = await self._transaction.fetch(SQL["labelled"], label, after, limit)
        return [(stream, since) for stream, since in rows]

    async def rows(self, stream: str) -> list[tuple[bytes, bytes]]:
        """Each event's payload and hash, unread, since they may be damaged."""
        rows = await self._transaction.fetch(SQL["read"], stream, 0, LAST_VERSION)
        return [(payload, digest) for payload, digest in rows]

    async def seed(self, commitment: str) -> bytes | None:
        seed: bytes | None = await self._transaction.fetchval(SQL["seed"], commitment)
        return seed

    async def append(self, appends: Sequence[Append]) -> int:
        """How many of them were appended."""
        outcomes: str = await self._transaction.fetchval(SQL["append"], *arguments(appends))
        return outcomes.count("a")
