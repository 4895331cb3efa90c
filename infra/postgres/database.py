"""A pool of connections on which every kind of lost connection is the one refusal, `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, nullcontext
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from turnlog.domain.refusals import Malformed, Unavailable
from turnlog.infra.scheduling import FOR_VIEWER, give_way

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
    OwnConnection: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Connection = OwnConnection = asyncpg.Connection

CONNECT_SECONDS = 5
STATEMENT_SECONDS = 20
KEPT_FROM_VIEWERS = 4
"""Connections of a pool that are left for commands, jobs and staff."""

OUTAGES = (
    OSError,  # timeouts too
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    asyncpg.PostgresConnectionError,
    asyncpg.OperatorInterventionError,
    asyncpg.InsufficientResourcesError,
    asyncpg.TransactionRollbackError,
    asyncpg.ReadOnlySQLTransactionError,
)

RESTORED = "The database has just been restored. Try again."
_REPLACED = ("cache lookup failed for", "could not open relation with OID")
"""A statement that waited for a restore can keep a plan for what that dropped, as long as its connection."""


def _unavailable(error: Exception) -> Unavailable:
    return Unavailable(f"The database did not answer ({type(error).__name__}). Try again.")


async def connect(url: str) -> OwnConnection:
    """One connection of its own. The errors leave out the URL, which holds a password."""
    try:
        return await asyncpg.connect(url, timeout=CONNECT_SECONDS)
    except (asyncpg.InvalidAuthorizationSpecificationError, asyncpg.InvalidCatalogNameError) as error:
        raise Unavailable(f"Postgres refused the connection: {error}.") from None
    except ValueError:
        raise Malformed("The database URL is not of the form postgresql://user:password@host/name.") from None
    except OUTAGES as error:
        raise _unavailable(error) from None


@asynccontextmanager
async def own_connection(url: str) -> AsyncIterator[OwnConnection]:
    """For long work, which the pool's time limit would cut short."""
    connection = await connect(url)
    try:
        yield connection
    except OUTAGES as error:
        raise _unavailable(error) from None
    finally:
        connection.terminate()


async def _prefer_indexes(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Plans are kept, and one made while a table was short would go on scanning it when it is long."""
    await connection.execute("SET enable_seqscan = off; SET jit = off")


async def _keep_session(_: object) -> None:
    """Nothing else changes a session, so the pool's reset would be a wasted round trip."""


class Database:
    def __init__(self, url: str, size: int = 10) -> None:
        self.url = url
        self._for_viewers = asyncio.Semaphore(max(1, size - KEPT_FROM_VIEWERS))
        self._pool = asyncpg.create_pool(
            url,
            min_size=0,
            max_size=size,
            timeout=CONNECT_SECONDS,
            command_timeout=STATEMENT_SECONDS,
            init=_prefer_indexes,
            reset=_keep_session,
        )

    async def __aenter__(self) -> "Database":
        await self._pool
        return self

    async def __aexit__(self, *_: object) -> None:
        self._pool.terminate()

    def _turn(self) -> AbstractAsyncContextManager[None]:
        return self._viewers_turn() if FOR_VIEWER.get() else nullcontext()

    @asynccontextmanager
    async def _viewers_turn(self) -> AsyncIterator[None]:
        async with asyncio.timeout(CONNECT_SECONDS):
            await self._for_viewers.acquire()
        try:
            yield
        finally:
            self._for_viewers.release()
        await give_way()  # Or all whose answers came together would work on them in one turn of the loop.

    @asynccontextmanager
    async def connection(self) -> AsyncIterator[Connection]:
        try:
            async with self._turn(), self._pool.acquire(timeout=CONNECT_SECONDS) as connection:
                try:
                    yield connection
                except asyncpg.InternalServerError as error:
                    if not str(error).startswith(_REPLACED):
                        raise
                    connection.terminate()
                    raise Unavailable(RESTORED) from None
        except OUTAGES as error:
            raise _unavailable(error) from None

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as connection, connection.transaction():
            yield connection

    async def fetch(self, query: str, *arguments: object) -> list[asyncpg.Record]:
        async with self.connection() as connection:
            return await connection.fetch(query, *arguments)

    async def row(self, query: str, *arguments: object) -> asyncpg.Record | None:
        async with self.connection() as connection:
            return await connection.fetchrow(query, *arguments)

    async def value(self, query: str, *arguments: object) -> Any:
        async with self.connection() as connection:
            return await connection.fetchval(query, *arguments)

    async def execute(self, query: str, *arguments: object) -> None:
        async with self.connection() as connection:
            await connection.execute(query, *arguments)
