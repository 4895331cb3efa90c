"""A release's server was killed in mid-play, and today's takes over. See tests/fixtures/README.md."""

import json

import pytest
from websockets.sync.client import connect

from tests.support.api import Caller, new_player, stranger
from tests.support.release import addresses, cut_to
from tests.support.waiting import eventually


def assert_finished_by_play(upgraded, match):
    assert (match["status"], match["out"]) == ("finished", [])
    assert "clock-expired" not in [event["type"] for event in upgraded.admin.events(match)]
    upgraded.assert_sound(f"/v1/matches/{match['id']}")


def test_every_history_reads_as_it_did(upgraded):
    notes = upgraded.notes
    for name, noted in (notes["matches"] | notes["tournaments"]).items():
        events = upgraded.admin.get(f"{noted['path']}/events", limit=len(noted["events"]))["events"]
        assert cut_to(noted["events"], events) == noted["events"], name
    for name, noted in notes["matches"].items():
        view = upgraded.admin.get(noted["path"], at=noted["view"]["version"])
        assert cut_to(noted["view"], view) == noted["view"], name
    for name, noted in notes["tournaments"].items():
        assert cut_to(noted["standings"], upgraded.standings[name]) == noted["standings"], name


def test_the_leaderboard_is_built_again_as_it_was(upgraded):
    old = upgraded.notes["leaderboard"]
    assert cut_to(old, upgraded.leaderboard) == old


def test_tokens_cookies_and_codes_still_sign_in(upgraded):
    nobody, ada = stranger(upgraded.server), upgraded.players[0]
    assert [caller.get("/v1/players/me")["id"] for caller in upgraded.callers.values()] == [*upgraded.callers]
    assert nobody.call("GET", "/v1/players/me", headers={"Cookie": f"turnlog={ada.token}"})["id"] == ada.id
    assert nobody.post("/v1/tokens", {"code": upgraded.notes["sign_in_code"]})["id"] == ada.id


def test_a_repeat_under_an_old_key_gets_the_old_answer(upgraded):
    for repeat in upgraded.notes["repeats"]:
        caller, path, key = Caller(upgraded.server.url, repeat["token"]), repeat["path"], repeat["key"]
        answer = caller.post(path, repeat["body"], key=key)
        old = repeat["answer"]
        if "/entrants" in path:  # An entrant is shown as they now are, and another test claims this one.
            old = {field: old[field] for field in ("id", "name")}
        assert cut_to(old, answer) == old, path


@pytest.mark.parametrize("name", ["bump-it-up-clock", "shape-up-clock", "pig-clock", "reopened"])
def test_a_running_match_is_played_to_its_end_and_keeps_its_old_receipt(upgraded, name, tmp_path):
    noted = upgraded.notes["matches"][name]
    match = upgraded.match(name)
    assert cut_to(noted["view"]["position"], match["position"]) == noted["view"]["position"]
    assert_finished_by_play(upgraded, upgraded.play(match))
    (tmp_path / "keys").write_text(json.dumps(upgraded.notes["keys"]))
    (tmp_path / "receipt").write_text(json.dumps(noted["receipt"]))
    (tmp_path / "record").write_bytes(upgraded.admin.send("GET", f"{noted['path']}/record").content)
    known = ("--key", tmp_path / "keys", "--receipt", tmp_path / "receipt")
    upgraded.turnlog("verify", tmp_path / "record", *known)


@pytest.mark.parametrize("name", ["bump-it-up-bots", "shape-up-bots"])
def test_a_match_against_bots_is_played_to_its_end(upgraded, name):
    def once_the_bots_have_moved():
        match = upgraded.match(name)
        return match if match["to_act"] in ([0], []) else None

    while (match := eventually(once_the_bots_have_moved))["status"] == "running":
        upgraded.players[0].act(match, match["legal"][0])
    assert_finished_by_play(upgraded, match)


def test_an_open_match_fills_and_is_played_over_a_socket(upgraded):
    match = upgraded.players[1].join(upgraded.match("open"))
    headers = upgraded.players[match["to_act"][0]].headers()
    url = f"{upgraded.server.url.replace('http', 'ws')}/v1/matches/{match['id']}/socket?events=none"
    move = {"action": match["legal"][0], "expected_version": match["version"], "idempotency_key": "first"}
    with connect(url, additional_headers=headers, proxy=None) as socket:
        socket.send(json.dumps({"id": 7, **move}))
        answer = json.loads(socket.recv(30))
    assert (answer["answer_to"], answer["status"]) == (7, 200)
    assert_finished_by_play(upgraded, upgraded.play(answer["body"]["match"]))


def test_a_private_match_opens_only_to_its_old_invitation(upgraded):
    match, outsider = upgraded.match("private"), stranger(upgraded.server)
    outsider.refused("not-found", "GET", f"/v1/matches/{match['id']}")
    assert outsider.match(match, invite=upgraded.notes["invite"])["hash"] == match["hash"]
    assert_finished_by_play(upgraded, upgraded.play(match))


def test_a_delayed_match_is_still_delayed(upgraded):
    before = upgraded.match("delayed")
    assert_finished_by_play(upgraded, upgraded.play(before))
    assert stranger(upgraded.server).match(before)["version"] <= before["version"]


def test_an_open_dispute_is_in_the_queue_with_its_evidence_and_is_ruled_on(upgraded):
    match = upgraded.match("disputed")
    [dispute] = upgraded.admin.get("/v1/disputes")["disputes"]
    dossier = upgraded.admin.get(f"/v1/matches/{match['id']}/disputes/{dispute['id']}")
    assert (dispute["reason"], len(dossier["refused"])) == ("It froze.", 1)
    assert_finished_by_play(upgraded, upgraded.play(upgraded.admin.rule(match, "uphold")))


def test_what_the_old_server_owed_is_done(upgraded):
    owed = upgraded.notes["owed"]
    eventually(lambda: upgraded.admin.get(owed["bots"])["status"] == "finished", timeout=90)
    upgraded.assert_sound(owed["bots"])
    ratings = "/v1/leaderboards/bump-it-up"
    eventually(
        lambda: owed["winner"] in [each["player_id"] for each in upgraded.admin.get(ratings)["entries"]]
    )


def test_a_webhook_goes_on_from_its_checkpoint_under_its_old_secret(upgraded):
    webhook, version = (
        upgraded.notes["webhook"],
        upgraded.notes["tournaments"]["at-tables"]["view"]["version"],
    )
    missed = list(range(webhook["delivered"] + 1, version + 1))
    eventually(lambda: version in upgraded.receiver.taken())
    heard = [message["data"]["version"] for message in list(upgraded.receiver.messages(webhook["secret"]))]
    assert heard[: len(missed)] == missed


@pytest.mark.parametrize("name", ["at-tables", "bracket"])
def test_a_tournament_at_tables_is_played_to_its_end(upgraded, name):
    noted = upgraded.notes["tournaments"][name]
    director, path = upgraded.callers[noted["director"]], noted["path"]
    if name == "at-tables":
        new_player(upgraded.server).post(f"{path}/entrants/claim", {"code": upgraded.notes["entrant_code"]})
    first, last = noted["view"]["current_round"], {"at-tables": 3, "bracket": 4}[name]
    for number in range(first, last + 1):
        if number > first:
            director.put(f"{path}/rounds/{number}")
            director.post(f"{path}/rounds/{number}/publish")
        for table in director.get(f"{path}/rounds/{number}")["tables"]:
            if table["status"] != "finished":
                order = sorted(table["entrants"], key=[e["entrant_id"] for e in noted["standings"]].index)
                places = {entrant: place for place, entrant in enumerate(order, 1)}
                director.put(f"{path}/rounds/{number}/tables/{table['number']}/result", {"places": places})
    assert director.post(f"{path}/finish")["status"] == "finished"
    assert director.get(f"{path}/standings")["entries"][0]["name"] == noted["standings"][0]["name"]
    upgraded.assert_sound(path)


def test_an_online_tournament_runs_itself_to_its_end(upgraded):
    path, reader = upgraded.notes["tournaments"]["online"]["path"], upgraded.admin
    players = {each["id"]: each["player_id"] for each in reader.get(f"{path}/entrants")["entrants"]}
    for number in (1, 2):
        eventually(lambda number=number: reader.get(path)["current_round"] == number)
        for table in reader.get(f"{path}/rounds/{number}")["tables"]:
            if table["status"] != "finished":
                match = reader.match({"id": table["match_id"]})
                for player in (players[entrant] for entrant in table["entrants"]):
                    if player not in match["players"]:
                        match = upgraded.callers[player].join(match)
                assert_finished_by_play(upgraded, upgraded.play(match))
    eventually(lambda: reader.get(path)["status"] == "finished")
    assert sum(entry["points"] for entry in reader.get(f"{path}/standings")["entries"]) == 6
    upgraded.assert_sound(path)


def test_every_page_is_at_its_old_address(upgraded):
    assert addresses.missing_pages(upgraded.admin, [*upgraded.notes["pages"], "/gone"]) == ["/gone: 404"]


def test_a_directors_terminal_finds_its_tournament_by_variables_or_its_old_file(upgraded, tmp_path):
    noted, url = upgraded.notes["tournaments"]["at-tables"], upgraded.server.url
    token, id = upgraded.notes["tokens"][noted["director"]], noted["view"]["id"]
    config = {"XDG_CONFIG_HOME": str(tmp_path)}
    variables = {"TURNLOG_URL": url, "TURNLOG_TOKEN": token, "TURNLOG_TOURNAMENT": id}
    assert upgraded.receiver.url in upgraded.turnlog("tournament", "webhooks", "list", env=config | variables)
    (tmp_path / "turnlog").mkdir(exist_ok=True)
    remembered = {"url": url, "servers": {url: {"token": token, "tournament": id}}}
    (tmp_path / "turnlog" / "director.json").write_text(json.dumps(remembered))
    assert upgraded.receiver.url in upgraded.turnlog("tournament", "webhooks", "list", env=config)
