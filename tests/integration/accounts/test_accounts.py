"""Getting back into an account, its devices, and the download of what is held."""

import json

from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.api import Caller, admin, new_player, play, start_match, stranger
from tests.support.authenticator import PRESENT, Authenticator
from tests.support.hall import Hall
from tests.support.waiting import eventually

ME = "/v1/players/me"


def signed_in(server, headers=None, **given):
    made = stranger(server).post("/v1/tokens", given, headers=headers)
    return Caller(server.url, made["token"], made["id"])


def test_a_phrase_signs_in_until_it_is_replaced_ended_or_erased(server):
    ada, nobody, key = new_player(server), stranger(server), "a key that nobody could guess"
    first = ada.post(f"{ME}/recovery", key=key)["phrase"]
    assert ada.post(f"{ME}/recovery", key=key)["phrase"] == first
    assert [signed_in(server, recovery=typed).id for typed in (first, first.upper())] == [ada.id] * 2
    admin(server).refused("forbidden", "POST", f"/v1/players/{ada.id}/recovery")
    new_player(server).refused("forbidden", "POST", f"/v1/players/{ada.id}/recovery")
    for body in ({}, {"code": "X", "recovery": first}):
        nobody.refused("malformed", "POST", "/v1/tokens", body)
    phrases = [first, ada.post(f"{ME}/recovery")["phrase"]]
    nobody.refused("not-found", "POST", "/v1/tokens", {"recovery": first})
    for path in (f"{ME}/recovery", ME):
        phrases.append(ada.post(f"{ME}/recovery")["phrase"])
        assert ada.get(f"{ME}/status")["recoverable"]
        ada.delete(path)
        nobody.refused("not-found", "POST", "/v1/tokens", {"recovery": phrases[-1]})
    assert not [phrase for phrase in phrases if phrase in server.log()]


def test_one_device_is_signed_out_and_the_others_stay(server):
    ada, bo = new_player(server), new_player(server)
    agent = {"User-Agent": "Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0"}
    phone = signed_in(server, agent, code=ada.post(f"{ME}/codes")["code"])
    code = phone.post(f"{ME}/codes")["code"]
    newer, older = ada.get(f"{ME}/devices")["devices"]
    assert (newer["name"], newer["signed_in_by"], newer["current"]) == ("Firefox on Android", "code", False)
    assert (older["signed_in_by"], older["current"]) == ("registration", True)
    bo.refused("not-found", "DELETE", f"{ME}/devices/{newer['id']}")
    ada.delete(f"{ME}/devices/{newer['id']}")
    phone.refused("unauthenticated", "GET", ME)
    stranger(server).refused("not-found", "POST", "/v1/tokens", {"code": code})
    assert ada.get(f"{ME}/devices")["devices"] == [older]


def test_a_player_is_told_of_the_admins_code_which_can_shut_a_thief_out(server):
    ada, codes = new_player(server), "/v1/players/{}/codes"
    phrase, passkey = ada.post(f"{ME}/recovery")["phrase"], Authenticator(server.url).add_to(ada)
    ada.post(f"{ME}/codes")
    assert ada.get(f"{ME}/account")["notices"] == []
    signed_in(server, code=admin(server).post(codes.format(ada.id), {"reason": "Lost phone."})["code"])
    account = ada.get(f"{ME}/account")
    assert [(each["type"], each["reason"]) for each in account["notices"]] == [("issue-code", "Lost phone.")]
    assert account["status"]["last_notice_at"] == account["notices"][0]["at"]
    assert ada.get(f"{ME}/devices")["devices"][0]["signed_in_by"] == "admin-code"
    assert passkey.sign_in() == ada.id

    admin(server).post(codes.format(ada.id), {"end_tokens": True})
    stranger(server).refused("not-found", "POST", "/v1/tokens", {"recovery": phrase})
    assert passkey.sign_in() == 404


def test_a_passkeys_answer_counts_once_and_only_if_all_of_it_checks_out(server):
    ada, bo, passkey = new_player(server), new_player(server), Authenticator(server.url)
    creation = passkey.creation(ada)
    bo.refused("forbidden", "POST", "/session/passkeys", creation)
    ada.post("/session/passkeys", creation)
    bo.refused("conflict", "POST", "/session/passkeys", passkey.creation(bo))
    options = stranger(server).post("/session/passkey/challenge")
    assert [passkey.sign_in(passkey.assertion(options)) for _ in range(2)] == [ada.id, 403]
    wrong = [
        passkey.assertion(flags=PRESENT),
        passkey.assertion(origin="https://elsewhere.example"),
        passkey.assertion({"challenge": "A" * 75}),
        *({"rawId": junk, "response": junk} for junk in (1, None, "ü", [], {})),
    ]
    assert {passkey.sign_in(answer) for answer in wrong} == {403}
    assert passkey.sign_in() == ada.id
    passkey.count = 1
    assert passkey.sign_in() == 403
    passkey.count, passkey.key = 100, ec.generate_private_key(ec.SECP256R1())
    assert passkey.sign_in() == 403

    (listed,) = ada.get(f"{ME}/account")["passkeys"]
    bo.refused("not-found", "DELETE", f"{ME}/passkeys/{listed['id']}")
    ada.delete(f"{ME}/passkeys/{listed['id']}")
    assert passkey.sign_in() == 404


def test_the_download_holds_all_that_is_ones_own_and_no_secret(server):
    match, (ada, bo) = start_match(server)
    path, hall = f"/v1/matches/{match['id']}", Hall(server)
    ada.post(f"{path}/talk", {"text": "Good luck."})
    bo.post(f"{path}/talk", {"text": "Words of Bo."})
    ada.send("POST", f"{path}/commands", {"action": {"type": "fly"}, "expected_version": match["version"]})
    bo.resign(play(match, [ada, bo], moves=20))
    waiting, _ = start_match(server, players=[ada, bo])
    ada.post("/v1/tournaments/join", {"code": hall.get()["join_code"], "name": "Ada L."})
    ada.post("/v1/reports", {"kind": "name", "subject": bo.id, "reason": "Rude."})
    bo.post("/v1/reports", {"kind": "name", "subject": ada.id, "reason": "Words of Bo."})
    admin(server).put(f"/v1/players/{ada.id}/ban", {"reason": "Spam."})
    phrase = ada.post(f"{ME}/recovery")["phrase"]

    eventually(lambda: ada.get(f"{ME}/data")["ratings"])
    held = ada.get(f"{ME}/data")
    assert ([each["id"] for each in held["matches"]], held["unfinished_matches"]) == (
        [match["id"]],
        [waiting["id"]],
    )
    assert {each["text"] for each in held["texts"]} == {"Good luck.", "Ada L."}
    assert [(each["id"], each["entrant_name"]) for each in held["tournaments"]] == [(hall.id, "Ada L.")]
    assert (held["reports_made"][0]["reason"], held["moderation_about"][0]["reason"]) == ("Rude.", "Spam.")
    assert [len(held[each]) for each in ("devices", "refused_commands", "reports_about")] == [1, 1, 1]
    assert not [each for each in (ada.token, phrase, "Words of Bo.") if each in json.dumps(held)]
    for other in (bo, admin(server)):
        other.refused("forbidden", "GET", f"/v1/players/{ada.id}/data")
