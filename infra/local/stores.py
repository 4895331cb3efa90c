"""Starts the stores: those that the settings name, and local ones for those that they do not."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from msgspec.structs import replace

from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.private_files import make_private_dir
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.sharing import using
from turnlog.infra.settings import Settings


def default_data_dir() -> Path:
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "turnlog"


@contextmanager
def running_stores(settings: Settings, data_dir: Path | None) -> Iterator[Settings]:
    """Yield the settings with both URLs filled in. Local stores run for as long as any process uses them."""
    with ExitStack() as stack:
        if not (settings.database_url and settings.redis_url):
            with using_data_dir(data_dir) as directory:
                if not settings.database_url:
                    postgres = stack.enter_context(using(Postgres(directory / "postgres", settings)))
                    settings = replace(settings, database_url=postgres.url)
                if not settings.redis_url:
                    redis = stack.enter_context(using(Redis(directory / "redis", settings)))
                    settings = replace(settings, redis_url=redis.url)
        yield settings


@contextmanager
def using_data_dir(data_dir: Path | None) -> Iterator[Path]:
    """Make the directory, and turn what the file system refuses inside the block into a plain message."""
    directory = (data_dir or default_data_dir()).expanduser().absolute()
    try:
        make_private_dir(directory)
        yield directory
    except OSError as error:
        raise Unavailable(
            f"Cannot keep data in {directory}: {error}. Give --data-dir a directory that you can write to."
        ) from error
