"""The least that a fan-out can take: a process that only writes one ready-made event to each socket."""

import asyncio
import socket
import sys
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from bench.wire import Chunks
from turnlog.infra.local.ports import LOOPBACK

_EVENT = b"x" * 500
"""About the size of a move's."""


@asynccontextmanager
async def bare_feed(watchers: int) -> AsyncIterator[Callable[[], Awaitable[float]]]:
    """Gives a function that has the event sent, and says in how many seconds the last watcher had it."""
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-m", __name__, str(watchers), stdin=pipe, stdout=pipe
    )
    assert child.stdin
    assert child.stdout
    port, received, everyone = int(await child.stdout.readline()), 0, asyncio.Event()

    def receive(_: bytes) -> None:
        nonlocal received
        received += 1
        if received % watchers == 0:
            everyone.set()

    async def deliver() -> float:
        everyone.clear()
        began = time.perf_counter()
        child.stdin.write(b"\n")
        await everyone.wait()
        return time.perf_counter() - began

    feeds = []
    try:
        for _ in range(watchers):
            await (feed := Chunks(receive)).open(port, "/")
            feeds.append(feed)
        yield deliver
    finally:
        child.kill()
        await child.wait()
        for feed in feeds:
            feed.close()


def _serve(watchers: int) -> None:
    listener, connections = socket.create_server((LOOPBACK, 0)), []
    print(listener.getsockname()[1], flush=True)
    for _ in range(watchers):
        connections.append(connection := listener.accept()[0])
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        connection.recv(4096)
        connection.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
    chunk = b"%x\r\n%b\r\n" % (len(_EVENT), _EVENT)
    for _ in sys.stdin:
        for connection in connections:
            connection.send(chunk)


if __name__ == "__main__":
    _serve(int(sys.argv[1]))
