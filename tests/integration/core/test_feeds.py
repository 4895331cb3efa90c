import asyncio
import json
import socket
import time
from itertools import islice

import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from tests.support.api import Caller, admin, new_player, play, start_match, stranger
from tests.support.waiting import eventually
from turnlog.infra.background import running
from turnlog.services.wiring import connected


def feed_of(match):
    return f"/v1/matches/{match['id']}/feed"


def socket_to(server, match, caller, query=""):
    url = f"ws://127.0.0.1:{server.port}/v1/matches/{match['id']}/socket{query}"
    return connect(url, additional_headers=caller.headers(), proxy=None)


def test_a_feed_gives_the_past_and_then_the_present_as_the_log_has_them(server):
    match, players = start_match(server)
    with stranger(server).feed(feed_of(match)) as feed:
        match = play(match, players, moves=6)
        frames = list(islice(feed, match["version"]))
    assert [frame["data"] for frame in frames] == players[0].events(match)
    assert [frame["id"] for frame in frames] == [str(frame["data"]["version"]) for frame in frames]


def test_a_dropped_feed_resumes_with_no_gap_or_repeat(server):
    match, players = start_match(server)
    versions = [2]
    for _ in range(5):
        with stranger(server).feed(feed_of(match), {"Last-Event-ID": str(versions[-1])}, after=0) as feed:
            match = play(match, players, moves=3)
            versions += [int(frame["id"]) for frame in islice(feed, 3)]
    assert versions == list(range(2, 18))
    stranger(server).refused("stale-version", "GET", f"{feed_of(match)}?after={match['version'] + 1}")
    stranger(server).refused("malformed", "GET", feed_of(match), headers={"Last-Event-ID": "x"})


def test_a_feed_can_carry_the_match_after_each_move(server):
    match, players = start_match(server)
    with stranger(server).feed(feed_of(match), after=match["version"], include="match") as feed:
        for _ in range(3):
            match = play(match, players, moves=1)
            assert next(frame["data"]["match"] for frame in feed if frame["data"]["last"]) == match


def test_through_nginx_with_its_defaults_each_event_arrives_before_the_next_is_made(server, nginx):
    match, players = start_match(server)
    with Caller(nginx(server.port)).feed(feed_of(match), after=match["version"]) as feed:
        for _ in range(3):
            match = play(match, players, moves=1)
            assert next(frame["data"]["hash"] for frame in feed if frame["data"]["last"]) == match["hash"]


def test_a_websocket_gives_the_same_events_and_takes_commands(server):
    match, players = start_match(server)
    mover = players[match["to_act"][0]]
    command = {"action": match["legal"][0], "expected_version": match["version"]}
    with (
        socket_to(server, match, stranger(server)) as watcher,
        socket_to(server, match, mover, "?events=none") as seat,
    ):
        answers = []
        for message in (
            command | {"id": 1, "idempotency_key": "k"},
            command | {"id": 2},
            {"id": 3},
            "nonsense",
        ):
            seat.send(json.dumps(message))
            answers.append(json.loads(seat.recv(30)))
        assert [(a["answer_to"], a["status"]) for a in answers] == [(1, 200), (2, 409), (3, 400), (None, 400)]
        assert mover.post(f"/v1/matches/{match['id']}/commands", command, key="k") == answers[0]["body"]
        events = mover.events(match)
        assert [json.loads(watcher.recv(30)) for _ in events] == events
        watcher.send(json.dumps(command))
        assert json.loads(watcher.recv(30))["status"] == 401
    with pytest.raises(InvalidStatus, match="404"):
        socket_to(server, {"id": "m_nowhere"}, mover)


def test_one_stream_tells_a_player_of_their_turns_in_every_match(server):
    ada, bo = new_player(server), new_player(server)

    def adas_turn():
        match, players = start_match(server, players=[ada, bo])
        return match if match["to_act"] == [0] else play(match, players, moves=2)

    waiting = adas_turn()
    with ada.feed("/v1/turns") as turns:
        assert next(turns) == {"event": "turn", "data": waiting}
        started_later = adas_turn()
        assert next(turns) == {"event": "turn", "data": started_later}
        second_action = ada.act(waiting, waiting["legal"][0])
        assert next(turns) == {"event": "turn", "data": second_action}
        resigned = bo.resign(started_later)
        assert next(turns) == {"event": "ended", "data": resigned}


async def test_a_turn_is_told_again_after_a_pause_that_came_in_one_burst(server):
    match, players = start_match(server)
    # This process hears nothing through Redis, so it reads the whole pause from the log at once.
    async with connected(server.settings) as backend, asyncio.timeout(30):
        feed = backend.feeds.hub.open("here")
        turns = (
            news async for news in backend.feeds.matches.turns(feed, players[match["to_act"][0]].id) if news
        )
        assert (await anext(turns))[1].version == match["version"]
        admin(server).rule(match, "pause")
        resumed = admin(server).rule(match, "resume")
        async with running({"poll": backend.feeds.hub.poll}):
            kind, told = await anext(turns)
        backend.feeds.hub.release(feed)
    assert (kind, told.version) == ("turn", resumed["version"])


def cut_so_far(server):
    lines = stranger(server).send("GET", "/metrics").text.splitlines()
    return next(float(line.split()[1]) for line in lines if line.startswith("turnlog_watchers_cut_total"))


def test_a_stalled_watcher_is_cut_off_and_holds_up_nobody(server):
    match, _ = start_match(server)
    before, arbiter, give_up = cut_so_far(server), admin(server), time.monotonic() + 200
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        stalled.connect(("127.0.0.1", server.port))
        stalled.sendall(f"GET {feed_of(match)}?include=match HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        while cut_so_far(server) == before and time.monotonic() < give_up:
            for _ in range(50):
                match = arbiter.rule(match, "uphold", "🎲" * 2000)
        assert cut_so_far(server) == before + 1
    with stranger(server).feed(feed_of(match), after=0) as feed:
        versions = [int(frame["id"]) for frame in islice(feed, match["version"])]
    assert versions == list(range(1, match["version"] + 1))
    eventually(lambda: "turnlog_watchers 0.0" in stranger(server).send("GET", "/metrics").text)
