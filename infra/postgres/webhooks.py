"""Webhook endpoints and their checkpoints. Each change sets the job that follows from it, atomically."""

from typing import Literal

from msgspec import Struct

from turnlog.infra.postgres.database import Connection, Database
from turnlog.infra.postgres.queries import queries

SQL = queries("webhooks")

ANNOUNCE = "webhook-news"
"""A tournament's job: wake its endpoints."""
DELIVER = "webhook"
RETRY = "webhook-retry"
"""A failing endpoint's job is of another kind, so that dead ones take up no room of those that work."""

Status = Literal["active", "retrying", "parked"]


class Endpoint(Struct, frozen=True):
    id: str
    stream: str
    url: str
    secret: str
    types: list[str] | None
    created_at: int
    delivered: int
    last_delivery_at: int | None = None
    failures: int = 0
    failing_since: int | None = None
    last_error: str | None = None
    retry_at: int | None = None
    parked_at: int | None = None

    @property
    def status(self) -> Status:
        return "parked" if self.parked_at else "retrying" if self.retry_at else "active"

    def __repr__(self) -> str:
        return f"Endpoint({self.id})"  # The URL may be as secret as the secret.


async def lock_endpoints(transaction: Connection, stream: str) -> list[Endpoint]:
    """A stream's endpoints, to which nobody else can add until the transaction ends."""
    await transaction.execute(SQL["lock"], stream)
    return [Endpoint(**row) for row in await transaction.fetch(SQL["of_stream"], stream)]


async def add_endpoint(transaction: Connection, new: Endpoint) -> None:
    await transaction.execute(
        SQL["add"], new.id, new.stream, new.url, new.secret, new.types, new.created_at, new.delivered
    )
    await transaction.execute(SQL["set_job"], new.id, DELIVER, new.created_at)


class Endpoints:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def find(self, endpoint_id: str) -> Endpoint | None:
        row = await self._database.row(SQL["one"], endpoint_id)
        return Endpoint(**row) if row else None

    async def of(self, stream: str) -> list[Endpoint]:
        return [Endpoint(**row) for row in await self._database.fetch(SQL["of_stream"], stream)]

    async def remove(self, endpoint: Endpoint) -> None:
        """A job that it leaves behind finds nothing to do, and ends."""
        await self._database.execute(SQL["remove"], endpoint.id, endpoint.stream)

    async def wake(self, stream: str, now: int) -> None:
        """Those that work. One that fails keeps to its own times."""
        for row in await self._database.fetch(SQL["active"], stream):
            await self._database.execute(SQL["set_job"], row["id"], DELIVER, now)

    async def advance(self, endpoint_id: str, start: int, end: int, taken_at: int | None) -> bool:
        """False if the endpoint has been removed, or another process has moved its checkpoint."""
        return bool(await self._database.value(SQL["advance"], endpoint_id, start, end, taken_at))

    async def recover(self, endpoint: Endpoint, end: int, now: int) -> None:
        async with self._database.transaction() as transaction:
            await transaction.execute(SQL["advance"], endpoint.id, endpoint.delivered, end, now)
            await transaction.execute(SQL["set_job"], endpoint.id, DELIVER, now)

    async def fail(self, endpoint: Endpoint, now: int, error: str, retry_at: int | None) -> None:
        """With no time to try again, it is parked."""
        async with self._database.transaction() as transaction:
            await transaction.execute(SQL["fail"], endpoint.id, endpoint.delivered, now, error, retry_at)
            if retry_at is not None and endpoint.status == "active":
                await transaction.execute(SQL["set_job"], endpoint.id, RETRY, retry_at)

    async def resume(self, endpoint: Endpoint, now: int) -> None:
        async with self._database.transaction() as transaction:
            if await transaction.fetchval(SQL["resume"], endpoint.id, now):
                await transaction.execute(SQL["set_job"], endpoint.id, RETRY, now)
