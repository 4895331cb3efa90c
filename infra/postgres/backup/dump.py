"""Takes a backup: one snapshot of every table, while servers go on."""

from pathlib import Path

from turnlog.domain.chain import encode
from turnlog.domain.refusals import NotFound, Unavailable
from turnlog.infra.backup_file import END_OF_TABLE, Manifest, Table, writing
from turnlog.infra.postgres import migrate
from turnlog.infra.postgres.backup.catalogue import SQL, find_tables, is_turnlog, on_tables
from turnlog.infra.postgres.database import own_connection


async def dump(url: str, path: Path) -> Manifest:
    with writing(path) as content:

        async def write(rows: bytes) -> None:
            try:
                content.write(rows)
            except OSError as error:  # Or it would pass for a lost connection.
                raise Unavailable(f"Cannot write {path}: {error.strerror}.") from None

        async with own_connection(url) as connection:
            await connection.execute(SQL["session"])
            # No migration or restore may come between finding the tables and locking them.
            await connection.execute(SQL["hold_schema"])
            if not is_turnlog(tables := await find_tables(connection)):
                raise NotFound("That database holds no Turnlog, so there is nothing to back up.")
            async with connection.transaction(isolation="repeatable_read", readonly=True):
                await connection.execute(on_tables("share", tables.values()))
                await connection.execute(SQL["release_schema"])
                head = (await connection.fetch(SQL["head"]))[0]
                manifest = Manifest(
                    taken_at=head["now"],
                    events=head["position"],
                    migrations=sorted(row[0] for row in await connection.fetch(migrate.SQL["applied"])),
                    tables=[Table(name, t.columns) for name, t in tables.items() if name != "migrations"],
                    sequences={row[0]: row[1] for row in await connection.fetch(SQL["sequences"])},
                )
                await write(encode(manifest) + b"\n")
                for table in manifest.tables:
                    await connection.copy_from_table(table.name, columns=table.columns, output=write)
                    await write(END_OF_TABLE)
    return manifest
