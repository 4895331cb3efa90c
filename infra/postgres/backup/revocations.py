"""What was retired, ended, erased or imposed since a backup, and must not be undone with it."""

from collections.abc import Sequence
from typing import NamedTuple

import asyncpg

from turnlog.infra.postgres.catalogue import TableInfo
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.queries import queries

SQL = queries("revocations")
PLAYERS_SQL = queries("players")


class _Kept(NamedTuple):
    """A table whose present rows outlast a restore."""

    key: str = "id"
    owner: str = "NULL"
    """The column of a player whom the backup must have."""
    on_conflict: str = "DO NOTHING"


_KEPT = {
    "recovery_phrases": _Kept("hash", "player"),
    "passkeys": _Kept(owner="player"),
    "player_flags": _Kept(owner="player"),
    "reports": _Kept(owner="reporter"),
    "invitations": _Kept(
        on_conflict="(id) DO UPDATE SET uses_left = least(invitations.uses_left, excluded.uses_left)"
    ),
    "moderation_acts": _Kept(),
}


class Revocations(NamedTuple):
    keys: Sequence[asyncpg.Record]
    erased_players: Sequence[asyncpg.Record]
    erasures: Sequence[asyncpg.Record]
    """For each table, the keys of its deleted rows."""
    tokens: Sequence[asyncpg.Record]
    """Those in force, since one may have replaced a token in the backup."""
    token_columns: list[str]
    kept: dict[str, tuple[list[str], list[str]]]
    """For each table, its columns and its rows as JSON."""


async def read_revocations(transaction: OwnConnection, tables: dict[str, TableInfo]) -> Revocations:
    """From the database that is about to be replaced. A damaged or older one may lack a table."""

    async def rows_of(table: str) -> Sequence[asyncpg.Record]:
        return await transaction.fetch(SQL[table]) if table in tables else []

    rows = [await rows_of(table) for table in ("signing_keys", "players", "erasures", "tokens")]
    kept = {
        table: (
            tables[table].columns,
            [row[0] for row in await transaction.fetch(SQL["rows"].format(table=table))],
        )
        for table in _KEPT
        if table in tables
    }
    return Revocations(rows[0], rows[1], rows[2], rows[3], tables["tokens"].columns if rows[3] else [], kept)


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
    for table, (columns, rows) in revoked.kept.items():
        keep = SQL["keep_rows"].format(table=table, columns=", ".join(columns), **_KEPT[table]._asdict())
        await transaction.execute(keep, rows)
    for statement in ("drop_codes", "hold_names", "unlist_removed"):
        await transaction.execute(SQL[statement])
    for statement in ("erase", "erase_account", "drop_tokens"):
        await transaction.executemany(PLAYERS_SQL[statement], [tuple(row) for row in revoked.erased_players])
