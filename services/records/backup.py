"""Writing a backup, without ever overwriting another kind of file."""

from pathlib import Path

from turnlog.domain.refusals import Conflict
from turnlog.infra.backup_file import MAGIC, Manifest
from turnlog.infra.postgres.backup.dump import dump
from turnlog.infra.settings import Settings


def check_destination(file: Path) -> None:
    if not file.exists():
        return
    if file.is_file():
        with file.open("rb") as existing:
            if existing.read(len(MAGIC)) in (MAGIC, b""):
                return
    raise Conflict(f"{file} exists, and is not a backup. Give another name.")


async def back_up(settings: Settings, url: str, file: Path) -> Manifest:
    """As the schema's owner, where there is one, since the serving role may not read every table."""
    return await dump(settings.migration_url or url, file)
