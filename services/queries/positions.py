"""A position as a match that starts from it would show it, for the page that sets a table up."""

from typing import Any

from msgspec import Struct

from turnlog.domain.games.registry import find_game
from turnlog.domain.match.decide import create
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.starts import first_position, position_start
from turnlog.domain.match.terms import SERVER, Terms
from turnlog.services.queries.views.matches import MatchView, match_view
from turnlog.services.queries.visibility import Viewpoint


class PositionPreview(Struct, frozen=True):
    match: MatchView
    options: dict[str, Any]


def preview_position(
    game_id: str, seats: int | None, options: dict[str, Any], position: Any
) -> PositionPreview:
    """With no position, one that the game might begin in. It refuses whatever creating the match would."""
    game = find_game(game_id)
    if position is None:
        position = first_position(game, options, seats or game.min_seats)
    start, size = position_start(game, position, options, seats)
    terms = Terms(
        game=game.id,
        rules_version=game.rules_version,
        seats=seats or size,
        options=options,
        rated=False,
        start=start,
    )
    match = replay(create("m_preview", terms, "", SERVER, 0))
    return PositionPreview(match_view(match, [None] * size, None, Viewpoint(open=True)), match.terms.options)
