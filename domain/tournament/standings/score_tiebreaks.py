"""The tiebreaks that come from scores, and from the share of matches and games won."""

from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache

from turnlog.domain.tournament.standings.scorecards import RoundScore, Scorecards

FROM_SCORES = ("score", "score-share", "spread")
"""Where the low score wins, lower is better in these."""
SHARES = ("score-share", "opponents-match-win", "game-win", "opponents-game-win")

LEAST_SHARE = Fraction(33, 100)
"""So that an opponent who loses everything does not drag others down. It is 0.33, not a third."""

_NONE = Fraction(0)
_exact = lru_cache(maxsize=4096)(lambda text: Fraction(text))


class ScoreTiebreaks:
    def __init__(self, scorecards: Scorecards, round_robin: bool) -> None:
        self._scorecards, self._round_robin = scorecards, round_robin
        self._win = scorecards.full_table[0]
        self._match_wins: dict[str, Fraction] = {}
        self._game_wins: dict[str, Fraction] = {}

    def value(self, entrant: str, name: str) -> Fraction | None:
        """None for a tiebreak that is not one of these."""
        if name == "game-win":
            return self.game_win(entrant)
        if name in FROM_SCORES or name in SHARES:
            terms = self.terms(entrant, name)
            total = sum(terms, _NONE)
            return total if name in FROM_SCORES or not terms else total / len(terms)
        return None

    def terms(self, entrant: str, name: str) -> list[Fraction]:
        """What is added up: one for each round with scores, or one for each opponent met."""
        if name in FROM_SCORES:
            lines = zip(self._scorecards.lines[entrant], self._scorecards.sizes, strict=True)
            terms = (_score_term(name, entrant, line, size) for line, size in lines)
            return [term for term in terms if term is not None]
        share: Callable[[str], Fraction] = self.match_win if name == "opponents-match-win" else self.game_win
        met = (line for line in self._scorecards.lines[entrant] if line.kind == "played" or self._round_robin)
        return [share(opponent) for line in met for opponent in line.opponents]

    def match_win(self, entrant: str) -> Fraction:
        if entrant not in self._match_wins:
            lines = self._counted(entrant)
            self._match_wins[entrant] = _share(sum([line.points for line in lines]), self._win * len(lines))
        return self._match_wins[entrant]

    def game_win(self, entrant: str) -> Fraction:
        if entrant not in self._game_wins:
            won, drawn, played = self.games(entrant)
            self._game_wins[entrant] = _share(3 * won + drawn, 3 * played)
        return self._game_wins[entrant]

    def games(self, entrant: str) -> tuple[int, int, int]:
        """Won, drawn and played. A result with no games is one game, and an unplayed match a clean sweep."""
        won = drawn = played = 0
        sweep = self._scorecards.scoring.best_of // 2 + 1
        for line in self._counted(entrant):
            if line.at is None:
                won += 0 if line.kind == "forfeit" else sweep
                played += sweep
            elif line.at.games:
                won += line.at.games[line.at.entrants.index(entrant)]
                drawn += line.at.drawn_games
                played += sum(line.at.games) + line.at.drawn_games
            else:
                won += min(line.halves) == 2
                drawn += min(line.halves) == 1
                played += 1
        return won, drawn, played

    def _counted(self, entrant: str) -> list[RoundScore]:
        """The rounds played, forfeited or had as a bye. A bye worth less than a win is a missed round."""
        return [
            line
            for line in self._scorecards.lines[entrant]
            if line.kind in ("played", "walkover", "forfeit")
            or (line.kind == "bye" and line.points >= self._win)
        ]


def _share(got: int, most: int) -> Fraction:
    return max(LEAST_SHARE, Fraction(got, most)) if most > 0 else LEAST_SHARE


def _score_term(name: str, entrant: str, line: RoundScore, full_table: int) -> Fraction | None:
    if line.at is None or not line.at.scores:
        return None
    own = _exact(line.at.scores[line.at.entrants.index(entrant)])
    if name == "score":
        return own
    scores = [_exact(score) for score in line.at.scores if score is not None]
    total = sum(scores, _NONE)
    if name == "spread":
        return own - (total - own) / (len(scores) - 1)
    return own * len(scores) / (total * full_table) if total else Fraction(1, full_table)
