"""The tiebreaks. Unplayed rounds follow FIDE's C.07, article 16, in the edition of 1 March 2026."""

from collections.abc import Collection, Sequence
from fractions import Fraction

from turnlog.domain.tournament.standings.score_tiebreaks import ScoreTiebreaks
from turnlog.domain.tournament.standings.scorecards import RoundScore, Scorecards

CUTS = {"buchholz": (0, 0), "buchholz-cut-1": (1, 0), "buchholz-cut-2": (2, 0), "buchholz-median": (1, 1)}
"""How many of the lowest rounds and of the highest each kind of Buchholz leaves out."""

_VOLUNTARILY_UNPLAYED = ("missed", "requested-bye", "forfeit")

Share = tuple[int, int]
"""What a round adds to Buchholz and to Sonneborn-Berger, in the scorecards' units."""


class Tiebreaks:
    def __init__(self, scorecards: Scorecards, entrants: Sequence[str], round_robin: bool) -> None:
        self._scorecards, self._round_robin = scorecards, round_robin
        self._draw_points = scorecards.draw_points
        self.from_scores = ScoreTiebreaks(scorecards, round_robin)
        self.points = {entrant: scorecards.points(entrant) for entrant in [*entrants, *scorecards.lines]}
        self.adjusted = {entrant: self._adjusted_score(entrant) for entrant in self.points}
        """Each entrant's score as it counts in the tiebreaks of their opponents."""

    def shares(self, entrant: str) -> list[Share | None]:
        """For each round. None for one that does not count."""
        return [self._share(entrant, line) for line in self._scorecards.lines[entrant]]

    def values(self, entrant: str, names: Collection[str]) -> dict[str, int | Fraction]:
        """Those of the named tiebreaks that do not depend on who is tied, in the scorecards' units."""
        lines, shares = self._scorecards.lines[entrant], self.shares(entrant)
        counted = [share for share in shares if share]
        total = sum([share[0] for share in counted])
        wins = sum([line.kind == "played" and min(line.halves) == 2 for line in lines])
        values: dict[str, int | Fraction] = {
            "buchholz": total,
            "sonneborn-berger": sum([share[1] for share in counted]),
            "wins": wins * self._scorecards.scale,
        }
        for name in names:
            if name in CUTS and name != "buchholz":
                values[name] = total - sum(self.cut(entrant, name, shares).values())
            elif (value := self.from_scores.value(entrant, name)) is not None:
                values[name] = value * self._scorecards.scale
        return values

    def cut(self, entrant: str, name: str, shares: Sequence[Share | None]) -> dict[int, int]:
        """The rounds, from 0, that this kind of Buchholz leaves out. Those skipped by choice go first."""
        lines = self._scorecards.lines[entrant]
        low, high = CUTS[name]
        rounds = sorted(
            (self._round_robin or lines[index].kind not in _VOLUNTARILY_UNPLAYED, share[0], index)
            for index, share in enumerate(shares)
            if share
        )
        highest = sorted(rounds[low:], key=lambda each: -each[1])[:high]
        return {index: units for _, units, index in rounds[:low] + highest}

    def head_to_head(self, tied: Sequence[str]) -> dict[str, Fraction] | None:
        """Each one's score against the rest, a pair's meetings averaged. None unless all of them have met."""
        group, scores = set(tied), {}
        kinds = ("played", "walkover", "forfeit") if self._round_robin else ("played",)
        for entrant in tied:
            against: dict[str, list[int]] = {}
            for line in self._scorecards.lines[entrant]:
                for opponent, halves in zip(line.opponents, line.halves, strict=True):
                    if opponent in group and line.kind in kinds:
                        against.setdefault(opponent, []).append(halves)
            if len(against) < len(group) - 1:
                return None
            scores[entrant] = sum((Fraction(sum(met), 2 * len(met)) for met in against.values()), Fraction(0))
        return scores

    def _adjusted_score(self, entrant: str) -> int:
        """Rounds missed after leaving count as drawn, so that a drop does not lower opponents' tiebreaks."""
        adjusted = self.points[entrant]
        for line in reversed(self._scorecards.lines[entrant]):
            if self._round_robin or line.kind not in _VOLUNTARILY_UNPLAYED:
                break
            if line.kind != "forfeit":
                adjusted += self._draw_points - line.points
        return adjusted

    def _share(self, entrant: str, line: RoundScore) -> Share | None:
        adjusted, count = self.adjusted, len(line.opponents)
        if line.kind == "played" or (self._round_robin and count):
            total = weighted = 0
            for opponent, halves in zip(line.opponents, line.halves, strict=True):
                total += adjusted[opponent]
                weighted += adjusted[opponent] * halves
            return total // count, weighted // (2 * count)
        if self._round_robin or line.kind == "pending":
            return None
        # An unplayed round is a game against a dummy who has the entrant's own score, up to a cap.
        cap = (
            sum(adjusted[each] for each in line.opponents) // count
            if count
            else self._draw_points * self._scorecards.rounds
        )
        dummy = min(self.points[entrant], cap)
        first, last = self._scorecards.full_table[0], self._scorecards.full_table[-1]
        won = line.kind == "walkover" or line.points >= first
        return dummy, dummy if won else dummy // 2 if line.points > last else 0
