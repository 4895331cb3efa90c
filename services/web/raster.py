"""Draws the PNG of a link's preview: a picture, beside a heading and a list of names."""

from functools import cache, lru_cache
from importlib.resources import files
from io import BytesIO
from typing import NamedTuple

from PIL import Image, ImageDraw, ImageFont

from turnlog.domain.games.picture import INK, Box, Label, Line, Picture, Point

WIDTH, HEIGHT = 1200, 630
MAX_ROWS = 8
_FINER = 2
"""Pillow does not smooth a shape's edges, so all is drawn larger and then reduced."""
_MARGIN = 44
_PICTURE_WIDTH = 660
_PAGE, _MUTED, _ACCENT = "#f3f1ec", "#5a6066", "#17696b"
_FONT = files("font_source_sans_pro") / "files" / "SourceSansPro-Semibold.otf"


class Row(NamedTuple):
    mark: str
    """A seat's colour, or a rank."""
    name: str
    stand_in: str
    """For a name in a script that the font lacks."""
    figure: str


class Card(NamedTuple):
    heading: str
    status: str
    rows: tuple[Row, ...]
    picture: Picture | None


@lru_cache(maxsize=64)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(_FONT), max(1, size))


def _glyph(character: str) -> bytes:
    image = Image.new("L", (32, 32))
    ImageDraw.Draw(image).text((8, 0), character, 255, _font(20))
    return image.tobytes()


@cache
def _missing_glyph() -> bytes:
    return _glyph("\U0010ffff")


def _legible(text: str, stand_in: str) -> str:
    """Without what the font lacks, such as an emoji. If that is a letter, the stand-in."""
    lacking = {each for each in set(text) if not each.isascii() and _glyph(each) == _missing_glyph()}
    kept = "".join(each for each in text if each not in lacking).strip()
    return kept if kept and not any(map(str.isalpha, lacking)) else stand_in


class _Canvas:
    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH * _FINER, HEIGHT * _FINER), _PAGE)
        self._draw = ImageDraw.Draw(self.image)

    def text(self, at: Point, text: str, size: float, colour: str, anchor: str, room: float = WIDTH) -> None:
        font, shown = _font(round(size * _FINER)), text
        while text and font.getlength(shown) > room * _FINER:
            text = text[:-1]
            shown = f"{text}…"
        self._draw.text((at[0] * _FINER, at[1] * _FINER), shown, colour, font, anchor)

    def box(self, centre: Point, width: float, height: float, colour: str, radius: float = 0) -> None:
        x, y = centre
        corners = (x - width / 2, y - height / 2, x + width / 2, y + height / 2)
        self._draw.rounded_rectangle([round(each * _FINER) for each in corners], int(radius * _FINER), colour)

    def picture(self, picture: Picture) -> None:
        scale = min(_PICTURE_WIDTH / picture.width, (HEIGHT - 2 * _MARGIN) / picture.height)
        left, top = (
            _MARGIN + (_PICTURE_WIDTH - scale * picture.width) / 2,
            (HEIGHT - scale * picture.height) / 2,
        )

        def placed(point: Point) -> Point:
            return left + scale * point[0], top + scale * point[1]

        for shape in picture.shapes:
            match shape:
                case Box(centre, width, height, colour, radius):
                    self.box(placed(centre), scale * width, scale * height, colour, scale * radius)
                case Label(centre, text, size, colour):
                    self.text(placed(centre), text, scale * size, colour, "mm")
                case Line(points, width, colour):
                    finer = [(x * _FINER, y * _FINER) for x, y in map(placed, points)]
                    self._draw.line(finer, colour, round(scale * width * _FINER), "curve")


@lru_cache(maxsize=128)
def png(card: Card) -> bytes:
    canvas, left, right = _Canvas(), _MARGIN, WIDTH - _MARGIN
    if card.picture:
        canvas.picture(card.picture)
        left += _PICTURE_WIDTH + _MARGIN
    canvas.text((left, 92), _legible(card.heading, "Turnlog"), 54, INK, "ls", right - left)
    canvas.text((left, 136), card.status, 30, _MUTED, "ls", right - left)
    rows = card.rows[:MAX_ROWS]
    for number, (mark, name, stand_in, figure) in enumerate(rows):
        y = 192 + number * min(64, 390 / len(rows))
        if mark.startswith("#"):
            canvas.box((left + 16, y), 32, 32, mark, 16)
        else:
            canvas.text((left + 16, y), mark, 34, _MUTED, "mm")
        canvas.text((left + 48, y), _legible(name, stand_in), 34, INK, "lm", right - left - 124)
        canvas.text((right, y), figure, 34, INK, "rm")
    canvas.text((right, HEIGHT - 30), "Turnlog", 28, _ACCENT, "rs")
    file = BytesIO()
    canvas.image.reduce(_FINER).save(file, "PNG", compress_level=3)
    return file.getvalue()
