"""Days that use all of version 2 of the tournament rules, for the frozen fixtures.

`python -m tests.support.rules_2_days` wrote them, and refuses to write them twice.
"""

import json
from random import Random

from msgspec.structs import replace

from tests.support.host import KEY
from tests.support.mixed_day import ROUNDS, MixedDay
from tests.support.release import FIXTURES
from tests.support.tournament_day import ONLINE, Day
from turnlog.domain.match.terms import SERVER
from turnlog.domain.record.format import write_record
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.settings import Description, Points, Stage
from turnlog.domain.tournament.stages import has_no_rounds_left


def standings_of(state):
    """Exact, and as JSON holds them."""
    return [
        [
            rank.entrant,
            rank.group,
            str(rank.points),
            {name: str(value) for name, value in rank.tiebreaks.items()},
        ]
        for rank in ranking(state)
    ]


def _play_out(day):
    random = Random(0)
    while not (day.state.played and has_no_rounds_left(day.state)):
        round = day.publish()
        for table in round.tables.values():
            day.result(round.number, table.number, random.sample(table.entrants, len(table.entrants)))
    return day


def _new(*arguments, labels=0, **more):
    day = Day(*arguments, stream="t_frozen", rules_version=2, **more)
    for number in range(1, len(day.state.entrants) + 1) if labels else ():
        day.label(f"e{number}", number % labels, fixed_table={1: 3, 2: 1}.get(number))
    return day


def _mixed(seed):
    mixed = MixedDay(seed)
    for number in range(1, ROUNDS + 1):
        mixed.play_round(number)
    return _play_out(mixed.day)


def _mishaps():
    day = _new(
        9, rounds=3, preset="chess", unlisted=True, starts_at=2_000_000, description=Description("words")
    )
    (stays, lucky), (duplicate, beaten), (_, ghost), _ = day.publish() and day.tables()
    day.send(cmd.RecordResult(1, 1, {}, (stays, lucky))), day.result(1, 2, [duplicate, beaten])
    day.move("drop", ghost), day.send(cmd.Reseat(1, (3,))), day.move("remove", ghost), day.score()
    day.send(cmd.MergeEntrant(duplicate, stays))
    day.send(cmd.AdjustPoints(stays, "2", "reason")), day.send(cmd.RemoveAdjustment(stays, day.state.version))
    day.send(cmd.Cut(Stage(format="elimination", table_size=2, cut=4))), day.send(cmd.UndoCut())
    return _play_out(day)


def _online():
    day = _new(1, matches=replace(ONLINE, options={"max_rounds": 9}), points=Points(tiebreaks=("spread",)))
    day.send(cmd.AddEntrants((cmd.EntrantDetails("e2", "name", bot="random"),)))
    head = {"match_id": day.publish().table(1).match_id, "match_version": 9, "match_hash": "hash"}
    day.send(
        cmd.TakeMatchResult(round=1, table=1, **head, outcome="finished", places=(2, 1), scores=(3, 8)),
        SERVER,
    )
    day.publish(), day.send(cmd.Delete())
    return day


def freeze_rules_2(folder):
    top = [Stage(format="elimination", table_size=2, cut=12, third_place=True)]
    days = {f"mixed-{seed}": _mixed(seed) for seed in (0, 1, 2, 3, 4, 5)} | {
        "labels-in-pairs": _play_out(_new(12, rounds=6, labels=4)),
        "labels-in-fours": _play_out(_new(19, 4, rounds=3, labels=5)),
        "groups-then-a-bracket": _play_out(_new(15, 2, "round-robin", groups=4, later=top, labels=5)),
        "double-round-robin": _play_out(_new(4, 2, "round-robin", rounds=6)),
        "mishaps": _mishaps(),
        "online": _online(),
    }
    folder.mkdir()
    for name, day in days.items():
        (folder / f"{name}.jsonl").write_bytes(write_record(day.entries, {}, [], KEY, day.now))
    standings = {name: standings_of(day.state) for name, day in days.items()}
    (folder / "standings.json").write_text(json.dumps(standings) + "\n", "utf-8")


if __name__ == "__main__":
    freeze_rules_2(FIXTURES / "tournament-rules-2")
