from concurrent.futures import ThreadPoolExecutor

from tests.support.api import admin, new_player, play, start_match, stranger


def test_a_preview_is_what_the_action_then_does(server):
    match, players = start_match(server)
    for turn in range(8):
        previews = stranger(server).get(f"/v1/matches/{match['id']}/previews")["previews"]
        assert [each["action"] for each in previews] == match["legal"]
        before, chosen = match["version"], previews[turn % len(previews)]
        match = players[match["to_act"][0]].act(match, chosen["action"])
        happened = players[0].events(match)[before:]
        assert chosen["events"] == [{name: e[name] for name in ("type", "data", "text")} for e in happened]


def test_a_preview_foretells_no_roll(server):
    match, players = start_match(server, "shape-up", 3, options={"quick_setup": True})
    match = play(match, players, 3)
    previews = players[0].get(f"/v1/matches/{match['id']}/previews")["previews"]
    assert previews == [{"action": {"type": "roll", "use_2x": False}, "events": None}]


def test_a_replay_gives_each_position_across_pages_and_a_rewind(server):
    match, players = start_match(server)
    kept = play(match, players, 2)
    play(kept, players, 3)
    match = play(admin(server).rule(match, "rewind", to_version=kept["version"]), players, 2)
    events, cursor = [], "0"
    while cursor:
        page = players[0].get(f"/v1/matches/{match['id']}/replay", cursor=cursor, limit=6)
        events, cursor = events + page["events"], page["next"]
    positions = [event.pop("match", None) for event in events]
    assert events == players[0].events(match)
    assert positions == [players[0].match(match, at=e["version"]) if e["last"] else None for e in events]


def test_a_delay_holds_for_previews_replays_and_pages(server):
    match, players = start_match(server, spectator_delay_seconds=600)
    path, outsider = f"/matches/{match['id']}", stranger(server)
    assert outsider.get(f"/v1{path}/previews") == {"version": 1, "previews": []}
    assert len(outsider.get(f"/v1{path}/replay")["events"]) == 1
    assert players[1].id not in outsider.send("GET", path).text
    assert players[1].id in players[0].send("GET", path).text


def test_players_who_ask_for_a_rematch_at_once_meet_in_one_on_the_same_terms(server):
    match, players = start_match(server, private=True, clock={"bank_seconds": 900}, options={"max_rounds": 9})
    path = f"/v1/matches/{match['id']}/rematch"
    players[0].refused("conflict", "POST", path)
    players[0].resign(match)
    assert players[1].get(path) == {"match": None}
    with ThreadPoolExecutor() as pool:
        assert len({answer["id"] for answer in pool.map(lambda player: player.post(path), players)}) == 1
    again = players[0].post(path)
    assert (again["status"], again["private"], again["position"]["last_round"]) == ("running", True, 9)
    assert sorted(again["players"]) == sorted(match["players"])


def test_a_rematch_seats_the_same_bots_and_is_not_for_outsiders(server):
    ada = new_player(server)
    match = ada.join(ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2}))
    ada.resign(ada.post(f"/v1/matches/{match['id']}/bots", {"level": "random"}))
    path = f"/v1/matches/{match['id']}/rematch"
    new_player(server).refused("forbidden", "POST", path)
    assert ada.post(path)["bots"] == [None, "random"]


def test_a_rematch_that_was_called_off_can_be_offered_again(server):
    match, players = start_match(server)
    path = f"/v1/matches/{players[0].resign(match)['id']}/rematch"
    first = players[0].post(path)
    players[0].post(f"/v1/matches/{first['id']}/call-off")
    assert players[1].get(path) == {"match": None}
    assert players[1].post(path)["id"] != first["id"]


def test_a_small_board_file_that_would_take_much_memory_is_refused(server):
    detail = stranger(server).refused("malformed", "POST", "/play/board", content=b"a." * 8000 + b"a=1")
    assert "nested far deeper" in detail
