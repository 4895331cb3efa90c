"""Several processes use one store: the first to come starts it, and the last to leave stops it.

Each user holds `users.lock` shared. Whoever starts or stops the store holds `owner.lock` meanwhile.
"""

import fcntl
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

import structlog

from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.locks import is_held, locked
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.private_files import make_private_dir
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.store import Store

log = structlog.get_logger()
S = TypeVar("S", bound=Store)


@contextmanager
def using(store: S, *, revive: bool = True) -> Iterator[S]:
    """Have the store running. With `revive`, it is started again on the same address whenever it dies."""
    make_private_dir(store.directory)
    users = store.directory / "users.lock"
    with ExitStack() as stack:
        stack.enter_context(_released_even_if_killed(store))
        with locked(store.directory / "owner.lock"):
            alone = not is_held(users, even_shared=True)
            stack.enter_context(locked(users, fcntl.LOCK_SH))
            store.start(may_move=alone)
        if revive:
            stack.enter_context(_restarting(store))
        yield store


def _stop_if_unused(store: Store) -> None:
    with ExitStack() as stack:
        with suppress(FileNotFoundError):  # The directory was deleted under us.
            stack.enter_context(locked(store.directory / "owner.lock"))
        if not is_held(store.directory / "users.lock", even_shared=True):
            store.stop()


@contextmanager
def _released_even_if_killed(store: Store) -> Iterator[None]:
    """A watchdog shell waits on a pipe. If this process dies, the pipe closes and it stops the store."""
    leave = [sys.executable, "-P", "-m", "turnlog.infra.local.sharing", store.name, str(store.directory)]
    watchdog = subprocess.Popen(
        ["/bin/sh", "-c", 'read -r word || exec "$@"', "turnlog-watchdog", *leave],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        yield
    finally:
        _stop_if_unused(store)
        watchdog.communicate(b"left\n")


@contextmanager
def _restarting(store: Store) -> Iterator[None]:
    leaving = threading.Event()

    def watch() -> None:
        while not leaving.wait(0.25):
            try:
                if store.pid is None:
                    log.warning("store_died_and_is_restarting", store=store.name, log=str(store.log_path))
                    with locked(store.directory / "owner.lock"):
                        store.start()
            except (Unavailable, OSError) as error:
                log.error("store_did_not_restart", store=store.name, reason=str(error))
                leaving.wait(3)

    watcher = threading.Thread(target=watch, name=f"{store.name} watcher", daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()


if __name__ == "__main__":
    _name, _directory = sys.argv[1:]
    _stop_if_unused(Postgres(Path(_directory)) if _name == Postgres.name else Redis(Path(_directory)))
