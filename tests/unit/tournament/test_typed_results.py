"""What the command line makes of names, places and times as a director types them."""

from datetime import datetime, timedelta

import pytest

from turnlog.domain.refusals import Malformed, NotFound
from turnlog.services.cli.tournament.name_matching import find
from turnlog.services.cli.tournament.output import columns
from turnlog.services.cli.tournament.places import read_result
from turnlog.services.cli.tournament.rounds import parse_past_time
from turnlog.services.cli.tournament.settings import Settings, parse_seconds

NAMES = {name: name for name in ("Ada Byron", "Adam Ant", "Bo", "Bob", "Zoë", "Zoe", "A=B", "Cy Ant")}


def table(number, *names, round=1, gone=()):
    return {"round": round, "number": number, "entrants": names, "names": names, "gone": gone}


TABLES = [table(1, "Ada Byron", "Bo", "Zoë", "A=B"), table(2, "Adam Ant", "Bob", "Cy Ant", gone=["Cy Ant"])]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("bo", "Bo"), ("BYR", "Ada Byron"), ("adam", "Adam Ant"), ("zoë", "Zoë"), ("zoe", "Zoe")],
)
def test_a_whole_name_beats_a_beginning(typed, meant):
    assert find(typed, NAMES) == meant


def test_an_unclear_name_is_never_guessed():
    with pytest.raises(Malformed, match="Adam Ant, Cy Ant"):
        find("ant", NAMES)
    with pytest.raises(NotFound, match="Did you mean Ada Byron"):
        find("Ada Bryon", NAMES)
    with pytest.raises(NotFound):
        find(" ", NAMES)


@pytest.mark.parametrize("typed", ["ad bo=zo a=b", "ad bo = zo a=b", "ad bo= zo a=b", "ad bo =zo a=b"])
def test_a_tie_can_be_spaced_in_any_way_and_a_beginning_need_only_be_clear_at_its_table(typed):
    reading = read_result(typed.split(), [], TABLES, NAMES)
    assert reading.places == {"Ada Byron": 1, "Bo": 2, "Zoë": 2, "A=B": 4}


def test_somebody_who_has_left_may_be_left_out():
    assert read_result(["bob", "ad"], [], TABLES, NAMES).places == {"Bob": 1, "Adam Ant": 2}


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("ant bob ant", "two ways"),
        ("bo bob", "No table has"),
        ("bob bob adam", "each named once"),
        ("bo ad", "Name everyone at table 1"),
        ("= bob adam", "between two names"),
        ("bob adam =", "best first"),
        ("", "best first"),
    ],
)
def test_a_result_that_is_not_clear_is_refused(typed, why):
    with pytest.raises((Malformed, NotFound), match=why):
        read_result(typed.split(), [], TABLES, NAMES)


def test_two_who_met_twice_need_a_round():
    with pytest.raises(Malformed, match="table 1 of round 1, table 3 of round 2"):
        read_result(["bo", "bob"], [], [table(1, "Bo", "Bob"), table(3, "Bob", "Bo", round=2)], NAMES)


def test_times_are_read_as_people_say_them():
    assert [parse_seconds(text) for text in ("90s", "50 min", "1h30m", "1.5H")] == [90, 3000, 5400, 5400]
    now = datetime(2030, 1, 15, 0, 10).astimezone()
    assert [now - parse_past_time(text, now) for text in ("7m", "0:03", "23:55")] == [
        timedelta(minutes=minutes) for minutes in (7, 7, 15)
    ]
    with pytest.raises(Malformed, match="still to come"):
        parse_past_time("00:20", now)


def test_columns_line_up_under_wide_letters_and_hold_no_escape():
    rows = [["山田", 10, None], ["\x1b[2J", 2.5, None]]
    assert [*columns(["Name", "Pts", "Note"], rows)] == ["Name  Pts", "山田   10", "\ufffd[2J  2.5"]


@pytest.mark.parametrize(
    ("rows", "size", "body"),
    [
        (["3,1,0"], 2, {"points": {"2": [3, 0]}, "draw_points": 1}),
        (["1,0,5,0"], 2, {"points": {"2": [1, 0]}, "draw_points": 0.5}),
        (["1 0,5 0"], 2, {"points": {"2": [1, 0]}, "draw_points": 0.5}),
        (["1,½,0"], 2, {"points": {"2": [1, 0]}, "draw_points": 0.5}),
        (["5, 3, 2, 1", "3,1,0"], 4, {"points": {"4": [5, 3, 2, 1], "3": [3, 1, 0]}}),
    ],
)
def test_points_are_read_as_people_type_them(rows, size, body):
    typed = Settings(points=tuple(rows), set=("bye_points=0,5",))
    assert typed.body({"table_size": size}) == body | {"bye_points": 0.5}


def test_a_name_that_looks_like_a_score_or_like_games_stays_a_name():
    names = {"a": "Team 2-1", "b": "Agent:7"}
    table = {"round": 1, "number": 1, "entrants": ["a", "b"], "names": [*names.values()], "gone": {}}
    assert read_result(["2-1", "Agent:7"], [], [table], names).body() == {"places": {"a": 1, "b": 2}}
    assert read_result(["Team:3", "Agent:7:4"], [], [table], names).scores == {"a": 3, "b": 4}
