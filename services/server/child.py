"""What a child of `turnlog serve` runs. `children.Child` is the other end."""

import asyncio
import os
import signal
import socket
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import msgspec

from turnlog.infra.logs import configure_logging
from turnlog.services.server.children import PlayDemo, ServeHttp
from turnlog.services.server.signals import GRACE_SECONDS


def main() -> None:
    signal.signal(signal.SIGTTOU, signal.SIG_IGN)  # Not in the foreground group, yet it logs to the terminal.
    parent = socket.socket(fileno=sys.stdin.fileno())
    job: ServeHttp | PlayDemo = msgspec.json.Decoder(ServeHttp | PlayDemo).decode(
        parent.makefile("rb").readline()
    )
    threading.Thread(target=_stop_when_parent_closes, args=[parent], daemon=True).start()
    configure_logging(job.settings)

    def report_ready() -> None:
        with suppress(OSError):
            parent.send(b"!")

    # Each kind of child loads only its own half of the program.
    if isinstance(job, ServeHttp):
        from turnlog.services.server.web_server import serve_http

        serve_http(job.settings, socket.socket(fileno=job.listener), report_ready)
    else:
        from turnlog.services.demo.exhibition import play

        closed = "invitation" in (job.settings.registration, job.settings.tournament_creation)
        directory = Path(job.data_dir) if job.data_dir else None
        asyncio.run(play(job.url, directory, job.settings.admin_token if closed else None))


def _stop_when_parent_closes(parent: socket.socket) -> None:
    with suppress(OSError):
        parent.recv(1)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS * 3)
    os._exit(1)


if __name__ == "__main__":
    main()
