"""Scoresheets, and matches that start from a position or from another match."""

import json
import random

import pytest

from tests.support import bump_positions, shape_up
from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.waiting import eventually
from turnlog.domain.record.verify import verify

ROLL = {"type": "roll", "use_2x": False}
TYPED = {"names": ["Ann", "Bo", "Cy"], "chance": "typed"}
BUMP = {"game": "bump-it-up", "position": bump_positions.position("a1=R3 b1=G2")}
PASS_AND_PLAY = {"game": "shape-up", "scoresheet": TYPED | {"chance": "fair"}, "options": {"max_rounds": 2}}


@pytest.fixture
def scorer(server):
    return new_player(server, "Scorer")


def table(*players, **more):
    """Shape Up on the board of tens, whose one card pays 3 coins."""
    options = {"board": shape_up.board({"type": "coins", "by": 3})}
    return {"game": "shape-up", "options": options, "position": shape_up.position(*players)} | more


def enter(caller, match, action, **more):
    body = {"action": action, "expected_version": match["version"], **more}
    return caller.send("POST", f"/v1/matches/{match['id']}/commands", body)


def undo(caller, match):
    return caller.post(f"/v1/matches/{match['id']}/undo")


def record_of(caller, match):
    return caller.send("GET", f"/v1/matches/{match['id']}/record").content


def sound(caller, match):
    verdict = verify(record_of(caller, match)).verdict
    assert verdict.outcome == "sound", verdict.summary
    return verdict


def test_the_rules_ask_for_each_die_and_card_and_store_nothing_until_they_have_all(scorer):
    match = scorer.post("/v1/matches", table(scoresheet=TYPED))
    assert (match["status"], match["names"], match["rated"]) == ("running", TYPED["names"], False)
    assert match["deadline"] is None

    first = enter(scorer, match, ROLL)
    assert (first.status_code, first.json()["type"]) == (409, "/problems/chance-needed")
    assert [first.json()[name] for name in ("needs", "count", "seat", "so_far")] == ["die", 2, 0, []]
    (preview,) = scorer.get(f"/v1/matches/{match['id']}/previews")["previews"]
    assert preview["need"].items() <= first.json().items()
    assert enter(scorer, match, ROLL, dice=[3]).json()["count"] == 1
    card = enter(scorer, match, ROLL, dice=[3, 5]).json()
    assert (card["needs"], card["cards"]) == ("card", [{"id": "only", "text": "The only card."}])
    assert card["so_far"][0].startswith("Ann rolls")
    for wrong in (
        {"dice": [3, 5, 1], "cards": ["only"]},
        {"dice": [3, 5], "cards": ["other"]},
        {"dice": [7]},
    ):
        assert enter(scorer, match, ROLL, **wrong).json()["type"] == "/problems/malformed"
    assert scorer.match(match)["version"] == match["version"]

    after = enter(scorer, match, ROLL, dice=[3, 5], cards=["only"]).json()["match"]
    assert [after["position"]["players"][0][name] for name in ("space", "coins")] == [8, 3]
    assert enter(scorer, after, ROLL, dice=[1, 2]).json()["type"] == "/problems/illegal-action"
    assert any("scorer's word" in caveat.text for caveat in sound(scorer, match).unchecked)


def test_undo_goes_back_a_move_at_a_time_and_reopens_an_ended_scoresheet(server, scorer):
    start = scorer.post("/v1/matches", table(69, scoresheet=TYPED))
    path = f"/v1/matches/{start['id']}"
    scorer.refused("conflict", "POST", f"{path}/undo")
    resigned = enter(scorer, start, {"type": "resign"}, seat=2).json()["match"]
    won = enter(scorer, resigned, ROLL, dice=[1, 2]).json()["match"]
    assert (won["status"], won["out"]) == ("finished", [2])
    new_player(server).refused("forbidden", "POST", f"{path}/undo")
    scorer.refused("stale-version", "POST", f"{path}/undo", {"expected_version": resigned["version"]})

    for earlier in (resigned, start):
        now = undo(scorer, start)
        assert [now[name] for name in ("status", "position", "out")] == [
            "running",
            earlier["position"],
            earlier["out"],
        ]
    assert not now["scoresheet"]["can_undo"]
    enter(scorer, now, ROLL, dice=[1, 2]).raise_for_status()
    admin(server).rule(start, "set-result", places=[3, 2, 1])
    assert "arbiter" in scorer.refused("conflict", "POST", f"{path}/undo")
    assert [rewind.by for rewind in sound(scorer, start).rewinds] == [scorer.id] * 2


def test_only_the_scorer_plays_and_the_server_rolls_in_pass_and_play(server, scorer):
    match, other = scorer.post("/v1/matches", PASS_AND_PLAY), new_player(server)
    assert enter(other, match, match["legal"][0]).status_code == 403
    other.refused("conflict", "POST", f"/v1/matches/{match['id']}/join")
    scorer.refused("conflict", "POST", f"/v1/matches/{match['id']}/bots")
    assert enter(scorer, match, match["legal"][0], dice=[1]).status_code == 400
    assert enter(scorer, match, match["legal"][0], seat=(match["to_act"][0] + 1) % 3).status_code == 409

    ended = play(match, [scorer] * 3)
    assert (ended["status"], ended["rated"]) == ("finished", False)
    assert not any(each.topic == "dice" for each in sound(other, match).unchecked)


def test_names_lie_beside_the_chain_and_can_be_erased(server, scorer):
    sheet = {"scoresheet": {"names": ["Zsófia", "Quentin"], "chance": "typed"}}
    match, left = scorer.post("/v1/matches", BUMP | sheet), scorer.post("/v1/matches", BUMP | sheet)

    def listed():
        return [each["names"] for each in scorer.get("/v1/matches")["matches"] if each["id"] == match["id"]]

    assert eventually(listed) == [["Zsófia", "Quentin"]]
    lines = record_of(scorer, match).splitlines()
    assert [next(iter(json.loads(line))) for line in lines if b"Quentin" in line] == ["text"]

    new_player(server).refused("forbidden", "DELETE", f"/v1/matches/{match['id']}/names")
    scorer.delete(f"/v1/matches/{match['id']}/names")
    assert scorer.match(match)["names"] == ["Seat 0", "Seat 1"]
    admin(server).delete(f"/v1/matches/{match['id']}/names")
    scorer.delete("/v1/players/me")
    assert stranger(server).match(left)["status"] == "void"
    for each in (match, left):
        assert b"Quentin" not in record_of(stranger(server), each)
        sound(stranger(server), each)


@pytest.mark.parametrize(
    ("request_", "reason"),
    [
        ({"game": "shape-up", "scoresheet": TYPED}, "need a start"),
        ({"game": "liars-dice", "scoresheet": TYPED | {"chance": "fair"}}, "hidden hands"),
        (PASS_AND_PLAY | {"seats": 4}, "one name for each"),
        (PASS_AND_PLAY | {"clock": {"move_seconds": 5}}, "no `clock`"),
        (PASS_AND_PLAY | {"scoresheet": {"names": ["A", " ", "C"], "chance": "fair"}}, "empty"),
        (BUMP | {"seats": 3}, "for 2 seats"),
        (BUMP | {"position": bump_positions.position("a1=R3 a1=G2")}, "one square"),
        (BUMP | {"position": bump_positions.position("a1=R6 b1=R6 c1=R6")}, "over"),
        (BUMP | {"position": [1]}, "not a position"),
        (table(5, 5), "both on space 5"),
        ({"seats": 2}, "needs a `game`"),
        ({"game": "bump-it-up"}, "needs `seats`"),
    ],
)
def test_what_cannot_be_is_refused_with_the_reason(scorer, request_, reason):
    assert reason in scorer.refused("malformed", "POST", "/v1/matches", request_)


def test_a_position_is_played_from_any_seat_and_keeps_no_stray_text(server, scorer):
    given = BUMP["position"] | {"note": "a secret"}
    match = scorer.post("/v1/matches", BUMP | {"position": given})
    assert scorer.join(match, seat=1)["players"] == [None, scorer.id]
    match = new_player(server).join(match)
    assert (match["status"], match["rated"], match["position"]["dice"]) == ("running", False, given["dice"])
    assert b"a secret" not in record_of(scorer, match)
    sound(scorer, match)


def test_a_fork_is_the_exact_state_at_any_move_of_an_ended_match(server, scorer):
    match, states, chooser = scorer.post("/v1/matches", PASS_AND_PLAY), [], random.Random(1)
    fork = {"from": {"match": match["id"], "version": match["version"]}}
    scorer.refused("conflict", "POST", "/v1/matches", fork)
    while match["status"] == "running":
        states.append(match)
        if len(states) == 4:
            states.append(match := undo(scorer, match))
        match = scorer.act(match, chooser.choice(match["legal"]))
    assert any(state["position"]["question"] for state in states)

    same = ("position", "legal", "to_act")
    for state in states[::2]:
        origin = {"match": match["id"], "version": state["version"]}
        forked = scorer.post("/v1/matches", {"from": origin, "scoresheet": TYPED})
        assert [forked[name] for name in same] == [state[name] for name in same]
        assert forked["start"] == origin
    sound(scorer, forked)
    scorer.post(f"/v1/matches/{forked['id']}/call-off")
    again = scorer.post("/v1/matches", {"from": {"match": forked["id"], "version": forked["version"]}})
    assert again["position"] == forked["position"]
    for version, slug in ((match["version"], "malformed"), (2, "conflict"), (9999, "not-found")):
        scorer.refused(slug, "POST", "/v1/matches", {"from": {"match": match["id"], "version": version}})


def test_a_fork_leaves_empty_the_seat_of_somebody_who_had_left(server):
    match, players = start_match(server, seats=3, private=True)
    left = players[0].resign(match)
    players[1].resign(left)
    fork = {"from": {"match": match["id"], "version": left["version"]}}
    new_player(server).refused("not-found", "POST", "/v1/matches", fork)

    forked = players[0].post("/v1/matches", fork)
    players[0].join(forked)
    forked = players[1].join(forked)
    assert (forked["status"], forked["players"]) == ("running", [None, players[0].id, players[1].id])
    assert players[0].resign(forked)["result"]["places"] == [3, 2, 1]
    sound(players[0], forked)


def test_the_hands_of_a_given_position_stay_hidden_until_the_end(server):
    position = {"hands": [[1, 3, 3, 5, 6], [2, 2, 2, 4, 4]], "bid": None, "turn": 0}
    match, players = start_match(server, "liars-dice", position=position)
    seen = json.dumps([players[0].events(match), players[0].match(match)])
    assert "[1, 3, 3, 5, 6]" in seen
    assert "[2, 2, 2, 4, 4]" not in seen
    players[0].resign(match)
    assert players[0].events(match)[0]["data"]["terms"]["start"]["salt"]
    sound(players[0], match)
