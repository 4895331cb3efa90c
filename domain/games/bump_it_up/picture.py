"""The position as a picture. A square is 100 wide."""

from turnlog.domain.games.bump_it_up.grid import GRIDS, Square
from turnlog.domain.games.bump_it_up.state import State
from turnlog.domain.games.picture import Box, Picture, Point, Shape, die

_DICE = {"red": "#d03c2c", "green": "#1f8a4c", "purple": "#8450cc", "grey": "#66717d"}
_SQUARES = {"red": "#f6bdb1", "green": "#b5dfb4", "purple": "#d3c1ee", "grey": "#d9dcdf"}
_BETWEEN_CARDS = 8


def _centre(square: Square) -> Point:
    x, y = (100 * each + _BETWEEN_CARDS * (each // 2) + 50 for each in (square.col, square.row))
    return x, y


def picture(state: State) -> Picture:
    grid, colours = GRIDS[len(state.colours)], tuple(_DICE[colour] for colour in state.colours)
    shapes: list[Shape] = [
        Box(_centre(at), 100, 100, _SQUARES[state.squares[at.row][at.col] if state.squares else "grey"])
        for at in grid.squares
    ]
    for at, each in state.dice.items():
        shapes += die(_centre(at), 68, each.level, colours[each.seat])
    right, bottom = _centre(grid.squares[-1])
    return Picture(right + 50, bottom + 50, tuple(shapes), colours)
