"""Presets: the usual settings of some well-known games, under the names that requests give them."""

from typing import Any, Literal

PresetName = Literal["catan", "magic", "chess", "scrabble"]

PRESETS: dict[PresetName, dict[str, Any]] = {
    "catan": {
        "game": "Catan",
        "table_size": 4,
        "min_table_size": 3,
        "points": {str(size): [1] + [0] * (size - 1) for size in range(2, 7)},
        "tiebreaks": ("score", "score-share"),
    },
    "magic": {
        "game": "Magic: The Gathering",
        "table_size": 2,
        "points": {"2": [3, 0]},
        "draw_points": 1,
        "best_of": 3,
        "tiebreaks": ("opponents-match-win", "game-win", "opponents-game-win"),
    },
    "chess": {
        "game": "Chess",
        "table_size": 2,
        "points": {"2": [1, 0]},
        "draw_points": 0.5,
        "tiebreaks": ("buchholz", "sonneborn-berger"),
    },
    "scrabble": {
        "game": "Scrabble",
        "table_size": 2,
        "points": {"2": [1, 0]},
        "draw_points": 0.5,
        "tiebreaks": ("spread",),
    },
}
