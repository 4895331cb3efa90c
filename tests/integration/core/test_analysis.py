import os

import psutil
import pytest

from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.example_game import install_pig
from tests.support.waiting import eventually
from turnlog.infra.analyses import AnalysisStore
from turnlog.infra.redis import RedisStore


def analysis_of(caller, match, **params):
    def answer():
        response = caller.send("GET", f"/v1/matches/{match['id']}/analysis", params=params)
        assert response.status_code in (200, 202), response.text
        return response.status_code == 200 and response.json()

    return eventually(answer, timeout=200)


@pytest.mark.parametrize(("game", "seats"), [("shape-up", 3), ("goofspiel", 2)])
def test_an_ended_match_is_analysed_once_and_its_log_is_left_alone(server, game, seats):
    match, players = start_match(server, game, seats, options={"max_rounds": 2})
    anyone, path = stranger(server), f"/v1/matches/{match['id']}/analysis"
    anyone.refused("conflict", "GET", path)
    played = []
    while match["status"] == "running":
        seat = match["to_act"][0]
        match = players[seat].act(match, players[seat].match(match)["legal"][0])
        played.append((match["version"], seat))

    first = anyone.send("GET", path)
    assert (first.status_code, first.json()["progress"], first.headers["retry-after"]) == (202, 0, "1")
    analysis = analysis_of(anyone, match)
    assert [(move["version"], move["seat"]) for move in analysis["moves"]] == played
    assert players[0].get(path) == analysis
    assert analysis["accuracy"]["brier"] < analysis["accuracy"]["brier_from_progress"]
    assert anyone.match(match)["version"] == match["version"]


def test_privacy_and_the_delay_hold_and_a_reopened_match_is_analysed_anew(server):
    match, players = start_match(server, private=True, spectator_delay_seconds=600, options={"max_rounds": 1})
    anyone, path = stranger(server), f"/v1/matches/{match['id']}/analysis"
    kept = play(match, players, 1)
    play(kept, players)
    assert len(analysis_of(players[0], match)["moves"]) == 4
    anyone.refused("not-found", "GET", path)
    anyone.refused("conflict", "GET", path, params={"invite": match["invite"]})

    reopened = admin(server).rule(match, "rewind", to_version=kept["version"])
    players[0].refused("conflict", "GET", path)
    players[0].resign(reopened)
    assert [move["version"] for move in analysis_of(players[0], match)["moves"]] == [kept["version"]]


def test_a_match_that_never_started_has_no_moves(server):
    ada = new_player(server)
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2})
    ada.post(f"/v1/matches/{match['id']}/call-off")
    assert analysis_of(ada, match)["moves"] == []


def test_a_plug_in_is_analysed_at_the_lowest_priority_and_the_analysis_outlasts_the_process(
    start_server, tmp_path
):
    server = start_server(env=install_pig(tmp_path))
    match, players = start_match(server, "pig", options={"max_rounds": 2})
    play(match, players)
    analysis = analysis_of(players[0], match)
    assert analysis["moves"]
    assert analysis["accuracy"] is None
    assert max(child.nice() for child in psutil.Process(server.process.pid).children(recursive=True)) == 19
    assert psutil.Process(server.process.pid).nice() == os.nice(0)
    server.stop()
    server.start()
    assert players[0].get(f"/v1/matches/{match['id']}/analysis") == analysis


async def test_processes_share_the_work_and_each_manages_alone_without_redis(private_redis):
    async with RedisStore(private_redis.url) as redis:
        first, second = AnalysisStore(redis, "log"), AnalysisStore(redis, "log")
        assert [await store.claim("match") for store in (first, second)] == [True, False]
        await first.report("match", 0.5)
        assert await second.get("match") == 0.5
        private_redis.stop()
        assert await second.get("match") is None
        assert await second.claim("match")
        await second.put("match", b"{}")
        assert await second.get("match") == b"{}"
