import pytest

from tests.support.host import plain_match
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.terms import SERVER, TimeControl
from turnlog.domain.refusals import Conflict

CLOCK = TimeControl(move_ms=10_000, bank_ms=60_000, increment_ms=2000, max_timeouts=2)


@pytest.fixture
def host():
    return plain_match(clock=CLOCK)


def test_time_beyond_the_moves_own_comes_out_of_the_bank(host):
    seat = host.seat
    host.move(after=4000)
    assert host.match.clocks.seats[seat].bank_ms == 62_000
    host.move(after=25_000)
    assert [host.match.clocks.seats[each].bank_ms for each in (seat, 1 - seat)] == [49_000, 60_000]
    assert host.match.deadline == host.now + 70_000


def test_a_timeout_plays_the_default_action_and_the_last_one_forfeits(host):
    seat, match = host.seat, host.match
    default = match.game.decide(match.play, seat, match.game.default_action(match.play, seat), None)
    assert host.types_from(host.time_out()) == ["clock-expired", *(event.type for event in default)]
    assert (host.seat, host.time_left(seat)) == (seat, 10_000)
    assert host.types_from(host.time_out())[:2] == ["clock-expired", "seat-forfeited"]
    assert host.match.places[seat] == 2


def test_a_deadline_is_not_judged_early_and_a_move_is_not_taken_late(host):
    host.now = host.match.deadline
    with pytest.raises(Conflict, match="No deadline"):
        host.send(SERVER, cmd.JudgeDeadline())
    with pytest.raises(Conflict, match="run out"):
        host.move(after=1)


def test_after_a_pause_each_clock_is_as_it_was(host):
    host.now += 15_000
    host.rule("pause")
    before = [host.time_left(seat) for seat in (0, 1)]
    assert (sorted(before), host.match.deadline) == ([55_000, 70_000], None)
    host.now += 3_600_000
    host.rule("resume")
    assert [host.time_left(seat) for seat in (0, 1)] == before
    assert host.match.deadline == host.now + 55_000


def test_a_pause_as_of_an_earlier_time_gives_back_the_time_since(host):
    seat, began = host.seat, host.now
    host.now += 40_000
    host.rule("pause", as_of=began + 5000)
    assert host.time_left(seat) == 65_000


def test_an_outage_is_given_back_once(host):
    deadline, began = host.match.deadline, host.now + 1000
    host.now = began + 600_000
    assert host.types_from(host.send(SERVER, cmd.CreditOutage(began, host.now))) == ["clock-credited"]
    assert host.match.deadline == deadline + 600_000
    with pytest.raises(Conflict, match="no time"):
        host.send(SERVER, cmd.CreditOutage(began, host.now))


def test_an_outage_from_before_the_last_move_or_during_a_pause_gives_nothing(host):
    began = host.now
    host.move(after=5000)
    with pytest.raises(Conflict):
        host.send(SERVER, cmd.CreditOutage(began, began + 4000))
    host.rule("pause")
    host.now += 9000
    host.rule("resume")
    with pytest.raises(Conflict):
        host.send(SERVER, cmd.CreditOutage(host.now - 8000, host.now - 1000))


def test_added_time_moves_the_deadline(host):
    deadline = host.match.deadline
    assert host.types_from(host.rule("add-time", ms=30_000)) == [
        "ruling-made",
        "clock-extended",
        "clock-extended",
    ]
    assert host.match.deadline == deadline + 30_000


def test_a_question_out_of_turn_runs_the_clock_of_the_seat_that_is_asked():
    host = plain_match("shape-up", 6, options={"quick_setup": True}, clock=CLOCK)
    while host.match.play_version == host.match.start_version or not asked_out_of_turn(host):
        host.move()
    assert host.match.clocks.running == (host.seat,)


def asked_out_of_turn(host):
    position = host.match.game.view(host.match.play)
    position = position if isinstance(position, dict) else {"turn": position.turn, "phase": position.phase}
    return position["phase"] == "question" and position["turn"] != host.seat


def test_with_no_clock_a_seat_that_stays_away_forfeits():
    host = plain_match(absence_ms=5000)
    seat = host.seat
    assert host.match.deadline == host.now + 5000
    host.time_out()
    assert (host.match.forfeited, host.match.places[seat]) == ((seat,), 2)
