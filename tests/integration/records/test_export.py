import asyncio
import json

from tests.support import outside_checker
from tests.support.api import admin, new_player, play, start_match, stranger
from tests.support.commands import turnlog
from tests.support.hall import Hall
from tests.support.host import eventful
from tests.support.stores import sql
from turnlog.domain.record.receipt import read_receipt
from turnlog.domain.record.verify import Evidence, verify
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.keys import Keys
from turnlog.infra.postgres.migrate import migrate
from turnlog.services.records.checker import MAX_BYTES

SHORT = {"max_rounds": 2}


def download(caller, match, what="record", **params):
    return caller.send("GET", f"/v1/matches/{match['id']}/{what}", params=params).raise_for_status().content


def served_keys(server):
    return [key["key"] for key in stranger(server).get("/v1/keys")["keys"]]


def dispute(player, match, reason):
    player.post(f"/v1/matches/{match['id']}/disputes", {"version": match["version"], "reason": reason})


def test_a_record_holds_the_logs_own_bytes_and_verifies_with_key_receipt_and_entropy(server):
    match, players = start_match(server, options=SHORT)
    receipt = download(players[0], match, "receipt")
    match = play(match, players)
    record = download(stranger(server), match)
    stored = sql(server.database_url, "SELECT payload FROM events WHERE stream = $1", match["id"])
    assert len(stored) == match["version"]
    assert all(b'{"event":%b,"hash"' % payload in record for (payload,) in stored)
    verdict = verify(record, Evidence(served_keys(server), [read_receipt(receipt)], ["entropy 1"])).verdict
    assert (verdict.outcome, verdict.pinned, verdict.hash) == ("sound", True, match["hash"])
    assert outside_checker.check_record(record) > 0
    outside_checker.check_receipt(json.loads(receipt))


def test_an_outsider_gets_no_event_name_text_or_receipt_ahead_of_the_delay(server):
    match, players = start_match(server, spectator_delay_seconds=3600)
    dispute(players[0], match, "A secret complaint.")
    outside, inside = download(stranger(server), match), download(players[1], match)
    assert verify(outside).verdict.summary.startswith("Sound as of version 1:")
    for secret in (b"A secret complaint.", b"Player 1", players[1].id.encode()):
        assert secret in inside
        assert secret not in outside
    assert json.loads(download(stranger(server), match, "receipt"))["version"] == 1
    detail = stranger(server).refused("not-found", "GET", f"/v1/matches/{match['id']}/receipt?version=2")
    assert detail.endswith("has 1 to 1.")


def test_a_private_match_is_exported_and_replayed_only_with_its_invite_or_a_seat(server):
    match, players = start_match(server, private=True)
    for what in ("record", "receipt"):
        stranger(server).refused("not-found", "GET", f"/v1/matches/{match['id']}/{what}")
        assert download(stranger(server), match, what, invite=match["invite"])
    address = f"{server.url}/v1/matches/{match['id']}"
    assert "answered 404" in turnlog("replay", address, exits=2)
    assert "Player 1 sits down" in turnlog("replay", address, env={"TURNLOG_TOKEN": players[0].token})


def test_erasure_takes_a_name_and_reasons_out_of_the_record_and_breaks_no_receipt(server):
    players = [new_player(server, "Ada Lovelace"), new_player(server, "Bo")]
    match, _ = start_match(server, players=players, options=SHORT)
    dispute(players[0], match, "I live at 12 Elm Street.")
    match = play(admin(server).rule(match, "uphold", "Play stands."), players)
    before, receipt = download(players[1], match), read_receipt(download(players[1], match, "receipt"))
    players[0].call("DELETE", f"/v1/players/{players[0].id}")
    after = download(players[1], match)
    for words in (b"Lovelace", b"Elm Street"):
        assert words in before
        assert words not in after
    assert b"Play stands." in after
    for record in (before, after):
        assert verify(record, Evidence(served_keys(server), [receipt])).verdict.outcome == "sound"


def test_a_tournament_is_exported_verified_and_told_with_its_standings(server):
    hall = Hall(server, 4)
    hall.play(1)
    hall.director.call("DELETE", f"{hall.path}/entrants/{hall.ids[3]}/name")
    told = turnlog("replay", f"{server.url}/tournaments/{hall.id}")
    assert "Round 1 is published." in told
    assert f"1. {hall.standings()[0]['name']}: 1" in told
    assert ("Player 4" in told, "Entrant 4" in told) == (False, True)
    assert f"tournament {hall.id}" in told.splitlines()[-1]


def test_a_running_server_signs_with_a_rotated_key_at_once_and_still_serves_the_old(server):
    match, players = start_match(server)
    old_record, old_keys = download(players[0], match), served_keys(server)
    listed = turnlog("keys", "rotate", settings=server.settings).splitlines()
    keys = served_keys(server)
    assert [line.split()[0] for line in listed] == keys
    assert keys[1:] == old_keys
    assert verify(download(players[0], match)).verdict.key == keys[0]
    assert verify(old_record, Evidence(keys)).verdict.pinned
    assert len(sql(server.database_url, "SELECT FROM signing_keys WHERE secret IS NOT NULL")) == 1


async def test_processes_that_race_for_the_first_key_or_to_rotate_agree_on_one(settings):
    await migrate(settings)
    async with Database(settings.database_url) as database:
        made = await asyncio.gather(*(Keys(database).current() for _ in range(8)))
        assert len({key.public for key in made}) == 1
        await asyncio.gather(*(Keys(database).rotate() for _ in range(4)))
        assert [key.current for key in await Keys(database).public()] == [True] + [False] * 4


def check(server, data, **params):
    return stranger(server).post("/v1/records/check", content=data, params=params)


def test_a_record_handed_in_comes_back_with_the_position_after_each_command(server):
    match, players = start_match(server, options=SHORT)
    match = play(match, players)
    report = check(server, download(players[0], match))
    assert (report["verdict"]["outcome"], report["signed_here"]) == ("sound", True)
    assert (report["match"], report["names"]) == (match, ["Player 0", "Player 1"])
    frames = {event["version"]: event.pop("match") for event in report["events"] if event["last"]}
    assert report["events"] == players[0].events(match)
    assert frames[match["start_version"]] == players[0].match(match, at=match["start_version"])


def test_a_foreign_broken_or_huge_record_gets_a_plain_answer(server):
    record = eventful().record()
    report = check(server, record)
    assert (report["verdict"]["outcome"], report["signed_here"]) == ("sound", False)
    assert check(server, record, key=served_keys(server))["verdict"]["outcome"] == "unsound"
    cut = check(server, record[: len(record) * 3 // 4])
    assert 0 < len(cut["events"]) == cut["verdict"]["version"] < len(report["events"])
    assert check(server, b"\xff\x00 nonsense")["verdict"]["fault"]["line"] == 1
    stranger(server).refused("malformed", "POST", "/v1/records/check?key=abc", content=record)
    stranger(server).refused("too-large", "POST", "/v1/records/check", content=b"x" * (MAX_BYTES + 1))
