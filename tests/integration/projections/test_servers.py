"""Projections under real server processes."""

import subprocess
import sys

from redis import Redis

from tests.support.api import each_moves, new_player, start_match, stranger
from tests.support.server import environment_for
from tests.support.waiting import eventually


def test_on_a_cluster_a_rebuild_changes_no_answer_and_a_survivor_takes_over(start_server, redis_cluster):
    first = start_server(redis_url=redis_cluster.url)
    players = [new_player(first, name) for name in ("Ada Lovelace", "Bo Diddley")]
    for loser in players:
        loser.resign(each_moves(*start_match(first, players=players)))
    start_match(first, players=players)
    ada = f"/v1/players/{players[0].id}"
    paths = ("/v1/leaderboards/bump-it-up", f"{ada}/matches", f"{ada}/stats", f"{ada}/ratings/bump-it-up")

    def answers(server):
        return [stranger(server).get(path) for path in (*paths, "/v1/matches", "/v1/matches?status=finished")]

    def played(server):
        return [entry["played"] for entry in answers(server)[0]["entries"]]

    eventually(lambda: played(first) == [2, 2] and len(answers(first)[1]["matches"]) == 2)
    before = answers(first)
    environment = environment_for(first.settings) | {"TURNLOG_REDIS_URL": redis_cluster.url}
    command = [sys.executable, "-m", "turnlog", "rebuild"]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as rebuild:
        second = start_server(first.settings, redis_url=redis_cluster.url)
        while rebuild.poll() is None:
            assert answers(first) == before
        said, bars = rebuild.communicate()
    assert (rebuild.returncode, b"Rebuilt the projections" in said, b"100%" in bars) == (0, True, True)
    assert answers(first) == answers(second) == before

    for node in redis_cluster.nodes:
        with Redis.from_url(node.url) as client:
            for key in client.scan_iter("turnlog:*:live:values", _type="hash"):
                assert b"Lovelace" not in b"".join(client.hvals(key))

    first.kill()
    players = [player.at(second) for player in players]
    players[0].resign(each_moves(*start_match(second, players=players)))
    eventually(lambda: played(second) == [3, 3])
