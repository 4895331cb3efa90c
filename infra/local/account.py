"""The account that a store runs under. Postgres refuses to run as root, and Redis has no need to."""

import os
import pwd
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from msgspec import Struct

from turnlog.domain.refusals import Unavailable


class Account(Struct, frozen=True):
    uid: int
    gid: int

    @property
    def is_another(self) -> bool:
        return self.uid != os.geteuid()

    def process_options(self) -> dict[str, Any]:
        """Arguments for `subprocess`. Our environment holds secrets and `PG*` settings, so it stays out."""
        kept = {name: os.environ[name] for name in ("PATH", "LD_LIBRARY_PATH") if name in os.environ}
        options: dict[str, Any] = {"env": kept | {"LC_ALL": "C", "TZ": "UTC"}, "cwd": "/", "umask": 0o077}
        if self.is_another:
            options |= {"user": self.uid, "group": self.gid, "extra_groups": []}
        return options

    def take(self, directory: Path) -> None:
        """Make the directory if need be, and give it to this account alone."""
        directory.mkdir(mode=0o700, exist_ok=True)
        if self.is_another and directory.stat().st_uid != self.uid:
            for path in [*directory.rglob("*"), directory]:
                os.chown(path, self.uid, self.gid, follow_symlinks=False)
        directory.chmod(0o700)

    @contextmanager
    def path_into(self, directory: Path) -> Iterator[tuple[str, int]]:
        """A path by which a child under this account reaches the directory, and the descriptor to pass it.

        The folders above may be closed to the account, as root's home is. A path through an open descriptor
        does not cross them, so no permission has to be loosened.
        """
        descriptor = os.open(directory, os.O_RDONLY | os.O_DIRECTORY)
        try:
            by_descriptor = f"/proc/self/fd/{descriptor}"
            yield (
                by_descriptor if self.is_another and os.path.isdir(by_descriptor) else str(directory),
                descriptor,
            )
        finally:
            os.close(descriptor)


def account_for(data: Path) -> Account:
    """The caller's own account; for root, the one that owns the data, or else one without privileges."""
    if os.geteuid() != 0:
        return Account(os.geteuid(), os.getegid())
    with suppress(FileNotFoundError, KeyError):
        if (owner := pwd.getpwuid(data.stat().st_uid)).pw_uid != 0:
            return Account(owner.pw_uid, owner.pw_gid)
    for name in ("postgres", "nobody"):
        with suppress(KeyError):
            entry = pwd.getpwnam(name)
            return Account(entry.pw_uid, entry.pw_gid)
    raise Unavailable("The stores cannot run as root, and there is no user `postgres` or `nobody`. Add one.")
