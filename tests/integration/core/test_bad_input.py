import json
import selectors
import socket
import sys
from contextlib import ExitStack

import pytest

from tests.support.api import admin, new_player, start_match, stranger
from tests.support.server import Server
from tests.support.waiting import eventually
from turnlog.domain.refusals import RateLimited
from turnlog.infra.postgres.database import own_connection
from turnlog.services.records.checker import MAX_BYTES
from turnlog.services.runtime import limits


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "needs a JSON body"),
        (b'{"name": ', "truncated"),
        (b"[]", "Expected `object`"),
        (b'{"name": 7}', "`name`"),
        (b'{"name": "Ada", "nmae": 1}', "nmae"),
        (b'{"name": "a\\u0000b"}', "U+0000"),
        (b'{"name": "a\\ud800b"}', "surrogate"),
        (b'{"name": "\\udc00"}', "surrogate"),
        (b'{"name": "a\xffb"}', "UTF-8"),
        (b'{"name": "\xed\xa0\x80"}', "UTF-8"),
        (b'{"name": "' + b"x" * 81 + b'"}', "80 characters"),
        (b'{"name": ' + b"[" * 100_000, "nested"),
    ],
    ids=lambda value: repr(value[:24]),
)
def test_a_body_that_cannot_be_taken_is_a_400_that_names_the_cause(server, body, cause):
    assert cause in stranger(server).refused("malformed", "POST", "/v1/players", content=body)


def test_text_that_only_looks_like_trouble_stays_text(server):
    for name in ("\\u0000", "[" * 40 + '"', "Robert'); DROP TABLE players;--", "🎲 %s {0}"):
        assert new_player(server, name).get("/v1/players/me")["name"] == name


def test_a_nul_in_an_address_is_a_400(server):
    for path in ("/v1/matches/m_%00", "/v1/players/%00", "/v1/disputes?tournament_id=%00"):
        admin(server).refused("malformed", "GET", path)


def test_a_body_past_the_limit_is_refused_announced_or_not(server):
    body = b" " * (limits.MAX_BODY_BYTES + 1)
    assert "256 KiB" in stranger(server).refused("too-large", "POST", "/v1/players", content=body)
    stranger(server).refused("too-large", "POST", "/v1/players", content=iter([body[:9], body]))


def test_an_unknown_route_or_method_is_a_problem_too(server):
    stranger(server).refused("not-found", "GET", "/v1/nothing")
    stranger(server).refused("method-not-allowed", "DELETE", "/v1/games")


def test_a_requests_id_is_in_its_answer_and_its_log_line(server):
    answer = stranger(server).send("GET", "/v1/games", headers={"X-Request-Id": "trace-123"})
    assert answer.headers["x-request-id"] == "trace-123"
    line = eventually(lambda: [line for line in server.log().splitlines() if "trace-123" in line])[0]
    assert json.loads(line).items() >= {"route": "/v1/games", "status": 200}.items()
    assert (
        stranger(server).send("GET", "/healthz", headers={"X-Request-Id": "a b"}).headers["x-request-id"]
        != "a b"
    )


def test_a_bucket_lets_its_burst_through_and_is_each_callers_own():
    buckets, rate = limits.RateLimits(on=True), limits.Rate("tries", 0.01, 3)
    for _ in range(3):
        buckets.spend(rate, "hall")
    with pytest.raises(RateLimited, match="3 at once") as refused:
        buckets.spend(rate, "hall")
    assert 0 < refused.value.retry_after <= 100
    buckets.spend(rate, "elsewhere")


def test_guessing_codes_and_opening_feeds_meet_their_limits(start_server):
    server = start_server(env={"TURNLOG_RATE_LIMITS": "on", "TURNLOG_MAX_FEEDS": "2"})
    nobody = stranger(server)
    answers = (
        nobody.send("POST", "/v1/tokens", {"code": "GUESS"}) for _ in range(2 * limits.WRONG_CODES.burst)
    )
    stopped = next(answer for answer in answers if answer.status_code != 404)
    assert (stopped.status_code, stopped.headers["retry-after"]) == (429, "1")
    feed = f"/v1/matches/{start_match(server)[0]['id']}/feed"
    with nobody.feed(feed), nobody.feed(feed):
        assert "2 open feeds" in nobody.refused("unavailable", "GET", feed)

    def reopened():
        with nobody.feed(feed) as events:
            return next(events)

    eventually(reopened)


def begin_post(stack, server, path, length, sent=b"", token="none"):
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=60))
    head = f"POST {path} HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}"
    connection.sendall(f"{head}\r\n\r\n".encode() + sent)
    return connection


def status_of(connection):
    return int(connection.recv(4096).split()[1])


async def test_past_its_limit_of_requests_in_flight_a_server_says_503_and_recovers(server):
    match, _ = start_match(server)
    path, pause = f"/v1/matches/{match['id']}/rulings", b'{"type": "pause", "reason": "Busy."}'
    with ExitStack() as stack:
        slow = begin_post(stack, server, f"/v1/matches/{match['id']}/commands", 2)
        async with own_connection(server.database_url) as rival, rival.transaction():
            await rival.execute("SELECT FROM log_head FOR UPDATE")
            waiting = [
                begin_post(stack, server, path, len(pause), pause, server.admin_token)
                for _ in range(limits.MAX_IN_FLIGHT)
            ]
            eventually(lambda: stranger(server).send("POST", "/v1/players").headers.get("retry-after"))
            assert "overloaded" in stranger(server).refused("unavailable", "POST", "/v1/players")
            assert stranger(server).get("/v1/games")["games"], "Viewers are counted apart."
            assert stranger(server).get("/healthz") == {"status": "alive"}
            slow.sendall(b"{}")
            assert status_of(slow) == 503
        assert {status_of(each) for each in waiting} <= {200, 409, 503}
    assert stranger(server).match(match)["status"] == "paused"


def test_slow_senders_keep_nobody_out(server):
    body = b'{"name": "Slow"}'
    with ExitStack() as stack:
        slow = [
            begin_post(stack, server, "/v1/players", len(body), body[:5])
            for _ in range(limits.MAX_IN_FLIGHT + 50)
        ]
        slow[-1].sendall(body[5:])
        assert status_of(slow[-1]) == 201
        assert new_player(server).id


IMPATIENT = """
from turnlog.services.http import requests
requests.BODY_SECONDS = 0.2
from turnlog.services.cli.app import main
main()
"""


def test_a_body_that_never_comes_is_refused_even_after_one_that_came(settings, tmp_path):
    with (
        Server(settings, tmp_path, program=(sys.executable, "-c", IMPATIENT)) as server,
        ExitStack() as stack,
    ):
        server.start()
        for path in ("/v1/players", "/v1/matches/m_any/commands"):
            head = f"POST {path} HTTP/1.1\r\nHost: x\r\nConnection: close\r\nContent-Length: 2\r\n\r\n"
            connection = begin_post(stack, server, path, 2, b"[]" + head.encode())
            first, second = connection.makefile("rb").read().split(b"HTTP/1.1 400")[1:]
            assert b"Expected `object`" in first
            assert b"did not arrive" in second


def test_unfinished_bodies_hold_only_so_much_memory(server):
    nearly_all = bytes(MAX_BYTES - 1)
    with ExitStack() as stack:
        slow = [
            begin_post(stack, server, "/v1/records/check", MAX_BYTES, nearly_all)
            for _ in range(limits.MAX_ARRIVING_BYTES // len(nearly_all) + 1)
        ]
        with selectors.DefaultSelector() as answers:
            for each in slow:
                answers.register(each, selectors.EVENT_READ)
            assert status_of(answers.select(25)[0][0].fileobj) == 503
        assert new_player(server).id
    eventually(lambda: stranger(server).post("/v1/records/check", content=nearly_all[:1_000_000]))


@pytest.mark.parametrize("wrong", [{"seats": "2"}, {"rated": 0}, {"clock": {"move_seconds": "30"}}])
def test_a_value_of_another_type_is_refused_and_not_guessed_at(server, wrong):
    body = {"game": "bump-it-up", "seats": 2} | wrong
    detail = admin(server).refused("malformed", "POST", "/v1/matches", body)
    assert detail.startswith(f"`{next(iter(wrong))}")


def test_a_value_outside_a_fixed_few_is_answered_with_the_right_ones(server):
    detail = admin(server).refused("malformed", "POST", "/v1/matches/m_any/bots", {"level": "best"})
    assert detail.endswith("It is one of: greedy, random, strong.")


def test_head_gets_the_headers_of_get_even_from_a_feed(server):
    nobody, match = stranger(server), f"/v1/matches/{start_match(server)[0]['id']}"
    for path in ("/", "/healthz", match, "/v1/nothing"):
        head, whole = nobody.send("HEAD", path), nobody.send("GET", path)
        assert (head.status_code, head.content) == (whole.status_code, b"")
        assert head.headers["content-length"] == str(len(whole.content))
    assert nobody.send("HEAD", f"{match}/feed").headers["content-type"].startswith("text/event-stream")
    eventually(lambda: "turnlog_watchers 0.0" in nobody.send("GET", "/metrics").text)
