"""Brings a database up to date. A released migration never changes; a later one corrects it."""

from collections.abc import AsyncIterator, Collection
from contextlib import asynccontextmanager

import asyncpg
import structlog

from turnlog.domain.refusals import Conflict, Forbidden, Malformed
from turnlog.infra.postgres import catalogue
from turnlog.infra.postgres.database import OwnConnection, own_connection
from turnlog.infra.postgres.queries import queries
from turnlog.infra.settings import Settings

SQL = queries("migrate")
OLDEST_POSTGRES = 14
_NAME_TAKEN = (
    asyncpg.DuplicateTableError,
    asyncpg.DuplicateFunctionError,
    asyncpg.DuplicateObjectError,
    asyncpg.AmbiguousFunctionError,
)

logger = structlog.get_logger()


async def migrate(settings: Settings) -> None:
    async with changing_schema(settings) as transaction:
        await apply_migrations(transaction)


@asynccontextmanager
async def changing_schema(settings: Settings) -> AsyncIterator[OwnConnection]:
    """One transaction under one lock, so that processes starting together apply each migration once."""
    if not settings.database_url:
        raise Malformed("TURNLOG_DATABASE_URL is not set.")
    serving_role = await _role(settings.database_url) if settings.migration_url else None
    owner = settings.migration_url or settings.database_url
    async with own_connection(owner) as connection, connection.transaction():
        await connection.execute(SQL["lock"])
        await _check_database(connection)
        try:
            yield connection
            if serving_role and serving_role != await connection.fetchval(SQL["role"]):
                await _grant(connection, serving_role)
        except asyncpg.InsufficientPrivilegeError as error:
            raise Forbidden(
                f"Postgres says: {error.args[0]}. "
                "Put the role that owns Turnlog's tables in TURNLOG_MIGRATION_URL."
            ) from None


async def _check_database(transaction: OwnConnection) -> None:
    role, encoding, may_create = (await transaction.fetch(SQL["conditions"]))[0]
    if (version := transaction.get_server_version().major) < OLDEST_POSTGRES:
        raise Conflict(f"That is Postgres {version}, and Turnlog needs {OLDEST_POSTGRES} or newer.")
    if not may_create:
        first = "CREATE SCHEMA public; " * (may_create is None)
        raise Forbidden(
            f"The role {role} may not create tables in the schema public. Have the database's owner run "
            f"`{first}GRANT USAGE, CREATE ON SCHEMA public TO {role}`, "
            "or put the owner in TURNLOG_MIGRATION_URL."
        )
    if encoding not in ("UTF8", "SQL_ASCII"):  # The second stores whatever bytes it is given.
        fault = (
            f"The database's encoding is {encoding}, which cannot hold every name. "
            "Make one with `CREATE DATABASE name ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0`"
        )
        if not await catalogue.applied_migrations(transaction):
            raise Conflict(f"{fault}.")
        logger.warning(f"{fault}, and move to it with `turnlog backup` and `turnlog restore`.")


async def _grant(transaction: OwnConnection, role: str) -> None:
    tables = ", ".join(table.quoted for table in (await catalogue.find_tables(transaction)).values())
    functions = ", ".join(await catalogue.find_functions(transaction))
    await transaction.execute(SQL["grant"].format(role=role, tables=tables, functions=functions))


async def apply_migrations(transaction: OwnConnection, only: Collection[int] | None = None) -> None:
    """Those that are missing. A restore first asks for `only` those that its backup was taken under."""
    applied = await catalogue.applied_migrations(transaction)
    await transaction.execute(SQL["quiet"])
    try:
        if not applied:
            await transaction.execute(SQL["prepare"])
        for number, (name, sql) in catalogue.migrations().items():
            if number not in applied and (only is None or number in only):
                await transaction.execute(sql)
                await transaction.execute(SQL["record"], number, name)
    except _NAME_TAKEN as error:
        raise Conflict(
            f"Another program uses a name that Turnlog needs: {error.args[0]}. "
            "Give Turnlog a database of its own."
        ) from None


async def _role(url: str) -> str:
    async with own_connection(url) as connection:
        return str(await connection.fetchval(SQL["role"]))
