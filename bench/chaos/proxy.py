"""A TCP proxy between the servers and Postgres, which can cut a connection around a commit."""

import asyncio
from contextlib import suppress
from typing import Literal

from turnlog.infra.local.ports import LOOPBACK

Moment = Literal["before", "during", "after"]
"""Before Postgres receives an append; once it has; or once it has committed, but not yet said so."""

_AN_APPEND = b'"cause":'


class PostgresProxy:
    def __init__(self, postgres_port: int) -> None:
        self.postgres_port = postgres_port
        self._armed: tuple[Moment, asyncio.Event] | None = None

    async def listen(self) -> asyncio.Server:
        return await asyncio.start_server(self._forward, LOOPBACK, 0)

    async def cut(self, moment: Moment) -> None:
        """Returns when the next append has been cut."""
        self._armed = moment, (done := asyncio.Event())
        await done.wait()

    async def _forward(self, from_server: asyncio.StreamReader, to_server: asyncio.StreamWriter) -> None:
        try:
            from_postgres, to_postgres = await asyncio.open_connection(LOOPBACK, self.postgres_port)
        except OSError:
            to_server.transport.abort()
            return
        cutting: asyncio.Event | None = None

        async def requests() -> None:
            nonlocal cutting
            while data := await from_server.read(1 << 20):
                moment = None
                if self._armed and _AN_APPEND in data:
                    (moment, cutting), self._armed = self._armed, None
                if moment != "before":
                    to_postgres.write(data)
                if moment in ("before", "during"):
                    return

        async def answers() -> None:
            while (data := await from_postgres.read(1 << 20)) and not cutting:
                to_server.write(data)

        directions = [asyncio.create_task(requests()), asyncio.create_task(answers())]
        try:
            await asyncio.wait(directions, return_when=asyncio.FIRST_COMPLETED)
        finally:
            to_postgres.close()
            to_server.transport.abort()
            if cutting:
                cutting.set()
            for direction in directions:
                direction.cancel()
                with suppress(OSError, asyncio.CancelledError):
                    await direction
