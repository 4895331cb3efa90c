"""A game's rules gain a version, or are uninstalled, under matches and tournaments that use them."""

import re
import subprocess
import sys

import pytest

from tests.support.api import admin, play, start_match
from tests.support.commands import turnlog
from tests.support.example_game import install_pig
from tests.support.hall import Hall
from tests.support.waiting import eventually
from turnlog.domain.games import registry
from turnlog.infra.postgres.migrate import migrate
from turnlog.services.schemas.matches import ActionRequest, NewMatch, SeatRequest
from turnlog.services.schemas.tournament_settings import Changes, NewTournament
from turnlog.services.wiring import connected


@pytest.fixture
async def commands(settings):
    await migrate(settings)
    async with connected(settings) as backend:
        await backend.heartbeat.beat()
        yield backend.commands


def release_version_2(monkeypatch):
    """Of Shape Up, with a default board of another name."""
    first = registry.find_game("shape-up")
    board = first.options({}, 3)["board"] | {"name": "The second board"}

    class Second(type(first)):
        rules_version = 2

        def options(self, given, seats):
            return first.options({"board": board, **given}, seats)

    monkeypatch.setitem(registry._versions()["shape-up"], 2, Second())


async def test_a_tournament_keeps_its_version_through_a_change_of_settings(commands, monkeypatch):
    new = NewTournament(name="Open", game="shape-up", play="online", format="swiss", table_size=3)
    tournament = await commands.tournaments.create("admin", new)
    release_version_2(monkeypatch)
    for changes in (Changes(break_seconds=9), Changes(name="Renamed")):
        changed = await commands.settings.change(tournament.id, "admin", changes)
        assert (changed.settings.break_ms, changed.settings.matches.rules_version) == (9000, 1)
    assert (await commands.tournaments.create("admin", new)).settings.matches.rules_version == 2


async def test_a_rematch_takes_the_newest_rules_and_their_defaults(commands, monkeypatch):
    ada, _ = await commands.players.register("Ada")
    match = await commands.matches.create(ada.id, NewMatch("shape-up", 3, {"max_rounds": 7}))
    await commands.seats.join(match.id, ada, SeatRequest(), None)
    await commands.matches.act(match.id, ada.id, ActionRequest({"type": "resign"}))
    release_version_2(monkeypatch)
    terms = (await commands.seats.join_rematch(match.id, ada, SeatRequest())).terms
    assert (terms.rules_version, terms.options["max_rounds"]) == (2, 7)
    assert terms.options["board"]["name"] == "The second board"


def readable_paths(server, **ids):
    """Every GET route of the API, feeds apart, that these ids fill."""
    for path, operations in admin(server).get("/openapi.json")["paths"].items():
        wanted = set(re.findall(r"{(\w+)}", path))
        if "get" in operations and wanted <= ids.keys() and not path.endswith(("/feed", "/turns")):
            yield path.format(**ids)


def test_an_uninstalled_game_stops_only_its_own_matches(start_server, tmp_path):
    pig = install_pig(tmp_path)
    server = start_server(env=pig)
    ended, (ada, bo) = start_match(server, "pig")
    ada.resign(play(ended, [ada, bo], moves=2))
    stuck, _ = start_match(server, "pig", players=[ada, bo], clock={"move_seconds": 600})
    stuck = play(stuck, [ada, bo], moves=3)
    dispute = bo.post(f"/v1/matches/{stuck['id']}/disputes", {"version": stuck["version"], "reason": "Why?"})
    other, _ = start_match(server, players=[ada, bo])
    hall = Hall(server, 2, director=ada, play="online", game="pig")
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    at_table, _ = hall.sit(table)
    bots = ada.post("/v1/matches", {"game": "pig", "seats": 2, "options": {"max_rounds": 1000}})
    ada.post(f"/v1/matches/{bots['id']}/bots", {"level": "random"})
    pictures = {ada.send("GET", f"/matches/{each['id']}/picture.png").content for each in (stuck, ended)}
    assert [picture[:4] for picture in pictures] == [b"\x89PNG"] * 2
    server.stop()

    with_game, server.env = server.env, {k: v for k, v in server.env.items() if k not in pig}
    server.start()
    ids = {"player_id": ada.id, "tournament_id": hall.id, "round_number": 1, "table_number": 1}
    ids |= {"entrant_id": hall.ids[0], "dispute_id": dispute["id"], "match_id": stuck["id"]}
    pages = ["/", "/play", "/watch", "/disputes", "/leaderboards", "/tournaments", f"/players/{ada.id}"]
    pages += [
        f"/matches/{each['id']}{page}"
        for each in (stuck, ended)
        for page in ("", "/replay", "/overlay", "/picture.png")
    ]
    pages += [f"/tournaments/{hall.id}{page}" for page in ("", "/desk", "/settings", "/tables", "/history")]
    for caller in (ada, admin(server)):
        for path in (*readable_paths(server, **ids), *pages):
            status = eventually(lambda: (got := caller.send("GET", path).status_code) != 503 and got)  # noqa: B023
            assert status == 200 or (path not in pages and status < 500), path
    assert admin(server).send("GET", f"/matches/{stuck['id']}/arbitrate", follow_redirects=True).is_success
    assert "not installed" in ada.send("GET", f"/matches/{stuck['id']}").text
    assert [each["id"] for each in ada.get("/v1/matches")["matches"]] == [other["id"]]
    with (ada, bo)[other["to_act"][0]].feed("/v1/turns", include="seats") as turns:
        assert next(turns)["data"]["id"] == other["id"]
    with ada.feed(f"/v1/matches/{stuck['id']}/feed", include="match") as feed:
        assert next(feed)["id"] == "1"
    resign = {"action": {"type": "resign"}}
    assert "not installed" in ada.refused("conflict", "POST", f"/v1/matches/{stuck['id']}/commands", resign)
    hall.post("/pause")
    hall.post("/resume")
    assert [admin(server).rule(each, "void")["status"] for each in (stuck, at_table)] == ["void", "void"]
    hall.until_table(table, "finished")
    stopped_at = ada.match(bots)["version"]
    server.stop()
    assert "failed" not in server.log()

    server.env = with_game
    server.start()
    eventually(lambda: ada.match(bots)["version"] > stopped_at)
    audit = subprocess.run([sys.executable, "-m", "turnlog", "audit"], env=with_game, capture_output=True)
    assert audit.returncode == 0, audit.stdout
    without = {k: v for k, v in with_game.items() if k not in pig}
    assert (
        subprocess.run(
            [sys.executable, "-m", "turnlog", "audit"], env=without, capture_output=True
        ).returncode
        == 2
    )


def test_a_plug_in_that_fails_to_load_is_named_and_left_out(tmp_path):
    (info := tmp_path / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text(f"[{registry.GROUP}]\nbroken = no_such_module:GAME\n")
    printed = turnlog("simulate", "bump-it-up", "--matches", 1, env={"PYTHONPATH": str(tmp_path)})
    assert "no_such_module:GAME is left out" in printed
