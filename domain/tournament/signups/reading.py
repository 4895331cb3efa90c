"""What a director may choose about a list, and what reading it gives."""

from typing import NamedTuple

from msgspec import Struct, field

from turnlog.domain.tournament.signups.sheet import Row

NO_COLUMN = "none"
MAX_QUOTED = 100


class Choices(Struct, frozen=True, kw_only=True):
    """Whatever is None is detected. A column is a heading, a number or a letter."""

    column: str | None = None
    """Several are joined with a plus."""
    heading_row: int | None = None
    """0 for a list with no headings."""
    encoding: str | None = None
    sheet: str | None = None
    seed_column: str | None = None
    status_column: str | None = None
    apart_column: str | None = None
    with_waiting: bool = False
    """Enter those on the list's own waiting list too, after the rest."""


class ListedPerson(Struct, frozen=True):
    line: int
    name: str
    seed: int | None
    apart: tuple[str, ...]


class PassedOver(Struct, frozen=True):
    line: int
    text: str
    why: str


class ListLayout(Struct):
    """How the file was read, as far as it was. Columns count from 1."""

    encoding: str | None
    sheet: str | None
    sheets: list[str]
    heading_row: int
    columns: list[int]
    seed_column: int | None
    status_column: int | None
    apart_column: int | None
    waiting: int
    """How many are on the list's own waiting list."""
    top_rows: list[Row]


class Entry(NamedTuple):
    """A row that may be a person, and its name as it is written."""

    row: Row
    name: str
    waiting: bool = False


class SignUpList(Struct):
    people: list[ListedPerson] = []
    passed_over: list[PassedOver] = []
    warnings: list[str] = []
    layout: ListLayout = field(
        default_factory=lambda: ListLayout(None, None, [], 0, [], None, None, None, 0, [])
    )
    problem: str | None = None
    """Why the list is refused. Then there are no people."""

    def pass_over(self, row: Row, why: str) -> None:
        text = ", ".join(" ".join(cell[:MAX_QUOTED].split()) for cell in row.cells if cell)
        self.passed_over.append(PassedOver(row.line, text[:MAX_QUOTED], why))


def some_lines(lines: list[int]) -> str:
    """Such as "line 4" or "lines 4, 7 and 9"."""
    *first, last = [*map(str, lines[:6]), *[f"{len(lines) - 6} more"] * (len(lines) > 6)]
    return f"lines {', '.join(first)} and {last}" if first else f"line {last}"
