"""Whole days of random trouble, checked against counts that share no code with the standings."""

from collections import Counter
from contextlib import suppress
from fractions import Fraction
from random import Random

import pytest

from tests.support.tournament_day import Day
from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.describe import describe
from turnlog.domain.tournament.effects import effects
from turnlog.domain.tournament.events import TOURNAMENT_EVENTS
from turnlog.domain.tournament.evolve import apply_entry, fold
from turnlog.domain.tournament.ranking import explain_rank, ranking
from turnlog.domain.tournament.results import read_result
from turnlog.domain.tournament.settings import Points, Stage

POINTS = {size: tuple(range(2 * size, 0, -2)) for size in range(2, 7)}
BYE = 7
SCORING = Points(by_place={str(size): tuple(map(str, row)) for size, row in POINTS.items()}, bye=str(BYE))


def random_places(table, random):
    return {entrant: random.randint(1, len(table.entrants)) for entrant in table.entrants}


def trouble(day, random, typed, active):
    entrant = random.choice(list(day.state.entrants))
    step = random.choice(["drop", "undrop", "disqualify", "reinstate", "enter", "correct", "correct"])
    if step == "enter":
        with suppress(Conflict):
            active.update({each: set() for each in day.enter()})
    elif step != "correct":
        day.move(step, entrant)
        mark = "drop" if "drop" in step else "disqualify"
        active[entrant].add(mark) if step == mark else active[entrant].discard(mark)
    elif typed:
        round, number = random.choice(sorted(typed))
        table = day.state.round(round).table(number)
        typed[round, number] = places = random_places(table, random)
        shown = effects(day.state, round, number, read_result(day.state, table, places), False)
        expected = {rank.entrant: rank.rank for rank in ranking(day.state)}
        day.send(cmd.RecordResult(round, number, places, reason_hash="reason"))
        expected |= {change.after.entrant: change.after.rank for change in shown.ranks}
        assert {rank.entrant: rank.rank for rank in ranking(day.state)} == expected


def play(day, random, rounds, everyone_sits):
    """`marks` holds what keeps each entrant out, and `typed` every result as it was last typed."""
    marks, typed = {entrant: set() for entrant in day.state.entrants}, {}
    for number in range(1, rounds + 1):
        try:
            day.draft()
            trouble(day, random, typed, marks)
            round = day.publish()
        except Conflict:
            break
        seated = Counter([*(entrant for table in day.tables() for entrant in table), *round.byes])
        present = Counter(entrant for entrant, against in marks.items() if not against)
        assert seated == present if everyone_sits else seated <= present
        for table in round.tables.values():
            if random.random() < 0.3:
                trouble(day, random, typed, marks)
            typed[number, table.number] = random_places(table, random)
            day.send(cmd.RecordResult(number, table.number, typed[number, table.number]))
    return typed


def recount(day, typed):
    points = dict.fromkeys(day.state.entrants, Fraction(0))
    for places in typed.values():
        for entrant, place in places.items():
            above = sum(other < place for other in places.values())
            level = sum(other == place for other in places.values())
            points[entrant] += Fraction(sum(POINTS[len(places)][above : above + level]), level)
    for round in day.state.played:
        for entrant in round.byes:
            points[entrant] += BYE
    return points


def assert_every_command_decides_the_same_again(day):
    state, by = apply_entry(None, day.entries[0], ""), ""
    for index, entry in enumerate(day.entries[1:], 1):
        if cause := entry.envelope.cause:
            by = cause.by
            again = decide(state, by, cmd.read_command(cause.command), entry.envelope.at)
            assert again == day.entries[index : index + len(again)] != []
        state = apply_entry(state, entry, by)
        assert describe(TOURNAMENT_EVENTS.read(entry.envelope), str).endswith(".")
    assert state == day.state == fold(None, day.entries)


@pytest.mark.parametrize("seed", range(24))
def test_everyone_active_has_one_seat_in_each_round_and_a_recount_agrees(seed):
    random = Random(seed)
    format = "round-robin" if seed % 4 == 0 else "swiss"
    size = 2 if format == "round-robin" else random.choice([2, 2, 3, 4, 5, 6])
    day = Day(random.randint(5, 24), size, format, rounds=4, points=SCORING, seed=str(seed))
    typed = play(day, random, 4, everyone_sits=True)
    assert typed
    assert day.points() == recount(day, typed)
    in_the_running = [r.points for r in ranking(day.state) if not day.state.entrants[r.entrant].disqualified]
    assert in_the_running == sorted(in_the_running, reverse=True)
    assert_every_command_decides_the_same_again(day)


@pytest.mark.parametrize("seed", range(30))
def test_a_troubled_bracket_ends_and_ranks_everyone_once(seed):
    random = Random(seed)
    format = random.choice(["elimination", "double-elimination"])
    size = 2 if format == "double-elimination" else random.choice([2, 3, 4])
    bracket = Stage(format=format, table_size=size, cut=random.randint(4, 8), advance=1 + (size == 4))
    players = random.randint(6, 17)
    day = Day(players, 2, rounds=2, later=[bracket]) if seed % 2 else Day(players, size, format)
    play(day, random, 20, everyone_sits=False)
    day.send(cmd.Finish())
    assert len(day.state.played) < 20
    order, names = day.order(), {entrant: entrant for entrant in day.state.entrants}
    assert len(order) == len(set(order)) >= players - 1
    assert [explain_rank(day.state, entrant, names).rank for entrant in order] == list(
        range(1, len(order) + 1)
    )
    assert_every_command_decides_the_same_again(day)
