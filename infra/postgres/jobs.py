"""The job queue, in the table `duties`. A lease keeps others off a job, and ends if its holder dies."""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.queries import queries

SQL = queries("jobs")
LEASE_MS = 3000


class Claim(NamedTuple):
    stream: str
    kind: str
    stamp: int
    failures: int


class JobQueue:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def claim(self, now: int, room: Mapping[str, int]) -> list[Claim]:
        """Lease the jobs that are due, up to a number for each kind."""
        rows = await self._database.fetch(SQL["claim"], now, now + LEASE_MS, list(room), list(room.values()))
        return [Claim(*row) for row in rows]

    async def renew(self, now: int, claims: Collection[Claim]) -> None:
        streams, kinds = [claim.stream for claim in claims], [claim.kind for claim in claims]
        await self._database.execute(SQL["renew"], now + LEASE_MS, streams, kinds)

    async def release(self, claim: Claim, again_at: int | None, failures: int = 0) -> None:
        """Finish a job or put it off. If it was set again meanwhile, it stays due as set."""
        if again_at is None and await self._database.value(SQL["finish"], *claim[:3]):
            return
        await self._database.execute(SQL["release"], *claim[:3], again_at, failures)
