import pytest

from tests.support.host import Host, plain_match
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.takebacks import open_request, takeback_obstacle
from turnlog.domain.record.verify import verify
from turnlog.domain.refusals import Conflict, Forbidden, Refusal, StaleVersion

ASK, ACCEPT, DECLINE = ({"type": f"seat-takeback-{verb}"} for verb in ("ask", "accept", "decline"))


def moved(host):
    """After one more move: who made it, the other seats, and the match before it."""
    seat, before = host.seat, host.match
    host.move()
    return seat, [other for other in range(before.terms.seats) if other != seat], before


@pytest.mark.parametrize("signed", [False, True])
def test_play_goes_back_only_when_every_other_person_has_accepted(signed):
    host = Host(takebacks=True, signed=signed).until_roll()
    seat, (second, third), before = moved(host)
    after, asked = host.match, host.act(seat, ASK)
    host.act(second, ACCEPT)
    assert host.match.play == after.play
    for refused in (seat, second):
        with pytest.raises(Conflict, match="does not wait for your answer"):
            host.act(refused, ACCEPT)
    accepted = host.act(third, ACCEPT, asked)
    assert host.types_from(accepted) == ["seat-takeback-accepted", "match-rewound"]
    assert (host.match.play, host.match.counter) == (before.play, after.counter)
    assert (host.match.format, host.match.rated) == (2, False)

    verdict = verify(host.play().record()).verdict
    assert verdict.outcome == "sound"
    assert [(each.by, each.authority) for each in verdict.rewinds] == [(f"p{seat}", "players")]


def test_a_declined_move_stays_and_a_withdrawn_request_can_be_made_again():
    host = plain_match(takebacks=True)
    seat, (other,), _ = moved(host)
    first = host.act(seat, ASK)
    host.act(seat, DECLINE)
    host.act(seat, ASK)
    with pytest.raises(StaleVersion):
        host.act(other, ACCEPT, first)
    host.act(other, DECLINE)
    with pytest.raises(Conflict, match="no move that can be taken back"):
        host.act(seat, ASK)


def test_moving_on_ends_a_request_and_a_late_request_takes_back_no_other_move():
    host = plain_match(takebacks=True)
    seat, (other,), _ = moved(host)
    seen = host.act(seat, ASK)
    host.move()
    with pytest.raises(Conflict, match="Nobody is waiting"):
        host.act(other, ACCEPT)
    with pytest.raises(StaleVersion):
        host.act(seat, ASK, seen)


def test_bots_are_not_asked_and_move_after_move_can_be_taken_back():
    host = plain_match(takebacks=True, start=False)
    host.send("p0", cmd.Join("p0"))
    host.send("p0", cmd.Join("p1", bot="greedy"))
    host.play(2 * host.seat)
    plays = [moved(host)[2].play for _ in range(2)]
    host.play(2)
    for play in reversed(plays):
        assert host.types_from(host.act(0, ASK)) == ["seat-takeback-asked", "match-rewound"]
        assert host.match.play == play


def test_no_takeback_undoes_a_resignation_a_ruling_or_the_end():
    for event in (
        lambda host, others: host.send(f"p{others[0]}", cmd.Resign()),
        lambda host, others: host.rule("call-time"),
        lambda host, others: host.rule("void"),
    ):
        host = plain_match(seats=3, takebacks=True)
        seat, others, _ = moved(host)
        host.act(seat, ASK)
        event(host, others)
        for sender, action in ((others[1], ACCEPT), (seat, ASK)):
            with pytest.raises(Conflict):
                host.act(sender, action)


def test_no_takeback_passes_shown_hands_even_if_they_are_shown_while_it_waits():
    host = plain_match("goofspiel", 3, takebacks=True, start=False)
    for seat in range(3):
        host.send(
            "p0" if seat == 2 else f"p{seat}", cmd.Join(f"p{seat}", bot="random" if seat == 2 else None)
        )
    host.play(2).act(0, ASK)
    assert open_request(host.match).awaited == (1,)
    host.move()
    with pytest.raises(Conflict, match="Nobody is waiting"):
        host.act(1, ACCEPT)
    with pytest.raises(Conflict, match="Hands have been shown"):
        host.act(0, ASK)


def test_the_host_cannot_consent_for_a_seat_that_has_a_key():
    host = plain_match(takebacks=True, signed=True)
    seat, (other,), _ = moved(host)
    host.act(seat, ASK)
    declined = host.body(other, DECLINE)
    for body in (declined | {"action": ACCEPT}, {"action": ACCEPT, "expected_version": host.match.version}):
        with pytest.raises(Forbidden):
            host.submit(other, body)


def test_a_match_without_takebacks_refuses_them():
    host = plain_match()
    with pytest.raises(Conflict, match="without takebacks"):
        host.act(moved(host)[0], ASK)


@pytest.mark.parametrize("game", ["bump-it-up", "shape-up", "goofspiel", "liars-dice"])
def test_a_match_full_of_takebacks_verifies(game):
    host = Host(game, 3, rounds=2, takebacks=True, signed=True)
    for _ in range(25):
        if host.match.ended:
            break
        mover, others, _ = moved(host)
        answers = zip(others, host.random.choices([ACCEPT, DECLINE, ASK], [4, 1, 1], k=2), strict=True)
        for seat, action in ((mover, ASK), *answers):
            allowed = not takeback_obstacle(host.match, seat)
            try:
                host.act(seat, action)
            except Refusal:
                assert action != ASK or not allowed
    assert host.match.voided
    assert replay(host.entries) == host.match
    assert verify(host.play().record()).verdict.outcome == "sound"
