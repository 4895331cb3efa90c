from tests.support.api import new_player, start_match, stranger
from tests.support.waiting import eventually

TWO_SEATS = {"game": "bump-it-up", "seats": 2}


def in_lobby(server, status):
    return {each["id"] for each in stranger(server).get("/v1/matches", status=status)["matches"]}


def test_an_unlisted_match_is_offered_to_nobody_stays_rated_and_shows_once_it_starts(server):
    ada = new_player(server)
    kept, offered = (
        ada.join(ada.post("/v1/matches", TWO_SEATS | {"listed": each})) for each in (False, True)
    )
    eventually(lambda: offered["id"] in in_lobby(server, "open"))
    assert kept["id"] not in in_lobby(server, "open")
    assert new_player(server).join(kept)["rated"]
    eventually(lambda: kept["id"] in in_lobby(server, "running"))
    assert ada.events(kept)[0]["data"]["format"] == 1


def test_a_rematch_keeps_its_seats(server):
    match, players = start_match(server)
    rematch = players[0].post(f"/v1/matches/{players[0].resign(match)['id']}/rematch")
    new_player(server).refused("forbidden", "POST", f"/v1/matches/{rematch['id']}/join", {})
    assert rematch["id"] not in in_lobby(server, "open")
    assert players[1].join(rematch)["status"] == "running"


def test_after_a_rematch_is_called_off_both_meet_in_one_from_either_page(server):
    match, players = start_match(server)
    path = f"/v1/matches/{players[0].resign(match)['id']}/rematch"
    called_off = players[0].post(path)["id"]
    players[0].post(f"/v1/matches/{called_off}/call-off")
    offer, answer = players[0].post(f"/v1/matches/{called_off}/rematch"), players[1].post(path)
    assert (answer["id"], answer["status"]) == (offer["id"], "running")


def test_nobody_waits_for_a_player_who_is_erased(server):
    running, players = start_match(server)
    waiting = players[0].join(players[0].post("/v1/matches", TWO_SEATS))
    left, _ = start_match(server, seats=3, players=[*players, new_player(server)])
    players[0].resign(left)
    players[0].call("DELETE", "/v1/players/me")
    assert players[1].match(running)["result"] == {"places": [2, 1]}
    assert [players[1].match(each)["status"] for each in (waiting, left)] == ["void", "running"]
