"""A position as plain shapes, from which the server makes the picture for a link's preview.

The origin is the top left corner, any unit will do, and colours are `#rrggbb`.
"""

from msgspec import Struct

INK, WHITE, GOLD = "#22262a", "#ffffff", "#ffc94d"
SEAT_COLOURS = ("#d03c2c", "#2368c4", "#1f7f47", "#8a46c8", "#a35f00", "#c02c80")

Point = tuple[float, float]


class Box(Struct, frozen=True):
    """With a `radius` of half its size, it is a circle."""

    centre: Point
    width: float
    height: float
    colour: str
    radius: float = 0


class Line(Struct, frozen=True):
    points: tuple[Point, ...]
    width: float
    colour: str


class Label(Struct, frozen=True):
    centre: Point
    text: str
    size: float
    colour: str = INK


Shape = Box | Line | Label


class Picture(Struct, frozen=True):
    width: float
    height: float
    shapes: tuple[Shape, ...]
    """Each is drawn over those before it."""
    seat_colours: tuple[str, ...] = SEAT_COLOURS


def seat_colour(seat: int) -> str:
    return SEAT_COLOURS[seat % len(SEAT_COLOURS)]


def disc(centre: Point, diameter: float, colour: str) -> Box:
    return Box(centre, diameter, diameter, colour, diameter / 2)


def die(centre: Point, size: float, face: int | None, colour: str) -> list[Shape]:
    """With no face, it shows a question mark."""
    body: list[Shape] = [Box(centre, size * 1.08, size * 1.08, WHITE, size * 0.24)]
    body.append(Box(centre, size, size, colour, size * 0.2))
    if face is None:
        return [*body, Label(centre, "?", size * 0.7, WHITE)]
    pips = [(-1, 1), (1, -1), (-1, -1), (1, 1), (-1, 0), (1, 0)][: face - face % 2] + [(0, 0)] * (face % 2)
    x, y = centre
    return body + [
        disc((x + across * size / 4, y + down * size / 4), size / 5, WHITE) for across, down in pips
    ]
