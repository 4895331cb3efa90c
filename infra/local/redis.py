"""A Redis on loopback. A clean stop keeps its keys for the next start, and a crash leaves it empty."""

import signal
import socket
from collections.abc import Sequence
from functools import cached_property
from importlib.resources import files
from pathlib import Path

from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.binaries import redis_program
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.local.store import Store
from turnlog.infra.settings import Settings


class Redis(Store):
    name = "Redis"
    stop_signal = signal.SIGTERM

    def __init__(
        self, directory: Path, settings: Settings | None = None, *, config: Sequence[str] = ()
    ) -> None:
        """`config` holds further lines for redis.conf."""
        super().__init__(directory, settings)
        self._config = config

    @property
    def url(self) -> str:
        address = self.address
        return f"redis://:{address.password}@{LOOPBACK}:{address.port}/0"

    @cached_property
    def program(self) -> Path:
        return redis_program(self._account, self._settings)

    def start(self, *, may_move: bool = False) -> None:
        snapshot = self.data / "dump.rdb"
        try:
            super().start(may_move=may_move)
        except Unavailable:
            if not snapshot.exists():
                raise
            snapshot.unlink()  # Damaged, or written by a newer Redis.
            super().start(may_move=may_move)
        # Loaded again after a crash, it would bring back keys that have since been erased.
        snapshot.unlink(missing_ok=True)

    def _launch(self, lock: int) -> None:
        address, program = self.address, self.program
        self._account.take(self.data)
        with self._account.path_into(self.data) as (path, descriptor):
            quoted = "".join(f"\\x{byte:02x}" for byte in bytes(Path(path)))
            template = (files("turnlog.infra.local") / "redis.conf").read_text()
            config = template.format(host=LOOPBACK, port=address.port, password=address.password, data=quoted)
            self._spawn([program, "-"], lock, keep=[descriptor], stdin="\n".join([config, *self._config, ""]))

    def _is_ready(self) -> bool:
        address = self.address
        try:
            with socket.create_connection((LOOPBACK, address.port), timeout=5) as connection:
                connection.sendall(f"AUTH {address.password}\r\nPING\r\n".encode())
                with connection.makefile("rb") as answers:
                    return (answers.readline(), answers.readline()) == (b"+OK\r\n", b"+PONG\r\n")
        except OSError:
            return False
