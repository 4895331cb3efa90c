"""Whether a match is rated: at its creation, after a ruling, and at its end."""

from typing import Any

from turnlog.domain.games.game import AnyGame
from turnlog.domain.match.events import RulingMade
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Terms


def starts_rated(terms: Terms, game: AnyGame, options: dict[str, Any]) -> bool:
    return (
        terms.rated and not (terms.private or terms.start or terms.scoresheet) and game.is_standard(options)
    )


def keeps_rated(ruling: RulingMade) -> bool:
    """Anybody can open a tournament and be its staff, so their rulings count only in an approved one."""
    return ruling.approved or ruling.authority == "admin"


def ends_rated(match: Match) -> bool:
    return match.rated and match.places is not None and None not in match.players
