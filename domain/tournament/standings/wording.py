"""Labels for tiebreaks, and numbers formatted for sentences."""

from fractions import Fraction

LABELS = {
    "points": "points",
    "buchholz": "Buchholz",
    "buchholz-cut-1": "Buchholz cut 1",
    "buchholz-cut-2": "Buchholz cut 2",
    "buchholz-median": "median Buchholz",
    "sonneborn-berger": "Sonneborn-Berger",
    "wins": "wins",
    "head-to-head": "head to head",
}


def figure(value: Fraction | float) -> str:
    return f"{float(value):.2f}".rstrip("0").rstrip(".")


def points_text(value: Fraction | float) -> str:
    return "1 point" if value == 1 else f"{figure(value)} points"
