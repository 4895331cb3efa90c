"""Labels for tiebreaks, and numbers formatted for sentences."""

from fractions import Fraction

from turnlog.domain.tournament.standings.score_tiebreaks import SHARES

LABELS = {
    "points": "points",
    "buchholz": "Buchholz",
    "buchholz-cut-1": "Buchholz cut 1",
    "buchholz-cut-2": "Buchholz cut 2",
    "buchholz-median": "median Buchholz",
    "sonneborn-berger": "Sonneborn-Berger",
    "wins": "wins",
    "head-to-head": "head to head",
    "score": "total score",
    "score-share": "score share",
    "spread": "spread",
    "opponents-match-win": "opponents' match-win share",
    "game-win": "game-win share",
    "opponents-game-win": "opponents' game-win share",
}


def figure(value: Fraction | float, tiebreak: str = "") -> str:
    return f"{float(value):.{4 if tiebreak in SHARES else 2}f}".rstrip("0").rstrip(".")


def points_text(value: Fraction | float) -> str:
    return "1 point" if value == 1 else f"{figure(value)} points"
