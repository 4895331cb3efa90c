"""Matches that hide things: salts, seeds, rewinds, and moves that are made at once."""

import pytest

from tests.support.host import Host, rechained
from turnlog.domain.chain import next_hash
from turnlog.domain.chance import event_salt
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.terms import SERVER, TimeControl
from turnlog.domain.record.faults import BadEvent
from turnlog.domain.record.match_check import verify_match
from turnlog.domain.refusals import Conflict, NotYourTurn, StaleVersion


def bid(card):
    return {"type": "bid", "card": card}


def verifies(host):
    *_, last = verify_match(host.entries)
    return last == host.match


@pytest.mark.parametrize("game", ["liars-dice", "goofspiel"])
@pytest.mark.parametrize("signed", [False, True])
def test_a_whole_match_verifies_from_its_own_events(game, signed):
    host = Host(game, 3, rounds=None, signed=signed).play()
    assert (host.match.format, host.match.status, verifies(host)) == (2, "finished", True)


def test_no_guess_at_a_bid_gives_its_hash_without_the_seed():
    host = Host("goofspiel", 2)
    entry = host.entries[host.act(1, bid(7)) - 1]
    salt = event_salt(host.seeds[host.match.commitment], "m_test", entry.envelope.version)
    unsalted = entry.payload.replace(f',"salt":"{salt}"'.encode(), b"")
    assert b'"card":7' in unsalted
    assert next_hash(host.entries[-2].hash, unsalted) != entry.hash
    assert len({entry.envelope.salt for entry in host.entries[1:]}) == len(host.entries) - 1


@pytest.mark.parametrize(
    ("change", "why"),
    [
        (lambda event: event.update(salt="00" * 16), "`salt`"),
        (lambda event: event["data"]["hands"][0].__setitem__(0, 9), "data.hands"),
    ],
)
def test_a_changed_deal_or_salt_is_caught(change, why):
    host = Host("liars-dice", 2).play()
    deal = host.version_of("dice-rolled")
    with pytest.raises(BadEvent, match=why):
        list(verify_match(rechained(host.entries, lambda events: change(events[deal - 1]))))


def test_a_restore_reveals_no_seed_and_the_end_reveals_them_all():
    host = Host("liars-dice", 2)
    for _ in range(2):
        assert host.types_from(host.play(1).send(SERVER, cmd.Reseed(host.new_seed()))) == ["seed-committed"]
    assert host.play().types_from(1).count("seed-revealed") == 3
    assert verifies(host)


def test_no_rewind_passes_a_shown_hand_or_reopens_the_match():
    host = Host("goofspiel", 2)
    start = host.match.version
    host.act(0, bid(3))
    host.rule("rewind", to_version=start)
    host.play(2)
    with pytest.raises(Conflict, match="Hands have been shown"):
        host.rule("rewind", to_version=start)
    last = host.play(3).match.version
    host.rule("void")
    with pytest.raises(Conflict, match="cannot be reopened"):
        host.rule("rewind", to_version=last)


@pytest.mark.parametrize("signed", [False, True])
def test_one_seats_bid_makes_no_others_stale_but_a_new_round_does(signed):
    host = Host("goofspiel", 3, signed=signed)
    asked = host.match.version
    host.act(2, bid(1), asked)
    host.act(0, bid(2), asked)
    if not signed:
        with pytest.raises(NotYourTurn):
            host.act(0, bid(3))
    host.act(1, bid(3), asked)
    with pytest.raises(StaleVersion):
        host.act(0, bid(4), host.match.version - 3)
    assert (host.match.to_act, verifies(host)) == ((0, 1, 2), True)


def test_each_seat_has_its_own_clock_and_a_timeout_makes_no_bid_stale():
    host = Host("goofspiel", 3, clock=TimeControl(move_ms=10_000), step_ms=0)
    asked = host.match.version
    host.rule("add-time", seat=2, ms=60_000)
    host.act(0, bid(5), asked, after=4000)
    assert host.match.clocks.running == (1, 2)
    assert host.types_from(host.time_out()) == ["clock-expired", "bid-made"]
    assert host.time_left(2) == 59_999
    host.act(2, bid(9), asked)
    assert host.match.play.previous.bids == (5, 1, 9)
