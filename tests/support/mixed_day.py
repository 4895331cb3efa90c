"""A random day under version 2, with scores, games, byes, penalties, labels, groups and leavers mixed in."""

from collections import Counter, defaultdict
from contextlib import suppress
from fractions import Fraction
from random import Random

from msgspec import UNSET
from msgspec.structs import replace

from tests.support.recount import Recount, Slip, mean, table_slips
from tests.support.tournament_day import Day
from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.settings import Points, Stage

ROWS = {2: ("3", "0"), 3: ("3", "1.5", "0"), 4: ("3", "2", "0.5", "0"), 5: ("3", "2", "1", "0.1", "0")}
WIN, DRAW, ROUNDS = 3, 1, 4
FROM_SCORES = ["score", "score-share", "spread"]
TIEBREAKS = [*FROM_SCORES, "opponents-match-win", "game-win", "opponents-game-win", "wins", "buchholz"]
TROUBLES = ["bye", "label"] * 2 + [
    "adjust",
    "leave",
    "enter",
    "size",
    "correct",
    "unadjust",
    "disqualify",
    "merge",
    "cut",
]


class MixedDay:
    """Plays a day, and keeps its own notes of all that was typed."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.round_robin = seed % 3 == 0
        self.size = self.first_size = 2 if self.round_robin else random.choice([2, 2, 3, 4, 5])
        self.low, self.best_of = random.random() < 0.3, random.choice([1, 3, 5])
        self.groups, self.order = random.choice([1, 1, 2, 3]), random.sample(TIEBREAKS, len(TIEBREAKS))
        rows = {str(size): row for size, row in ROWS.items()}
        later = Stage(format="elimination", table_size=2, cut=2 * self.groups, third_place=True)
        self.day = Day(
            random.randint(6, 9) * self.groups + random.randint(0, 3),
            self.size,
            "round-robin" if self.round_robin else "swiss",
            rounds=ROUNDS,
            later=[later],
            seed=str(seed),
            stream="t_mixed",
            rules_version=2,
            groups=self.groups if self.groups > 1 else UNSET,
            points=Points(by_place=rows, draw=str(DRAW), tiebreaks=tuple(self.order)),
            best_of=self.best_of,
            low_score_wins=self.low or UNSET,
        )
        self.tables, self.byes, self.sizes = {}, defaultdict(dict), {}
        self.promised, self.adjusted, self.annulled = defaultdict(dict), Counter(), set()
        self.disqualified = {}

    def trouble(self):
        day, random = self.day, self.random
        entrant, coming = (
            random.choice([e.id for e in day.state.entrants.values() if not e.removed]),
            len(day.state.played) + 1,
        )
        with suppress(Conflict):
            match random.choice(TROUBLES):
                case "bye":
                    points = random.choice(["3", "1", "0", "0.25", None])
                    day.send(cmd.SetBye(entrant, coming, points))
                    self.promised[coming][entrant] = points
                case "adjust":
                    points = random.choice(["-1", "-0.1", "2"])
                    day.send(cmd.AdjustPoints(entrant, points, "reason"))
                    self.adjusted[entrant] += Fraction(points)
                case "unadjust" if given := day.state.entrants[entrant].adjustments:
                    day.send(cmd.RemoveAdjustment(entrant, given[-1].number))
                    self.adjusted[entrant] -= Fraction(given[-1].points)
                case "disqualify":
                    day.move(step := random.choice(["disqualify", "reinstate"]), entrant)
                    self.disqualified[entrant] = step == "disqualify"
                case "merge" if self.groups == 1 and entrant not in self.annulled:
                    self.merge(entrant, *day.enter())
                case "cut" if day.state.played:
                    day.send(cmd.Cut(day.state.settings.stages[1]))
                    day.send(cmd.UndoCut())
                case "label":
                    day.label(
                        entrant, random.randint(1, 3), fixed_table=random.choice([None, None, 1, 2, 30])
                    )
                case "leave" if self.round_robin and random.random() < 0.5:
                    day.send(cmd.AnnulGames(entrant, True))
                    self.annulled.add(entrant)
                case "leave":
                    day.move(step := random.choice(["drop", "undrop"]), entrant)
                    self.annulled -= {entrant} if step == "undrop" else set()
                case "enter":
                    day.enter()
                case "size" if day.state.played and not self.round_robin:
                    size, (first, later) = random.choice(list(ROWS)), day.state.settings.stages
                    stages = replace(first, table_size=size), later
                    day.send(cmd.ChangeSettings(replace(day.state.settings, stages=stages)))
                    self.size = size
                case "correct" if self.tables:
                    self.enter_result(*random.choice(sorted(self.tables)))

    def merge(self, duplicate, stays):
        """Into a newcomer, who takes over every round but those that the duplicate forfeited."""
        self.day.send(cmd.MergeEntrant(duplicate, stays))
        self.adjusted[stays] += self.adjusted.pop(duplicate, 0)
        for byes in (*self.byes.values(), *self.promised.values()):
            if duplicate in byes:
                byes[stays] = byes.pop(duplicate)
        for slips in self.tables.values():
            if duplicate in slips and slips[duplicate].kind != "forfeit":
                slips[stays] = slips.pop(duplicate)
                for slip in slips.values():
                    if duplicate in slip.outcomes:
                        slip.outcomes[stays] = slip.outcomes.pop(duplicate)

    def enter_result(self, round, number):
        random, seated = self.random, self.day.state.round(round).table(number).entrants
        forfeits = tuple(each for each in seated if random.random() < 0.12)
        played, typed, noted = [each for each in seated if each not in forfeits], {"places": {}}, {}
        way = random.choice(
            ["places", "scores", "scores", "games" if len(played) == len(seated) == 2 else "places"]
        )
        if way == "scores" and played:
            typed["scores"] = {each: random.choice(["0", "0", "7", "10", "2.5", "-1"]) for each in played}
            noted["scores"] = {each: Fraction(score) for each, score in typed["scores"].items()}
            order = {each: score if self.low else -score for each, score in noted["scores"].items()}
        elif way == "games":
            first = random.randint(0, self.best_of // 2 + 1)
            games = dict(zip(played, (first, random.randint(0, self.best_of // 2)), strict=True))
            noted = {"games": games, "drawn": random.randint(0, 1)}
            typed |= {"games": games, "drawn_games": noted["drawn"] or UNSET}
            order = {each: -won for each, won in games.items()}
        else:
            order = typed["places"] = {each: random.randint(1, len(seated)) for each in played}
        self.day.send(cmd.RecordResult(round, number, forfeits=forfeits, reason_hash="reason", **typed))
        terms = {"draw": Fraction(DRAW), "best_of": self.best_of, "full_table": self.sizes[round]}
        self.tables[round, number] = table_slips(
            order, forfeits, [*map(Fraction, ROWS[len(seated)])], **terms, **noted
        )

    def play_round(self, number):
        day = self.day
        for _ in range(4):
            self.trouble()
        day.draft()
        self.trouble()
        round, self.sizes[number] = day.publish(), self.size
        active = [each.id for each in day.state.entrants.values() if each.active]
        given = {each: points for each, points in self.promised[number].items() if points and each in active}
        assert sorted([*(e for table in day.tables() for e in table), *round.byes, *given]) == sorted(active)
        self.byes[number] = dict.fromkeys(round.byes) | given
        for table in round.tables:
            self.enter_result(number, table)

    def slip(self, entrant, round, group):
        sweep = self.best_of // 2 + 1
        for (played_in, _), slips in self.tables.items():
            if played_in == round and entrant in slips and self.annulled.isdisjoint(slips):
                return slips[entrant]
        if entrant not in self.byes[round] or entrant in self.annulled:
            return Slip("missed", Fraction(0))
        if (given := self.byes[round][entrant]) is None:
            return Slip(
                "bye", Fraction(WIN if self.annulled.isdisjoint(group) else 0), games=(sweep, 0, sweep)
            )
        return Slip(
            "bye" if Fraction(given) >= WIN else "requested", Fraction(given), games=(sweep, 0, sweep)
        )

    def check_standings(self):
        groups = defaultdict(list)
        for rank in ranking(self.day.state):
            groups[rank.group].append(rank)
        assert len(groups) == self.groups
        draw = DRAW if self.first_size == 2 else mean(map(Fraction, ROWS[self.first_size]))
        for ranks in groups.values():
            members = {rank.entrant for rank in ranks}
            members |= {each.id for each in self.day.state.entrants.values() if each.removed}
            assert all(
                members.isdisjoint(table) or members.issuperset(table) for table in self.tables.values()
            )
            slips = {each: [self.slip(each, round, members) for round in self.sizes] for each in members}
            count, keys = Recount(slips, win=WIN, draw=draw, round_robin=self.round_robin), []
            for rank in ranks:
                values, points = (
                    count.values(rank.entrant),
                    count.points(rank.entrant) + self.adjusted[rank.entrant],
                )
                assert (rank.points, {name: rank.tiebreaks[name] for name in values}) == (points, values)
                signed = [
                    values[name] * (1 if self.low and name in FROM_SCORES else -1) for name in self.order
                ]
                keys.append(
                    (
                        self.disqualified.get(rank.entrant, False),
                        rank.entrant in self.annulled,
                        -points,
                        *signed,
                    )
                )
            assert keys == sorted(keys)
