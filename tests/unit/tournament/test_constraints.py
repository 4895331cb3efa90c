"""Seating under version 2: labels, seats, fixed tables, given byes, groups and the match for third place."""

from collections import defaultdict
from itertools import combinations
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.tournament_day import Day
from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.progress import progress
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.round_review import review_round
from turnlog.domain.tournament.seating.group_mates import seeds_from_groups
from turnlog.domain.tournament.seating.layout import layout
from turnlog.domain.tournament.settings import Stage


def new_day(*arguments, **more):
    return Day(*arguments, rules_version=2, **more)


def play_at_random(day, rounds, seed=0):
    random = Random(seed)
    for _ in range(rounds):
        round = day.publish()
        for table in round.tables.values():
            day.result(round.number, table.number, random.sample(table.entrants, len(table.entrants)))


def warnings(day):
    return [each for round in day.state.rounds for each in review_round(day.state, round.number).warnings]


def assert_seats_alternate(day):
    had = defaultdict(list)
    for round in day.state.played:
        for table in round.tables.values():
            for seat, entrant in enumerate(table.entrants):
                seats = had[entrant] = [*had[entrant], seat]
                assert seats[-3:] not in ([0, 0, 0], [1, 1, 1])
                assert abs(seats.count(0) - seats.count(1)) <= 2
    assert warnings(day) == []


@pytest.mark.parametrize("seed", range(12))
def test_nobody_in_a_swiss_has_one_seat_three_games_running(seed):
    day = new_day(16 + seed % 2, rounds=7, seed=str(seed))
    play_at_random(day, 7, seed)
    assert_seats_alternate(day)


@pytest.mark.parametrize("players", [4, 5, 6, 8])
def test_nor_does_anybody_in_a_double_round_robin_where_all_have_each_seat_against_each(players):
    rounds = 2 * (players - 1 + players % 2)
    day = new_day(players, 2, "round-robin", rounds=rounds)
    day.play(rounds)
    assert len({table for number in range(1, rounds + 1) for table in day.tables(number)}) == players * (
        players - 1
    )
    assert not [each for each in warnings(day) if not each.startswith("Repeat")]


@pytest.mark.parametrize(
    ("players", "size", "seeded"), [(12, 2, False), (13, 2, True), (37, 4, False), (24, 3, True)]
)
def test_those_who_share_a_label_never_meet_and_nobody_meets_twice(players, size, seeded):
    day = new_day(players, size, rounds=3)
    if seeded:
        day.send(cmd.EditEntrant(cmd.EntrantDetails("e1", "name", 1)))
    club = {entrant: number % (players // 3) for number, entrant in enumerate(day.state.entrants)}
    for entrant, label in club.items():
        day.label(entrant, label)
    play_at_random(day, 3)
    pairs = [frozenset(pair) for n in (1, 2, 3) for table in day.tables(n) for pair in combinations(table, 2)]
    assert len(pairs) == len(set(pairs))
    assert all(len({club[entrant] for entrant in pair}) == 2 for pair in pairs)


@pytest.mark.parametrize("seed", range(8))
def test_planning_ahead_for_a_small_field_keeps_labels_apart_too(seed):
    day = new_day(8, rounds=6, seed=str(seed))
    for number in range(1, 9):
        day.label(f"e{number}", number % 4)
    play_at_random(day, 6, seed)
    assert not [each for each in warnings(day) if each.startswith("Repeat")]
    together = [
        n for n in range(1, 7) for one, other in day.tables(n) if int(one[1]) % 4 == int(other[1]) % 4
    ]
    assert together == []


def test_a_label_gives_way_to_a_repeat_and_the_round_says_so():
    day = new_day(4, rounds=3)
    day.label("e1", 1), day.label("e2", 1)
    day.play(3)
    assert {"e1", "e2"} in map(set, day.tables(3))
    (told,) = [each for each in warnings(day) if not each.startswith("One seat")]
    assert told.startswith("Not kept apart")


def test_a_draft_is_seated_again_once_two_at_a_table_share_a_label():
    day = new_day(8)
    one, other = day.draft().table(1).entrants
    day.label(one, 1), day.label(other, 1)
    assert other not in day.publish().table_of(one).entrants


@pytest.mark.parametrize("size", [2, 4])
def test_a_fixed_table_changes_numbers_and_never_who_sits_together(size):
    plain, fixed = new_day(19, size, rounds=3), new_day(19, size, rounds=3)
    fixed.label("e7", fixed_table=1)
    for number in (1, 2, 3):
        plain.play(), fixed.play()
        assert sorted(plain.tables()) == sorted(fixed.tables())
        assert "e7" in (*fixed.state.round(number).table(1).entrants, *fixed.round.byes)


def test_two_with_different_fixed_tables_do_not_meet_and_a_number_may_pass_the_last():
    one, other = new_day(8).draft().table(1).entrants
    day = new_day(8)
    day.label(one, fixed_table=2), day.label(other, fixed_table=12)
    round = day.publish()
    assert (round.table_of(one).number, round.table_of(other).number, list(round.tables)) == (
        2,
        12,
        [1, 2, 3, 12],
    )


def test_an_awarded_bye_is_ones_bye_and_a_drop_cancels_a_bye_to_come():
    day = new_day(5, rounds=4)
    day.send(cmd.SetBye("e5", 1, "1")), day.send(cmd.SetBye("e4", 4, "1"))
    day.play(3)
    assert "e5" not in day.state.round(1).everyone()
    assert "e5" not in (*day.state.round(2).byes, *day.state.round(3).byes)
    day.move("drop", "e4")
    assert day.publish().given_byes == {}


def test_a_round_robin_game_that_a_requested_bye_puts_off_is_played_later():
    day = new_day(4, 2, "round-robin")
    day.send(cmd.SetBye("e1", 2, "0"))
    while progress(day.state).next_step == "seat":
        day.play()
    pairs = [frozenset(table.entrants) for round in day.state.played for table in round.tables.values()]
    assert len(pairs) == len(set(pairs)) == 6


def test_the_table_size_changes_between_rounds_and_earlier_points_stay():
    day = new_day(12, 4, rounds=2)
    day.play()
    before, settings = day.points(), day.state.settings
    day.send(cmd.ChangeSettings(replace(settings, stages=(replace(settings.stages[0], table_size=2),))))
    assert day.points() == before
    day.play()
    assert {len(table) for table in day.tables()} == {2}
    assert max(day.points().values()) == 10


@pytest.mark.parametrize(
    ("groups", "each"), [(2, 2), (3, 2), (4, 2), (5, 2), (8, 2), (2, 4), (4, 4), (4, 3), (6, 4)]
)
def test_group_mates_meet_as_late_as_possible(groups, each):
    random, columns = Random(groups), layout(groups * each, 2, 2, 1, False)
    leaves = [seed for node in columns[0] for _, seed in node.sources]
    for _ in range(10):
        tiers = [
            [(f"{group} {tier}", group) for group in random.sample(range(groups), groups)]
            for tier in range(each)
        ]
        seeds = seeds_from_groups(tiers, columns)
        assert [int(entrant[-1]) for entrant in seeds] == sorted(list(range(each)) * groups)
        parts = 2 if each == 2 else 4
        placed = {
            (entrant.split()[0], leaves.index(n) * parts // len(leaves)) for n, entrant in enumerate(seeds, 1)
        }
        assert len(placed) == len(seeds)


def test_uneven_groups_each_play_their_own_round_robin_and_a_latecomer_joins_the_smallest():
    day = new_day(8, 2, "round-robin", groups=3)
    day.play()
    day.enter()
    while progress(day.state).next_step == "seat":
        day.play()
    groups = defaultdict(set)
    for rank in ranking(day.state):
        groups[rank.group].add(rank.entrant)
    assert groups == {1: {"e1", "e6", "e7"}, 2: {"e2", "e5", "e8"}, 3: {"e3", "e4", "e9"}}
    played = [sorted(table.entrants) for round in day.state.played for table in round.tables.values()]
    assert sorted(played) == sorted(
        sorted(pair) for group in groups.values() for pair in combinations(group, 2)
    )


def test_a_swap_moves_entrants_between_groups_only_in_the_first_draft():
    day = new_day(8, 2, "round-robin", groups=2)
    day.draft()
    day.send(cmd.Swap(1, ("e1", "e2")))
    day.play()
    assert {rank.entrant: rank.group for rank in ranking(day.state)}["e1"] == 2
    day.draft()
    with pytest.raises(Conflict, match="within one group"):
        day.send(cmd.Swap(2, ("e1", "e2")))


def test_a_cut_after_groups_must_take_equally_from_each():
    with pytest.raises(Malformed, match="a multiple of 4, not 6"):
        new_day(16, groups=4, later=[Stage(format="elimination", table_size=2, cut=6)])


def test_third_place_is_played_beside_the_final_and_ranks_below_it_while_it_is_on():
    day = new_day(4, 2, "elimination", third_place=True)
    for table in day.publish().tables.values():
        day.result(1, table.number, table.entrants[::-1])
    day.publish()
    assert (day.tables(), day.order()) == ([("e3", "e4"), ("e1", "e2")], ["e3", "e4", "e1", "e2"])
    day.result(2, 2, ["e2", "e1"])
    day.result(2, 1, ["e4", "e3"])
    assert [(rank.entrant, rank.final_place) for rank in ranking(day.state)] == [
        ("e4", 1),
        ("e3", 2),
        ("e2", 3),
        ("e1", 4),
    ]
    assert progress(day.state).next_step == "finish"
