"""Standings counted from a director's notes, by the manual's definitions and with none of Turnlog's code."""

from fractions import Fraction
from typing import NamedTuple

FLOOR = Fraction(33, 100)


class Slip(NamedTuple):
    """One entrant's round."""

    kind: str
    """played, walkover, forfeit, bye, requested or missed."""
    points: Fraction
    outcomes: dict = {}  # noqa: RUF012
    """1, 1/2 or 0 against each opponent."""
    score: Fraction | None = None
    table_scores: tuple = ()
    full_table: int = 2
    games: tuple = (0, 0, 0)
    """Won, drawn and played."""


def mean(values):
    values = list(values)
    return Fraction(sum(values), len(values)) if values else Fraction(0)


def table_slips(order, forfeits, row, *, draw, best_of, full_table, scores=None, games=None, drawn=0):
    """`order` has a sort key for each who played, lower being better. `row` has the points by place."""
    sweep, half = best_of // 2 + 1, Fraction(1, 2)
    slips = {
        each: Slip(
            "forfeit", Fraction(0), dict.fromkeys(order or set(forfeits) - {each}, 0), games=(0, 0, sweep)
        )
        for each in forfeits
    }
    for each, own in order.items():
        if len(order) == 1:
            slips[each] = Slip("walkover", row[0], dict.fromkeys(forfeits, 1), games=(sweep, 0, sweep))
            continue
        outcomes = {o: 1 if own < key else half if own == key else 0 for o, key in order.items() if o != each}
        above, level = (sum(value == wanted for value in outcomes.values()) for wanted in (0, half))
        points = (
            draw if draw is not None and level and len(row) == 2 else mean(row[above : above + level + 1])
        )
        worst = min(outcomes.values())
        counts = (
            (games[each], drawn, sum(games.values()) + drawn) if games else (worst == 1, worst == half, 1)
        )
        theirs = (scores[each], tuple(scores.values())) if scores else (None, ())
        slips[each] = Slip("played", points, outcomes, *theirs, full_table, counts)
    return slips


class Recount:
    def __init__(self, rounds, *, win, draw, round_robin):
        """`rounds` has each entrant's slips, one for each round."""
        self.rounds, self.win, self.draw, self.round_robin = rounds, win, draw, round_robin

    def points(self, entrant):
        return sum(slip.points for slip in self.rounds[entrant])

    def values(self, entrant):
        slips = self.rounds[entrant]
        scored = [slip for slip in slips if slip.score is not None]
        met = [o for slip in slips if slip.kind == "played" or self.round_robin for o in slip.outcomes]
        return {
            "score": sum(slip.score for slip in scored),
            "score-share": sum(map(self.share, scored)),
            "spread": sum(s.score - (sum(s.table_scores) - s.score) / len(s.outcomes) for s in scored),
            "game-win": self.game_win(entrant),
            "opponents-match-win": mean(map(self.match_win, met)),
            "opponents-game-win": mean(map(self.game_win, met)),
            "wins": sum(slip.kind == "played" and set(slip.outcomes.values()) == {1} for slip in slips),
            "buchholz": sum(self.buchholz(entrant, slip) for slip in slips),
        }

    def share(self, slip):
        total = sum(slip.table_scores) * Fraction(slip.full_table, len(slip.table_scores))
        return slip.score / total if total else Fraction(1, slip.full_table)

    def counted(self, entrant):
        skipped = ("missed", "requested")
        return [
            s
            for s in self.rounds[entrant]
            if s.kind not in skipped and (s.kind != "bye" or s.points >= self.win)
        ]

    def match_win(self, entrant):
        return max(FLOOR, mean(slip.points / self.win for slip in self.counted(entrant)))

    def game_win(self, entrant):
        won, drawn, played = (sum(slip.games[index] for slip in self.counted(entrant)) for index in range(3))
        return max(FLOOR, Fraction(3 * won + drawn, 3 * played)) if played else FLOOR

    def as_opponent(self, entrant):
        slips, total = list(self.rounds[entrant]), self.points(entrant)
        while not self.round_robin and slips and slips[-1].kind in ("missed", "requested", "forfeit"):
            last = slips.pop()
            total += 0 if last.kind == "forfeit" else self.draw - last.points
        return total

    def buchholz(self, entrant, slip):
        opponents = mean(map(self.as_opponent, slip.outcomes))
        if slip.kind == "played" or self.round_robin:
            return opponents
        return min(
            self.points(entrant), opponents if slip.outcomes else self.draw * len(self.rounds[entrant])
        )
