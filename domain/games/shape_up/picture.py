"""The position as a picture: the track winds down it, and a space is 100 wide."""

from math import ceil, sqrt

from turnlog.domain.games.picture import (
    GOLD,
    WHITE,
    Box,
    Label,
    Line,
    Picture,
    Point,
    Shape,
    disc,
    seat_colour,
)
from turnlog.domain.games.shape_up.board import Space
from turnlog.domain.games.shape_up.state import State

_ZONES = ("#ffffff", "#ffcd9e", "#fcec9c", "#bde3a6", "#98dcd2", "#9db2ea", "#c7e7fb", "#f7b5ac")
_DARK, _RIBBON = "#2f363d", "#a9a392"
_ROW = 118


def _space(space: Space, number: int, centre: Point) -> list[Shape]:
    dark = space.kind in ("special", "goal")
    ground = Box(centre, 94, 94, _DARK if dark else _ZONES[space.zone], 16)
    if space.kind == "goal":
        return [ground, disc(centre, 60, GOLD)]
    return [ground, Label(centre, str(number), 36, WHITE if dark else "#6b6f73")]


def picture(state: State) -> Picture:
    spaces = state.track.board.spaces
    across = max(6, ceil(sqrt(len(spaces) * 1.4)))
    places = (divmod(number, across) for number in range(len(spaces)))
    centres = [(100 * (across - 1 - col if row % 2 else col) + 50, _ROW * row + 50) for row, col in places]
    shapes: list[Shape] = [Line(tuple(centres), 44, _RIBBON)]
    for number, space in enumerate(spaces):
        shapes += _space(space, number, centres[number])
    playing = state.in_turn_order()
    for seat in playing:
        (x, y) = centres[number := state.players[seat].space]
        sharing = [other for other in playing if state.players[other].space == number]
        shift = 50 * (sharing.index(seat) / (len(sharing) - 1) - 0.5) if len(sharing) > 1 else 0
        shapes += [
            disc((x + shift, y + shift / 2), 88, WHITE),
            disc((x + shift, y + shift / 2), 76, seat_colour(seat)),
        ]
    return Picture(100 * across, centres[-1][1] + 50, tuple(shapes))
