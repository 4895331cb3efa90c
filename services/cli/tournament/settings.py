"""A tournament's settings as options, and as the API takes them."""

import json
import math
import re
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.settings import Format
from turnlog.services.cli.tournament.session import without_none
from turnlog.services.client import Json

Many = Annotated[tuple[str, ...], Parameter(negative="", show_default=False)]

_UNITS = {"h": 3600, "m": 60, "min": 60, "s": 1}
_PART = r"([0-9]{1,6}(?:\.[0-9]+)?)\s*(h|min|m|s)\s*"


def parse_seconds(text: str) -> float:
    """A bare number is refused, since minutes and seconds are both likely."""
    if text == "0":
        return 0
    if not re.fullmatch(f"(?:{_PART})+", typed := text.strip().lower()):
        raise Malformed(f'"{text}" is not a length of time. Give one like 50m, 90s or 1h30m.')
    return sum(float(number) * _UNITS[unit] for number, unit in re.findall(_PART, typed))


def _points(text: str) -> list[float]:
    try:
        points = [float(part) for part in text.split(",")]
    except ValueError:
        points = [math.nan]
    if not all(map(math.isfinite, points)):
        raise Malformed(f'"{text}" is not a row of points. Give one for each place, like 5,3,2,1.')
    return points


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Malformed(f'--set takes NAME=VALUE, such as bye_points=3, and not "{text}".')
    try:
        return name.replace("-", "_"), json.loads(value, parse_constant=str)
    except ValueError:
        return name.replace("-", "_"), value


@Parameter(name="*", group="Settings")
@dataclass(frozen=True, kw_only=True)
class Settings:
    game: str | None = None
    """At real tables, any game's name. Online, bump-it-up or shape-up."""
    play: Literal["table", "online"] | None = None
    """At real tables unless you say otherwise."""
    format: Format | None = None
    """Swiss unless you say otherwise."""
    table_size: int | None = None
    """2 unless you say otherwise, or the game needs more."""
    rounds: int | None = None
    """How many the first stage has."""
    cut: int | None = None
    """Plan an elimination of this many, after those rounds."""
    advance: int | None = None
    """How many go on from each table of an elimination."""
    points: Many = ()
    """By place, such as 5,3,2,1. Give it once for each size of table."""
    tiebreaks: str | None = None
    """In order, with commas between."""
    check_in: bool | None = None
    """Seat only those who have checked in."""
    max_entrants: int | None = None
    """Later entrants go on the waiting list."""
    round_time: str | None = None
    """The round's clock, such as 50m."""
    auto: bool | None = None
    """After round 1, the server seats, publishes, cuts and finishes by itself."""
    set: Many = ()
    """Any other setting of the API, as NAME=VALUE, where the value may be JSON."""

    def body(self) -> Json:
        """Only what was given."""
        return without_none(
            game=self.game,
            play=self.play,
            format=self.format,
            table_size=self.table_size,
            rounds=self.rounds,
            advance=self.advance,
            later_stages=None if self.cut is None else [{"cut": self.cut}] * bool(self.cut),
            points={str(len(row)): row for row in map(_points, self.points)} or None,
            tiebreaks=None if self.tiebreaks is None else self.tiebreaks.replace(",", " ").split(),
            check_in=self.check_in,
            max_entrants=self.max_entrants,
            round_seconds=None if self.round_time is None else parse_seconds(self.round_time),
            auto=self.auto,
        ) | dict(map(_setting, self.set))


UNCHANGED = Settings()


def smallest_table(game: str) -> int:
    from turnlog.domain.games.registry import UnknownGame, find_game  # Loads every game.

    try:
        return max(2, find_game(game).min_seats)
    except UnknownGame:
        return 2
