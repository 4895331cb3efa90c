from tests.support.api import new_player, play, start_match, stranger
from tests.support.waiting import eventually

ASK, ACCEPT = {"type": "seat-takeback-ask"}, {"type": "seat-takeback-accept"}


def test_a_takeback_waits_for_consent_and_is_recorded_as_a_rewind(server):
    match, players = start_match(server, takebacks=True)
    seat = match["to_act"][0]
    assert (match["rated"], match["takebacks"]) == (False, {"may_ask": [], "request": None})
    asked = players[seat].act(play(match, players, 1), ASK)
    assert asked["takebacks"]["request"]["awaited"] == [1 - seat]
    body = {"action": ACCEPT, "expected_version": asked["version"]}
    new_player(server).refused("forbidden", "POST", f"/v1/matches/{match['id']}/commands", body)

    assert players[1 - seat].act(asked, ACCEPT)["position"] == match["position"]
    assert [(event["text"], event["voided"]) for event in stranger(server).events(match)[-3:]] == [
        (f"Player {seat} asks to take back move 1.", False),
        (f"Player {1 - seat} agrees to the takeback.", False),
        ("Play goes back to the start, and the moves since are voided.", False),
    ]


def test_against_a_bot_a_takeback_is_immediate_and_the_bot_plays_on(server):
    ada = new_player(server)
    match = ada.join(ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2, "takebacks": True}))
    ada.post(f"/v1/matches/{match['id']}/bots", {"level": "random"})

    def own_turn():
        return eventually(lambda: (now := ada.match(match))["to_act"] == [0] and now)

    before = play(own_turn(), [ada], 1)
    play(before, [ada], 1)
    back = ada.act(own_turn(), ASK)
    assert back["position"] == before["position"]
    moves = play(back, [ada], 1)["moves"]
    assert own_turn()["moves"] == moves + 2
