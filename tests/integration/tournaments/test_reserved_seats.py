"""The feeds that call an entrant to their seat, and the bot of the manual in a tournament."""

import asyncio
import re
import subprocess
import sys
from pathlib import Path

from tests.support.api import new_player
from tests.support.hall import Hall
from tests.support.waiting import eventually
from turnlog.services.client import Client
from turnlog.services.commands.tables import MATCHES_A_COMMIT


def next_notice(feed):
    return next((each["event"], each["data"]) for each in feed if each["event"] not in ("turn", "ended"))


def test_an_entrant_is_told_of_their_seat_and_of_the_end(server):
    hall, ada = Hall(server, 2, play="online", rounds=1), new_player(server)
    hall.claim(hall.entrants[1])
    rival = hall.players[hall.ids[1]]
    with ada.feed("/v1/turns", include="seats") as feed, ada.feed("/v1/turns") as plain:
        ada.post(f"{hall.path}/entrants/claim", {"code": hall.entrants[0]["code"]})
        (table,) = hall.publish(1)["tables"]
        name, seat = next_notice(feed)
        assert (name, seat["tournament_id"], seat["tournament_name"]) == ("seat", hall.id, "Open")
        assert (seat["match"]["id"], table["entrants"][seat["seat"]]) == (table["match_id"], hall.ids[0])
        with ada.feed("/v1/turns", include="seats") as later:
            assert next_notice(later) == (name, seat)
        ada.join(seat["match"])
        assert next_notice(feed) == ("seat-closed", {"tournament_id": hall.id, "match_id": table["match_id"]})
        rival.resign(rival.join(seat["match"]))
        hall.post("/finish")
        assert next_notice(feed) == (
            "tournament-ended",
            {"tournament_id": hall.id, "tournament_name": "Open"},
        )
        assert next(plain)["event"] in ("turn", "ended")


def own_tables(caller, hall, **params):
    """Those that the feed tells of, from its start to the latest event."""
    told, version = [], hall.get()["version"]
    with caller.feed(f"{hall.path}/feed", **params) as feed:
        while (frame := next(feed))["data"].get("version") != version:
            told += [frame] if "event" in frame else []
    return told


def test_an_entrant_who_asks_is_told_their_own_table_and_nobody_else_is(server):
    hall = Hall(server, 5)
    hall.claim()
    hall.put("/rounds/1")
    assert own_tables(hall.players[hall.ids[0]], hall, own_table=True) == []
    round = hall.post("/rounds/1/publish")
    for table in round["tables"]:
        for player in map(hall.players.get, table["entrants"]):
            told = {"event": "own-table", "data": {"round": 1, "table": table["number"]}}
            assert (own_tables(player, hall, own_table=True), own_tables(player, hall)) == ([told], [])
    assert own_tables(player, hall, own_table=True, after=hall.get()["version"] - 1) == [told]
    hall.result(table)
    for nobody in (player, hall.players[round["byes"][0]], hall.director, hall.public):
        assert own_tables(nobody, hall, own_table=True) == []


def test_a_seat_is_withdrawn_with_its_round(server):
    hall = Hall(server, 2, play="online")
    hall.claim()
    with hall.players[hall.ids[0]].feed("/v1/turns", include="seats") as feed:
        hall.publish(1)
        first = next_notice(feed)[1]["match"]["id"]
        hall.post("/rounds/1/unpublish")
        assert next_notice(feed) == ("seat-closed", {"tournament_id": hall.id, "match_id": first})
        (table,) = hall.post("/rounds/1/publish")["tables"]
        assert next_notice(feed)[1]["match"]["id"] == table["match_id"] != first


def test_a_seat_is_announced_in_a_round_whose_matches_are_opened_by_a_job(server):
    hall = Hall(server, 2 * MATCHES_A_COMMIT + 2, play="online", rated=False)
    hall.claim(hall.entrants[-1])
    with hall.players[hall.ids[-1]].feed("/v1/turns", include="seats") as feed:
        hall.publish(1)
        name, seat = next_notice(feed)
    assert (name, seat["match"]["table"]["entrants"][seat["seat"]]) == ("seat", hall.ids[-1])
    hall.post("/rounds/1/unpublish")


def test_the_bot_in_the_docs_plays_a_tournament_and_stops(server, tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "bots.md").read_text()
    (tmp_path / "bot.py").write_text(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)[0])
    hall = Hall(server, play="online", rounds=2, auto=True, check_in=True, options={"max_rounds": 1})
    command = [sys.executable, "bot.py", server.url, hall.get()["join_code"]]
    bots = [subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) for _ in range(2)]
    try:
        eventually(lambda: hall.get()["entrant_counts"] == {"active": 2})
        hall.publish(1)
        printed = [bot.communicate(timeout=60)[0] for bot in bots]
    finally:
        for bot in bots:
            bot.kill()
    assert [each.count("Places:") for each in printed] == [2, 2]
    assert hall.get()["status"] == "finished"
    assert [hall.get(f"/rounds/{n}")["tables"][0]["result"]["forfeits"] for n in (1, 2)] == [[], []]


async def test_the_client_stops_for_a_tournament_that_ended_before_it_connected(server):
    hall = Hall(server, 1, rounds=1)
    async with Client(server.url) as client, asyncio.timeout(30):
        await client.register("Late")
        assert await client.enter(hall.get()["join_code"]) == hall.id
        (table,) = hall.publish(1)["tables"]
        hall.result(table, dict.fromkeys(table["entrants"], 1))
        hall.post("/finish")
        assert [match async for match in client.turns(until=hall.id)] == []
