"""Undoing things at awkward moments."""

import pytest

from tests.support.tournament_day import ONLINE, Day
from turnlog.domain.refusals import Conflict, Forbidden
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.auto_run import next_step
from turnlog.domain.tournament.progress import progress
from turnlog.domain.tournament.round_review import review_round


@pytest.mark.parametrize("format", ["swiss", "round-robin", "elimination"])
@pytest.mark.parametrize(("step", "undo"), [("disqualify", "reinstate"), ("drop", "undrop")])
def test_an_undo_takes_back_the_walkover_that_drafting_the_next_round_gave(format, step, undo):
    calm, troubled = Day(8, format=format), Day(8, format=format)
    calm.play(2)
    troubled.publish()
    troubled.score(but=[1])
    accused = min(troubled.tables()[0])
    troubled.move(step, accused)
    troubled.draft()
    troubled.move(undo, accused)
    with pytest.raises(Conflict, match="no result yet for table 1"):
        troubled.draft()
    troubled.score()
    troubled.play()
    assert (troubled.tables(), troubled.points()) == (calm.tables(), calm.points())


def test_a_walkover_holds_up_neither_the_director_nor_running_on():
    day = Day(4, rounds=2, auto=True)
    day.publish()
    day.score(but=[1])
    assert progress(day.state).next_step == "results"
    day.move("drop", day.tables()[0][0])
    assert (progress(day.state).next_step, next_step(day.state)[1]) == ("seat", cmd.Draft(2))


def test_with_too_few_left_for_a_round_the_next_step_is_to_finish():
    day = Day(2, rounds=3)
    day.play()
    day.move("drop", "e2")
    assert progress(day.state).next_step == "finish"


def test_running_on_waits_for_the_director_after_a_round_to_which_nobody_came():
    day = Day(4, rounds=3, auto=True, matches=ONLINE)
    day.publish()
    for table in (1, 2):
        day.match_ends(table, (), outcome="void")
    assert next_step(day.state) is None
    day.match_ends(1, (1, 2), version=20)
    assert next_step(day.state)[1] == cmd.Draft(2)


def test_a_reissued_code_does_not_let_an_entrant_confirm_their_own_report():
    day = Day(2)
    day.publish()
    report = cmd.ReportResult(1, 1, {"e1": 1, "e2": 2})
    day.send(report, day.claim("e1"))
    day.send(cmd.ReissueCode("e1"))
    new_phone = day.claim("e1", "new phone")
    assert day.send(report, new_phone) == []
    with pytest.raises(Forbidden):
        day.send(cmd.ConfirmResult(1, 1), new_phone)


def test_a_brackets_draft_warns_once_a_correction_has_outdated_it():
    day = Day(4, format="elimination")
    day.play()
    day.draft()
    assert review_round(day.state, 2).warnings == ()
    day.result(1, 1, ["e4", "e1"], reason_hash="why")
    assert "Seat the round again" in review_round(day.state, 2).warnings[0]


def test_a_correction_sent_again_neither_discards_the_new_rounds_nor_pretends_to():
    day = Day(4, format="elimination", auto=True)
    day.play(2)
    for _ in range(2):
        day.result(1, 1, ["e4", "e1"], reason_hash="why", discard_later=True)
    assert not day.state.settings.auto
    day.publish()
    with pytest.raises(Conflict, match="discard round 2"):
        day.result(1, 1, ["e4", "e1"], reason_hash="why", discard_later=True)


def test_a_late_entrant_does_not_pass_those_who_wait():
    day = Day(5, max_entrants=4)
    day.play()
    day.move("drop", "e1")
    day.enter()
    assert day.statuses()[4:] == ["waiting", "waiting"]


def test_time_can_be_called_again_after_a_pause_that_may_have_taken_the_call_back():
    day = Day(2, matches=ONLINE)
    day.publish()
    fell, day.now = day.now, day.now + 60_000
    day.send(cmd.CallTime(1))
    day.send(cmd.Pause(as_of=fell))
    day.send(cmd.Resume())
    assert "order-given" in day.send(cmd.CallTime(1))


def test_a_restart_keeps_out_whoever_has_left_and_is_not_for_ones_own_table_or_an_old_round():
    day = Day(4, matches=ONLINE)
    own, other = day.publish().tables.values()
    day.claim(own.entrants[0], "director")
    with pytest.raises(Forbidden):
        day.send(cmd.RestartMatches((own.match_id,)))
    day.move("drop", other.entrants[1])
    day.send(cmd.RestartMatches((other.match_id,)))
    last = day.state.orders[-1].given
    assert (last.ruling, last.seat, last.matches) == ("forfeit", 1, (day.round.table(2).match_id,))
    for table in (1, 2):
        day.match_ends(table, (1, 2))
    day.publish()
    with pytest.raises(Conflict, match="current round"):
        day.send(cmd.RestartMatches((own.match_id,)))


def test_running_on_gives_a_playing_director_no_walkover():
    day = Day(2, rounds=2, auto=True)
    day.publish()
    day.claim("e1", "director")
    day.move("drop", "e2")
    assert next_step(day.state) is None


def test_a_pause_that_rewinds_past_a_drop_does_not_bring_the_entrant_back():
    day = Day(2, matches=ONLINE)
    day.publish()
    fell, day.now = day.now, day.now + 60_000
    day.move("drop", day.tables()[0][1])
    day.send(cmd.Pause(as_of=fell))
    orders = [(order.given.ruling, order.given.seat) for order in day.state.orders]
    assert orders == [("forfeit", 1), ("pause", None), ("forfeit", 1)]
