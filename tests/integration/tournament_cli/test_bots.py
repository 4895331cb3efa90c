"""Tournaments that bots play: a rehearsal, and the demo's."""

import asyncio
import json
import socket
from contextlib import AsyncExitStack, suppress

from tests.support.api import stranger
from tests.support.commands import turnlog
from tests.support.waiting import eventually_async
from turnlog.domain.record.verify import verify
from turnlog.services.client import Client
from turnlog.services.demo import exhibition
from turnlog.services.demo.api_bot import ApiBot


def test_an_online_rehearsal_plays_real_matches_between_bots_and_rates_none(run, server, tmp_path):
    done = run.json("rehearse", "--players", 3, "--rounds", 2, "--max-rounds", 1, "--record", "r.jsonl")
    assert (done["record"], len(done["standings"])) == ("sound", 3)
    assert "Round 2: 1 of 1 table finished" in run.errors
    assert verify((tmp_path / "r.jsonl").read_bytes()).verdict.stream == done["id"]
    public = stranger(server)
    (table,) = public.get(f"/v1/tournaments/{done['id']}/rounds/2")["tables"]
    match = public.match({"id": table["match_id"]})
    assert (match["status"], match["rated"]) == ("finished", False)
    assert "die-spawned" in {event["type"] for event in public.events(match)}
    assert {public.get(f"/v1/players/{player}")["bot"] for player in match["players"]} == {"external"}
    assert not (tmp_path / "turnlog").exists(), "The user's own token and tournament are left alone."


def test_with_no_server_running_a_rehearsal_brings_its_own_and_leaves_nothing(tmp_path, tmp_path_factory):
    scratch = tmp_path_factory.mktemp("scratch")
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{closed.getsockname()[1]}"
        (tmp_path / "turnlog").mkdir()
        (tmp_path / "turnlog" / "director.json").write_text(json.dumps({"url": address}))
        env = {"XDG_CONFIG_HOME": str(tmp_path), "TMPDIR": str(scratch), "TURNLOG_URL": ""}
        env["TURNLOG_DATABASE_URL"] = f"postgresql://somebody@{address}/real"
        event = "--play table --game Catan --players 11 --table-size 4 --rounds 2 --cut 4"
        printed = turnlog("tournament", "rehearse", *event.split(), env=env)
    for line in ("throw-away server", "Round 3: 1 of 1 table finished", "Bot 11", "Sound as of"):
        assert line in printed
    assert not list(scratch.iterdir())


async def test_the_demo_carries_its_tournament_on_after_a_restart_and_then_holds_another(server, monkeypatch):
    quick = {"break_seconds": 0, "options": {"max_rounds": 1}, "later_stages": [{"cut": 2}]}
    monkeypatch.setattr(exhibition, "TOURNAMENT_TERMS", exhibition.TOURNAMENT_TERMS | quick)
    monkeypatch.setattr(
        exhibition, "TOURNAMENTS", (exhibition.TOURNAMENTS[0] | {"rounds": 1}, exhibition.TOURNAMENTS[1])
    )
    monkeypatch.setattr(exhibition, "TOURNAMENT_REST_SECONDS", 0)
    async with AsyncExitStack() as stack:
        bots = {name: await stack.enter_async_context(Client(server.url)) for name in "ABCDE"}
        for name, client in bots.items():
            await client.register(name)
        director = bots.pop("E")

        async def host_until(wanted, players):
            async def held():
                listed = (await director.request("GET", "/v1/tournaments", mine="true"))["tournaments"]
                return [(each["game"], each["status"], each["current_round"]) for each in listed] == wanted

            work = asyncio.gather(
                exhibition.keep_hosting(director, bots), *(ApiBot(p, "random").run() for p in players)
            )
            try:
                await eventually_async(held, timeout=90)
            finally:
                work.cancel()
                with suppress(asyncio.CancelledError):
                    await work

        await host_until([("bump-it-up", "running", 1)], players=[])
        await host_until([("shape-up", "running", 1), ("bump-it-up", "finished", 2)], bots.values())
