"""Which tables and functions in a database are Turnlog's: those that its applied migrations create.

They are read from the migrations themselves, so a new one is never left out of a backup, and another
program's is never touched.
"""

import re
from collections.abc import Iterable
from graphlib import TopologicalSorter
from importlib.resources import files
from typing import NamedTuple

from turnlog.domain.refusals import Conflict
from turnlog.infra.postgres.database import OwnConnection
from turnlog.infra.postgres.queries import queries

SQL = queries("catalogue")

_CREATE_TABLE = re.compile(r"^\s*CREATE (?:UNLOGGED )?TABLE (\w+)", re.MULTILINE | re.IGNORECASE)


class TableInfo(NamedTuple):
    quoted: str
    """The name as SQL needs it."""
    columns: list[str]


def migrations() -> dict[int, tuple[str, str]]:
    """Each migration's name and SQL, by its number."""
    folder = files("turnlog.infra.postgres") / "migrations"
    found = sorted(
        (file.name, file.read_text("utf-8")) for file in folder.iterdir() if file.name.endswith(".sql")
    )
    numbered = {int(name.partition("_")[0]): (name, sql) for name, sql in found}
    if len(numbered) != len(found):
        raise ValueError("Two migrations have the same number.")
    return numbered


async def applied_migrations(connection: OwnConnection) -> list[int]:
    """Empty where Turnlog has never run, even if another program has a table `migrations`."""
    if not await connection.fetchval(SQL["has_migrations"]):
        return []
    applied = [row[0] for row in await connection.fetch(SQL["applied"])]
    if unknown := set(applied) - migrations().keys():
        raise Conflict(f"The database has migration {max(unknown)}, from a newer Turnlog. Upgrade.")
    return applied


async def _applied_sql(connection: OwnConnection) -> str:
    known = migrations()
    return "\n".join(known[number][1] for number in await applied_migrations(connection))


async def find_tables(connection: OwnConnection) -> dict[str, TableInfo]:
    """By name, each after those that it refers to."""
    sql = await _applied_sql(connection)
    names = ["migrations", *_CREATE_TABLE.findall(sql)] if sql else []
    rows = {row["name"]: row for row in await connection.fetch(SQL["tables"], names)}
    order = TopologicalSorter({name: row["parents"] for name, row in rows.items()}).static_order()
    return {name: TableInfo(rows[name]["quoted"], rows[name]["columns"]) for name in order if name in rows}


async def find_functions(connection: OwnConnection) -> list[str]:
    """Their signatures. The body must match too, since another program may have one of the same name."""
    return [row[0] for row in await connection.fetch(SQL["functions"], await _applied_sql(connection))]


async def find_sequences(connection: OwnConnection, tables: Iterable[str]) -> dict[str, int | None]:
    """Those that belong to the tables' columns, each with its last value."""
    return {row[0]: row[1] for row in await connection.fetch(SQL["sequences"], list(tables))}


def on_tables(statement: str, tables: Iterable[TableInfo]) -> str:
    return statement.format(tables=", ".join(table.quoted for table in tables))


def is_turnlog(tables: dict[str, TableInfo]) -> bool:
    return {"migrations", "log_head", "events"} <= tables.keys()
