"""What the site shows of each installed game. All of it comes from the game's own package."""

from functools import cache
from typing import Any

import structlog

from turnlog.domain.games.registry import UnknownGame, find_game, games
from turnlog.domain.games.web_folder import Presentation, read_presentation
from turnlog.services.web.assets import asset, has_asset


@cache
def presentation(game_id: str) -> Presentation:
    """One package's faulty file must not take down the pages that list every game."""
    try:
        return read_presentation(find_game(game_id))
    except UnknownGame:  # A match outlasts its game's package.
        return Presentation()
    except ValueError as error:
        structlog.get_logger().error("A game's game.toml is left out.", game=game_id, reason=str(error))
        return Presentation()


@cache
def default_options(game_id: str) -> dict[str, Any]:
    game = find_game(game_id)
    return game.options({}, game.min_seats)


@cache
def boards() -> dict[str, dict[str, str | None]]:
    """The addresses of the module, the styles and the editor of each game that brings a board."""

    def address(name: str) -> str | None:
        return asset(name) if has_asset(name) else None

    return {
        game.id: {
            "module": module,
            "styles": address(f"games/{game.id}/board.css"),
            "editor": address(f"games/{game.id}/editor.js"),
        }
        for game in games()
        if (module := address(f"games/{game.id}/board.js"))
    }
