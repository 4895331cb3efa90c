"""Turnlog as a contender: real players, legal moves chosen at random, and a key on every command."""

import asyncio
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from random import Random
from typing import Any, Literal, Self

import msgspec
from msgspec import Raw, Struct

from bench.checks import Failed, check_stored
from bench.load import ROUNDS_A_MATCH, Table
from bench.testbed import Testbed, pid_of
from bench.wire import Chunks, Connection, Http, Socket, bearer
from tests.support.seat_keys import SeatKeys
from tests.support.server import Server
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.log import Log

_EVENT_VERSION = re.compile(rb'\{"version":(\d+),"type"')
_READY = Raw(b'{"type":"seat-ready"}')
_random = Random()


class Seen(Struct):
    """As much of a match as a player needs."""

    version: int
    hash: str
    to_act: list[int]
    legal: list[Raw]
    link_due: list[int] = []


class _Accepted(Struct):
    match: Seen


class _Answer(Struct):
    body: _Accepted


_read_accepted = msgspec.json.Decoder(_Accepted).decode
_read_answer = msgspec.json.Decoder(_Answer).decode


def seen_in(match: Any) -> Seen:
    return msgspec.json.decode(msgspec.json.encode(match), type=Seen)


class HttpTable:
    def __init__(self, match: Any, tokens: Sequence[str], seats: Sequence[Any]) -> None:
        self.id: str = match["id"]
        self.choose: Callable[[list[Raw]], Raw] = _random.choice
        self._path = f"/v1/matches/{self.id}/commands".encode()
        self._bearers, self._seats = [bearer(token) for token in tokens], seats
        self._see(seen_in(match))

    def _see(self, seen: Seen) -> None:
        self._seen, self.version, self.over = seen, seen.version, not seen.to_act

    async def move(self) -> None:
        seen = self._seen
        await self._act(seen.to_act[0], self._action())
        if self.version <= seen.version:
            raise Failed(f"A command left {self.id} at version {self.version}.")

    def _action(self) -> Raw:
        return self.choose(self._seen.legal)

    def _fields(self, seat: int, action: Raw) -> bytes:
        return b'"action":%b,"expected_version":%d' % (action, self._seen.version)

    async def _act(self, seat: int, action: Raw) -> None:
        self._see(await self._send(seat, self._fields(seat, action), b"%032x" % _random.getrandbits(128)))

    async def _send(self, seat: int, fields: bytes, key: bytes) -> Seen:
        headers = b"%bIdempotency-Key: %b\r\n" % (self._bearers[seat], key)
        return _read_accepted(
            await self._seats[seat].request(b"POST", self._path, headers, b"{%b}" % fields)
        ).match

    def close(self) -> None:
        for seat in self._seats:
            seat.close()


class SignedTable(HttpTable):
    signing_seconds = 0.0
    """The CPU time that all tables have spent on signing, which is their players' work."""

    async def get_ready(self, keys: Sequence[SeatKeys]) -> Self:
        self._keys = keys
        for seat in range(len(keys)):
            await self._act(seat, _READY)
        return self

    def _fields(self, seat: int, action: Raw) -> bytes:
        seen, began = self._seen, time.process_time()
        link = action is _READY or seat in seen.link_due
        body = self._keys[seat].body(self.id, seen.version, seen.hash, msgspec.json.decode(action), link=link)
        SignedTable.signing_seconds += time.process_time() - began
        return msgspec.json.encode(body)[1:-1]


class BiddingTable(HttpTable):
    """Liar's Dice, where a seat is not told another's `legal`. Each bid is the least raise."""

    SEATS = 3
    _bids = 0

    def _action(self) -> Raw:
        quantity, face = divmod(self._bids, 5)
        self._bids += 1
        return Raw(b'{"type":"bid","quantity":%d,"face":%d}' % (quantity + 1, face + 2))


class _SeatSocket(Socket):
    def __init__(self) -> None:
        super().__init__(self._dispatch)

    def _dispatch(self, message: bytes) -> None:
        if message.startswith(b'{"answer_to":null,"status":200'):
            self.settle(message)
        elif message.startswith(b'{"answer_to"'):
            self.fail(f"The server answered {message[:300].decode()}")


class SocketTable(HttpTable):
    """Both seats are sent every event as well, as on boardgame.io."""

    async def _send(self, seat: int, fields: bytes, key: bytes) -> Seen:
        answer = self._seats[seat].expect()
        self._seats[seat].send(b'{%b,"idempotency_key":"%b"}' % (fields, key))
        return _read_answer(await answer).body.match


Kind = Literal["plain", "signed", "hidden"]


class Turnlog:
    def __init__(self, name: str, server: Server, *, sockets: bool = False, kind: Kind = "plain") -> None:
        self.name, self.pid, self._server, self._sockets = name, pid_of(server), server, sockets
        self._kind = kind

    async def table(self, rounds: int = ROUNDS_A_MATCH) -> HttpTable:
        port, signed, hidden = self._server.port, self._kind == "signed", self._kind == "hidden"
        seats = [await Http().connect(port) for _ in range(BiddingTable.SEATS if hidden else 2)]
        tokens = [(await seat.post("/v1/players", {"name": "Bench"}))["token"] for seat in seats]
        terms = (
            {"game": "liars-dice"} if hidden else {"game": "bump-it-up", "options": {"max_rounds": rounds}}
        )
        match = await seats[0].post(
            "/v1/matches", {**terms, "seats": len(seats), "signed": signed}, tokens[0]
        )
        path = f"/v1/matches/{match['id']}"
        keys = [SeatKeys(token, 2 * rounds + 2) for token in tokens if signed]
        for number, (seat, token) in enumerate(zip(seats, tokens, strict=True)):
            given = {"key": keys[number].key, "chain": keys[number].chain} if signed else {}
            match = await seat.post(f"{path}/join", {"entropy": str(_random.random()), **given}, token)
        if signed:
            return await SignedTable(match, tokens, seats).get_ready(keys)
        if not self._sockets:
            return (BiddingTable if hidden else HttpTable)(match, tokens, seats)
        sockets = [_SeatSocket(), _SeatSocket()]
        for seat, socket, token in zip(seats, sockets, tokens, strict=True):
            seat.close()
            await socket.open(port, f"{path}/socket?after={match['version']}", token)
        return SocketTable(match, tokens, sockets)

    async def watch(self, table: Table, receive: Callable[[int], None]) -> Connection:
        def read(message: bytes) -> None:
            for version in _EVENT_VERSION.findall(message):
                receive(int(version))

        feed, route = (Socket(read), "socket") if self._sockets else (Chunks(read), "feed")
        await feed.open(self._server.port, f"/v1/matches/{table.id}/{route}?after={table.version}")
        return feed

    async def check(self, tables: Sequence[Table]) -> None:
        acknowledged = {table.id: table.version for table in tables}
        async with Database(self._server.database_url) as database:
            check_stored(self.name, acknowledged, await Log(database).versions(acknowledged))
        await asyncio.sleep(0.1)  # For the last results to be published and projected.


@contextmanager
def turnlog(
    testbed: Testbed, name: str, *, sockets: bool = False, workers: int = 1, kind: Kind = "plain"
) -> Iterator[Turnlog]:
    with testbed.fresh_settings() as settings, testbed.serving(settings, workers) as server:
        yield Turnlog(name, server, sockets=sockets, kind=kind)
