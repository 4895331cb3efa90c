"""Random days under version 2, with scores, games, byes, penalties, labels, groups and leavers mixed in."""

from collections import defaultdict
from contextlib import suppress

import pytest

from tests.support.mixed_day import ROUNDS, MixedDay
from tests.unit.tournament.test_random_days import assert_every_command_decides_the_same_again
from turnlog.domain.refusals import Conflict
from turnlog.domain.season.outcomes import outcome_of
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import rank_explainer, ranking
from turnlog.domain.tournament.round_results import round_results


@pytest.mark.parametrize("seed", range(24))
def test_the_standings_equal_a_recount_after_every_round_and_the_day_verifies(seed):
    mixed = MixedDay(seed)
    day = mixed.day
    for number in range(1, ROUNDS + 1):
        mixed.play_round(number)
        mixed.check_standings()
    exported = {(each.round, each.table, each.entrant): each.points for each in round_results(day.state, 1)}
    assert exported == {
        (*table, entrant): slip.points if mixed.annulled.isdisjoint(slips) else 0
        for table, slips in mixed.tables.items()
        for entrant, slip in slips.items()
    }
    best = defaultdict(list)
    for rank in ranking(day.state):
        best[rank.group] += [rank.entrant] * day.state.entrants[rank.entrant].active
    assert set(day.draft().field) == {entrant for group in best.values() for entrant in group[:2]}
    with suppress(Conflict):  # The bracket is over.
        day.play(4)
    day.send(cmd.Finish())
    in_season, swiss = outcome_of(day.state).finishes, {rank.entrant: rank for rank in ranking(day.state, 1)}
    assert all(finish.points == swiss[entrant].points for entrant, finish in in_season.items())
    explain, order = rank_explainer(day.state), day.order()
    names = {entrant: entrant for entrant in order}
    assert [explain(entrant, names).rank for entrant in order] == list(range(1, len(order) + 1))
    assert_every_command_decides_the_same_again(day)
