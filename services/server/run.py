"""Migrating the database, then serving it until a signal says to stop."""

import asyncio
import gc
import socket
from contextlib import ExitStack

from turnlog.infra.settings import Settings
from turnlog.services.server.children import Child, PlayDemo, run_workers


def run_server(
    settings: Settings, listener: socket.socket, workers: int, demo: PlayDemo | None, banner: str
) -> None:
    """`banner` is printed once requests are being answered."""
    from turnlog.infra.postgres.migrate import migrate  # Slow to import, and of no use to `--help`.

    asyncio.run(migrate(settings))
    with ExitStack() as bots:

        def on_ready() -> None:
            print(banner, flush=True)
            if demo:
                child = Child(demo)
                bots.callback(child.wait)
                bots.callback(child.ask_to_stop)

        if workers > 1:
            run_workers(settings, listener, workers, on_ready, bots.close)
        else:
            gc.disable()  # Until it serves, since all that is made before then stays.
            # Slow to import, and of no use to the parent of several workers.
            from turnlog.services.server.web_server import serve_http

            serve_http(settings, listener, on_ready, bots.close)
