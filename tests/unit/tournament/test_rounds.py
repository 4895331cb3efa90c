import hashlib
from collections import Counter
from itertools import combinations

import pytest

from tests.support.tournament_day import ONLINE, Day
from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict, Malformed, StaleVersion
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.auto_run import next_step
from turnlog.domain.tournament.ranking import explain_rank
from turnlog.domain.tournament.settings import Stage


def test_each_step_is_safe_to_press_twice():
    day = Day(10, 4)
    day.draft()
    first, second, _ = day.tables()
    steps = [
        cmd.Swap(1, (first[0], second[0])),
        cmd.Publish(1),
        cmd.Unpublish(1),
        cmd.Publish(1),
        cmd.MoveEntrants("drop", (first[1],)),
        cmd.Reseat(1, (1, 2, 3)),
        cmd.Pause(),
        cmd.Resume(),
        cmd.CallTime(1),
        cmd.Discard(1, "reason"),
        cmd.Draft(1),
        cmd.Finish(),
        cmd.Reopen(),
    ]
    for step in steps:
        assert day.send(step), step
        assert day.send(step) == [], step


def test_a_swap_is_undone_only_by_somebody_who_has_seen_it():
    day = Day(4)
    seen, before = day.draft().version, day.tables()
    pair = before[0][0], before[1][0]
    day.send(cmd.Swap(1, pair, seen))
    assert day.send(cmd.Swap(1, pair, seen)) == []
    with pytest.raises(StaleVersion):
        day.send(cmd.Publish(1, seen))
    day.send(cmd.Swap(1, pair, day.round.version))
    assert day.tables() == before


def test_the_same_seed_gives_the_same_seating_and_another_does_not():
    seatings = [Day(16, 4, seed=seed).draft().drawn for seed in ("a", "a", "b")]
    assert seatings[0] == seatings[1] != seatings[2]


def test_the_next_round_waits_for_a_table_and_names_it():
    day = Day()
    day.publish()
    day.score(but=[3])
    with pytest.raises(Conflict, match="table 3 of round 1"):
        day.draft()


def test_a_draft_is_seated_again_when_somebody_leaves():
    day = Day()
    day.draft()
    day.move("drop", "e3")
    day.send(cmd.Publish(1))
    assert day.round.everyone() == {f"e{n}" for n in (1, 2, 4, 5, 6, 7, 8)}


def test_swaps_by_hand_are_never_thrown_away_unseen():
    day = Day()
    day.draft()
    day.send(cmd.Swap(1, ("e1", "e2")))
    day.move("drop", "e3")
    with pytest.raises(Conflict, match="field has changed"):
        day.send(cmd.Publish(1))


def test_a_round_cannot_be_unpublished_once_play_has_begun():
    day = Day(4, matches=ONLINE)
    first = [table.match_id for table in day.publish().tables.values()]
    with pytest.raises(Conflict, match="table 2 of round 1"):
        day.send(cmd.Unpublish(1, started=(2,)))
    day.send(cmd.Unpublish(1))
    assert [order.given.matches for order in day.state.orders] == [tuple(first)]
    assert not set(first) & {table.match_id for table in day.publish().tables.values()}


def test_reseating_leaves_started_tables_alone_and_takes_in_a_latecomer():
    day = Day(12, 4, min_table_size=3)
    day.publish()
    playing, *short = day.tables()
    day.move("drop", *short[0][:2], *short[1][:3])
    (late,) = day.enter()
    day.send(cmd.Reseat(1, (2, 3)))
    assert day.tables()[0] == playing
    assert [set(table) for table in day.tables()[1:]] == [{*short[0][2:], short[1][3], late}]
    assert day.send(cmd.Reseat(1, (2, 3))) == []


def test_reseating_never_goes_below_the_smallest_table():
    day = Day(8, 4, min_table_size=3)
    day.move("drop", *day.publish().table(2).entrants[:2])
    with pytest.raises(Conflict, match="a table needs 3"):
        day.send(cmd.Reseat(1, (2,)))
    day.send(cmd.Reseat(1, (1, 2)))
    assert [len(table) for table in day.tables()] == [3, 3]


def test_a_latecomer_is_paired_with_the_bye():
    day = Day(5)
    (bye,) = day.publish().byes
    (late,) = day.enter()
    day.send(cmd.Reseat(1, ()))
    assert (set(day.tables()[2]), day.round.byes) == ({bye, late}, ())


def test_byes_go_round_the_whole_of_an_odd_field_before_they_repeat():
    day = Day(7)
    day.play(14)
    byes = [entrant for round in day.state.rounds for entrant in round.byes]
    assert len(set(byes[:7])) == len(set(byes[7:])) == 7


def test_a_swiss_with_a_number_of_rounds_stops_there():
    day = Day(rounds=2)
    day.play(2)
    with pytest.raises(Conflict, match="Round 2 was the last"):
        day.draft()


@pytest.mark.parametrize("players", [4, 5, 6])
def test_a_round_robin_ends_when_everyone_has_met_everyone(players):
    day = Day(players, format="round-robin")
    day.play(players - 1 + players % 2)
    met = Counter(frozenset(table.entrants) for round in day.state.rounds for table in round.tables.values())
    assert met == Counter(map(frozenset, combinations(day.state.entrants, 2)))
    with pytest.raises(Conflict, match="was the last"):
        day.draft()


def test_a_top_cut_takes_the_best_who_are_still_there_and_decides_the_title():
    day = Day(12, rounds=3, later=[Stage(format="elimination", table_size=2, cut=4)])
    day.play(3)
    gone, one, two, three, four, fifth, *_ = day.order()
    day.move("drop", gone)
    day.publish()
    assert [set(table) for table in day.tables()] == [{one, four}, {two, three}]
    day.result(4, 1, [four, one])
    day.result(4, 2, [two, three])
    day.publish()
    day.result(5, 1, [four, two])
    assert day.order()[:6] == [four, two, one, three, gone, fifth]
    names = {entrant: entrant for entrant in day.state.entrants}
    assert explain_rank(day.state, four, names).sentences[0].startswith(f"{four} is 1st by the bracket")
    assert "4 went through" in explain_rank(day.state, fifth, names).sentences[0]


def test_a_director_can_cut_to_a_final_on_the_day():
    day = Day(13, 4)
    day.play(2)
    best = day.order()[:4]
    final = cmd.Cut(Stage(format="elimination", table_size=4, cut=4))
    day.send(final)
    assert day.send(final) == []
    day.publish()
    assert (day.tables(), day.send(final)) == ([tuple(best)], [])


def test_finishing_is_refused_while_a_table_runs_and_names_it():
    day = Day()
    day.publish()
    day.score(but=[2])
    with pytest.raises(Conflict, match="table 2 of round 1"):
        day.send(cmd.Finish())


def test_a_pause_as_of_earlier_gives_the_rounds_clock_that_time_back():
    day = Day(round_ms=600_000)
    day.publish()
    fell = day.now + 100_000
    day.now += 400_000
    day.send(cmd.Pause(as_of=fell))
    day.now += 900_000
    assert day.state.time_left(day.round, day.now) == 500_000
    day.send(cmd.Resume())
    assert day.state.time_left(day.round, day.now + 1000) == 499_000
    with pytest.raises(Malformed, match="as_of"):
        day.send(cmd.Pause(as_of=day.now + 1))


def test_running_on_calls_time_takes_its_break_and_finishes():
    day = Day(4, rounds=2, auto=True, round_ms=60_000, break_ms=5000)
    assert next_step(day.state) is None
    day.publish()
    assert next_step(day.state) == (day.now + 60_000, cmd.CallTime(1))
    day.score()
    taken = []
    while step := next_step(day.state):
        taken.append((step[0] - day.now, step[1]))
        day.send(step[1], SERVER)
        if isinstance(step[1], cmd.Publish):
            day.score()
    assert taken == [(5000, cmd.Draft(2)), (5000, cmd.Publish(2)), (0, cmd.Finish())]


def test_unpublishing_stops_the_server_from_publishing_again():
    day = Day(auto=True)
    day.play()
    day.publish()
    day.send(cmd.Unpublish(2))
    assert next_step(day.state) is None


def test_equally_good_pairings_are_chosen_among_as_old_records_expect():
    """A change that fails this would fail old records too."""
    day = Day(61)
    day.play(7)
    seatings = repr([day.tables(number) for number in range(1, 8)])
    assert hashlib.sha256(seatings.encode()).hexdigest()[:16] == "f784a4864e92df42"
