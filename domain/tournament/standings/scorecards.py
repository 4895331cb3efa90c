"""Each entrant's rounds, and the points that they brought."""

from collections import defaultdict
from collections.abc import Sequence
from fractions import Fraction
from math import lcm
from typing import Literal

from msgspec import Struct

from turnlog.domain.tournament.seating.rounds import PlayedRound, PlayedTable
from turnlog.domain.tournament.standings.points import Scoring

Kind = Literal["played", "bye", "walkover", "forfeit", "missed", "pending", "requested-bye", "annulled"]


class RoundScore(Struct, frozen=True, gc=False):
    """One entrant's round. A walkover is a table at which everyone else forfeited."""

    kind: Kind
    points: int
    """In the scorecards' units."""
    table: int | None = None
    place: int | None = None
    opponents: tuple[str, ...] = ()
    halves: tuple[int, ...] = ()
    """Against each opponent: 2 for a better place, 1 for the same, and 0 for a worse."""
    at: PlayedTable | None = None
    """For a round that was played."""


class Scorecards:
    """Every entrant's score in each round, in integer units of 1/`scale` points, so that means are exact."""

    def __init__(self, history: Sequence[PlayedRound], scoring: Scoring) -> None:
        values = [scoring.bye, scoring.missed, scoring.forfeit, scoring.draw or Fraction(0)]
        values += [points for played in history for points in played.given_byes.values()]
        values += [value for row in scoring.points.values() for value in row]
        # Up to six share their places (60), a mean is over up to five opponents (60), and a tie halves (2).
        self.scale = lcm(*(value.denominator for value in values)) * 60 * 60 * 2
        self._rows = {size: [int(each * self.scale) for each in row] for size, row in scoring.points.items()}
        self._forfeit = int(scoring.forfeit * self.scale)
        self.full_table = self._rows[scoring.size]
        self._draw = None if scoring.draw is None else int(scoring.draw * self.scale)
        mean = sum(self.full_table) // len(self.full_table)
        self.draw_points = mean if self._draw is None or scoring.size > 2 else self._draw
        self.scoring = scoring
        self.rounds = len(history)
        self.sizes = [played.size or scoring.size for played in history]
        missed = RoundScore("missed", int(scoring.missed * self.scale))
        bye = RoundScore("bye", int(scoring.bye * self.scale))
        self.lines: defaultdict[str, list[RoundScore]] = defaultdict(lambda: [missed] * len(history))
        for index, played in enumerate(history):
            for entrant in played.byes:
                self.lines[entrant][index] = bye
            for entrant, points in played.given_byes.items():
                kind: Kind = "bye" if points >= scoring.win else "requested-bye"
                self.lines[entrant][index] = RoundScore(kind, int(points * self.scale))
            for number, table in enumerate(played.tables, 1):
                for entrant, line in self._score(table.number or number, table):
                    self.lines[entrant][index] = line

    def points(self, entrant: str) -> int:
        return sum([line.points for line in self.lines[entrant]])

    def exact(self, units: int) -> Fraction:
        return Fraction(units, self.scale)

    def _score(self, number: int, table: PlayedTable) -> list[tuple[str, RoundScore]]:
        if table.annulled:
            return [(entrant, RoundScore("annulled", 0, number)) for entrant in table.entrants]
        if table.places is None:
            return [(entrant, RoundScore("pending", 0, number)) for entrant in table.entrants]
        row = self._rows.get(len(table.entrants), self.full_table)
        places = dict(zip(table.entrants, table.places, strict=True))
        present = table.present
        lines = []
        for entrant, place in places.items():
            others = tuple([other for other in present if other != entrant])
            if entrant in table.forfeits:
                if not present and self.scoring.double_forfeit_has_opponent:
                    others = tuple([other for other in table.entrants if other != entrant])
                line = RoundScore("forfeit", self._forfeit, number, None, others, (0,) * len(others))
            elif not others:
                line = RoundScore("walkover", row[0], number, 1, table.forfeits, (2,) * len(table.forfeits))
            else:
                halves = tuple([(place <= places[other]) + (place < places[other]) for other in others])
                above, level = halves.count(0), halves.count(1) + 1
                points = sum(row[above : above + level]) // level
                if self._draw is not None and level == len(places) == 2:
                    points = self._draw
                line = RoundScore("played", points, number, above + 1, others, halves, table)
            lines.append((entrant, line))
        return lines


def points_of(history: Sequence[PlayedRound], scoring: Scoring) -> dict[str, Fraction]:
    """The points of everyone who has been seated or given a bye."""
    scorecards = Scorecards(history, scoring)
    return {entrant: scorecards.exact(scorecards.points(entrant)) for entrant in scorecards.lines}
