"""`turnlog tournament import`: entering everyone on a sign-up list, or previewing that."""

import shlex
from collections.abc import Iterator, Sequence
from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.text import counted
from turnlog.domain.tournament.signups import MAX_BYTES
from turnlog.services.cli.sources import read_file
from turnlog.services.cli.tournament.entrants import entrant_lines
from turnlog.services.cli.tournament.output import columns
from turnlog.services.cli.tournament.session import DEFAULT_TARGET, Flag, Target, directing
from turnlog.services.client import Json

_ROWS_SHOWN = 6
_COLUMNS_SHOWN = 12


async def import_(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    *,
    preview: Flag = False,
    column: str | None = None,
    heading_row: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    seed_column: str | None = None,
    status_column: str | None = None,
    apart_column: str | None = None,
    with_waiting: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Enter everyone on a sign-up list who is not entered yet, or nobody if the list has a fault.

    Parameters
    ----------
    file
        An .xlsx, .ods, .xls or CSV file, or one name a line; - is standard input.
    preview
        Add nobody. Show how the list is read, who would be entered, and what is passed over.
    column
        The column with the names: a heading, a number or a letter. 2+1 joins two.
    heading_row
        The line with the headings, or 0 for none.
    encoding
        Such as utf-8, windows-1254 or shift_jis.
    sheet
        Of a workbook, by name or number.
    seed_column
        The column with the seeds, or none.
    status_column
        The column that says who is coming, or none.
    apart_column
        The column with labels, or none. Entrants who share one are kept apart.
    with_waiting
        Enter those on the list's own waiting list too, after the rest.
    """
    async with directing(target) as session:
        if len(data := read_file(file, MAX_BYTES)) > MAX_BYTES:
            raise TooLarge("A sign-up list can be 2 MiB at most. Save just the column with the names.")
        answer = await session.call(
            "POST",
            "/entrants/import",
            data,
            preview=preview,
            explain=preview,
            skip_entered=True,
            column=column,
            heading_row=heading_row,
            encoding=encoding,
            sheet=sheet,
            seed_column=seed_column,
            status_column=status_column,
            apart_column=apart_column,
            with_waiting=with_waiting,
        )
        session.answer(answer, preview_lines(answer) if preview else _added_lines(answer))
        if answer.get("problem"):
            raise Malformed(answer["problem"])


def _added_lines(answer: Json) -> Iterator[str]:
    yield from entrant_lines(answer["entrants"])
    yield from remarks(answer)
    yield f"Added {counted(answer['added'], 'entrant')}."


def preview_lines(answer: Json, noun: str = "entrant") -> Iterator[str]:
    layout, people = answer["layout"], answer["entrants"]
    if layout["top_rows"]:
        yield from ("The list begins:", *_top_rows(layout["top_rows"][:_ROWS_SHOWN]), "")
        yield f"It is read as with: {' '.join(_options(layout))}"
    if not answer["problem"]:
        rows = [[each["line"], each["name"], each["seed"], ", ".join(each["apart"])] for each in people]
        yield from ("", *columns(["Line", "Name", "Seed", "Apart"], rows), *remarks(answer))
        yield f"Nobody was added. Without --preview, {counted(len(people), noun)} would be."


def _top_rows(rows: Sequence[Json]) -> Iterator[str]:
    width = min(_COLUMNS_SHOWN, max(len(row["cells"]) for row in rows))
    cells = [[row["line"], *(cell[:30] for cell in (row["cells"] + [""] * width)[:width])] for row in rows]
    return columns(["Line", *(f"Column {number}" for number in range(1, width + 1))], cells)


def _options(layout: Json) -> Iterator[str]:
    chosen = layout | {"column": "+".join(map(str, layout["columns"])) or None}
    for name in (
        "sheet",
        "encoding",
        "heading_row",
        "column",
        "seed_column",
        "status_column",
        "apart_column",
    ):
        if chosen[name] is not None:
            yield f"--{name.replace('_', '-')} {shlex.quote(str(chosen[name]))}"


def remarks(answer: Json) -> Iterator[str]:
    rows = [[each["line"], each["text"][:60], each["why"]] for each in answer["passed_over"]]
    if rows:
        yield from ("", *columns(["Line", "Passed over", "Why"], rows), "")
    yield from (f"Warning: {warning}" for warning in answer["warnings"])


COMMANDS = (import_,)
