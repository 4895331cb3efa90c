"""LISTEN and NOTIFY, on a connection of their own. They only cut delays, since every listener also polls."""

import asyncio
from collections import defaultdict
from collections.abc import Callable

from turnlog.infra.postgres.database import Connector
from turnlog.infra.postgres.failures import OUTAGES
from turnlog.infra.postgres.url import CONNECT_SECONDS

APPENDED = "turnlog_appended"
"""Once a batch. The payload is the time at which its soonest job is due, if it set one."""
PLAYERS = "turnlog_players"
"""The payload is the id of a player whose name, tokens or status have changed."""

CHECK_SECONDS = 2

Listener = Callable[[str | None], None]
"""Gets the payload; or None on connecting, when anything may have been missed."""


class Signals:
    def __init__(self, url: str) -> None:
        self._connect = Connector(url)
        self._listeners: defaultdict[str, list[Listener]] = defaultdict(list)

    def listen(self, channel: str, listener: Listener) -> None:
        """Call before `run`."""
        self._listeners[channel].append(listener)

    async def run(self) -> None:
        """Returns when the connection is lost, or its server is no longer the primary."""
        connection = await self._connect()
        try:
            for channel in self._listeners:
                await connection.add_listener(channel, self._on_notification)
                self._dispatch(channel, None)
            while True:
                await asyncio.sleep(CHECK_SECONDS)
                if await connection.fetchval("SHOW transaction_read_only", timeout=CONNECT_SECONDS) == "on":
                    return
        except OUTAGES:
            return
        finally:
            connection.terminate()

    def _on_notification(self, _connection: object, _pid: int, channel: str, payload: object) -> None:
        self._dispatch(channel, str(payload))

    def _dispatch(self, channel: str, payload: str | None) -> None:
        for listener in self._listeners[channel]:
            listener(payload)
