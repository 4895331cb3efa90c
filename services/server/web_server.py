"""One process's HTTP server: uvicorn, tuned for many small commands and many open feeds."""

import gc
import resource
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import uvicorn

from turnlog.domain.games.registry import games
from turnlog.infra.settings import Settings
from turnlog.services.server.app import create_app
from turnlog.services.server.listener import BACKLOG, listen
from turnlog.services.server.signals import GRACE_SECONDS, on_stop_signal
from turnlog.services.server.write_coalescing import CoalescingProtocol

_WEBSOCKET_MESSAGE_BYTES = 256 * 1024
_GIL_SECONDS = 0.0001  # How long the loop waits for a thread, each time that it wakes.
_KEEP_ALIVE_SECONDS = 75  # Longer than a proxy's 60, so that it never reuses a connection as we close it.


class _Server(uvicorn.Server):
    def __init__(
        self, settings: Settings, on_ready: Callable[[], None], on_stopping: Callable[[], None]
    ) -> None:
        self._app = create_app(settings)
        self._on_ready, self._on_stopping = on_ready, on_stopping
        # Uvicorn believes X-Forwarded-For from loopback only, unless FORWARDED_ALLOW_IPS says otherwise.
        config = uvicorn.Config(
            self._app,  # type: ignore[arg-type, unused-ignore]
            interface="asgi3",
            loop="uvloop",
            http=CoalescingProtocol,
            ws="websockets-sansio",
            ws_max_size=_WEBSOCKET_MESSAGE_BYTES,
            ws_per_message_deflate=False,  # A compressor for each watcher costs more memory than all else.
            lifespan="on",
            log_config=None,
            access_log=False,
            server_header=False,
            backlog=BACKLOG,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
            timeout_graceful_shutdown=GRACE_SECONDS,
        )
        super().__init__(config)

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """Uvicorn's own handlers raise the signal again at the end, before the stores have been stopped."""
        with on_stop_signal(lambda: setattr(self, "should_exit", True)):
            yield

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        games()  # Importing them would otherwise hold up the first request.
        await super().startup(sockets)
        # What exists now lives for good, and is not scanned again. The young generations are kept small
        # enough to scan in a few milliseconds, and the old one, which holds the caches, is seldom scanned.
        # The youngest holds what 64 commands have under way: at 2,000, scanning that took 5% of their CPU.
        gc.collect()
        gc.freeze()
        gc.set_threshold(5000, 1, 3000)
        gc.enable()
        sys.setswitchinterval(_GIL_SECONDS)
        self._on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._on_stopping()
        self._app.drain()
        await super().shutdown(sockets)


def serve_http(
    settings: Settings,
    listener: socket.socket,
    on_ready: Callable[[], None],
    on_stopping: Callable[[], None] = lambda: None,
) -> None:
    """Serve until a stop signal comes."""
    _raise_open_file_limit()
    server = _Server(settings, on_ready, on_stopping)
    listen(listener)
    server.run([listener])


def _raise_open_file_limit() -> None:
    """Each watcher takes a descriptor, and the usual limit is 1,024."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls its hard limit infinite, and then refuses more than 10,240.
    wanted = max(soft, 10_240) if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
