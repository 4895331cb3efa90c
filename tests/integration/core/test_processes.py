"""Several servers on the same stores, and stores and servers that go away."""

import secrets
import time
from datetime import datetime
from itertools import islice

from tests.support.api import admin, play, start_match, stranger
from tests.support.waiting import eventually
from turnlog.infra.postgres.heartbeat import GAP_MS


def test_two_servers_keep_one_history_and_one_takes_over_from_the_other(start_server):
    one = start_server()
    two = start_server(one.settings)
    match, players = start_match(one)
    players[1] = players[1].at(two)
    path = f"/v1/matches/{match['id']}"
    with stranger(one).feed(f"{path}/feed") as here, stranger(two).feed(f"{path}/feed") as there:
        match = play(match, players, moves=12)
        assert list(islice(here, match["version"])) == list(islice(there, match["version"]))

    mover, body = (
        players[match["to_act"][0]],
        {"action": match["legal"][0], "expected_version": match["version"]},
    )
    first = mover.at(one).post(f"{path}/commands", body, key="lost")
    assert mover.at(two).post(f"{path}/commands", body, key="lost") == first
    mover.at(two).refused("stale-version", "POST", f"{path}/commands", body)

    players[1].at(one).post("/v1/tokens/replace", key=secrets.token_hex(16))
    eventually(lambda: players[1].send("GET", "/v1/players/me").status_code == 401)

    timed = [start_match(one, clock={"move_seconds": 0.3, "max_timeouts": 4})[0] for _ in range(5)]
    eventually(lambda: stranger(two).match(timed[0])["version"] > timed[0]["version"])
    one.kill()
    for match in timed:
        eventually(lambda match=match: stranger(two).match(match)["status"] == "finished")
        expired = [event["data"] for event in stranger(two).events(match) if event["type"] == "clock-expired"]
        loser = expired[-1]["seat"]
        assert [each["count"] for each in expired if each["seat"] == loser] == [1, 2, 3, 4]


def test_nobody_loses_the_time_for_which_the_server_was_down(start_server):
    server = start_server()
    casual, _ = start_match(server)
    timed, players = start_match(server, clock={"move_seconds": 4, "max_timeouts": 1})
    with stranger(server).feed(f"/v1/matches/{timed['id']}/feed") as feed:
        # A stop ends a feed wherever it is, and its headers come before its history has been read.
        assert list(islice(feed, timed["version"]))[-1]["data"]["hash"] == timed["hash"]
        assert server.stop() == 0
        assert list(feed) == []
    stopped = time.time()
    time.sleep(max(4, GAP_MS / 1000))
    server.start()
    eventually(lambda: players[0].match(timed)["version"] > timed["version"])
    credit = players[0].events(timed)[timed["version"]]
    assert credit["type"] == "clock-credited"
    assert credit["data"]["began"] <= stopped * 1000 <= credit["data"]["ended"] - 4000
    deadlines = [
        datetime.fromisoformat(m["deadline"]) for m in (timed, players[0].match(timed, at=credit["version"]))
    ]
    assert (deadlines[1] - deadlines[0]).total_seconds() == credit["data"]["ms"] / 1000
    assert players[0].match(casual) == casual
    admin(server).rule(casual, "pause")
    told = [event["type"] for event in players[0].events(casual)[casual["version"] :]]
    assert (told[0], told[-1]) == ("clock-credited", "match-paused")


def test_play_and_feeds_go_on_without_redis_and_wait_for_postgres(
    start_server, private_postgres, private_redis
):
    one, two = (
        start_server(database_url=private_postgres.url, redis_url=private_redis.url) for _ in range(2)
    )
    match, players = start_match(one)
    with stranger(two).feed(f"/v1/matches/{match['id']}/feed") as feed:
        private_redis.kill()
        match = play(match, players, moves=4)
        assert list(islice(feed, match["version"]))[-1]["data"]["hash"] == match["hash"]
        assert stranger(one).get("/readyz") == {"status": "ready", "redis": "down"}

        private_postgres.kill()
        mover, path = players[match["to_act"][0]], f"/v1/matches/{match['id']}/commands"
        body = {"action": match["legal"][0], "expected_version": match["version"]}
        mover.refused("unavailable", "POST", path, body, key="again")
        stranger(one).refused("unavailable", "GET", "/readyz")
        assert stranger(one).get("/healthz")
        private_postgres.start()
        answer = eventually(lambda: mover.post(path, body, key="again"))
        assert next(feed)["data"] == answer["events"][0]
    assert "Traceback" not in one.log() + two.log()
