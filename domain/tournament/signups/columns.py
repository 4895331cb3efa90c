"""Which columns of a sheet hold the names. Where that is in doubt, the director is asked."""

import re
from collections.abc import Sequence

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.signups.headings import Meaning, meaning, mentions_a_name
from turnlog.domain.tournament.signups.sheet import MAX_COLUMNS, Row, Sheet

_SAMPLE = 200
_POSITIONS = re.compile(r"[\d+ ]+")
_NO_NAME = re.compile(
    r"[^\s@]+@[\w-]+\.\S+|https?://.*|[\W\d_]*|\W*\d[\W\dTZ]*([ap]m)?|yes|no|true|false|paid|unpaid|ja|nein|oui|non",
    re.IGNORECASE,
)
_EAST_ASIAN = re.compile(
    r"[\u3005\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff]+"
)


def looks_like_a_name(cell: str) -> bool:
    return len(cell) <= 200 and not _NO_NAME.fullmatch(cell)


def with_header(sheet: Sheet, chosen: str | None) -> Sheet:
    """Finds a header whose words are unknown: by the heading that was chosen, or by what stands below it."""
    if chosen and not sheet.header:
        for row in sheet.rows[:30]:
            if _by_name(row, chosen) and not _POSITIONS.fullmatch(chosen):
                return sheet.headed_by(row.line)
    return _with_unknown_header(sheet)


def name_columns(sheet: Sheet, chosen: str | None) -> list[int]:
    """The columns that make up a name, in the order in which they are said."""
    if chosen and chosen.strip():
        return _as_chosen(sheet, chosen)
    return _by_heading(sheet, sheet.header) if sheet.header else _by_content(sheet)


def chosen_column(sheet: Sheet, chosen: str) -> int:
    return _as_chosen(sheet, chosen)[0]


def _values(sheet: Sheet, column: int) -> list[str]:
    return [cell for row in sheet.rows[:_SAMPLE] if (cell := row.cell(column))]


def _holds_names(sheet: Sheet, column: int) -> bool:
    values = _values(sheet, column)
    return 2 * sum(map(looks_like_a_name, values)) > len(values)


def _width(sheet: Sheet) -> int:
    rows = [*filter(None, [sheet.header]), *sheet.rows[:_SAMPLE]]
    return min(MAX_COLUMNS, max(len(row.cells) for row in rows))


def _with_unknown_header(sheet: Sheet) -> Sheet:
    """A row of words is a header, whatever they mean, if a column below it is all addresses or numbers."""
    index = next((index for index, row in enumerate(sheet.rows) if sum(map(bool, row.cells)) > 1), None)
    if sheet.header or index is None:
        return sheet
    top, below = sheet.rows[index], sheet.headed_by(sheet.rows[index].line)
    if all(looks_like_a_name(cell) for cell in top.cells if cell.strip("#")):
        for column, cell in enumerate(top.cells[:MAX_COLUMNS]):
            values = _values(below, column)
            if cell and (mentions_a_name(cell) or (values and not any(map(looks_like_a_name, values)))):
                return below
    return sheet


def _by_heading(sheet: Sheet, header: Row) -> list[int]:
    found: dict[Meaning | None, list[int]] = {}
    for column, heading in enumerate(header.cells[:MAX_COLUMNS]):
        if _holds_names(sheet, column) or len(header.cells) == 1:
            kind = meaning(heading) or ("alias" if mentions_a_name(heading) else None)
            found.setdefault(kind, []).append(column)

    def only(kind: Meaning) -> list[int]:
        columns = found.get(kind, [])
        if any(_values(sheet, column) != _values(sheet, columns[0]) for column in columns):
            raise _unclear(sheet, columns)
        return columns[:1]

    def in_order(given: list[int], family: list[int]) -> list[int]:
        cells = [cell for column in given + family for cell in _values(sheet, column)]
        if only("leading_last") or all(map(_EAST_ASIAN.fullmatch, cells)):
            return family + only("middle") + given
        return given + only("middle") + family

    first, last = only("first"), (only("last") or only("leading_last")) + only("second_last")
    if first and last:
        return in_order(first, last)
    if name := only("name"):
        # Beside "Vorname" or "Surname", a plain "Name" is the other half, unless it holds both.
        part = first or last
        if not part or all(row.cell(part[0]) in row.cell(name[0]) for row in sheet.rows[:_SAMPLE]):
            return name
        return in_order(first or name, last or name)
    if columns := first or last or only("alias"):
        return columns
    for heading in header.cells[:MAX_COLUMNS]:
        if meaning(heading) == "name":
            raise Malformed(f'The column "{heading[:40]}" has no names in it. Say which column to use.')
    if len(headed := [column for column, cell in enumerate(header.cells) if cell]) == 1:
        return headed
    headings = ", ".join(f'"{cell[:40]}"' for cell in header.cells[:20] if cell)
    raise Malformed(
        f"None of the columns on line {header.line} ({headings}) is clearly the names. "
        'Head the right one "Name", or say which column to use.'
    )


def _by_content(sheet: Sheet) -> list[int]:
    used = {column for row in sheet.rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1:
        return list(used)
    columns = [column for column in range(_width(sheet)) if _holds_names(sheet, column)]
    if not columns:
        raise Malformed("No column of this list holds names: they are all addresses, numbers or the like.")
    # A column of remarks is mostly empty.
    fullest = max(len(_values(sheet, column)) for column in columns)
    columns = [column for column in columns if 2 * len(_values(sheet, column)) > fullest]
    if len(columns) == 1:
        return columns
    # Full names, beside clubs or towns that come up more than once.
    first, *others = (_values(sheet, column) for column in columns)
    if all(" " in value for value in first) and all(len(set(each)) < len(each) for each in others):
        return columns[:1]
    raise _unclear(sheet, columns)


def _unclear(sheet: Sheet, columns: Sequence[int]) -> Malformed:
    labels = [
        f'"{sheet.header.cells[column][:40]}" (column {column + 1})'
        if sheet.header
        else f'column {column + 1} ("{_values(sheet, column)[0][:40]}")'
        for column in columns[:10]
    ]
    return Malformed(
        f"It is unclear which column holds the names: {' or '.join(labels)}. Say which column to use, "
        f"such as {columns[0] + 1}, or {columns[0] + 1}+{columns[1] + 1} to join two."
    )


def _by_name(header: Row, chosen: str) -> list[int]:
    headings = [" ".join(cell.casefold().split()) for cell in header.cells[:MAX_COLUMNS]]
    for parts in ([chosen], chosen.split("+")):
        wanted = [" ".join(part.casefold().split()) for part in parts]
        if all(part and part in headings for part in wanted):
            return [headings.index(part) for part in wanted]
    return []


def _as_chosen(sheet: Sheet, chosen: str) -> list[int]:
    """By heading, number or letter, and several joined with a plus."""
    named = _by_name(sheet.header, chosen) if sheet.header else []
    if named and not _POSITIONS.fullmatch(chosen):
        return named
    parts = [part.strip() for part in chosen.split("+")]
    width = _width(sheet)
    positions = {str(column + 1): column for column in range(width)}
    positions |= {chr(ord("A") + column): column for column in range(min(width, 26))}
    if all(part.upper() in positions for part in parts):
        return [positions[part.upper()] for part in parts]
    if named:
        return named
    headings = ", ".join(f'"{cell[:40]}"' for cell in sheet.header.cells[:20] if cell) if sheet.header else ""
    raise Malformed(
        f'The list has no column "{chosen[:80]}". Give a number from 1 to {width}'
        + (f", or one of {headings}." if headings else ".")
    )
