"""A host with its own key, the seed and every token, against seats that sign. And the manual's vectors."""

import re
from collections import Counter
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import pytest
from cryptography.exceptions import InvalidSignature

from tests.support import outside_checker
from tests.support.host import KEY, Host, rechained
from tests.support.seat_keys import SeatKeys
from tests.support.signed_forgeries import (
    CHANGES,
    key_swapped,
    link_chosen,
    replayed,
    retimed,
    signed_by_the_host,
    unsigned,
)
from turnlog.domain.chance import FairChance, chance_key
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.signatures import check_key, is_move_signed, link_follows
from turnlog.domain.match.terms import ADMIN, SERVER, TimeControl
from turnlog.domain.record.verify import Evidence, verify
from turnlog.domain.refusals import Forbidden, Malformed, Refusal, StaleVersion
from turnlog.services.client.signer import Signer
from turnlog.services.client.witness import Alarm, ShownEvent

MANUAL = (Path(__file__).parents[3] / "docs" / "record-format.md").read_text("utf-8")
RESIGN, READY = {"type": "resign"}, {"type": "seat-ready"}


def signed(game="shape-up", seats=3, **more):
    return Host(game, seats, signed=True, **more)


def verdict_on(record, *seat_keys, receipts=()):
    return verify(record, Evidence([KEY.public], receipts, seat_keys=seat_keys)).verdict


@pytest.mark.parametrize("game", ["shape-up", "bump-it-up", "liars-dice", "goofspiel"])
def test_both_verifiers_find_a_signed_match_sound_through_a_rewind_and_a_restore(game):
    host = signed(game, **({} if game.endswith("-up") else {"options": {}}))
    earlier = host.match.version
    host.play(1).rule("rewind", to_version=earlier)
    host.play(2).send(SERVER, cmd.Reseed(host.new_seed()))
    record = host.get_ready().play().record()
    verdict = verdict_on(record, *(keys.key for keys in host.keys.values()))
    assert verdict.outcome == "sound", verdict.summary
    assert all(seat.signed > 3 and not seat.unsigned for seat in verdict.seats)
    assert "senders" not in [caveat.topic for caveat in verdict.unchecked]
    assert outside_checker.check_record(record) == host.match.counter > 0


@pytest.mark.parametrize("change", CHANGES)
def test_a_changed_history_is_caught_with_no_evidence_but_the_record(change):
    record = signed().play().forged(change)
    assert verdict_on(record).outcome == "unsound"
    with pytest.raises((AssertionError, InvalidSignature)):
        outside_checker.check_record(record)


def test_a_match_that_the_host_played_with_keys_of_its_own_is_caught_by_the_seats_key():
    record = signed(seed=1).play().record()
    assert verdict_on(record).outcome == "sound"
    assert "No seat joined with the key" in verdict_on(record, signed().keys[0].key).fault.why


def test_the_admin_who_signs_in_as_a_player_cannot_resign_for_them_unseen():
    host = signed().play(5)
    own = host.keys[1].key
    host.send(ADMIN, cmd.ReportCode(1))
    with pytest.raises(Forbidden, match="needs a `signature`"):
        host.submit(1, {"action": RESIGN})
    host.keys[1] = SeatKeys("host")
    taken = host.submit(1, {"action": {"type": "seat-key", "key": host.keys[1].key}})
    host.act(1, RESIGN)
    record = host.play().record()
    assert verdict_on(record, own).fault.version == taken
    others = verdict_on(record, host.keys[0].key)
    assert others.outcome == "sound"
    assert "seat 1 is not signed by its own key" in others.summary
    assert (others.seats[1].codes_issued, others.seats[1].key_lost_in) == ([taken - 1], taken)


def test_a_key_that_was_vouched_for_counts_as_the_seats_own_and_timeouts_are_listed():
    host = signed(clock=TimeControl(move_ms=5000, max_timeouts=9)).play(4)
    seat, own, new = host.seat, host.keys[host.seat].key, SeatKeys("new phone")
    host.act(seat, {"type": "seat-key", "key": new.key})
    host.keys[seat] = new
    late = host.time_out()
    verdict = verdict_on(host.play().record(), own)
    assert (verdict.outcome, verdict.seats[seat].timeouts) == ("sound", [late])
    assert any("gave no more links" in caveat.text for caveat in verdict.unchecked)


def test_a_fork_in_which_the_clock_plays_is_caught_by_the_receipt_for_the_move():
    host, fork = (signed(clock=TimeControl(move_ms=5000)).play(4) for _ in range(2))
    host.move()
    fork.time_out()
    assert verdict_on(fork.record(), fork.keys[0].key).outcome == "sound"
    assert verdict_on(fork.play().record(), receipts=[host.receipt()]).outcome == "unsound"


def test_a_signature_serves_no_other_match_version_or_action():
    host = signed().until_roll()
    seat, body = host.seat, host.body(host.seat, host.legal()[0])
    other = host.keys[seat].sign("m_other", host.match.hash.hex(), body.get("link"), body["action"])
    for changed in ({"signature": other}, {"action": RESIGN}):
        with pytest.raises(Forbidden):
            host.submit(seat, body | changed)
    host.submit(seat, body)
    with pytest.raises(StaleVersion):
        host.submit(seat, body)


def rolls_and_guesses(host):
    """Each first roll of a run, and the host's best guess at it: from the seed and every link so far."""
    while host.match.to_act:
        match = host.match
        key = chance_key(host.seeds[match.commitment], match.id, match.entropy, match.signing.links)
        fresh = host.seat in match.link_due
        draws = host.entries[host.move() - 1].envelope.cause.draws
        if draws and draws[0][0] == 6:
            yield fresh, FairChance(key, match.counter).below(6) == draws[0][1]


def test_a_host_with_the_seed_and_the_whole_log_guesses_an_honest_seats_roll_one_time_in_six():
    seen = Counter(each for seed in range(25) for each in rolls_and_guesses(signed(seed=seed, rounds=15)))
    right, tries = seen[True, True], seen[True, True] + seen[True, False]
    assert tries > 900
    assert abs(right - tries / 6) < 3 * (tries * 5 / 36) ** 0.5
    # The same guess is always right within a seat's run, which the manual lists as a limit.
    assert seen[False, True] > 0 == seen[False, False]


def test_trying_many_seeds_and_chains_does_not_steer_the_deal():
    """A host in league with seat 1 picks whichever would deal it sixes, given all that it can know."""

    def sixes(host):
        return msgspec.to_builtins(host.match.game.view(host.match.play))["hands"][1].count(6)

    def dealt(seed, honest):
        host = signed("liars-dice", 2, seed=seed, start=False, options={})
        host.keys[0] = SeatKeys(honest, 3)
        host.join(0), host.join(1)
        return sixes(host.get_ready())

    promising = [seed for seed in range(300) if dealt(seed, "as the host imagines") >= 2]
    got = [dealt(seed, f"honest {seed}") for seed in promising]
    assert len(got) > 40
    assert abs(sum(got) - len(got) * 5 / 6) < 3 * (len(got) * 25 / 36) ** 0.5


class Device:
    """The Python client's signer at seat 0, shown whatever history a test likes."""

    def __init__(self, folder):
        self.folder, self.signer = folder, Signer("m_test", "p0", folder)

    def sit(self, **more):
        host = signed("bump-it-up", 2, start=False, **more)
        host.send("p0", cmd.Join("p0", **self.signer.joining()))
        return host

    def shown(self, entries):
        self.signer = Signer("m_test", "p0", self.folder)
        for envelope, _, digest in entries:
            when = datetime.fromtimestamp(envelope.at / 1000, UTC)
            shown = (envelope.version, envelope.type, when, envelope.data, digest.hex(), envelope.last)
            cause = msgspec.structs.astuple(envelope.cause) if envelope.cause else ()
            self.signer.witness.add(ShownEvent(*shown, *cause))
        self.signer.check()
        return self.signer

    def send(self, host, body):
        host.submit(0, {name: value for name, value in body.items() if name != "receipt"})

    def play(self, host, moves):
        host.join(1)
        self.send(host, self.shown(host.entries).due())
        host.get_ready()
        for _ in range(moves):
            if host.seat == 0:
                self.send(host, self.shown(host.entries).signed(host.legal()[0], host.match.version))
            else:
                host.move()
        return host


def test_a_device_gives_no_link_before_the_history_calls_for_one(tmp_path):
    device = Device(tmp_path)
    host = device.sit()
    assert device.shown(host.entries).due() is None
    device.play(host, 0)
    while host.seat == 0:
        device.send(host, device.shown(host.entries).signed(host.legal()[0], host.match.version))
    out_of_turn = device.shown(host.entries).signed({"type": "roll"}, host.match.version)
    assert "link" not in out_of_turn
    with pytest.raises(Refusal):
        device.send(host, out_of_turn)


def test_a_device_raises_the_alarm_at_a_history_that_lacks_what_it_signed_or_forges_a_move(tmp_path):
    device = Device(tmp_path)
    host = device.play(device.sit(), 12)
    device.shown(host.entries)
    with pytest.raises(Alarm, match="lacks version"):
        device.shown(host.entries[: host.match.start_version])
    for change in (unsigned, signed_by_the_host, replayed, retimed, key_swapped, link_chosen):
        with pytest.raises(Alarm):
            device.shown(rechained(host.entries, change))


def test_the_manuals_vectors_that_must_fail_do():
    def value(name):
        [found] = re.findall(rf"^{name} +([0-9a-f]+(?:\n {{14}}[0-9a-f]+)?)$", MANUAL, re.MULTILINE)
        return "".join(found.split())

    key, link, action = value("seat key"), value("link"), {"type": "roll", "use_2x": False}
    assert is_move_signed(key, value("signature"), "m_example", "ab" * 32, link, action)
    assert link_follows(link, value("chain"))
    for name in ("large S", "small R"):
        assert not is_move_signed(key, value(name), "m_example", "ab" * 32, link, action)
    assert not is_move_signed(value("small key"), value("its forgery"), "m_example", "ab" * 32, link, action)
    for name in ("small key", "mixed key", "large y"):
        with pytest.raises(Malformed):
            check_key(value(name))
