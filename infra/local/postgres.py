"""A Postgres on loopback, with its data in a directory of ours."""

import os
import shutil
import signal
import subprocess
from contextlib import suppress
from functools import cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.binaries import postgres_bin_dir
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.local.private_files import rename_durably, write_private
from turnlog.infra.local.store import Store

_FILES = files("turnlog.infra.local")

# The C locale sorts alike under every build and C library, so an upgrade cannot corrupt an index.
_INITDB = ("--username=turnlog", "--auth=reject", "--encoding=UTF8", "--locale=C", "--data-checksums")
_ALONE = ("-c", "exit_on_error=on", "-c", "log_min_error_statement=panic", "postgres")
# On the command line, where no configuration file can overrule them.
_FIXED = (
    f"--listen_addresses={LOOPBACK}",
    "--unix_socket_directories=",
    "--fsync=on",
    "--synchronous_commit=on",
    "--full_page_writes=on",
)


class Postgres(Store):
    name = "Postgres"
    stop_signal = signal.SIGINT  # The fast shutdown, which does not wait for clients to leave.

    @property
    def url(self) -> str:
        address = self.address
        return f"postgresql://turnlog:{address.password}@{LOOPBACK}:{address.port}/turnlog?sslmode=disable"

    @cached_property
    def bin_dir(self) -> Path:
        """Where `pgbench`, `pg_dump` and the other tools of this server's version are."""
        version = self.data / "PG_VERSION"
        major = int(version.read_text()) if version.exists() else None
        return postgres_bin_dir(major, self._account, self._settings)

    def _launch(self, lock: int) -> None:
        if not self.data.exists():
            self._create(lock)
        self._account.take(self.data)
        # We hold the lock, so our last server is dead, though its id may since have gone to another process.
        if self._pid_file()[:1] == [str(self._last_pid())]:
            (self.data / "postmaster.pid").unlink()
        self._set_password(lock)
        with self._account.path_into(self.data) as (path, descriptor):
            command = [str(self.bin_dir / "postgres"), "-D", path, f"--port={self.port}", *_FIXED]
            self._spawn(command, lock, keep=[descriptor])

    def _is_ready(self) -> bool:
        lines = self._pid_file()
        return lines[:1] == [str(self.pid)] and lines[7:8] == ["ready"]

    def _signal(self, pid: int, how: signal.Signals) -> None:
        """A crash takes the server's children too: one in a long query would not notice for a while."""
        children = []
        if how == signal.SIGKILL:
            os.kill(pid, signal.SIGSTOP)  # So that it neither forks nor reaps while they are listed.
            with suppress(OSError):
                children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
        for child in children:
            with suppress(ProcessLookupError):
                os.kill(int(child), how)
        os.kill(pid, how)

    def _pid_file(self) -> list[str]:
        try:
            return [line.strip() for line in (self.data / "postmaster.pid").read_text("latin-1").splitlines()]
        except FileNotFoundError:
            return []

    def _create(self, lock: int) -> None:
        """Made beside its place and then renamed, so that an interrupted first start leaves no half."""
        draft = self.directory / "data.draft"
        shutil.rmtree(draft, ignore_errors=True)
        self._account.take(draft)
        self._run(draft, lock, ["initdb"], _INITDB)
        (draft / "pg_hba.conf").write_text(f"host all all {LOOPBACK}/32 scram-sha-256\n")
        with (draft / "postgresql.conf").open("a") as configuration:
            configuration.write((_FILES / "postgres.conf").read_text())
        self._run(draft, lock, ["postgres", "--single"], _ALONE, (_FILES / "create.sql").read_text())
        for name in ("pg_hba.conf", "postgresql.conf"):
            write_private(draft / name, (draft / name).read_bytes())
        rename_durably(draft, self.data)

    def _set_password(self, lock: int) -> None:
        """Whenever it is new to the data, so that a lost `address.json` locks nobody out."""
        password = self.address.password
        mark, digest = self.data / "turnlog.password-hash", sha256(password.encode()).hexdigest().encode()
        if not mark.exists() or mark.read_bytes() != digest:
            statement = (_FILES / "claim.sql").read_text().format(password=password)
            self._run(self.data, lock, ["postgres", "--single"], _ALONE, statement)
            write_private(mark, digest)

    def _run(self, data: Path, lock: int, tool: list[str], options: tuple[str, ...], stdin: str = "") -> None:
        with self._account.path_into(data) as (path, descriptor):
            done = subprocess.run(
                [self.bin_dir / tool[0], *tool[1:], "-D", path, *options],
                input=stdin.encode(),
                capture_output=True,
                pass_fds=(lock, descriptor),
                **self._account.process_options(),
            )
        if done.returncode:
            reason = done.stderr.decode(errors="replace").strip()
            raise Unavailable(f"Postgres could not prepare {data}: {reason}")
