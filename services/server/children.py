"""The parent's side of child processes: workers that share the port, and the demo's bots."""

import os
import socket
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
import structlog
from prometheus_client.multiprocess import mark_process_dead

from turnlog.domain.refusals import Unavailable
from turnlog.infra.settings import Settings
from turnlog.services.server.listener import listen
from turnlog.services.server.signals import GRACE_SECONDS, on_stop_signal

log = structlog.get_logger()


class ServeHttp(msgspec.Struct, frozen=True, tag=True):
    """Serve HTTP on an inherited socket."""

    settings: Settings
    listener: int
    metrics_dir: str
    """Each worker keeps its counts there, so that any of them can answer `/metrics` for all."""


class PlayDemo(msgspec.Struct, frozen=True, tag=True):
    settings: Settings
    url: str
    data_dir: str | None


class Child:
    """Joined to its parent by a socket. The job goes down it, which keeps secrets off the command line;
    a byte comes back when the child is ready; and the child stops when it closes, as when the parent dies.
    """

    def __init__(self, job: ServeHttp | PlayDemo) -> None:
        self._ready = False
        self._line, theirs = socket.socketpair()
        with theirs:
            self.process = subprocess.Popen(
                [sys.executable, "-P", "-m", "turnlog.services.server.child"],
                stdin=theirs.fileno(),
                env=os.environ
                | ({"PROMETHEUS_MULTIPROC_DIR": job.metrics_dir} if isinstance(job, ServeHttp) else {}),
                pass_fds=[job.listener] if isinstance(job, ServeHttp) else [],
                process_group=0,  # Ctrl-C goes to the parent alone, which stops everything in order.
            )
        self._line.sendall(msgspec.json.encode(job) + b"\n")

    @property
    def ready(self) -> bool:
        with suppress(OSError):
            self._ready = self._ready or bool(self._line.recv(1, socket.MSG_DONTWAIT))
        return self._ready

    def ask_to_stop(self) -> None:
        self._line.close()

    def wait(self) -> None:
        try:
            self.process.wait(GRACE_SECONDS * 4)
        except subprocess.TimeoutExpired:
            self.process.kill()
            self.process.wait()


def run_workers(
    settings: Settings,
    listener: socket.socket,
    count: int,
    on_ready: Callable[[], None],
    on_stopping: Callable[[], None],
) -> None:
    """Keep that many workers serving until a stop signal comes."""
    stopping = threading.Event()
    workers: list[Child] = []
    listen(listener)
    with on_stop_signal(stopping.set), tempfile.TemporaryDirectory(prefix="turnlog-metrics-") as metrics_dir:
        work = ServeHttp(settings, listener.fileno(), metrics_dir)
        try:
            workers.extend(Child(work) for _ in range(count))
            while not stopping.is_set() and not all(worker.ready for worker in workers):
                if any(worker.process.poll() is not None for worker in workers):
                    raise Unavailable("A worker failed to start. Its reason is in the log above.")
                time.sleep(0.05)
            if not stopping.is_set():
                on_ready()
            while not stopping.is_set():
                workers[:] = [_replaced_if_dead(worker, work) for worker in workers]
                time.sleep(0.1)
        finally:
            on_stopping()
            listener.close()
            for worker in workers:
                worker.ask_to_stop()
            for worker in workers:
                worker.wait()


def _replaced_if_dead(worker: Child, work: ServeHttp) -> Child:
    if (status := worker.process.poll()) is None:
        return worker
    log.warning("worker_died_and_is_replaced", pid=worker.process.pid, status=status)
    if not worker.ready:
        time.sleep(1)  # It could not start, perhaps for want of Postgres: do not spin.
    worker.ask_to_stop()
    mark_process_dead(worker.process.pid, work.metrics_dir)  # type: ignore[no-untyped-call]
    return Child(work)
