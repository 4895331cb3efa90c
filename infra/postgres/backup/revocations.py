"""What was retired, ended or erased since a backup, and must not come back with it."""

from collections.abc import Sequence
from typing import NamedTuple

import asyncpg

from turnlog.infra.postgres.catalogue import TableInfo
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.queries import queries

SQL = queries("revocations")
PLAYERS_SQL = queries("players")


class Revocations(NamedTuple):
    keys: Sequence[asyncpg.Record]
    erased_players: Sequence[asyncpg.Record]
    erasures: Sequence[asyncpg.Record]
    """For each table, the keys of its deleted rows."""
    tokens: Sequence[asyncpg.Record]
    """Those in force, since one may have replaced a token in the backup."""
    token_columns: list[str]


async def read_revocations(transaction: OwnConnection, tables: dict[str, TableInfo]) -> Revocations:
    """From the database that is about to be replaced. A damaged or older one may lack a table."""

    async def rows_of(table: str) -> Sequence[asyncpg.Record]:
        return await transaction.fetch(SQL[table]) if table in tables else []

    rows = [await rows_of(table) for table in ("signing_keys", "players", "erasures", "tokens")]
    return Revocations(rows[0], rows[1], rows[2], rows[3], tables["tokens"].columns if rows[3] else [])


async def apply_revocations(
    transaction: OwnConnection, revoked: Revocations, tables: dict[str, TableInfo]
) -> None:
    if revoked.keys:
        await transaction.execute(SQL["retire_keys_before"], max(key["created_at"] for key in revoked.keys))
        await transaction.executemany(SQL["keep_key"], [tuple(key) for key in revoked.keys])
    for source, field, keys in revoked.erasures:
        if source not in tables or field not in tables[source].columns:
            continue
        if source == "tokens" and revoked.tokens:
            # Or a player who replaced a token would be left with none.
            keep = SQL["keep_newer_tokens"].format(columns=", ".join(revoked.token_columns))
            await transaction.execute(keep, keys, [row[0] for row in revoked.tokens])
        await transaction.execute(SQL["erase"].format(table=tables[source].quoted, field=field), keys)
        await transaction.execute(SQL["keep_erasures"], source, field, keys)
    await transaction.execute(SQL["drop_codes"])
    for statement in ("erase", "drop_tokens"):
        await transaction.executemany(PLAYERS_SQL[statement], [tuple(row) for row in revoked.erased_players])
