"""A tournament's scoring: the points for each place, and the order of the tiebreaks."""

from collections.abc import Mapping, Sequence
from decimal import Decimal, InvalidOperation
from fractions import Fraction
from typing import Any

from msgspec import Struct

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.seating.sizes import LARGEST_TABLE, SMALLEST_TABLE, check_size

TIEBREAKS = (
    "buchholz",
    "buchholz-cut-1",
    "buchholz-cut-2",
    "buchholz-median",
    "sonneborn-berger",
    "wins",
    "head-to-head",
    "score",
    "score-share",
    "spread",
    "opponents-match-win",
    "game-win",
    "opponents-game-win",
    "draw",
)
"""All that `Tiebreaks` can work out. Each version of the rules lists those that it offers."""
DEFAULT_TIEBREAKS = ("buchholz", "sonneborn-berger", "wins", "head-to-head", "draw")

MOST_POINTS = 10_000
HIGHEST_SCORE = 10**9

# First and last place are worth the same at every size, so that a small table is no prize and no penalty.
_DEFAULT_POINTS: dict[int, tuple[float, ...]] = {
    2: (5, 1),
    3: (5, 3, 1),
    4: (5, 3, 2, 1),
    5: (5, 4, 3, 2, 1),
    6: (5, 4, 3, 2, 1.5, 1),
}

Number = int | float | str


class Scoring(Struct, frozen=True):
    size: int
    """The size of a full table."""
    points: dict[int, tuple[Fraction, ...]]
    """For each table size, the points by place."""
    bye: Fraction
    missed: Fraction
    forfeit: Fraction
    tiebreaks: tuple[str, ...]
    draw: Fraction | None = None
    """At a table of two. Without it, a tie takes the mean of its places."""
    best_of: int = 1
    low_score_wins: bool = False
    double_forfeit_has_opponent: bool = False
    """Whether those who all forfeit at one table count as each other's opponents in Buchholz."""

    @property
    def win(self) -> Fraction:
        return self.points[self.size][0]


def scoring(
    size: int,
    points: Mapping[Any, Sequence[Number]] | None = None,
    bye: Number | None = None,
    missed: Number = 0,
    forfeit: Number = 0,
    tiebreaks: Sequence[str] | None = None,
    draw: Number | None = None,
) -> Scoring:
    """Check a director's settings, and fill in the rest.

    A table size that `points` leaves out gets its default, stretched to the first and last place of a
    full table. Unless `bye` is given, a bye scores as first place at a full table.
    """
    check_size(size)
    given = dict(_row(key, row) for key, row in (points or {}).items())
    full = given.get(size) or ((Fraction(1), Fraction(0)) if size == 2 else (Fraction(5), Fraction(1)))
    stretch = (full[0] - full[-1]) / 4
    rows = {
        each: given.get(each) or tuple(full[-1] + (Fraction(value) - 1) * stretch for value in row)
        for each, row in _DEFAULT_POINTS.items()
    }
    drawn = None if draw is None else _exact(draw, "a draw")
    if drawn is not None and not rows[2][1] <= drawn <= rows[2][0]:
        win, loss = map(number, rows[2])
        raise Malformed(f"`draw_points` is from a loss's {loss} to a win's {win}, not {draw}.")
    return Scoring(
        draw=drawn,
        size=size,
        points=rows,
        bye=full[0] if bye is None else _exact(bye, "a bye"),
        missed=_exact(missed, "a missed round"),
        forfeit=_exact(forfeit, "a forfeit"),
        tiebreaks=DEFAULT_TIEBREAKS if tiebreaks is None else _order(tiebreaks),
    )


def number(value: Fraction) -> int | float:
    """The value as a JSON number. Only what is shown is rounded, never what is compared."""
    return value.numerator if value.denominator == 1 else float(value)


def _row(key: object, row: Sequence[Number]) -> tuple[int, tuple[Fraction, ...]]:
    size = next((size for size in _DEFAULT_POINTS if str(size) == str(key)), None)
    if size is None:
        raise Malformed(
            f"Points are set for each table size from {SMALLEST_TABLE} to {LARGEST_TABLE}, not for {key!r}."
        )
    if len(row) != size:
        raise Malformed(
            f"A table of {size} needs {size} points, one for each place, not {len(row)}. "
            "A tie needs none of its own: it takes the mean of its places"
            + (", or `draw_points`." if size == 2 else ".")
        )
    values = tuple(_exact(value, f"a place at a table of {size}") for value in row)
    if list(values) != sorted(values, reverse=True):
        raise Malformed(f"The points for a table of {size} go from first place to last, and may not rise.")
    return size, values


def _exact(value: Number, what: str) -> Fraction:
    return Fraction(decimal_text(value, f"The points for {what}"))


def decimal_text(value: Number, what: str, most: int = MOST_POINTS) -> str:
    """The number as it was written, so that 0.1 is a tenth, in its one shortest spelling."""
    try:
        # Decimal takes the digits of any script that this Python knows. A verdict must not vary so.
        written = Decimal(str(value).encode("ascii", "replace").decode())
        if abs(written) <= most and written == round(written, 4):
            return f"{round(written, 4):f}".rstrip("0").rstrip(".") if written else "0"
    except (InvalidOperation, ArithmeticError):
        pass
    raise Malformed(
        f"{what} must be a number from -{most} to {most} with at most four decimal places, not {value!r}."
    )


def _order(tiebreaks: Sequence[str]) -> tuple[str, ...]:
    for index, name in enumerate(tiebreaks):
        if name not in TIEBREAKS:
            raise Malformed(f"There is no tiebreak called {name!r}. Choose from {', '.join(TIEBREAKS)}.")
        if name in tiebreaks[:index]:
            raise Malformed(f"The tiebreak {name} is listed twice.")
    if "draw" in tiebreaks[:-1]:
        raise Malformed("The draw settles every tie, so it must be the last tiebreak.")
    return (*(name for name in tiebreaks if name != "draw"), "draw")
