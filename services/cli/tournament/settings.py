"""A tournament's settings as options, and as the API takes them."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Annotated, Any, Literal

from cyclopts import Parameter

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.presets import PresetName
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


def read_number(text: str) -> float | None:
    """With a decimal point or comma, or a half as ½."""
    typed = text.strip().replace("−", "-").replace(",", ".").replace("½", ".5")
    if not re.fullmatch(r"[-+]?(?:[0-9]{1,12}(?:\.[0-9]*)?|\.[0-9]+)(?:e-?[0-9]{1,2})?", typed):
        return None
    return int(number) if (number := float(typed)).is_integer() else number


def parse_number(text: str) -> float:
    if (number := read_number(text)) is None:
        raise Malformed(f'"{text}" is not a number. Give one like 3, -1 or 0.5.')
    return number


def parse_row(text: str) -> list[float]:
    """Commas part the places, unless spaces or semicolons do: then a comma is a decimal one."""
    if re.search(r";|[^,\s]\s+[^,\s]", text):
        parts = re.split(r"[;\s]+", text.strip())
    else:  # Points may not rise, so a 5 after a smaller number is its half: 1,0,5,0 is 1, 0.5 and 0.
        parts = re.sub(r"(?<![0-9.])([0-4]),5(?![0-9.])", r"\1.5", text).split(",")
    row = [read_number(part) for part in parts]
    if None in row:
        raise Malformed(f'"{text}" is not a row of points. Give one for each place, like 5,3,2,1.')
    return [number for number in row if number is not None]


def _points(rows: Sequence[str], pairs: bool) -> Json:
    """Where every table is a pair, three numbers are a win, a draw and a loss."""
    by_size = {str(len(row)): row for row in map(parse_row, rows)}
    if pairs and "3" in by_size and "2" not in by_size:
        win, draw, loss = by_size.pop("3")
        return {"points": by_size | {"2": [win, loss]}, "draw_points": draw}
    return {"points": by_size} if by_size else {}


def _start(text: str) -> str:
    try:
        return datetime.fromisoformat(text).astimezone().isoformat()
    except (ValueError, OverflowError):
        raise Malformed(f'"{text}" is not a date and time. Give one like "2027-03-14 19:30".') from None


def _setting(text: str) -> tuple[str, Any]:
    name, equals, value = text.partition("=")
    if not equals:
        raise Malformed(f'--set takes NAME=VALUE, such as bye_points=3, and not "{text}".')
    try:
        return name.replace("-", "_"), json.loads(value, parse_constant=str)
    except ValueError:
        number = read_number(value) if name.endswith(("points", "seconds")) else None
        return name.replace("-", "_"), value if number is None else number


@Parameter(name="*", group="Settings")
@dataclass(frozen=True, kw_only=True)
class Settings:
    preset: PresetName | None = None
    """Fills in the game, the tables, the points and the tiebreaks. Other options change them."""
    game: str | None = None
    """At real tables, any game's name. Online, an installed game's id, such as bump-it-up."""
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
    groups: int | None = None
    """Play the first stage in this many groups. A cut takes equally from each."""
    third_place: bool | None = None
    """The elimination has a match for third place."""
    best_of: int | None = None
    """The games in a match of two."""
    low_score_wins: bool | None = None
    points: Many = ()
    """By place, such as 5,3,2,1, once for each size of table. For pairs, 3,1,0 is win, draw and loss."""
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
    starts_at: str | None = None
    """The announced start, such as "2027-03-14 19:30", by this machine's clock."""
    description: str | None = None
    listed: bool | None = None
    """Whether the list of tournaments shows it."""
    set: Many = ()
    """Any other setting of the API, as NAME=VALUE, where the value may be JSON."""

    def body(self, present: Json | None = None) -> Json:
        """Only what was given. `present` has the settings that it changes, or a new tournament's defaults."""
        given = self._plain()
        after = (present or {}) | given
        later = [dict(stage) for stage in after.get("later_stages", [])]
        if self.third_place is not None and later:
            later[-1]["third_place"] = self.third_place
            given["later_stages"] = later
        elif self.third_place is not None:
            given["third_place"] = self.third_place
        sizes = {after.get("table_size", 2), *(stage.get("table_size") for stage in later)} - {None}
        return given | _points(self.points, pairs=sizes == {2}) | dict(map(_setting, self.set))

    def _plain(self) -> Json:
        return without_none(
            preset=self.preset,
            groups=self.groups,
            best_of=self.best_of,
            low_score_wins=self.low_score_wins,
            starts_at=None if self.starts_at is None else _start(self.starts_at),
            description=self.description,
            listed=self.listed,
            game=self.game,
            play=self.play,
            format=self.format,
            table_size=self.table_size,
            rounds=self.rounds,
            advance=self.advance,
            later_stages=None if self.cut is None else [{"cut": self.cut}] * bool(self.cut),
            tiebreaks=None if self.tiebreaks is None else self.tiebreaks.replace(",", " ").split(),
            check_in=self.check_in,
            max_entrants=self.max_entrants,
            round_seconds=None if self.round_time is None else parse_seconds(self.round_time),
            auto=self.auto,
        )


UNCHANGED = Settings()


def smallest_table(game: str) -> int:
    from turnlog.domain.games.registry import UnknownGame, find_game  # Loads every game.

    try:
        return max(2, find_game(game).min_seats)
    except UnknownGame:
        return 2
