"""Points, tiebreaks and ranks, in exact arithmetic, and the reasons for them."""

from turnlog.domain.tournament.standings.explanation import Explain, Explanation, explainer
from turnlog.domain.tournament.standings.order import Standing, standings
from turnlog.domain.tournament.standings.points import DEFAULT_TIEBREAKS, TIEBREAKS, Scoring, number, scoring
from turnlog.domain.tournament.standings.scorecards import points_of

__all__ = [
    "DEFAULT_TIEBREAKS",
    "TIEBREAKS",
    "Explain",
    "Explanation",
    "Scoring",
    "Standing",
    "explainer",
    "number",
    "points_of",
    "scoring",
    "standings",
]
