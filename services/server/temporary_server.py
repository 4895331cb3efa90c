"""A server on stores of its own, which leaves nothing behind."""

import asyncio
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.local.stores import running_stores
from turnlog.infra.logs import configure_logging
from turnlog.infra.postgres.migrate import migrate
from turnlog.infra.settings import Settings, read_settings
from turnlog.services.server.children import Child, ServeHttp
from turnlog.services.server.listener import bind, listen, local_url


@contextmanager
def temporary_server() -> Iterator[str]:
    """Yields its URL. It ignores the stores that the environment names, which may be somebody's real ones."""
    given = read_settings()
    settings = Settings(
        binaries=given.binaries, cache_dir=given.cache_dir, rate_limits="off", log_level="error"
    )
    configure_logging(settings)
    with ExitStack() as stack:
        data_dir, metrics_dir = (
            stack.enter_context(tempfile.TemporaryDirectory(prefix="turnlog-")) for _ in range(2)
        )
        settings = stack.enter_context(running_stores(settings, Path(data_dir)))
        asyncio.run(migrate(settings))
        listener = stack.enter_context(bind(LOOPBACK, 0))
        listen(listener)
        worker = Child(ServeHttp(settings, listener.fileno(), metrics_dir))
        stack.callback(worker.wait)
        stack.callback(worker.ask_to_stop)
        while not worker.ready:
            if worker.process.poll() is not None:
                raise Unavailable("The throw-away server failed to start. Its reason is in the log above.")
            time.sleep(0.05)
        yield local_url(listener)
