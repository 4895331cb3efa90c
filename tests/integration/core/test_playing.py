import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.api import Caller, admin, new_player, play, start_match, stranger
from tests.support.waiting import eventually_async
from turnlog.infra.postgres.database import own_connection


def command(match, action=None):
    return {"action": action or match["legal"][0], "expected_version": match["version"]}


def commands_of(match):
    return f"/v1/matches/{match['id']}/commands"


@pytest.mark.parametrize(("game", "seats"), [("bump-it-up", 4), ("shape-up", 5)])
def test_a_match_is_played_to_its_end_and_replays_at_every_version(server, game, seats):
    match, players = start_match(server, game, seats, options={"max_rounds": 2})
    seen = [match]
    while match["status"] == "running":
        seen.append(match := play(match, players, moves=1, seed=len(seen)))
    assert (len(match["result"]["places"]), match["to_act"], match["legal"]) == (seats, [], [])
    reader = stranger(server)
    assert [reader.match(match, at=each["version"]) for each in reversed(seen)] == seen[::-1]
    events = reader.events(match)
    assert [event["version"] for event in events] == list(range(1, match["version"] + 1))
    assert events[-1]["hash"] == match["hash"]
    assert events[1]["text"] == "Player 0 sits down, and helps to mix the dice."
    inside = reader.match(match, at=next(event["version"] for event in events if not event["last"]) + 1)
    assert (inside["to_act"], inside["legal"]) == ([], [])
    reader.refused("not-found", "GET", f"/v1/matches/{match['id']}?at={match['version'] + 1}")


def test_the_creator_is_not_seated_and_seats_fill_in_order(server):
    ada, bo = new_player(server), new_player(server, "Bo")
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2})
    assert (match["status"], match["players"], match["version"]) == ("open", [], 1)
    admin(server).refused("forbidden", "POST", f"/v1/matches/{match['id']}/join")
    assert bo.post(f"/v1/matches/{match['id']}/join")["players"] == [bo.id]
    assert ada.join(match)["names"] == ["Bo", "Ada"]
    new_player(server).refused("conflict", "POST", f"/v1/matches/{match['id']}/join")


def test_events_come_a_page_at_a_time(server):
    match, players = start_match(server)
    path, versions, query = f"/v1/matches/{match['id']}/events", [], {"after": 2, "limit": 2}
    while True:
        page = players[0].get(path, **query)
        versions += [event["version"] for event in page["events"]]
        if page["next"] is None:
            break
        query["cursor"] = page["next"]
    assert versions == list(range(3, match["version"] + 1))
    assert players[0].get(path, after=match["version"] + 5) == {"events": [], "next": None}


def test_each_wrong_command_gets_its_own_error_and_writes_nothing(server):
    match, players = start_match(server)
    mover, waiter, path = players[match["to_act"][0]], players[1 - match["to_act"][0]], commands_of(match)
    stranger(server).refused("unauthenticated", "POST", path, command(match))
    Caller(server.url, "tl_wrong").refused("unauthenticated", "POST", path, command(match))
    new_player(server).refused("forbidden", "POST", path, command(match))
    admin(server).refused("forbidden", "POST", path, command(match))
    waiter.refused("not-your-turn", "POST", path, command(match))
    mover.refused("not-found", "POST", "/v1/matches/m_nowhere/commands", command(match))
    mover.refused("stale-version", "POST", path, command(match) | {"expected_version": 1})
    assert "expected_version" in mover.refused("malformed", "POST", path, {"action": match["legal"][0]})
    assert "spawn" in mover.refused("malformed", "POST", path, command(match, {"type": "dance"}))
    assert "row" in mover.refused("malformed", "POST", path, command(match, {"type": "spawn", "row": "a"}))
    move = {"type": "move", "row": 0, "col": 0, "direction": "east"}
    assert "a1" in mover.refused("illegal-action", "POST", path, command(match, move))
    assert mover.match(match) == match
    ended = waiter.post(path, {"action": {"type": "resign"}, "expected_version": 0})["match"]
    assert "finished" in mover.refused("conflict", "POST", path, command(ended, move))


def test_of_many_commands_on_one_version_one_wins(server):
    match, players = start_match(server)
    mover = players[match["to_act"][0]]
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda a: mover.send("POST", commands_of(match), command(match, a)), match["legal"])
        )
    losers = [answer.json()["type"] for answer in answers if answer.status_code != 200]
    assert losers == ["/problems/stale-version"] * (len(answers) - 1)


def test_a_command_sent_again_counts_once_and_gets_the_same_answer(server):
    match, players = start_match(server)
    mover, body = players[match["to_act"][0]], command(match)
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: mover.post(commands_of(match), body, key="k"), range(4)))
    later = play(answers[0]["match"], players, moves=5)
    reordered = dict(reversed(body.items()))
    assert [*answers, mover.post(commands_of(match), reordered, key="k")] == [answers[0]] * 5
    mover.refused("key-reused", "POST", commands_of(match), command(later), key="k")
    assert mover.match(match) == later


def test_every_kind_of_post_honours_its_key_and_a_key_is_its_callers_alone(server):
    ada, bo = new_player(server), new_player(server)

    def twice(caller, path, body=None):
        first = caller.post(path, body, key=path)
        assert caller.post(path, body, key=path) == first
        return first

    new = {"game": "bump-it-up", "seats": 3}
    match = twice(ada, "/v1/matches", new)
    assert twice(bo, "/v1/matches", new)["id"] != match["id"]
    ada.refused("key-reused", "POST", "/v1/matches", new | {"seats": 99}, key="/v1/matches")
    base = f"/v1/matches/{match['id']}"
    twice(ada, f"{base}/join", {"entropy": "mine"})
    twice(ada, f"{base}/bots", {"count": 1})
    twice(ada, f"{base}/disputes", {"version": 1, "reason": "Why?"})
    ruled = twice(admin(server), f"{base}/rulings", {"type": "uphold", "reason": "So."})
    assert ruled["version"] == ada.match(match)["version"] == 5


def test_a_secret_is_issued_again_only_under_a_long_key(server):
    nobody, key = stranger(server), secrets.token_hex(16)
    made = nobody.post("/v1/players", {"name": "Ada"}, key=key)
    assert nobody.post("/v1/players", {"name": "Ada"}, key=key) == made
    nobody.refused("key-reused", "POST", "/v1/players", {"name": "Eve"}, key=key)
    assert "16 characters" in nobody.refused("malformed", "POST", "/v1/players", {"name": "Ada"}, key="1")


def test_a_replaced_token_stops_working_though_its_request_can_be_repeated(server):
    ada, key = new_player(server), secrets.token_hex(16)
    assert ada.get("/v1/players/me")["name"] == "Ada"
    fresh = ada.post("/v1/tokens/replace", key=key)
    ada.refused("unauthenticated", "GET", "/v1/players/me")
    assert ada.post("/v1/tokens/replace", key=key) == fresh
    ada.refused("unauthenticated", "POST", "/v1/tokens/replace", key=secrets.token_hex(16))
    assert Caller(server.url, fresh["token"]).get("/v1/players/me")["id"] == ada.id


def test_a_code_signs_one_more_device_in_once(server):
    ada, nobody = new_player(server), stranger(server)
    new_player(server).refused("forbidden", "POST", f"/v1/players/{ada.id}/codes")
    code = ada.post("/v1/players/me/codes")["code"]
    phone = Caller(
        server.url, nobody.post("/v1/tokens", {"code": f" {code[:5]}-{code[5:].lower()}"})["token"]
    )
    nobody.refused("not-found", "POST", "/v1/tokens", {"code": code})
    assert phone.get("/v1/players/me") == ada.get("/v1/players/me")
    reissued = admin(server).post(f"/v1/players/{ada.id}/codes", {"end_tokens": True})
    phone.refused("unauthenticated", "GET", "/v1/players/me")
    assert nobody.post("/v1/tokens", {"code": reissued["code"]})["id"] == ada.id
    admin(server).refused("conflict", "POST", "/v1/players/bot_strong_1/codes")


def test_a_repeated_request_for_a_rematch_opens_no_second_one(server):
    match, (ada, _) = start_match(server)
    path = f"/v1/matches/{ada.resign(match)['id']}/rematch"
    first = ada.post(path, {"entropy": "mine"}, key="again")
    ada.post(f"/v1/matches/{first['id']}/call-off")
    assert ada.post(path, {"entropy": "mine"}, key="again") == first
    ada.refused("key-reused", "POST", path, {"entropy": "other"}, key="again")
    assert ada.get(path) == {"match": None}


@pytest.mark.parametrize(("method", "path"), [("POST", "/v1/tokens/replace"), ("DELETE", "/v1/players/me")])
async def test_ending_a_players_tokens_also_ends_one_that_is_being_issued(server, method, path):
    ada, token = new_player(server), secrets.token_hex(16)
    ada.post("/v1/players/me/codes")
    blocked = "SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid))"
    async with own_connection(server.database_url) as signing_in, signing_in.transaction():
        await signing_in.execute("DELETE FROM sign_in_codes WHERE player = $1", ada.id)
        await signing_in.execute("INSERT INTO tokens VALUES (sha256($1), $2)", token.encode(), ada.id)
        ending = asyncio.create_task(asyncio.to_thread(ada.call, method, path))
        await eventually_async(lambda: signing_in.fetch(blocked))
    await ending
    Caller(server.url, token).refused("unauthenticated", "GET", "/v1/players/me")
