import random

import pytest

from tests.support.host import plain_match
from turnlog.domain import refusals
from turnlog.domain.chain import GENESIS, encode, next_hash, read_entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import terms
from turnlog.domain.match.describe import describe, rule_behind
from turnlog.domain.match.evolve import read_event, replay
from turnlog.domain.results import ResultWithdrawn, result_to_publish

CLOCK = terms.TimeControl(move_ms=1000, bank_ms=60_000)
RESERVED = terms.Table("t", 1, 1, ("e0", "e1"))


def test_a_rewind_brings_back_play_seats_and_time_and_keeps_every_event():
    host = plain_match(seats=3, clock=CLOCK)
    host.move(after=5000)
    then = host.match
    host.move(after=20_000)
    host.send("p1", cmd.Resign())
    host.time_out()
    before = list(host.entries)
    host.rule("rewind", to_version=then.version)
    match = host.match
    assert (match.status, match.play, match.out, match.clocks.seats) == (
        "running",
        then.play,
        (),
        then.clocks.seats,
    )
    assert host.entries[: len(before)] == before
    assert [v for v in range(1, len(before) + 1) if match.is_voided(v)] == list(
        range(then.version + 1, len(before) + 1)
    )


def test_a_rewind_goes_only_to_the_end_of_a_move_that_stands():
    host = plain_match(options={"max_rounds": 2})
    start = host.match.version
    host.move()
    host.move()
    voided = host.match.version
    for version, why in ((start - 1, "start of play"), (voided - 1, "middle"), (voided + 1, "start of play")):
        with pytest.raises(refusals.Conflict, match=why):
            host.rule("rewind", to_version=version)
    host.rule("rewind", to_version=start)
    with pytest.raises(refusals.Conflict, match="voided"):
        host.rule("rewind", to_version=voided)
    host.play()
    with pytest.raises(refusals.Conflict, match="had ended"):
        host.rule("rewind", to_version=host.match.version)


def test_fishing_for_a_better_roll_shows_and_never_repeats_a_draw():
    host = plain_match("shape-up", 3, options={"quick_setup": True})
    while host.legal()[0]["type"] != "roll":
        host.move()
    version, counters, rolls = host.match.version, [], []
    for _ in range(12):
        host.move(action={"type": "roll", "use_2x": False})
        rolled = next(entry.envelope for entry in reversed(host.entries) if entry.envelope.cause)
        host.rule("rewind", to_version=version)
        assert host.match.is_voided(rolled.version)
        counters.append(host.match.counter)
        rolls.append(rolled.cause.draws[:2])
    assert counters == sorted(set(counters))
    assert len(set(rolls)) > 6


def test_a_reopened_match_has_a_new_seed_and_takes_fresh_entropy_once():
    host = plain_match(options={"max_rounds": 1})
    host.play()
    ended = host.match
    published = result_to_publish(ended, None)
    assert host.types_from(host.rule("rewind", to_version=ended.start_version))[1:] == [
        "match-rewound",
        "seed-committed",
    ]
    assert (host.match.commitment != ended.commitment, host.match.places) == (True, None)
    assert isinstance(result_to_publish(host.match, published), ResultWithdrawn)
    host.send("p0", cmd.AddEntropy("fresh"))
    with pytest.raises(refusals.Conflict):
        host.send("p0", cmd.AddEntropy("again"))
    host.play()
    assert host.entries[-1].envelope.type == "seed-revealed"


def test_a_result_keeps_the_rating_rule_of_the_first_and_a_rewound_move_does_not_count():
    host = plain_match()
    while not host.match.all_have_moved:
        host.move()
    assert result_to_publish(host.recall(host.rule("set-result", places=(1, 2)) + 1), None).rated
    host.rule("rewind", to_version=host.match.start_version)
    host.send("p0", cmd.Resign())
    old, new = result_to_publish(host.match, None, 1), result_to_publish(host.match, None)
    assert (old.rated, b"rating_rule" in encode(old), new.rated, new.rating_rule) == (True, False, False, 2)
    host.rule("rewind", to_version=host.match.start_version)
    withdrawn = [result_to_publish(host.match, each) for each in (old, new)]
    host.send("p1", cmd.Resign())
    assert [result_to_publish(host.match, each).rated for each in withdrawn] == [True, False]


def test_a_result_is_published_again_only_when_it_changes():
    host = plain_match()
    host.send("p0", cmd.Resign())
    published = result_to_publish(host.match, None)
    host.rule("uphold")
    assert result_to_publish(host.match, published) is None
    assert host.types_from(host.rule("set-result", places=(1, 2))) == ["ruling-made", "match-finished"]
    assert result_to_publish(host.match, published).places == (1, 2)
    host.rule("void")
    assert (
        result_to_publish(host.match, published).places,
        result_to_publish(host.match, published).rated,
    ) == (None, False)


def test_a_dispute_pauses_until_it_is_ruled_on_or_its_time_is_up():
    host = plain_match(dispute_pause_ms=30_000)
    assert host.types_from(host.dispute(0)) == ["dispute-raised", "match-paused"]
    with pytest.raises(refusals.Conflict, match="open in this match already"):
        host.dispute(0)
    assert host.types_from(host.dispute(1)) == ["dispute-raised"]
    assert host.types_from(host.rule("uphold", dispute_id=host.match.disputes[0].id)) == ["ruling-made"]
    assert host.types_from(host.rule("uphold", dispute_id=host.match.disputes[0].id)) == [
        "ruling-made",
        "match-resumed",
    ]
    host.dispute(0)
    assert (host.match.deadline - host.now, host.types_from(host.time_out())) == (30_000, ["match-resumed"])
    assert len(host.match.disputes) == 1


def test_an_arbiters_pause_outlasts_a_disputes():
    host = plain_match(dispute_pause_ms=30_000)
    host.dispute(0)
    host.rule("pause", dispute_id=host.match.disputes[0].id)
    assert (host.match.deadline, len(host.match.disputes)) == (None, 1)
    host.rule("uphold")
    assert (host.match.status, host.match.disputes) == ("paused", ())


def test_nobody_rules_on_their_own_match_or_outside_their_tournament():
    with pytest.raises(refusals.Forbidden, match="sit in"):
        plain_match(table=RESERVED).rule("void", by="p0", authority="staff")
    for authority in ("staff", "admin", "tournament"):
        with pytest.raises(refusals.Forbidden):
            plain_match().rule("void", by="somebody", authority=authority)


@pytest.mark.parametrize("approved", [False, True])
def test_a_match_that_staff_ruled_on_is_marked_and_unrated_unless_approved(approved):
    host = plain_match(table=RESERVED)
    host.rule("forfeit", by="director", authority="staff", seat=0, approved=approved)
    assert (host.match.staff_ruled, host.match.rated) == (True, approved)


def test_calling_time_ends_the_match_with_the_round():
    host = plain_match(seats=3)
    host.move()
    host.rule("call-time")
    for _ in range(5):
        assert host.match.status == "running"
        host.move()
    assert host.match.status == "finished"


def anything(host, chooser):
    seat, match = chooser.randrange(host.match.terms.seats), host.match
    host.now += chooser.randrange(900)
    if match.to_act and chooser.random() < 0.75:
        return host.move()
    return chooser.choice(
        [
            lambda: host.send(f"p{seat}", cmd.Resign()),
            lambda: host.dispute(seat, version=chooser.randint(1, match.version)),
            lambda: host.rule("rewind", to_version=chooser.randint(1, match.version)),
            lambda: host.rule("rewind", to_version=match.start_version),
            lambda: host.rule(chooser.choice(["pause", "resume", "resume", "uphold", "call-time", "void"])),
            lambda: host.rule("add-time", seat=seat, ms=500),
            lambda: host.rule("forfeit", seat=seat),
            lambda: match.deadline and host.time_out(),
            lambda: host.send("server", cmd.Reseed(host.new_seed())),
            lambda: host.send("server", cmd.CreditOutage(host.now - 400, host.now)),
        ]
    )()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", ["bump-it-up", "shape-up"])
def test_whatever_happens_a_replay_of_the_stored_bytes_equals_the_live_state(game, seed):
    host, chooser = plain_match(game, 4, seed=seed, clock=CLOCK, dispute_pause_ms=2000), random.Random(seed)
    for _ in range(150):
        version = host.match.version
        try:
            anything(host, chooser)
        except refusals.Conflict:
            assert host.match.version == version
        match = host.match
        assert match.revealed == match.ended
        assert match.clocks.running == match.to_act
        assert bool(match.to_act) == (match.status == "running")
        assert not set(match.out) & set(match.to_act)
    assert replay([read_entry(entry.payload, entry.hash) for entry in host.entries]) == host.match
    previous = GENESIS
    for entry in host.entries:
        assert (previous := next_hash(previous, entry.payload)) == entry.hash
        event = read_event(match.game, entry)
        assert describe(match.game, event, "ABCD", match.numbering)[-1] in '.!?"”'
        assert rule_behind(match.game, event)
