"""A record of each way of seating, for the frozen fixtures. A verifier seats every round again."""

from random import Random

from tests.support.host import KEY
from tests.support.tournament_day import Day
from turnlog.domain.record.format import write_record
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.settings import Stage
from turnlog.domain.tournament.stages import has_no_rounds_left

TOP_FOUR = Stage(format="elimination", table_size=2, cut=4)
DAYS = {
    "swiss-pairs-then-a-cut": {"players": 11, "rounds": 4, "later": [TOP_FOUR]},
    "swiss-pairs-looking-ahead": {"players": 6, "rounds": 5},
    "swiss-fours": {"players": 21, "size": 4, "rounds": 3, "min_table_size": 3},
    "round-robin-pairs": {"players": 5, "format": "round-robin"},
    "round-robin-threes": {"players": 10, "size": 3, "format": "round-robin", "rounds": 3},
    "elimination-fours": {"players": 14, "size": 4, "format": "elimination", "advance": 2},
    "double-elimination": {"players": 6, "format": "double-elimination", "shuffle": True},
}


def record_of(name):
    day, random = Day(stream="t_frozen", **DAYS[name]), Random(name)
    while not (day.state.played and has_no_rounds_left(day.state)):
        round = day.publish()
        for table in round.tables.values():
            if not table.done:
                day.result(round.number, table.number, random.sample(table.entrants, len(table.entrants)))
        if round.number == 1 and name.startswith("swiss"):
            day.enter()
            day.move("drop", "e2")
    day.send(cmd.Finish())
    return write_record(day.entries, {}, [], KEY, day.now)
