"""boardgame.io as a contender, driven over bare socket.io frames, since its own client runs the game too."""

import asyncio
import itertools
import os
import re
import shutil
import socket
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import msgspec

from bench.checks import Failed, check_stored
from bench.load import ROUNDS_A_MATCH, TIMEOUT_SECONDS, Table
from bench.testbed import Testbed
from bench.wire import Connection, Http, Socket
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.domain import playout
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.bump_it_up import GAME
from turnlog.infra.local.ports import LOOPBACK, free_port

ON_POSTGRES = "boardgame.io on Postgres"
IN_MEMORY = "boardgame.io in memory"

_SOURCE = Path(__file__).with_name("peer")
_STATE_ID = re.compile(rb'"_stateID":(\d+)')
_STORED = """SELECT id, (state ->> '_stateID')::integer FROM "Games" WHERE id = ANY($1)"""
_BUSY = "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state <> 'idle'"
_SCRIPTS = 64


class _Script(NamedTuple):
    setup: dict[str, Any]
    moves: list[tuple[int, bytes]]
    """The seat, and the move's name and arguments as JSON fields."""


@cache
def _script(seed: int) -> _Script:
    """The peer's game has the same rules, so a random game played here is legal there."""
    random = Random(seed)
    chance = SimulatedChance(random)
    state = playout.start(GAME, GAME.options({"max_rounds": ROUNDS_A_MATCH}, 2), 2, chance)
    setup = {
        "squares": state.squares,
        "colours": state.colours,
        "first": state.first,
        "rounds": ROUNDS_A_MATCH,
    }
    moves = []
    while seats := GAME.to_act(state):
        action = random.choice(GAME.legal_actions(state, seats[0]))
        fields = msgspec.to_builtins(action)
        moves.append((seats[0], msgspec.json.encode({"type": fields.pop("type"), "args": [fields]})[1:-1]))
        state = playout.act(GAME, state, seats[0], action, chance)
    return _Script(setup, moves)


class _Client(Socket):
    """Engine.IO 4: `0` opens, `2` pings, `40` joins a namespace and `42` is an event."""

    def __init__(self, receive: Callable[[int], None], sync: list[Any]) -> None:
        super().__init__(self._dispatch)
        self._on_update, self._sync = receive, sync

    async def join(self, port: int) -> "_Client":
        await self.open(port, "/socket.io/?EIO=4&transport=websocket")
        await self.expect()
        return self

    def _dispatch(self, message: bytes) -> None:
        if message.startswith(b'42/bump,["update"'):
            if found := _STATE_ID.search(message):
                self._on_update(int(found[1]))
        elif message == b"2":
            self.send(b"3")
        elif message.startswith(b"0"):
            self.send(b"40/bump,")
        elif message.startswith(b"40/bump"):
            self.send(b"42/bump," + msgspec.json.encode(["sync", *self._sync]))
        elif message.startswith(b'42/bump,["sync"'):
            self.settle()


class PeerTable:
    def __init__(self, match_id: str, script: _Script, credentials: Sequence[str]) -> None:
        self.id, self.version, self.over = match_id, 0, False
        self._moves, self._credentials, self._mover = script.moves, [c.encode() for c in credentials], -1
        self.seats = [
            _Client(partial(self._updated, seat), [match_id, str(seat), given, 2])
            for seat, given in enumerate(credentials)
        ]

    def _updated(self, seat: int, state_id: int) -> None:
        if seat == self._mover and state_id > self.version:
            self.seats[seat].settle(state_id)

    async def move(self) -> None:
        """A move that the peer refuses brings no newer state, so the run ends for want of an answer."""
        seat, fields = self._moves[self.version]
        self._mover, update = seat, self.seats[seat].expect()
        self.seats[seat].send(
            b'42/bump,["update",{"type":"MAKE_MOVE","payload":{%b,"playerID":"%d","credentials":"%b"}},%d,"%b","%d"]'
            % (fields, seat, self._credentials[seat], self.version, self.id.encode(), seat)
        )
        self.version = await update
        self.over = self.version == len(self._moves)

    def close(self) -> None:
        for seat in self.seats:
            seat.close()


class Peer:
    def __init__(self, pid: int, port: int, database_url: str | None) -> None:
        self.name, self.pid = ON_POSTGRES if database_url else IN_MEMORY, pid
        self._port, self._database_url = port, database_url
        self._seeds = itertools.cycle(range(_SCRIPTS))

    async def table(self) -> PeerTable:
        script, lobby = _script(next(self._seeds)), await Http().connect(self._port)
        made = await lobby.post("/games/bump/create", {"numPlayers": 2, "setupData": script.setup})
        path = f"/games/bump/{made['matchID']}/join"
        joined = [await lobby.post(path, {"playerID": seat, "playerName": "Bench"}) for seat in "01"]
        lobby.close()
        table = PeerTable(made["matchID"], script, [each["playerCredentials"] for each in joined])
        for seat in table.seats:
            await seat.join(self._port)
        return table

    async def watch(self, table: Table, receive: Callable[[int], None]) -> Connection:
        return await _Client(receive, [table.id, None, None, 2]).join(self._port)

    async def check(self, tables: Sequence[Table]) -> None:
        """It answers before it stores, so its writes are given time."""
        await asyncio.sleep(0.1)
        if not (url := self._database_url):
            return
        acknowledged, began = {table.id: table.version for table in tables}, time.monotonic()
        while time.monotonic() - began < TIMEOUT_SECONDS:
            stored = dict(sql(url, _STORED, list(acknowledged)))
            if stored == acknowledged and sql(url, _BUSY)[0][0] == 1:
                break
            await asyncio.sleep(0.1)
        check_stored(self.name, acknowledged, stored)


@cache
def _install() -> None:
    if not shutil.which("npm"):
        raise Failed("boardgame.io needs Node and npm. Install them, or name only measures without the peer.")
    installed = _SOURCE / "node_modules" / ".package-lock.json"
    if not installed.exists() or installed.stat().st_mtime < (_SOURCE / "package.json").stat().st_mtime:
        done = subprocess.run(["npm", "ci"], cwd=_SOURCE, capture_output=True, text=True, check=False)
        if done.returncode:
            raise Failed(f"npm could not install boardgame.io:\n{done.stderr[-2000:]}")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((LOOPBACK, port)) == 0


@contextmanager
def peer(testbed: Testbed, *, durable: bool) -> Iterator[Peer]:
    _install()
    with ExitStack() as stack:
        url, port = stack.enter_context(testbed.stores.fresh_database()) if durable else None, free_port()
        environment = os.environ | {"NODE_ENV": "production", "PORT": str(port), "DATABASE_URL": url or ""}
        process = stack.enter_context(
            subprocess.Popen(
                ["node", "server.js"],
                cwd=_SOURCE,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
            )
        )
        stack.callback(process.kill)
        eventually(lambda: process.poll() is not None or _listening(port), timeout=TIMEOUT_SECONDS)
        if process.returncode is not None:
            raise Failed("boardgame.io did not start.")
        yield Peer(process.pid, port, url)
