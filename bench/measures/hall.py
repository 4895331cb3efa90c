"""A round is published to 1,000 phones that follow their event, against 100."""

import asyncio
import re
import time
from functools import partial
from typing import Any

from bench.checks import Failed
from bench.figures import Figure, Finding, at_most
from bench.load import in_parallel
from bench.testbed import Testbed, pid_of
from bench.usage import Meter
from bench.wire import Chunks, Http, bearer
from tests.support.server import Server

SMALL, LARGE = 100, 1000
_PATIENCE_SECONDS = 60
_OWN_TABLE = re.compile(rb'event: own-table\ndata: {"round":(\d+),"table":(\d+)}')


class _Phone:
    """Does as an entrant's page does: shows the table that its feed tells it, and fetches itself again."""

    def __init__(self, tournament_id: str, joined: Any) -> None:
        self._feed_path = f"/v1/tournaments/{tournament_id}/feed?after=now&tables=false&own_table=true"
        self._page = f"/tournaments/{tournament_id}/entrants/{joined['id']}".encode()
        self._token, self._told = joined["token"], asyncio.Event()
        self._http, self._feed = Http(), Chunks(self._hear)
        self._table, self.told_at = (0, 0), 0.0

    def _hear(self, message: bytes) -> None:
        if told := _OWN_TABLE.search(message):
            self._table, self.told_at = (int(told[1]), int(told[2])), time.perf_counter()
        if b'"round-published"' in message:
            self._told.set()

    async def open(self, port: int) -> None:
        await self._http.connect(port)
        await self._feed.open(port, self._feed_path, self._token)

    async def find_table(self, round: int) -> None:
        await self._told.wait()
        self._told.clear()
        page = await self._http.request(b"GET", self._page, bearer(self._token))
        shown = b"Round %d \xc2\xb7 seat" % round in page and b">Table %d<" % self._table[1] in page
        if not shown or self._table[0] != round:
            raise Failed(f"A phone was not told and shown one table in round {round}.")

    def close(self) -> None:
        self._http.close()
        self._feed.close()


async def _event(testbed: Testbed, server: Server, size: int) -> tuple[Figure, ...]:
    subject = f"{size:,} phones"
    waits, cpu = Figure("Until all have their table", subject, "s"), Figure("CPU for a round", subject, "s")
    pages = Figure("Until all have their whole page", subject, "s")
    staff = Figure("The director's desk meanwhile", subject, "s")
    director = await Http().connect(server.port)
    token = (await director.post("/v1/players", {"name": "The director"}))["token"]
    settings = {"name": "Open", "game": "Any game", "play": "table", "format": "swiss", "table_size": 2}
    made = await director.post("/v1/tournaments", settings | {"rounds": 9}, token)
    path, phones = f"/v1/tournaments/{made['id']}", []
    for number in range(size):
        joining, client = (
            {"code": made["join_code"], "name": f"Player {number}"},
            await Http().connect(server.port),
        )
        phones.append(_Phone(made["id"], await client.post("/v1/tournaments/join", joining)))
        client.close()

    async def send(method: bytes, target: str, body: bytes = b"") -> bytes:
        return await director.request(method, target.encode(), bearer(token), body)

    await in_parallel([partial(phone.open, server.port) for phone in phones])
    for round in range(1, testbed.sized(4, 2) + 1):
        await send(b"PUT", f"{path}/rounds/{round}")
        await send(b"GET", f"/tournaments/{made['id']}/desk")
        await asyncio.sleep(1)
        meter, began = Meter(pid_of(server), testbed.postgres_pid), time.perf_counter()
        seated = asyncio.gather(*(phone.find_table(round) for phone in phones))
        published = await director.post(f"{path}/rounds/{round}/publish", {}, token)
        asked = time.perf_counter()
        await send(b"GET", f"/tournaments/{made['id']}/desk")
        answered = time.perf_counter()
        await asyncio.wait_for(seated, _PATIENCE_SECONDS)
        if round > 1:  # The first has no standings to explain.
            pages.add(time.perf_counter() - began)
            waits.add(max(phone.told_at for phone in phones) - began)
            used = meter.each(size)
            cpu.add((used.server + used.postgres) * size / 1e6, used)
            staff.add(answered - asked)
        for table in published["tables"]:
            places = b'{"places":{"%b":1,"%b":2}}' % tuple(each.encode() for each in table["entrants"])
            await send(b"PUT", f"{path}/rounds/{round}/tables/{table['number']}/result", places)
    for each in (director, *phones):
        each.close()
    return waits, cpu, pages, staff


async def measure(testbed: Testbed) -> list[Finding]:
    with testbed.fresh_settings() as settings, testbed.serving(settings) as server:
        small, large = [await _event(testbed, server, size) for size in (SMALL, LARGE)]
    return [
        *(figure for pair in zip(small, large, strict=True) for figure in pair),
        at_most("CPU for a round to 1,000 phones", large[1].median / small[1].median, 12, "× 100 phones"),
        at_most("Until all of 1,000 phones have their table", large[0].median, 2, "s"),
    ]
