"""`turnlog rebuild`: the projections in Redis, made again from the log."""

import asyncio
from collections.abc import Callable
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from turnlog.infra.local.stores import running_stores
from turnlog.infra.logs import configure_logging
from turnlog.infra.settings import read_settings
from turnlog.services.records.rebuild import rebuild_projections


def rebuild(*, data_dir: Path | None = None) -> None:
    """Rebuild leaderboards, histories and the lobby from the log, while servers keep serving.

    Parameters
    ----------
    data_dir
        Where the server's own Postgres and Redis keep their data, unless their URLs are set.
    """
    settings = read_settings()
    configure_logging(settings)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with (
        running_stores(settings, data_dir) as settings,
        Progress(*columns, console=Console(stderr=True)) as bars,
    ):

        def bar_for(name: str) -> Callable[[int, int], None]:
            bar = bars.add_task(name, total=None)
            return lambda position, head: bars.update(bar, completed=position, total=head)

        events, seconds = asyncio.run(rebuild_projections(settings, bar_for))
    print(f"Rebuilt the projections from {events:,} events in {seconds:.2f} s.")
