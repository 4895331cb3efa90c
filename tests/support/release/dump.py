"""A database as `pg_dump` writes it. Unlike a restored backup, it keeps its schema, epoch and duties."""

import asyncio
import gzip
import re
import shutil
import subprocess
from pathlib import Path

import asyncpg

from tests.support.stores import sql

_FOR_PSQL_OR_ONE_VERSION = re.compile(r"^(\\(un)?restrict .*|SET transaction_timeout = 0;)\n", re.MULTILINE)


def write(database_url, path):
    major = int(sql(database_url, "SHOW server_version_num")[0][0]) // 10_000
    debians = Path(f"/usr/lib/postgresql/{major}/bin/pg_dump")
    program = debians if debians.exists() else shutil.which("pg_dump")
    assert program, f"Freezing a release needs the pg_dump of Postgres {major} on PATH."
    command = [program, "--no-owner", "--rows-per-insert=1000", "--encoding=UTF8", database_url]
    script = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout
    path.write_bytes(gzip.compress(_FOR_PSQL_OR_ONE_VERSION.sub("", script).encode(), mtime=0))


def load(path, database_url, webhook_url):
    """Whatever expires is as young as when it was dumped, and webhooks go to `webhook_url`."""

    async def run():
        connection = await asyncpg.connect(database_url)
        try:
            await connection.execute(gzip.decompress(path.read_bytes()).decode())
            age = "(SELECT now() - to_timestamp(at / 1000.0) FROM public.heartbeat)"
            await connection.execute(f"UPDATE public.receipts SET created_at = created_at + {age}")
            for table in ("public.sign_in_codes", "public.invitations"):
                if await connection.fetchval("SELECT to_regclass($1)", table):
                    await connection.execute(f"UPDATE {table} SET expires_at = expires_at + {age}")
            await connection.execute("UPDATE public.webhooks SET url = $1", webhook_url)
        finally:
            await connection.close()

    asyncio.run(run())
