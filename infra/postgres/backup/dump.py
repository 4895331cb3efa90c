"""Takes a backup: one snapshot of every table of Turnlog's, while servers go on."""

from pathlib import Path

from turnlog.domain.chain import encode
from turnlog.domain.refusals import NotFound, Unavailable
from turnlog.infra.backup_file import END_OF_TABLE, Manifest, Table, writing
from turnlog.infra.postgres.catalogue import (
    applied_migrations,
    find_sequences,
    find_tables,
    is_turnlog,
    on_tables,
)
from turnlog.infra.postgres.database import own_connection
from turnlog.infra.postgres.queries import queries

SQL = queries("backup")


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
                await connection.execute(on_tables(SQL["share"], tables.values()))
                await connection.execute(SQL["release_schema"])
                head = (await connection.fetch(SQL["head"]))[0]
                sequences = await find_sequences(connection, tables)
                manifest = Manifest(
                    taken_at=head["now"],
                    events=head["position"],
                    migrations=await applied_migrations(connection),
                    tables=[Table(name, t.columns) for name, t in tables.items() if name != "migrations"],
                    sequences={name: last for name, last in sequences.items() if last is not None},
                )
                await write(encode(manifest) + b"\n")
                for table in manifest.tables:
                    await connection.copy_from_table(table.name, columns=table.columns, output=write)
                    await write(END_OF_TABLE)
    return manifest
