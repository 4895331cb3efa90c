"""A file system of the run's own, in memory, which can be filled with no harm to the machine's."""

import ctypes
import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_CLONE_NEWNS, _CLONE_NEWUSER = 0x20000, 0x10000000
_MS_REMOUNT, _MS_REC, _MS_PRIVATE, _MNT_DETACH = 0x20, 0x4000, 0x40000, 2
_SIZE = 4 << 30

_libc = ctypes.CDLL(None, use_errno=True)


def _check(status: int) -> None:
    if status:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))


def enter_mount_namespace() -> None:
    """Mounts are then this process's and its children's alone, and end with them. Call before any thread."""
    user, group = os.geteuid(), os.getegid()
    _check(_libc.unshare(_CLONE_NEWNS | (_CLONE_NEWUSER if user else 0)))
    if user:
        Path("/proc/self/setgroups").write_text("deny")
        Path("/proc/self/uid_map").write_text(f"{user} {user} 1")
        Path("/proc/self/gid_map").write_text(f"{group} {group} 1")
    _check(_libc.mount(None, b"/", None, _MS_REC | _MS_PRIVATE, None))


class Disk:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._mount(_SIZE, 0)

    def _mount(self, size: int, flags: int = _MS_REMOUNT) -> None:
        _check(_libc.mount(b"tmpfs", bytes(self.path), b"tmpfs", flags, b"size=%d,mode=755" % size))

    @contextmanager
    def full(self) -> Iterator[None]:
        """It shrinks to what it holds."""
        while True:
            try:
                self._mount(shutil.disk_usage(self.path).used)
                break
            except OSError as error:
                if error.errno != errno.EINVAL:  # It has grown meanwhile.
                    raise
        try:
            yield
        finally:
            self._mount(_SIZE)


@contextmanager
def mounted_disk() -> Iterator[Disk]:
    """Not under the run's directory, which the account that runs Postgres may be unable to reach."""
    with tempfile.TemporaryDirectory(prefix="turnlog-disk-") as name:
        disk = Disk(Path(name))
        try:
            yield disk
        finally:
            _check(_libc.umount2(bytes(disk.path), _MNT_DETACH))
