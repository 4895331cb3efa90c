"""The one Postgres and Redis that everything in a run shares, and the machine under them."""

import os
import platform
import re
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar, cast

import psutil

from bench.checks import Failed
from tests.support.server import Server
from tests.support.stores import Stores, sql
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.sharing import using
from turnlog.infra.settings import Settings, read_settings

T = TypeVar("T")


class Testbed:
    def __init__(self, directory: Path, postgres: Postgres, redis: Redis, *, quick: bool) -> None:
        self.directory, self.postgres, self.quick = directory, postgres, quick
        self.postgres_pid = cast("int", postgres.pid)
        self.stores = Stores(postgres.url, redis.url)
        self.rounds = self.sized(5, 2)
        self.cores = len(os.sched_getaffinity(0))
        self.peer_top_rate: float | None = None
        """Kept from one measure for the next."""

    def sized(self, full: T, quick: T) -> T:
        return quick if self.quick else full

    @contextmanager
    def fresh_settings(self) -> Iterator[Settings]:
        """Every default, on an empty database."""
        with self.stores.fresh_database() as url:
            yield Settings(database_url=url, redis_url=self.stores.redis_url)

    @contextmanager
    def serving(self, settings: Settings, workers: int = 1) -> Iterator[Server]:
        """`turnlog serve`, with its log going to a file."""
        with Server(settings, self.directory, flags=["--workers", workers]) as server:
            yield server.start()

    def setting(self, name: str) -> str:
        return str(sql(self.postgres.url, "SELECT current_setting($1)", name)[0][0])

    def conditions(self) -> dict[str, str]:
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        mounts = [m for m in psutil.disk_partitions(all=True) if self.directory.is_relative_to(m.mountpoint)]
        disk = max(mounts, key=lambda mount: len(mount.mountpoint)).fstype
        cores, memory = self.cores, psutil.virtual_memory().total / 2**30
        return {
            "Machine": f"{cores} cores of {model[1] if model else platform.machine()}, {memory:.0f} GiB, "
            f"data on {disk}; other work took {psutil.cpu_percent(1):.0f}% of the CPU at the start",
            "Software": f"Python {platform.python_version()}, Node {_node_version()}, "
            f"Postgres {self.setting('server_version').split()[0]} with fsync {self.setting('fsync')} "
            f"and synchronous_commit {self.setting('synchronous_commit')}",
        }


def pid_of(server: Server) -> int:
    return cast("subprocess.Popen[bytes]", server.process).pid


def _node_version() -> str:
    try:
        return subprocess.check_output(["node", "--version"], text=True).strip().lstrip("v")
    except OSError:
        return "not installed"


@contextmanager
def open_testbed(parent: Path, *, quick: bool) -> Iterator[Testbed]:
    if platform.system() != "Linux":
        raise Failed("The benchmark reads CPU time and memory in ways that only Linux offers.")
    with (
        tempfile.TemporaryDirectory(prefix="turnlog-bench-", dir=parent) as name,
        using(Postgres(Path(name, "postgres"), read_settings())) as postgres,
        using(Redis(Path(name, "redis"), read_settings())) as redis,
    ):
        yield Testbed(Path(name).resolve(), postgres, redis, quick=quick)
