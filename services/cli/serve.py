"""`turnlog serve`: the whole service from one command."""

import sys
from pathlib import Path
from typing import Annotated

from cyclopts import Parameter
from cyclopts.validators import Number
from msgspec.structs import replace

from turnlog.infra.local.admin_token import kept_admin_token
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.local.stores import running_stores, using_data_dir
from turnlog.infra.logs import configure_logging
from turnlog.infra.settings import read_settings
from turnlog.services.server.children import PlayDemo
from turnlog.services.server.listener import bind, lan_url, local_url
from turnlog.services.server.run import run_server
from turnlog.services.server.signals import on_stop_signal

Flag = Annotated[bool, Parameter(negative="")]


def serve(
    *,
    port: Annotated[int, Parameter(validator=Number(gte=0, lte=65535))] = 8000,
    data_dir: Path | None = None,
    workers: Annotated[int, Parameter(validator=Number(gte=1, lte=64))] = 1,
    host: str = LOOPBACK,
    lan: Flag = False,
    demo: Flag = False,
) -> None:
    """Run the server, with its own Postgres and Redis unless their URLs are set.

    Parameters
    ----------
    port
        The port to listen on; 0 takes any free one.
    data_dir
        Where its own Postgres and Redis keep their data. By default ~/.local/share/turnlog.
    workers
        How many processes serve the port.
    host
        The address to listen on.
    lan
        Serve the local network, and put the address that phones can reach into links and QR codes.
    demo
        Have bots play, so that there is something to watch.
    """
    settings = read_settings()
    if demo and settings.log_level == "info":
        settings = replace(settings, log_level="warning")
    configure_logging(settings)

    with on_stop_signal(sys.exit), bind("0.0.0.0" if lan and host == LOOPBACK else host, port) as listener:
        if lan and not settings.public_url:
            settings = replace(settings, public_url=lan_url(listener))
        notes = []
        if data_dir or not (settings.database_url and settings.redis_url):
            with using_data_dir(data_dir) as data_dir:
                if not settings.admin_token:
                    settings = replace(settings, admin_token=kept_admin_token(data_dir / "admin-token"))
                    notes.append(f"The admin token is in {data_dir / 'admin-token'}")
        with running_stores(settings, data_dir) as settings:
            configure_logging(settings)
            bots = PlayDemo(settings, local_url(listener), str(data_dir) if data_dir else None)
            address = f"Turnlog is ready at {settings.public_url or local_url(listener)}"
            banner = "\n".join([address, *notes, "Press Ctrl-C to stop."])
            run_server(settings, listener, workers, bots if demo else None, banner)
