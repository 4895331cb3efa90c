"""The browser's checker, run in Node, against Python's on the same records and signatures."""

import base64
import hashlib
import json
import os
import subprocess
import sys
from pathlib import Path
from random import Random

import msgspec
from nacl import bindings as sodium
from nacl.exceptions import BadSignatureError

from tests.support.host import Host, eventful
from tests.support.seat_keys import SeatKeys
from tests.support.signed_forgeries import CHANGES
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.terms import ADMIN, SERVER, TimeControl
from turnlog.domain.record.bundle import verify_file
from turnlog.domain.record.verify import verify

_HERE = Path(__file__).parent
NO_FAULT = ("good", "partial")


def in_node(task, requests):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    command, env = ["node", _HERE / "run-checker.js", task], os.environ | {"PATH": path}
    done = subprocess.run(
        command, input=json.dumps(requests), capture_output=True, text=True, env=env, check=False
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def checked(*records, **evidence):
    return in_node("record", [{"data": base64.b64encode(each).decode(), **evidence} for each in records])


def said(verdict):
    return " ".join([verdict["title"], *verdict["answer"], *verdict.get("warnings", ())])


def signed(game="shape-up", **more):
    return Host(game, 3 if game == "shape-up" else 2, signed=True, **{"rounds": 1} | more)


def hidden(game):
    options = {"dice": 2} if game == "liars-dice" else {"cards": 4}
    return Host(game, 3, signed=True, hidden=True, options=options)


def restored(host):
    host.send(SERVER, cmd.Reseed(host.new_seed()))
    return host


def test_both_find_every_fixture_and_honest_match_sound():
    fixtures = [each.read_bytes() for each in sorted((_HERE.parent / "fixtures").rglob("*.jsonl"))]
    fixtures = [each for each in fixtures if each.startswith(b'{"header":')]
    lapsed = restored(signed().play(2))
    lapsed.act(0, {"type": "seat-chain", "chain": lapsed.keys[0].new_chain()})
    lapsed.time_out()
    hosts = [signed(), signed("bump-it-up"), restored(signed().play(3)), lapsed, hidden("goofspiel")]
    hosts.append(restored(hidden("liars-dice").play(2)))
    records = [*fixtures, *(host.get_ready().play().record() for host in hosts), signed().play(3).record()]
    assert len(fixtures) > 20
    for record, verdict in zip(records, checked(*records), strict=True):
        sound = verify(record).verdict.outcome == "sound"
        assert (verdict["outcome"] in NO_FAULT) == sound, (record[:200], verdict)


def test_both_catch_every_edit_of_a_file_and_pass_every_way_of_saving_it():
    record, random = eventful("bump-it-up").record(), Random(1)
    lines, edited = record.splitlines(keepends=True), []
    for at, line in [*enumerate(lines)][:8] + [*enumerate(lines)][8::5] + [*enumerate(lines)][-2:]:
        place = random.randrange(len(line) - 1)
        changed = line[:place] + bytes([line[place] ^ 1]) + line[place + 1 :]
        for middle in ([changed], [], [line, line], [line[: len(line) // 2]]):
            edited.append(b"".join([*lines[:at], *middle, *lines[at + 1 :]]))
        edited.append(b"".join(lines[:at]))
        edited.append(b"".join([*lines[:at], *lines[at : at + 2][::-1], *lines[at + 2 :]]))
    for new in (b'"seat":1,"seat":0', b'"se\\u0061t":1,"seat":0', b'"seat":0.0', b'"seat":false'):
        edited.append(record.replace(b'"seat":0', new, 1))
    edited += [b"[" * 200_000, b'{"header":{' + b'},"hash":"' * 20_000, b"\xff\x00\x01", b"null"]
    text = record.decode()
    saved = [text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "utf-32")]
    saved += [text.replace("\n", end).encode() for end in ("\r\n", "\r", "\n\n", " \t\n")]
    saved.append("\n".join(json.dumps(json.loads(line)) for line in lines).encode())
    assert all(verify(each).verdict.outcome == "sound" for each in saved)
    for data, verdict in zip([*edited, *saved], checked(*edited, *saved), strict=True):
        assert (verdict["outcome"] in NO_FAULT) == (verify(data).verdict.outcome == "sound"), (data, verdict)


def test_both_pass_a_takeback_only_with_its_consent():
    host = signed("bump-it-up", takebacks=True)
    seat = host.seat
    host.play(1).act(seat, {"type": "seat-takeback-ask"})
    host.act(1 - seat, {"type": "seat-takeback-accept"})

    def without_consent(envelopes):
        asked, _, _ = envelopes[-3:]
        asked["data"]["awaited"] = []
        del asked["last"], envelopes[-2]
        envelopes[-1]["at"] = asked["at"]

    records = [host.record(), host.forged(without_consent)]
    assert [verify(record).verdict.outcome for record in records] == ["sound", "unsound"]
    assert [verdict["outcome"] in NO_FAULT for verdict in checked(*records)] == [True, False]


class Sixes(SimulatedChance):
    def below(self, bound):
        return bound - 1


def forgeries():
    """By a host that hashes and signs again. Each is a record, and what the browser says of it."""
    host = signed(rounds=2).until_roll().play(4)
    acts = [
        e.envelope for e in host.entries if e.envelope.cause and b'"act"' in bytes(e.envelope.cause.command)
    ]
    first, last = (envelope.version - 1 for envelope in (acts[0], acts[-1]))
    linked = [e.version - 1 for e in acts if b'"link"' in bytes(e.cause.command)][-1]

    def command(index, **changes):
        def change(events):
            whole = events[index]["cause"]["command"] | changes
            events[index]["cause"]["command"] = {k: v for k, v in whole.items() if v is not None}

        return host.forged(change)

    earlier = json.loads(bytes(acts[0].cause.command))
    yield command(last, signature=None), "no signature"
    yield command(last, signature=earlier["signature"]), "not what that player's device signed"
    yield command(last, expected_version=1), "old signature"
    yield command(linked, link="ab" * 32), "not what that player's device signed"
    yield host.forged(lambda events: events[first]["cause"].update(by="nobody")), "has no seat"
    rolled = host.version_of("dice-rolled") - 1

    def bump(events):
        events[rolled]["data"]["dice"][0] = events[rolled]["data"]["dice"][0] % 6 + 1

    yield host.forged(bump), "is not what fair dice gave"

    def swap_key(events, key):
        events[1]["data"]["key"] = events[1]["cause"]["command"]["key"] = key

    yield host.forged(lambda events: swap_key(events, SeatKeys("host").key)), "not what that player's device"
    yield host.forged(lambda events: swap_key(events, "01" + "00" * 31)), "others could sign with"
    loaded = signed().until_roll()
    loaded.move(chance=Sixes(Random()))
    yield loaded.play().record(), "is not what fair dice gave"
    other_seed = signed()
    other_seed.seeds[other_seed.match.commitment] = b"x" * 32
    yield other_seed.play().record(), "did not keep to the secret seed"
    yield signed().play().forged(lambda events: (events.pop(), events[-1].update(last=True))), "kept the seed"


def test_both_name_the_same_move_in_a_hosts_forgery():
    records, words = zip(*forgeries(), strict=True)
    for record, text, verdict in zip(records, words, checked(*records), strict=True):
        found = verify(record)
        assert (verdict["outcome"], text in said(verdict)) == ("bad", True), verdict
        assert verdict["version"] == found.verdict.fault.version, (verdict, found.verdict.fault)


def test_both_catch_each_way_of_changing_a_signed_history():
    host = signed(rounds=2).play()
    records = [host.forged(change) for change in CHANGES]
    assert {verify(record).verdict.outcome for record in records} == {"unsound"}
    assert [verdict["outcome"] for verdict in checked(*records)] == ["bad"] * len(CHANGES)


def fixture(name):
    return (_HERE.parent / "fixtures" / "format-2" / f"{name}.jsonl").read_bytes()


def test_typed_dice_are_the_scorers_word_and_a_given_start_is_said():
    typed, forked = checked(fixture("scoresheet"), fixture("fork"))
    assert ("the scorer's word" in said(typed), "fair" in said(typed)) == (True, False)
    assert "Play began from a position that is said to come from another match" in said(forked)


def test_both_hold_a_bundles_results_to_its_matches():
    tournament, match = fixture("tournament-online"), fixture("tournament-online-match")
    other = fixture("bump-it-up-finished")
    changed = match.replace(b'"places":[', b'"places":[9,')
    bundles = [tournament + rest for rest in (match, match + match, other, match + other, changed)]
    assert [verify_file(each).verdict.outcome for each in bundles] == ["sound"] + ["unsound"] * 4
    assert [verdict["outcome"] for verdict in checked(*bundles)] == ["good"] + ["bad"] * 4


def test_a_changed_die_names_its_player_and_move():
    host = signed().until_roll()
    seat, version = host.seat, host.move({"type": "roll", "use_2x": False})
    lines = host.play().record().splitlines(keepends=True)
    event = json.loads(lines[host.line_of(version) - 1])
    event["event"]["data"]["dice"][0] = event["event"]["data"]["dice"][0] % 6 + 1
    lines[host.line_of(version) - 1] = msgspec.json.encode(event) + b"\n"
    [verdict] = checked(b"".join(lines))
    move = host.match.numbering.move_of(version)
    assert verdict["answer"] == [
        f"{host.names[f'p{seat}']}'s roll in move {move} was changed after it was recorded."
    ]


def test_a_good_record_counts_ones_own_moves_and_every_roll():
    host = signed("shape-up").play()
    events = [json.loads(entry.payload) for entry in host.entries]
    causes = [event["cause"] for event in events if "cause" in event]
    own = sum(cause["by"] == "p0" and cause["command"]["type"] == "act" for cause in causes)
    rolls = sum(len(e["data"].get("dice", ())) + ("face" in e["data"]) for e in events)
    [verdict] = checked(host.record(), keys=[host.keys[0].key])
    assert (verdict["outcome"], verdict["title"]) == ("good", "The dice were fair")
    assert ("Your move is" if own == 1 else f"Your {own} moves are as you sent them.") in said(verdict)
    assert f"All {rolls} rolls" in said(verdict)


def test_what_is_unchecked_voided_or_weakened_is_said():
    host = signed(rounds=4, clock=TimeControl(move_ms=5000, max_timeouts=9)).until_roll()
    target, first = host.match.version, host.match.numbering.count + 1
    host.play(3).rule("rewind", to_version=target)
    host.time_out()
    [running] = checked(host.record())
    assert running["outcome"] == "partial"
    for text in (
        "not over",
        "cannot be checked until it ends",
        f"Moves {first} to {first + 2} were rewound",
        "out of time",
    ):
        assert text in said(running)


def test_an_admin_who_resigns_for_a_player_is_caught():
    host = signed("bump-it-up", rounds=3).play(3)
    own, host.keys[0] = host.keys[0], SeatKeys("admin")
    host.send(ADMIN, cmd.ReportCode(0))
    host.submit(0, {"action": {"type": "seat-key", "key": host.keys[0].key}})
    version = host.act(0, {"type": "resign"})
    [by_ada], [by_anyone] = checked(host.record(), keys=[own.key]), checked(host.record())
    assert (by_ada["outcome"], by_ada["version"]) == ("bad", version)
    assert "Ada's move 4 came from another device" in said(by_ada)
    assert by_anyone["title"] == "Some moves may not be their player's"
    assert "The admin issued a code that signs in as Ada" in said(by_anyone)


def test_a_receipt_is_told_from_a_record_and_catches_dropped_moves():
    host = signed().play(2)
    short = host.record()
    receipt = msgspec.to_builtins(host.play(2).receipt())
    whole, dropped, alone = checked(host.record(), short, json.dumps(receipt).encode(), chosen=[receipt])
    assert "holds your receipt" in said(whole)
    assert (dropped["outcome"], alone["title"]) == ("bad", "This is a receipt, not a record")


_P, _L = 2**255 - 19, 2**252 + 27742317777372353535851937790883648493
_OF_ORDER_8 = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")


def _bytes(number):
    return number.to_bytes(32, "little")


def edge_cases():
    """Keys and nonces that are small, of mixed order or not canonical, signed as a lax verifier takes."""
    small = [_OF_ORDER_8]
    while len(small) < 8:
        small.append(sodium.crypto_core_ed25519_add(small[-1], _OF_ORDER_8))
    signs = (0, 1 << 255)
    not_canonical = [_bytes(y + sign) for y in (_P, _P + 1, _P + 3, _P + 18) for sign in signs]
    not_canonical += [_bytes(1 + signs[1]), _bytes(_P - 1 + signs[1])]

    def points(scalar):
        good = sodium.crypto_scalarmult_ed25519_base_noclamp(_bytes(scalar))
        mixed = [sodium.crypto_core_ed25519_add(good, small[at]) for at in (0, 3)]
        return [(each, scalar) for each in (good, *mixed)] + [(each, 0) for each in small + not_canonical]

    for key, secret in points(1234567):
        for nonce, scalar in points(7654321):
            # With mixed order the plain equation holds for some messages only.
            for message in map(str, range(16 if secret and scalar else 1)):
                hashed = (
                    int.from_bytes(hashlib.sha512(nonce + key + message.encode()).digest(), "little") % _L
                )
                proof = (scalar + hashed * secret) % _L
                for each in (proof, proof + _L):
                    yield key, message, nonce + _bytes(each)


def test_signatures_and_keys_are_judged_as_libsodium_judges_them():
    def by_libsodium(key, message, signature):
        try:
            return sodium.crypto_sign_open(signature + message.encode(), key) is not None
        except BadSignatureError:
            return False

    cases = list(edge_cases())
    keys = sorted({key for key, _, _ in cases})
    signatures = [by_libsodium(*case) for case in cases]
    expected = [*signatures, *map(sodium.crypto_core_ed25519_is_valid_point, keys)]
    requests = [{"key": key.hex(), "message": text, "signature": proof.hex()} for key, text, proof in cases]
    assert in_node("signature", [*requests, *({"key": key.hex()} for key in keys)]) == expected
    assert 16 < sum(signatures) < len(cases) / 10
