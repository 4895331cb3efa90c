"""Results and standings under version 2: scores, games, cuts taken back, and duplicates."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.support.tournament_day import ONLINE, Day
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, TooLarge
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import explain_rank, ranking
from turnlog.domain.tournament.settings import Points, Stage

TOP_TWO = Stage(format="elimination", table_size=2, cut=2)


def new_day(*arguments, **more):
    return Day(*arguments, rules_version=2, **more)


def enter(day, **by_seat):
    seated = day.round.table(1).entrants
    typed = {
        name: value
        if name == "drawn_games"
        else {e: v for e, v in zip(seated, value, strict=True) if v is not None}
        for name, value in by_seat.items()
    }
    day.send(cmd.RecordResult(1, 1, **{"places": {}} | typed, reason_hash="reason"))
    return day.round.table(1).result


def why(day, entrant):
    return " ".join(explain_rank(day.state, entrant, {each: each for each in day.state.entrants}).sentences)


@pytest.mark.parametrize(
    ("typed", "low", "places"),
    [
        ({"scores": ("10", "8", "8.0", "-2")}, False, (1, 2, 2, 4)),
        ({"scores": ("10", "8", "8", "-2")}, True, (4, 2, 2, 1)),
        ({"scores": ("10", "8", "8", "2"), "places": (1, 3, 2, 4)}, False, (1, 3, 2, 4)),
        ({"scores": ("10", "10", "8", "8"), "places": (None, 1, None, None)}, False, (2, 1, 3, 3)),
    ],
)
def test_places_follow_from_scores(typed, low, places):
    day = new_day(4, 4, low_score_wins=low)
    day.publish()
    assert enter(day, **typed).places == places


@pytest.mark.parametrize(
    ("size", "typed", "told"),
    [
        (3, {"scores": ("3", "2", "1"), "places": (2, 1, 3)}, "only part equal scores"),
        (3, {"scores": ("3", "2", None), "places": (1, 2, 3)}, "`scores` leaves out"),
        (3, {"scores": ("3", "2", None)}, "`scores` leaves out"),
        (2, {"scores": ("1", "1"), "places": (10**30, 0)}, "are from 1 to 2"),
        (2, {"scores": ("nan", "1")}, "A score must be a number"),
        (2, {"scores": ("1e30", "1")}, "A score must be a number"),
        (3, {"games": (2, 1, 0)}, "table of two"),
        (2, {"games": (3, 0)}, "cannot be 3–0"),
        (2, {"games": (2, 2)}, "cannot be 2–2"),
        (2, {"games": (1, -1)}, "from 0 to 99"),
        (2, {"places": (1, 2), "drawn_games": 1}, "goes with `games`"),
    ],
)
def test_a_result_that_cannot_be_is_refused_with_its_cause(size, typed, told):
    day = new_day(size, size, best_of=3)
    day.publish()
    with pytest.raises(Malformed, match=told):
        enter(day, **typed)


def test_a_small_table_is_scaled_up_for_the_score_share():
    day = new_day(3, 4, points=Points(tiebreaks=("score-share", "spread")))
    day.publish()
    enter(day, scores=("10", "5", "9"))
    best = ranking(day.state)[0]
    assert (best.tiebreaks["score-share"], best.tiebreaks["spread"]) == (Fraction(10, 32), 3)
    assert "scoring 10" in why(day, best.entrant)


def test_reports_that_differ_only_in_a_score_are_contested():
    day = new_day(2)
    day.publish()
    for entrant, score in (("e1", "400"), ("e2", "410")):
        day.send(cmd.ReportResult(1, 1, {}, scores={"e1": score, "e2": "300"}), day.claim(entrant))
    assert (day.round.table(1).result, day.round.table(1).report.contested) == (None, True)


@pytest.mark.parametrize(("version", "cap"), [(1, 1.5), (2, 2)])
def test_a_double_forfeit_caps_the_dummy_at_the_opponents_score(version, cap):
    day = Day(8, rounds=3, rules_version=version)
    one, other = sorted(day.publish().table_of("e1").entrants)
    day.send(cmd.RecordResult(1, day.round.table_of(one).number, {}, (one, other)))
    day.score()
    day.play(2)
    explained = explain_rank(day.state, one, {each: each for each in day.state.entrants})
    assert day.points()[one] == day.points()[other] == 2
    assert explained.rounds[0].buchholz == cap


def test_version_1_refuses_what_is_new():
    day = Day(2)
    day.publish()
    with pytest.raises(Conflict, match="`scores` needs rules version 2"):
        enter(day, scores=("1", "0"))
    with pytest.raises(Malformed, match="has no tiebreak spread"):
        day.send(cmd.ChangeSettings(replace(day.state.settings, points=Points(tiebreaks=("spread",)))))


def test_staff_cannot_change_their_own_points():
    day = new_day(4)
    day.send(cmd.SetRole(day.claim("e1"), "arbiter"))
    for command in (cmd.AdjustPoints("e1", "1", "reason"), cmd.SetBye("e1", 1, "1")):
        with pytest.raises(Forbidden, match="Another of the staff"):
            day.send(command, "p1")


@pytest.mark.parametrize("planned", [(), (replace(TOP_TWO, cut=4),)])
def test_a_cut_is_undone_whole_however_often_it_was_changed(planned):
    day = new_day(8, rounds=3, later=planned)
    day.play()
    before = day.state.settings
    day.send(cmd.Cut(replace(TOP_TWO, cut=6))), day.send(cmd.Cut(TOP_TWO)), day.draft()
    day.send(cmd.UndoCut())
    assert (day.state.settings, day.state.draft) == (before, None)
    with pytest.raises(Conflict, match="no cut to undo"):
        day.send(cmd.UndoCut())


def test_taking_out_the_stage_of_a_cut_gives_the_swiss_its_rounds_back():
    day = new_day(8, rounds=3)
    day.play()
    day.send(cmd.Cut(TOP_TWO))
    day.send(cmd.ChangeSettings(replace(day.state.settings, stages=day.state.settings.stages[:1])))
    assert [stage.rounds for stage in day.state.settings.stages] == [3]


@pytest.mark.parametrize("version", [1, 2])
def test_a_leader_who_dropped_before_the_cut_is_told_so(version):
    day = Day(8, rounds=3, later=[TOP_TWO], rules_version=version)
    day.play(3)
    day.move("drop", "e1"), day.move("drop", "e8")
    assert "has dropped out, so the cut will pass them over" in why(day, "e1")
    day.publish()
    assert why(day, "e1").startswith("e1 is 3rd: they dropped out before the cut")
    assert "dropped" not in why(day, "e8")


def test_a_duplicate_that_never_played_is_removed_and_its_opponent_keeps_the_win():
    day = new_day(6, rounds=2)
    opponent, ghost = day.publish().table(1).entrants
    day.score(but=[1])
    with pytest.raises(Conflict, match="Drop them instead"):
        day.move("remove", ghost)
    day.move("drop", ghost), day.move("remove", ghost), day.draft()
    assert (ghost in day.order(), day.points()[opponent]) == (False, 1)


def test_a_merge_gives_the_rounds_that_a_duplicate_played_to_the_entrant_that_stays():
    day = new_day(6, rounds=2)
    (stays, lucky), (duplicate, beaten), _ = day.publish() and day.tables()
    day.claim(duplicate)
    day.send(cmd.RecordResult(1, 1, {lucky: 1}, (stays,)))
    day.result(1, 2, [duplicate, beaten])
    with pytest.raises(Conflict, match="both have a result in round 1"):
        day.send(cmd.MergeEntrant(duplicate, beaten))
    day.send(cmd.MergeEntrant(duplicate, stays))
    points = day.points()
    assert (duplicate in points, points[stays], points[lucky], points[beaten]) == (False, 1, 1, 0)
    assert day.state.by_player == {f"p{duplicate[1:]}": stays}


def test_the_number_of_built_in_bots_is_limited():
    day = new_day(0, matches=replace(ONLINE, options={"max_rounds": 9}))
    bots = tuple(cmd.EntrantDetails(f"e{number}", "name", bot="strong") for number in range(33))
    day.send(cmd.AddEntrants(bots[:32]))
    with pytest.raises(TooLarge, match="32 built-in bots"):
        day.send(cmd.AddEntrants(bots[32:]))
