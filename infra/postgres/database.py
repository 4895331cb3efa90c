"""A pool of connections on which every kind of outage is the one refusal, `Unavailable`."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING, Any, TypeAlias

import asyncpg

from turnlog.domain.refusals import Malformed, Unavailable
from turnlog.infra.postgres.failures import outage_cause
from turnlog.infra.postgres.url import CONNECT_SECONDS, WRONG_FORM, read_url
from turnlog.infra.scheduling import FOR_VIEWER, give_way

if TYPE_CHECKING:
    Connection: TypeAlias = asyncpg.pool.PoolConnectionProxy[asyncpg.Record]
    OwnConnection: TypeAlias = asyncpg.Connection[asyncpg.Record]
else:
    Connection = OwnConnection = asyncpg.Connection

STATEMENT_SECONDS = 20
"""Postgres's own limit, which rolls a statement back and never interrupts a commit."""
SILENCE_SECONDS = 22
"""Then the connection is dropped. A cancel would make visible a commit that still waits for its standby."""
KEPT_FROM_VIEWERS = 4
"""Connections of a pool that are left for commands, jobs and staff."""

NOT_UTF8 = "The database's encoding is not UTF8, and cannot hold one of those characters."
_REFUSED_AT_START = (
    asyncpg.InvalidCatalogNameError,
    asyncpg.SyntaxOrAccessError,  # No right to connect, or a parameter that is no setting
    asyncpg.InvalidParameterValueError,
    asyncpg.ProtocolViolationError,  # How PgBouncer refuses
)

RESTORED = "The database has just been restored. Try again."
_REPLACED = ("cache lookup failed for", "could not open relation with OID")
"""A statement that waited for a restore can keep a plan for what that dropped, as long as its connection."""


@contextmanager
def _outages_as_unavailable() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if cause := outage_cause(error):
            raise Unavailable(f"{cause} Try again.") from None
        raise


class Connector:
    """Connects to the first of a URL's hosts that will do, beginning with the last one that did."""

    def __init__(self, url: str) -> None:
        self._urls, self.timeout = read_url(url)
        self._first = 0

    async def __call__(self, *_: object, **options: Any) -> OwnConnection:
        *others, last = [*range(self._first, len(self._urls)), *range(self._first)]
        for host in others:
            with suppress(Unavailable):
                return await self._connect(host, options)
        return await self._connect(last, options)

    async def _connect(self, host: int, options: dict[str, Any]) -> OwnConnection:
        """The errors leave out the URL, which holds a password."""
        # Moved on beforehand, since the caller may give up on a host that never answers.
        self._first = (host + 1) % len(self._urls)
        with _outages_as_unavailable():
            try:
                connection: OwnConnection = await asyncpg.connect(
                    self._urls[host], timeout=self.timeout, **options
                )
            except (asyncpg.InvalidAuthorizationSpecificationError, *_REFUSED_AT_START) as error:
                raise Unavailable(f"Postgres refused the connection: {error.args[0]}.") from None
            except asyncpg.ClientConfigurationError as error:
                raise Malformed(f"The database URL is wrong: {error.args[0]}.") from None
            except (FileNotFoundError, PermissionError) as error:
                raise Unavailable(
                    f"A socket or certificate that the database URL names cannot be opened: {error.strerror}."
                ) from None
            except (ValueError, IndexError, OverflowError) as error:
                if isinstance(error, OSError):  # A certificate that fails its check is both.
                    raise
                raise Malformed(WRONG_FORM) from None
        self._first = host
        return connection


@asynccontextmanager
async def own_connection(url: str) -> AsyncIterator[OwnConnection]:
    """For long work, which the pool's time limit would cut short."""
    connection = await Connector(url)()
    try:
        with _outages_as_unavailable():
            await connection.execute("SET search_path = public")
            yield connection
    finally:
        connection.terminate()


async def _prepare_session(connection: "asyncpg.Connection[asyncpg.Record]") -> None:
    """Plans are kept, and one made while a table was short would go on scanning it when it is long."""
    await connection.execute(
        "SET enable_seqscan = off; SET jit = off; SET search_path = public; "
        f"SET statement_timeout = {STATEMENT_SECONDS * 1000}"
    )


async def _keep_session(_: object) -> None:
    """Nothing else changes a session, so the pool's reset would be a wasted round trip."""


def _drop(connection: Connection) -> None:
    with suppress(asyncpg.InterfaceError):  # It has been lost already.
        connection.terminate()


class Database:
    def __init__(self, url: str, size: int = 10) -> None:
        self.url = url
        self._for_viewers = asyncio.Semaphore(max(1, size - KEPT_FROM_VIEWERS))
        self._connector = Connector(url)
        self.unreachable = False
        """Whether the last attempt to connect failed, and nothing has worked since."""
        self._pool = asyncpg.create_pool(
            min_size=0, max_size=size, connect=self._connect, init=_prepare_session, reset=_keep_session
        )

    async def _connect(self, *_: object, **options: Any) -> OwnConnection:
        try:
            return await self._connector(**options)
        except Unavailable:
            self.unreachable = True
            raise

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
        with _outages_as_unavailable():
            wait = max(CONNECT_SECONDS, self._connector.timeout)
            async with self._turn(), self._pool.acquire(timeout=wait) as connection:
                self.unreachable = False
                limit = asyncio.get_running_loop().call_later(SILENCE_SECONDS, _drop, connection)
                try:
                    yield connection
                except asyncpg.ReadOnlySQLTransactionError:
                    # After a failover, new connections may reach the new primary.
                    await self._pool.expire_connections()
                    raise
                except asyncpg.UntranslatableCharacterError:
                    if connection.get_settings().server_encoding == "UTF8":
                        raise
                    raise Malformed(NOT_UTF8) from None
                except asyncpg.InternalServerError as error:
                    if not str(error).startswith(_REPLACED):
                        raise
                    connection.terminate()
                    raise Unavailable(RESTORED) from None
                finally:
                    limit.cancel()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Connection]:
        async with self.connection() as connection:
            try:
                async with connection.transaction():
                    yield connection
            except asyncio.CancelledError:
                _drop(connection)  # Before asyncpg can cancel the commit.
                raise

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
