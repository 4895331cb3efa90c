"""The limit: how many single rows of an event's size this Postgres commits a second."""

import os
import re
import resource
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from bench.checks import Failed
from bench.load import MATCHES_AT_ONCE
from bench.testbed import Testbed
from bench.usage import Cpu, cpu_seconds
from tests.support.stores import sql

_TABLE = "CREATE TABLE IF NOT EXISTS rows (position bigserial PRIMARY KEY, payload text NOT NULL)"


def inserts(testbed: Testbed, database_url: str, rows: int) -> tuple[float, Cpu]:
    """The rate leaves out the time taken to connect."""
    sql(database_url, _TABLE)
    url = urlsplit(database_url)
    command = [
        str(testbed.postgres.bin_dir / "pgbench"),
        "--no-vacuum",
        "--protocol=prepared",
        f"--transactions={rows // MATCHES_AT_ONCE}",
    ]
    command += [f"--client={MATCHES_AT_ONCE}", f"--file={Path(__file__).with_suffix('.sql')}"]
    command += [f"--host={url.hostname}", f"--port={url.port}", f"--username={url.username}", url.path[1:]]
    postgres, own = cpu_seconds(testbed.postgres_pid), _reaped_seconds()
    done = subprocess.run(
        command, env=os.environ | {"PGPASSWORD": url.password or ""}, capture_output=True, text=True
    )
    found = re.search(r"actually processed: (\d+).*tps = ([\d.]+)", done.stdout, re.DOTALL)
    if done.returncode or not found:
        raise Failed(f"pgbench failed: {(done.stdout + done.stderr)[-1000:]}")
    each = 1e6 / int(found[1])
    used = cpu_seconds(testbed.postgres_pid) - postgres, _reaped_seconds() - own
    return float(found[2]), Cpu(0, used[0] * each, used[1] * each)


def _reaped_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
