import pytest
from msgspec.structs import replace

from tests.support.tournament_day import DIRECTOR, ONLINE, Day
from turnlog.domain.refusals import Conflict, Forbidden, NotFound, TooLarge
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import ranking


def test_only_those_who_check_in_are_seated():
    day = Day(5, check_in=True)
    day.move("check-in", "e1", "e2", "e3")
    day.move("check-in", "e4", by=day.claim("e4"))
    assert day.publish().everyone() == {"e1", "e2", "e3", "e4"}
    assert "e5" not in day.order()


def test_a_drop_promotes_the_first_who_waits_and_its_undo_sends_them_back():
    day = Day(4, max_entrants=2)
    assert day.statuses() == ["active", "active", "waiting", "waiting"]
    day.move("drop", "e1")
    assert day.statuses() == ["dropped", "active", "active", "waiting"]
    day.move("undrop", "e1")
    assert day.statuses() == ["active", "active", "waiting", "waiting"]


def test_raising_the_cap_admits_in_order_of_entry():
    day = Day(4, max_entrants=2)
    day.send(cmd.ChangeSettings(replace(day.state.settings, max_entrants=3)))
    assert day.statuses() == ["active", "active", "active", "waiting"]


def test_once_play_has_begun_only_a_director_admits():
    day = Day(5, max_entrants=4)
    day.play()
    day.move("drop", "e1")
    assert day.statuses()[4] == "waiting"
    day.move("admit", "e5")
    assert day.publish().everyone() == {"e2", "e3", "e4", "e5"}


def test_a_code_works_once_and_a_reissued_one_moves_the_entrant_to_a_new_player():
    day = Day()
    day.claim("e1", "old")
    with pytest.raises(Conflict, match="has been used"):
        day.send(cmd.Claim("e1", 1), "thief")
    day.send(cmd.ReissueCode("e1"))
    with pytest.raises(Conflict, match="has been used"):
        day.send(cmd.Claim("e1", 1), "thief")
    day.claim("e1", "new")
    assert day.state.by_player == {"new": "e1"}


def test_a_player_is_one_entrant():
    day = Day()
    day.claim("e1")
    with pytest.raises(Conflict, match="one entrant"):
        day.claim("e2", "p1")
    assert day.send(cmd.SignUp(cmd.EntrantDetails("e99", "name")), "p1") == []


def test_an_entrant_may_drop_out_but_not_drop_another_or_undo_a_disqualification():
    day = Day()
    player = day.claim("e1")
    with pytest.raises(Forbidden):
        day.move("drop", "e2", by=player)
    day.move("disqualify", "e1")
    with pytest.raises(Forbidden):
        day.move("reinstate", "e1", by=player)
    assert day.move("drop", "e1", by=player) == ["entrants-moved"]


@pytest.mark.parametrize(("step", "undo"), [("disqualify", "reinstate"), ("drop", "undrop")])
@pytest.mark.parametrize(
    ("format", "size"), [("swiss", 2), ("swiss", 4), ("round-robin", 2), ("elimination", 2)]
)
def test_an_undo_leaves_no_trace_in_pairings_or_standings(step, undo, format, size):
    plain, troubled = Day(13, size, format), Day(13, size, format)
    for day in (plain, troubled):
        day.play()
    troubled.move(step, "e1")
    assert "e1" not in troubled.draft().everyone()
    troubled.move(undo, "e1")
    for day in (plain, troubled):
        day.play(2)
    assert [troubled.tables(n) for n in (2, 3)] == [plain.tables(n) for n in (2, 3)]
    assert ranking(troubled.state) == ranking(plain.state)


def test_the_disqualified_come_last_whatever_they_scored():
    day = Day()
    day.play(3)
    day.move("disqualify", "e1")
    assert day.order()[-1] == "e1"


def test_a_late_entrant_scores_nothing_for_the_round_missed_and_sits_in_the_next():
    day = Day(7)
    day.play()
    (late,) = day.enter()
    assert day.points()[late] == 0
    assert late in day.publish().everyone()


def test_nobody_enters_a_bracket_that_has_begun():
    day = Day(4, format="elimination")
    day.publish()
    with pytest.raises(Conflict, match="bracket has begun"):
        day.enter()


def test_an_entry_can_be_taken_back_until_it_has_been_seated():
    day = Day(5)
    day.move("remove", "e5")
    assert day.move("remove", "e5") == []
    with pytest.raises(NotFound):
        day.move("drop", "e5")
    day.publish()
    with pytest.raises(Conflict, match="Drop them instead"):
        day.move("remove", "e1")
    assert len(day.order()) == 4


def test_leaving_an_online_round_forfeits_that_seat_alone():
    day = Day(4, matches=ONLINE)
    table = day.publish().table(2)
    day.move("drop", table.entrants[1])
    (order,) = day.state.orders
    assert (order.given.ruling, order.given.matches, order.given.seat) == ("forfeit", (table.match_id,), 1)


def test_ten_thousand_enter_in_one_event_and_no_more():
    day = Day(10_000)
    assert day.state.version == 2
    with pytest.raises(TooLarge):
        day.enter()


def test_an_arbiter_runs_the_floor_but_not_the_rounds_or_the_staff():
    day = Day()
    day.send(cmd.SetRole("arbiter", "arbiter"))
    for command in (cmd.Draft(1), cmd.SetRole("friend", "arbiter"), cmd.Finish(), cmd.Approve(True)):
        with pytest.raises(Forbidden):
            day.send(command, "arbiter")
    assert day.result(1, 1, day.publish().table(1).entrants, by="arbiter") == ["table-result-recorded"]


def test_the_last_director_cannot_step_down_or_approve_their_own_tournament():
    day = Day()
    with pytest.raises(Conflict, match="needs a director"):
        day.send(cmd.SetRole(DIRECTOR, None))
    with pytest.raises(Forbidden):
        day.send(cmd.Approve(True))
    day.send(cmd.Approve(True), "admin")
    assert day.state.approved
