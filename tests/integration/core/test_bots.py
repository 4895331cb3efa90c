import asyncio
import re
import subprocess
import sys
from contextlib import aclosing
from datetime import datetime, timedelta
from itertools import pairwise
from pathlib import Path

import pytest

from tests.support.api import new_player
from tests.support.waiting import eventually
from turnlog.services.client import Client, Refused
from turnlog.services.demo.api_bot import ApiBot

DOCS = Path(__file__).parents[3] / "docs"


@pytest.mark.parametrize(("game", "level"), [("bump-it-up", "strong"), ("shape-up", "greedy")])
def test_built_in_bots_fill_the_seats_and_take_their_turns(server, game, level):
    ada = new_player(server)
    match = ada.join(ada.post("/v1/matches", {"game": game, "seats": 3, "options": {"max_rounds": 2}}))
    new_player(server).refused("forbidden", "POST", f"/v1/matches/{match['id']}/bots")
    ada.post(f"/v1/matches/{match['id']}/bots", {"level": "random", "count": 1})
    with ada.feed("/v1/turns") as turns:
        match = ada.post(f"/v1/matches/{match['id']}/bots", {"level": level})
        assert match["bots"] == [None, "random", level]
        while (turn := next(turns))["event"] == "turn":
            ada.act(turn["data"], turn["data"]["legal"][0])
    assert turn["data"]["status"] == "finished"
    assert {event.get("by") for event in ada.events(match)} == {None, *match["players"]}


def test_a_match_of_bots_alone_must_have_an_end(server):
    ada = new_player(server)
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2})
    assert "max_rounds" in ada.refused("conflict", "POST", f"/v1/matches/{match['id']}/bots")


def test_the_bot_in_the_docs_is_short_and_plays_a_match(server, tmp_path):
    [code] = re.findall(r"```python\n(.*?)```", (DOCS / "bots.md").read_text(), re.DOTALL)
    assert len(code.splitlines()) < 30
    (tmp_path / "bot.py").write_text(code)
    ran = subprocess.run([sys.executable, "bot.py", server.url], cwd=tmp_path, capture_output=True, text=True)
    assert re.fullmatch(r"Places: \[[12], [12]\]\n", ran.stdout), ran.stderr


async def test_the_client_raises_the_servers_reason(server):
    async with Client(server.url) as client:
        await client.register("Careless")
        with pytest.raises(Refused, match="2 to 4 seats") as refused:
            await client.create("bump-it-up", 9)
    assert (refused.value.status, refused.value.slug) == (400, "malformed")


async def test_a_killed_server_strands_no_bot_and_the_client_carries_on(start_server):
    server = start_server()
    async with Client(server.url) as client:
        await client.register("Patient")
        match = await client.create("shape-up", 3, options={"max_rounds": 3})
        await client.join(match.id)
        await client.seat_bots(match.id)
        playing, versions = asyncio.create_task(ApiBot(client, "greedy").run()), []
        async for event in client.watch(match.id):
            versions.append(event.version)
            if event.version == 25:
                server.kill()
                restarting = asyncio.create_task(asyncio.to_thread(server.start))
            if event.type == "match-finished":
                break
        await restarting
        assert not playing.done()
        playing.cancel()
    assert versions == list(range(1, len(versions) + 1))


def test_bots_alone_keep_a_pace_that_can_be_watched(server):
    ada = new_player(server)
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2, "options": {"max_rounds": 1}})
    ada.post(f"/v1/matches/{match['id']}/bots", {"level": "random"})
    eventually(lambda: ada.match(match)["status"] == "finished")
    moves = [event for event in ada.events(match) if event.get("command", {}).get("type") == "act"]
    times = [datetime.fromisoformat(move["at"]) for move in moves]
    assert min(later - earlier for earlier, later in pairwise(times)) >= timedelta(milliseconds=500)


async def test_the_client_hears_of_an_end_that_came_while_it_was_not_connected(server):
    rival = new_player(server)
    async with Client(server.url) as client, asyncio.timeout(30):
        await client.register("Away")
        match = await client.join((await client.create("bump-it-up", 2)).id)
        rival.resign(rival.join({"id": match.id}))
        async with aclosing(client.turns()) as turns:
            assert (await anext(turns)).result.places == [1, 2]
