import hashlib
from datetime import datetime, timedelta

from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.stored import everything_in
from tests.support.waiting import eventually
from turnlog.domain.record.verify import verify
from turnlog.infra.postgres.refusals import KEPT_PER_SEAT


def at_first_roll(server, **terms):
    match, players = start_match(server, "shape-up", 3, options={"quick_setup": True}, **terms)
    while match["legal"][0]["type"] != "roll":
        match = play(match, players, moves=1)
    return match, players


def queued(server, match):
    return [
        each
        for each in admin(server).get("/v1/disputes", limit=1000)["disputes"]
        if each["match_id"] == match["id"]
    ]


def test_a_dispute_goes_from_the_queue_through_its_dossier_to_a_rewind(server):
    before, players = at_first_roll(server, dispute_pause_seconds=600, clock={"move_seconds": 600})
    seat, base, arbiter = before["to_act"][0], f"/v1/matches/{before['id']}", admin(server)
    other, roll = players[seat - 1], {"action": before["legal"][0], "expected_version": before["version"]}
    other.refused("not-your-turn", "POST", f"{base}/commands", roll)
    after = players[seat].act(before, roll["action"])
    complaint = {"version": before["version"] + 1, "reason": "I was first."}
    new_player(server).refused("forbidden", "POST", f"{base}/disputes", complaint)
    raised = other.post(f"{base}/disputes", complaint)
    assert raised["match"]["status"] == "paused"
    assert [(each["id"], each["reason"]) for each in queued(server, before)] == [
        (raised["id"], "I was first.")
    ]

    other.refused("forbidden", "GET", "/v1/disputes")
    for path in (f"{base}/disputes/{raised['id']}", f"{base}/dossier?at=1"):
        new_player(server).refused("forbidden", "GET", path)
    dossier = arbiter.get(f"{base}/disputes/{raised['id']}")
    assert other.get(f"{base}/disputes/{raised['id']}") == dossier
    assert players[seat].get(f"{base}/disputes/{raised['id']}") == dossier | {"refused": []}
    assert (dossier["before"], dossier["after"]) == (before, after)
    assert (dossier["sent"]["seat"], dossier["sent"]["command"]["action"]) == (seat, roll["action"])
    assert all(step["rule"] and step["event"]["text"] for step in dossier["steps"])
    assert [(each["player_id"], each["problem"]) for each in dossier["refused"]] == [
        (other.id, "not-your-turn")
    ]
    chance = dossier["chance"]
    assert (chance["seed"], chance["key"], {draw["block"] for draw in chance["draws"]}) == (
        None,
        None,
        {None},
    )

    other.refused("forbidden", "POST", f"{base}/rulings", {"type": "void", "reason": "I say so."})
    rewound = arbiter.rule(
        before, "rewind", "A slip.", to_version=dossier["rewind_to"], dispute_id=raised["id"]
    )
    assert (rewound["status"], rewound["position"], rewound["clock"]) == (
        "running",
        before["position"],
        before["clock"],
    )
    assert queued(server, before) == []
    players[seat].refused("stale-version", "POST", f"{base}/commands", roll)
    events = stranger(server).events(before)
    assert {event["voided"] for event in events[before["version"] : after["version"]]} == {True}
    told = [(event["by"], event["reason"], event["voided"]) for event in events if "reason" in event]
    assert told == [(other.id, "I was first.", False), ("admin", "A slip.", False)]

    arbiter.rule(before, "void")
    revealed = arbiter.get(f"{base}/disputes/{raised['id']}")["chance"]
    assert hashlib.sha256(bytes.fromhex(revealed["seed"])).hexdigest() == before["commitment"]
    for draw in revealed["draws"][:2]:
        assert next(byte for byte in bytes.fromhex(draw["block"]) if byte < 252) % 6 == draw["outcome"]


def disputed(match, player, version):
    return player.post(f"/v1/matches/{match['id']}/disputes", {"version": version, "reason": "No."})["id"]


def test_a_rewind_settles_every_dispute_about_what_it_voids_and_is_not_offered_twice(server):
    start, players = start_match(server)
    kept, arbiter = play(start, players, 2), admin(server)
    version = play(kept, players, 1)["version"]
    first, second = (disputed(start, player, version) for player in players)
    play(arbiter.match(start), players, 2)
    dossier = arbiter.get(f"/v1/matches/{start['id']}/disputes/{first}")
    assert (dossier["move"], dossier["rewind_voids"], dossier["disputes"][1]["about"]) == (3, 3, "move 3")

    rewound = arbiter.rule(start, "rewind", to_version=dossier["rewind_to"], dispute_id=first)
    assert rewound["disputes"] == []
    assert play(rewound, players, 2)["moves"] == 7
    assert arbiter.get(f"/v1/matches/{start['id']}/disputes/{second}")["rewind_to"] is None
    assert arbiter.get(f"/v1/matches/{start['id']}/dossier", at=kept["version"])["rewind_voids"] == 3


def test_one_ruling_settles_the_disputes_that_it_names_and_the_record_stays_sound(server):
    match, players = at_first_roll(server, dispute_pause_seconds=600)
    arbiter, version = admin(server), match["version"]
    ids = [disputed(match, player, at) for player, at in zip(players, (version, version, 1), strict=True)]
    ruled = arbiter.rule(match, "uphold", dispute_ids=ids[:2])
    assert (ruled["status"], [each["id"] for each in ruled["disputes"]]) == ("paused", ids[2:])
    stale = {"type": "void", "reason": "Late.", "dispute_ids": ids}
    arbiter.refused("not-found", "POST", f"/v1/matches/{match['id']}/rulings", stale)
    assert arbiter.match(match) == ruled

    disputed(match, players[0], version)
    ruled = arbiter.rule(match, "rewind", to_version=match["start_version"], dispute_ids=ids[2:])
    assert (ruled["status"], ruled["disputes"]) == ("running", [])
    verdict, _ = verify(arbiter.send("GET", f"/v1/matches/{match['id']}/record").content)
    assert verdict.outcome == "sound"


def test_a_tournaments_match_goes_by_its_entrants_names_everywhere(server):
    hall = Hall(server, 2, play="online")
    hall.claim()
    for player in hall.players.values():
        player.call("PATCH", "/v1/players/me", {"name": "xX_account_Xx"})
    table = hall.publish(1)["tables"][0]
    names = [f"Player {hall.ids.index(entrant) + 1}" for entrant in table["entrants"]]
    assert (hall.match(table)["names"], hall.match(table)["entrant_names"]) == ([None, None], names)
    match, players = hall.sit(table)
    base, dispute = f"/v1/matches/{match['id']}", disputed(match, players[0], 1)
    assert players[1].resign(match)["names"] == names
    for path in (
        *(base + part for part in ("/events", "/replay", "/record", f"/disputes/{dispute}")),
        f"/v1/disputes?tournament_id={hall.id}",
        "/v1/matches?status=finished",
        f"/v1/players/{players[1].id}/matches",
    ):
        eventually(lambda path=path: names[0] in hall.director.send("GET", path).text)
        assert "xX_account_Xx" not in hall.director.send("GET", path).text, path
    hall.director.patch(f"/v1/tournaments/{hall.id}/entrants/{table['entrants'][0]}", {"name": "Oxbow"})
    search = {"params": {"player": "oxbo"}}
    assert players[0].id in admin(server).send("GET", "/admin", **search).text
    players[0].call("DELETE", "/v1/players/me")
    assert players[0].id not in admin(server).send("GET", "/admin", **search).text
    assert hall.match(table)["names"] == ["Erased player", names[1]]


def test_a_ruling_says_what_it_lacks_or_should_not_have(server):
    path = f"/v1/matches/{start_match(server)[0]['id']}/rulings"
    for ruling, slug, cause in (
        ({"type": "rewind"}, "malformed", "to_version"),
        ({"type": "void", "seat": 0}, "malformed", "`seat` belongs"),
        ({"type": "forfeit", "seat": 2}, "malformed", "no seat 2"),
        ({"type": "set-result", "places": [1]}, "malformed", "each of the 2 seats"),
        ({"type": "uphold", "reason": " "}, "malformed", "empty"),
        ({"type": "uphold", "dispute_id": "d_none"}, "not-found", "no open dispute"),
        ({"type": "resume"}, "conflict", "not paused"),
    ):
        assert cause in admin(server).refused(slug, "POST", path, {"reason": "So."} | ruling)


def test_a_seats_refused_commands_are_bounded_and_push_out_nobody_elses(server):
    match, players = start_match(server)
    for player in [players[0]] + [players[1]] * (KEPT_PER_SEAT + 5):
        body = {"action": {"type": "x" * 5000}, "expected_version": 0}
        player.refused("malformed", "POST", f"/v1/matches/{match['id']}/commands", body)
    refused = admin(server).get(f"/v1/matches/{match['id']}/dossier", at=match["version"])["refused"]
    assert [each["seat"] for each in refused] == [0] + [1] * KEPT_PER_SEAT
    assert max(len(each["command"]) for each in refused) == 400


def test_timeouts_play_by_themselves_and_a_pause_as_of_before_takes_them_back(server):
    start, players = start_match(server, clock={"move_seconds": 0.2, "max_timeouts": 2})
    eventually(lambda: players[0].match(start)["status"] == "finished")
    types = [event["type"] for event in players[0].events(start)]
    assert (types.count("clock-expired"), types.count("seat-forfeited")) == (2, 1)
    wifi_fell = datetime.fromisoformat(start["at"]) + timedelta(milliseconds=100)
    paused = admin(server).rule(start, "pause", as_of=wifi_fell.isoformat())
    assert (paused["status"], paused["position"], paused["out"]) == ("paused", start["position"], [])
    assert [seat["timeouts"] for seat in paused["clock"]["seats"]] == [0, 0]


def test_a_casual_match_ends_when_nobody_comes_or_a_seat_stays_away(server):
    unfilled = new_player(server).post("/v1/matches", {"game": "shape-up", "seats": 3, "join_seconds": 1})
    left, players = start_match(server, absence_seconds=1)
    eventually(lambda: players[0].match(unfilled)["status"] == "void")
    assert eventually(lambda: players[0].match(left)["result"])["places"][left["to_act"][0]] == 2


async def test_erasure_leaves_no_name_or_text_anywhere_and_the_match_whole(server):
    leaver = new_player(server, "Zebedee Quillfeather")
    match, players = start_match(server, players=[leaver, new_player(server)])
    base = f"/v1/matches/{match['id']}"
    leaver.post(f"{base}/disputes", {"version": 1, "reason": "Quillfeather objects."})
    leaver.refused("malformed", "POST", f"{base}/commands", {"action": {"type": "Quillfeather"}})
    match = admin(server).rule(match, "uphold", "Quillfeather is wrong.")
    assert "Quillfeather" in await everything_in(server.database_url)
    ruling = players[1].events(match)[-1]
    players[1].refused("forbidden", "DELETE", f"/v1/players/{leaver.id}")
    leaver.call("DELETE", "/v1/players/me")
    admin(server).call("DELETE", f"/v1/texts/{ruling['data']['reason_hash']}")
    assert "Quillfeather" not in await everything_in(server.database_url) + str(players[1].events(match))
    assert players[1].match(match, at=match["version"]) == match | {"names": ["Erased player", "Ada"]}
    leaver.refused("unauthenticated", "GET", "/v1/players/me")
