import pytest

from tests.support.host import Host, plain_match
from turnlog.domain import refusals
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import terms
from turnlog.domain.user_text import clean_name, clean_reason

RESERVED = terms.Table("t", 1, 1, ("e0", "e1", "e2"))


def test_the_last_seat_starts_the_match():
    host = plain_match(start=False)
    assert host.types_from(host.join(0)) == ["seat-taken"]
    assert host.types_from(host.join(1))[:2] == ["seat-taken", "match-started"]
    assert (host.match.status, host.match.start_version) == ("running", host.match.version)


def test_a_player_has_one_seat_and_a_full_match_takes_nobody():
    host = plain_match(start=False)
    host.join(0)
    with pytest.raises(refusals.Conflict, match="one seat"):
        host.join(0)
    host.join(1)
    with pytest.raises(refusals.Conflict, match="no free seat"):
        host.join(2)


def test_nobody_must_act_between_two_events_of_a_command():
    host = plain_match()
    states = map(host.recall, range(1, host.match.version + 1))
    inside = [state for state in states if not state.at_command_end]
    assert len(inside) > 3
    assert {state.to_act for state in inside} == {()}


def test_a_dispute_or_a_credit_does_not_make_a_move_stale_but_a_move_does():
    host = plain_match()
    seen, mover = host.match.version, f"p{host.seat}"
    host.dispute(1 - host.seat)
    host.now += 5000
    host.send("server", cmd.CreditOutage(host.now - 3000, host.now))
    host.send(mover, cmd.Act(host.legal()[0], seen))
    with pytest.raises(refusals.StaleVersion, match="Play has changed"):
        host.send(mover, cmd.Act(host.legal()[0], seen))
    with pytest.raises(refusals.StaleVersion, match="only reached"):
        host.send(mover, cmd.Act(host.legal()[0], host.match.version + 1))


def test_a_resignation_out_of_turn_places_last_and_the_rest_play_on():
    host = plain_match(seats=3)
    first, second = (seat for seat in range(3) if seat != host.seat)
    host.send(f"p{first}", cmd.Resign())
    assert host.match.status == "running"
    with pytest.raises(refusals.Conflict, match="already"):
        host.send(f"p{first}", cmd.Resign())
    host.send(f"p{second}", cmd.Resign())
    assert (host.match.places[first], host.match.places[second]) == (3, 2)


@pytest.mark.parametrize(
    "end",
    [
        Host.play,
        Host.time_out,
        lambda host: host.send("p0", cmd.Resign()),
        lambda host: host.rule("void"),
        lambda host: host.rule("forfeit", seat=0),
        lambda host: host.rule("set-result", places=(1, 1)),
    ],
)
def test_every_kind_of_ending_reveals_the_seed_and_nothing_sooner(end):
    host = plain_match(options={"max_rounds": 2})
    end(host)
    seed = host.seeds[host.match.commitment].hex().encode()
    assert host.match.ended
    assert [entry.envelope.version for entry in host.entries if seed in entry.payload] == [host.match.version]


def test_a_casual_match_that_never_fills_or_is_left_is_void():
    unfilled, left, called_off = (plain_match(start=False) for _ in range(3))
    assert unfilled.types_from(unfilled.time_out()) == ["match-voided", "seed-revealed"]
    left.join(0)
    assert left.types_from(left.send("p0", cmd.Resign())) == [
        "seat-resigned",
        "match-voided",
        "seed-revealed",
    ]
    with pytest.raises(refusals.Forbidden):
        called_off.send("p1", cmd.CallOff())
    assert called_off.types_from(called_off.send("p0", cmd.CallOff())) == ["match-voided", "seed-revealed"]


def test_reserved_seats_fill_in_any_order_and_only_by_their_entrants():
    host = plain_match(seats=3, start=False, table=RESERVED)
    with pytest.raises(refusals.Forbidden, match="reserved"):
        host.send("intruder", cmd.Join("intruder"))
    for seat in (2, 0, 1):
        host.join(seat)
    assert (host.match.status, host.match.players) == ("running", ("p0", "p1", "p2"))


@pytest.mark.parametrize("game", ["bump-it-up", "shape-up"])
@pytest.mark.parametrize(("came", "status"), [((), "void"), ((1,), "finished"), ((0, 2), "running")])
def test_a_tournaments_match_goes_on_without_its_no_shows(game, came, status):
    host = plain_match(game, 3, start=False, table=RESERVED)
    for seat in came:
        host.join(seat)
    host.time_out()
    assert (host.match.status, set(host.match.forfeited)) == (status, {0, 1, 2} - set(came))
    assert status != "finished" or host.match.places[1] == 1


@pytest.mark.parametrize(
    ("more", "rated"),
    [
        ({}, True),
        ({"options": {"max_rounds": 9}}, True),
        ({"options": {"move_any_die": False}}, False),
        ({"private": True}, False),
    ],
)
def test_only_a_public_match_of_the_standard_game_is_rated(more, rated):
    assert plain_match(**more).match.rated is rated


def test_only_the_server_judges_deadlines():
    host = plain_match()
    host.now = host.match.deadline + 1
    with pytest.raises(refusals.Forbidden):
        host.send("p0", cmd.JudgeDeadline())


def test_a_name_is_tidied_and_keeps_its_letters():
    assert clean_name("  Zoe\u0308 \t <b>O'Test</b>\n") == "Zoë <b>O'Test</b>"
    assert clean_reason(" One.\r\nTwo.\u2028Three. ") == "One.\nTwo.\nThree."


@pytest.mark.parametrize("name", ["", " \u200b ", "a\0b", "a\x1b[2Jb", "\ud800", "a\u202eb", "x" * 81])
def test_a_name_that_is_empty_too_long_or_not_text_is_refused(name):
    with pytest.raises(refusals.Malformed):
        clean_name(name)
