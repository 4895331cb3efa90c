"""`turnlog backup` and `turnlog restore`."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Unavailable
from turnlog.domain.text import counted
from turnlog.infra.backup_file import Archive, Manifest
from turnlog.infra.settings import read_settings
from turnlog.services.cli.database import running_postgres
from turnlog.services.cli.sources import usage_error
from turnlog.services.records import restore as restoring
from turnlog.services.records.backup import back_up, check_destination
from turnlog.services.server.signals import on_stop_signal

Flag = Annotated[bool, Parameter(negative="")]


def backup(file: Path, /, *, data_dir: Path | None = None) -> None:
    """Write all of the database to one file, while servers go on. The file holds secrets.

    Parameters
    ----------
    file
        Where to write it. An earlier backup there is replaced once the new one is whole.
    data_dir
        As for `turnlog serve`.
    """
    with _writing_to(file):
        file = file.resolve()
        check_destination(file)
    with (
        on_stop_signal(lambda: sys.exit(1)),
        running_postgres(data_dir) as (settings, url),
        _writing_to(file),
    ):
        manifest = asyncio.run(back_up(settings, url, file))
    print(f"Wrote {_contents(manifest)} to {file}. It holds keys and unrevealed seeds: keep it private.")


@contextmanager
def _writing_to(file: Path) -> Iterator[None]:
    """Name the file in an `OSError`, before `running_postgres` takes it for the data directory's."""
    try:
        yield
    except OSError as error:
        raise Unavailable(f"Cannot write {file}: {error.strerror}.") from None


def restore(
    file: Path, /, *, data_dir: Path | None = None, replace: Flag = False, check: Flag = False
) -> None:
    """Put a backup in the database's place, all or nothing. Servers that are running may go on.

    Parameters
    ----------
    file
        A file from `turnlog backup`, of this release or an earlier one.
    data_dir
        As for `turnlog serve`.
    replace
        Go ahead though the database holds data. All that happened since the backup is lost.
    check
        Only check that the file is whole.
    """
    try:
        with file.open("rb") as source:
            archive = Archive(source)
            if check:
                print(f"The backup is whole. It holds {_contents(archive.manifest)}.")
                return
            if replace and data_dir and read_settings().database_url:
                usage_error(
                    "--data-dir and TURNLOG_DATABASE_URL each name a database to replace. Give only one."
                )
            with running_postgres(data_dir, create=True) as (settings, _):
                done = asyncio.run(restoring.restore(settings, archive, replace=replace))
    except OSError as error:
        usage_error(f"Cannot read {file}: {error.strerror or error}.")
    print(f"Restored {_contents(archive.manifest)}. Unfinished matches given a new seed: {done.reseeded}.")
    for stream in done.skipped:
        print(f"{stream} could not be read, so it has no new seed yet. Run `turnlog audit`.", file=sys.stderr)
    if done.other_installation:
        print("The backup is of another installation. Restart any server, so that it takes up its codes.")


def _contents(manifest: Manifest) -> str:
    taken = datetime.fromtimestamp(manifest.taken_at // 1000, UTC)
    return f"{counted(manifest.events, 'event')} as of {taken:%Y-%m-%d %H:%M:%S} UTC"
