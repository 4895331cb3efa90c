"""What entrants are told between tables."""

from tests.support.tournament_day import Day
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.prospects import briefer
from turnlog.domain.tournament.settings import Stage


def told(day, entrant):
    return tuple(briefer(day.state)(entrant).prospect)


def reason(day, entrant):
    return briefer(day.state)(entrant).seat_reason


def test_a_knockout_says_who_is_through_who_is_out_and_what_the_seed_decided():
    day = Day(4, format="elimination")
    day.publish()
    assert "the semi-final, as seed 4" in reason(day, "e4")
    day.send(cmd.RecordResult(1, 1, {"e1": 1, "e4": 1}))
    drawn = "The table was drawn, so the better seed"
    assert told(day, "e1") == (
        "through",
        "Through to the final",
        f"{drawn} went on. Waiting for table 2 to finish.",
    )
    assert told(day, "e4") == ("out", "Out in the semi-final", f"{drawn} is placed higher.")
    day.score(), day.play()
    assert reason(day, "e2") == "This is the final, for coming 1st in the semi-final."
    assert [told(day, each)[:2] for each in ("e1", "e2")] == [
        ("won", "Won the final"),
        ("done", "2nd in the final"),
    ]


def test_a_first_loss_in_a_double_elimination_is_not_the_end():
    day = Day(4, format="double-elimination")
    day.play()
    assert told(day, "e4")[:2] == ("through", "On to the losers' round 1")


def test_a_cut_is_told_only_once_every_result_is_in_and_passes_over_a_leaver():
    day = Day(8, rounds=1, later=[Stage(format="elimination", table_size=2, cut=4)])
    day.publish(), day.score(but=[1])
    assert {told(day, each)[1] for each in day.state.entrants} == {"Waiting for the cut"}
    day.score()
    leader, *rest = day.order()
    day.move("drop", leader)
    assert [told(day, each)[0] for each in rest] == ["through"] * 4 + ["out"] * 3
    day.publish()
    assert told(day, rest[-1])[:2] == ("out", "Out at the cut")


def test_a_swiss_seat_is_explained_by_the_points_before_it_or_by_the_staff():
    day = Day(8, rounds=3)
    day.play()
    assert (reason(day, "e1"), told(day, "e1")[1]) == (
        "The first round is drawn by lot.",
        "Waiting for round 2",
    )
    day.play()
    assert reason(day, "e1").startswith("Points before this round: 1, and 1 for the other here.")
    day.draft()
    (one, _), (other, _), *_ = day.tables()
    day.send(cmd.Swap(3, (one, other))), day.send(cmd.Publish(3)), day.score()
    assert reason(day, one) == "The staff changed this table after the draw."
    assert told(day, one)[:2] == ("done", "That was the last round")
