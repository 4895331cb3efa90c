"""Publishes committed events through Redis to the feeds of every other process.

A message that is lost costs only time: each feed notices the gap, and reads it from the log.
"""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Sequence

import msgspec
from msgspec import Struct

from turnlog.domain.refusals import Unavailable
from turnlog.infra.redis import RedisStore

MAX_WAITING = 10_000
ALONE_SECONDS = 0.25
"""After a message that no other process received, none is sent for this long."""
PING_SECONDS = 2


class Commit(Struct, frozen=True, array_like=True):
    """One command's events in one stream, as (payload, hash), and the labels that the stream gained."""

    stream: str
    events: list[tuple[bytes, bytes]]
    labels: list[str]


_encode = msgspec.msgpack.Encoder().encode
_decode = msgspec.msgpack.Decoder(list[Commit]).decode


class Relay:
    def __init__(self, redis: RedisStore, log_id: str) -> None:
        self._redis = redis
        self._channel = f"turnlog:{log_id}:commits"
        self._origin = secrets.token_bytes(8)
        self._waiting: deque[Commit] = deque(maxlen=MAX_WAITING)
        self._wake = asyncio.Event()
        self._alone_until = 0.0
        self.listening = False

    @property
    def wanted(self) -> bool:
        return asyncio.get_running_loop().time() >= self._alone_until

    def publish(self, commits: Sequence[Commit]) -> None:
        self._waiting.extend(commits)
        self._wake.set()

    async def send(self) -> None:
        while await self._wake.wait():
            self._wake.clear()
            message = self._origin + _encode(list(self._waiting))
            self._waiting.clear()
            async with self._redis.client() as client:
                receivers = await self._redis.node.publish(self._channel, message)
            # A cluster counts only the listeners on the node that was asked.
            if client is self._redis.node and self.listening and receivers <= 1:
                self._alone_until = asyncio.get_running_loop().time() + ALONE_SECONDS

    async def listen(self, on_commit: Callable[[Commit], None]) -> None:
        async with self._redis.client(), self._redis.node.pubsub() as subscription:
            await subscription.subscribe(self._channel)
            self.listening, pinged = True, False
            try:
                while True:
                    message = await subscription.get_message(timeout=PING_SECONDS)
                    if message is None and pinged:
                        raise Unavailable("Redis has stopped answering.")
                    if pinged := message is None:
                        await subscription.ping()
                    elif message["type"] == "message" and not message["data"].startswith(self._origin):
                        for commit in _decode(message["data"][len(self._origin) :]):
                            on_commit(commit)
            finally:
                self.listening = False
