"""Puts a backup in a database's place. The caller's transaction makes that all or nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

import asyncpg

from turnlog.domain.refusals import Conflict, Malformed, Unavailable
from turnlog.infra.backup_file import Archive
from turnlog.infra.postgres import catalogue
from turnlog.infra.postgres.backup.revocations import Revocations, apply_revocations, read_revocations
from turnlog.infra.postgres.catalogue import TableInfo, find_functions, find_sequences, find_tables, on_tables
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.migrate import apply_migrations
from turnlog.infra.postgres.queries import queries

SQL = queries("backup")
LOCK_TRIES = 100


class _Before(NamedTuple):
    """What must outlast the database that is replaced."""

    log_id: str
    secret: bytes
    revoked: Revocations


async def load(transaction: OwnConnection, archive: Archive, *, replace: bool) -> bool:
    """Returns whether it took the place of another installation, whose servers hold another secret."""
    manifest = archive.manifest
    if unknown := set(manifest.migrations) - catalogue.migrations().keys():
        raise Conflict(f"The backup has migration {max(unknown)}, from a newer Turnlog. Upgrade.")
    await transaction.execute(SQL["session"])
    before = await _drop_existing(transaction, replace)
    await apply_migrations(transaction, manifest.migrations)
    log_id = before.log_id if before else (await transaction.fetch(SQL["head"]))[0]["log_id"]
    await _fill(transaction, archive)
    await apply_migrations(transaction)
    # Never the backup's own log_id: a copy must not share its original's keys in Redis.
    await transaction.execute(SQL["new_epoch"], log_id)
    await transaction.execute(SQL["renew_duties"])
    same = before is not None and before.secret == (await transaction.fetch(SQL["head"]))[0]["secret"]
    tables = await find_tables(transaction)
    if before and same:
        await apply_revocations(transaction, before.revoked, tables)
    await transaction.execute(on_tables(SQL["analyze"], tables.values()))
    return before is not None and not same


async def end_outage(transaction: OwnConnection) -> None:
    """Record the time since the backup's last heartbeat as an outage, however short."""
    await transaction.execute(SQL["end_outage"])


async def _drop_existing(transaction: OwnConnection, replace: bool) -> _Before | None:
    tables = await find_tables(transaction)
    if not tables:
        return None
    if not replace:
        await _refuse_if_used(transaction)  # At once, so that a mistake holds no server up.
    await _lock_all(transaction, tables)
    if not replace:
        await _refuse_if_used(transaction)
    before = None
    async with _tolerating_damage(transaction):
        for head in await transaction.fetch(SQL["head"]):
            before = _Before(head["log_id"], head["secret"], await read_revocations(transaction, tables))
    functions = await find_functions(transaction)
    try:
        await transaction.execute(on_tables(SQL["drop_tables"], tables.values()))
        if functions:
            await transaction.execute(SQL["drop_functions"].format(functions=", ".join(functions)))
    except asyncpg.DependentObjectsStillExistError as error:
        raise Conflict(
            f"Something that is not Turnlog's depends on its tables. Drop it first:\n{error.detail}"
        ) from None
    return before


async def _refuse_if_used(transaction: OwnConnection) -> None:
    used = True
    async with _tolerating_damage(transaction):
        used = await transaction.fetchval(SQL["holds_data"])
    if used:
        raise Conflict("That database holds data, which would be lost. If that is meant, give --replace.")


@asynccontextmanager
async def _tolerating_damage(transaction: OwnConnection) -> AsyncIterator[None]:
    """A damaged database may lack a table, and is the very kind that gets replaced. No lock is kept."""
    savepoint = transaction.transaction()
    await savepoint.start()
    with suppress(asyncpg.UndefinedTableError, asyncpg.UndefinedColumnError):
        yield
    await savepoint.rollback()


async def _lock_all(transaction: OwnConnection, tables: dict[str, TableInfo]) -> None:
    # An append takes log_head first, so this does too.
    ordered = sorted(tables.values(), key=lambda table: table.quoted != "log_head")
    for _ in range(LOCK_TRIES):
        try:
            async with transaction.transaction():
                await transaction.execute(on_tables(SQL["lock_all"], ordered))
            return
        except (asyncpg.LockNotAvailableError, asyncpg.DeadlockDetectedError):
            await asyncio.sleep(0.2)
    raise Unavailable("Something holds the database's tables, perhaps a backup or an audit. Try again.")


async def _fill(transaction: OwnConnection, archive: Archive) -> None:
    tables = await find_tables(transaction)
    del tables["migrations"]
    for found in reversed(tables.values()):  # Migrations add rows of their own, which the backup has too.
        if await transaction.fetchval(SQL["has_rows"].format(table=found.quoted)):
            await transaction.execute(SQL["clear"].format(table=found.quoted))

    async def rows() -> AsyncIterator[bytes]:
        for chunk in archive.next_table():
            yield chunk

    for table in archive.manifest.tables:
        if table.name not in tables:  # Release 1.0.0 backed up other programs' tables too.
            for _ in archive.next_table():
                pass
            continue
        try:
            await transaction.copy_to_table(table.name, source=rows(), columns=table.columns)
        except (
            asyncpg.DataError,
            asyncpg.IntegrityConstraintViolationError,
            asyncpg.SyntaxOrAccessError,
        ) as e:
            # Postgres's own words may quote a row, and so a secret.
            raise Malformed(
                f"The backup's table {table.name} cannot be loaded ({type(e).__name__})."
            ) from None
    own = await find_sequences(transaction, tables)
    sequences = [(name, last) for name, last in archive.manifest.sequences.items() if name in own]
    await transaction.executemany(SQL["set_sequence"], sequences)
