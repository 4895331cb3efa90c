"""Whether a match is rated: at its creation, after a ruling, and at its end."""

from typing import Any

from turnlog.domain.games.game import AnyGame
from turnlog.domain.match.events import RulingMade
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Terms

RATING_RULES = (1, 2)
"""Rule 2 added that each seat must have moved. A match's results all keep the rule of its first."""


def starts_rated(terms: Terms, game: AnyGame, options: dict[str, Any]) -> bool:
    friendly = terms.private or terms.start or terms.scoresheet or terms.takebacks
    return terms.rated and not friendly and game.is_standard(options)


def keeps_rated(ruling: RulingMade) -> bool:
    """Anybody can open a tournament and be its staff, so their rulings count only in an approved one."""
    return ruling.approved or ruling.authority == "admin"


def ends_rated(match: Match, rule: int) -> bool:
    played = match.places is not None and None not in match.players
    return match.rated and played and not (rule >= 2 and ended_too_soon(match))


def ended_too_soon(match: Match) -> bool:
    return match.status == "finished" and not match.all_have_moved
