"""Splits text into rows of cells, detecting the separator and the header row."""

import csv
import io
import re
from itertools import islice

from msgspec import Struct

from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.tournament.signups.headings import MOSTLY_NAMES, Meaning, meaning

SEPARATORS = "\t;|,"
MAX_COLUMNS = 200
MAX_LINES = 100_000
HEADER_WITHIN = 30
"""How many rows with something in them are searched for the header."""

_ADDRESS = re.compile(r"\w@\w[\w.-]*\.\w")
_BROKEN_CELL = re.compile(r'^"(?:[^"\n]|"")*+(?:\n(?:[^"\n]|"")*+){1,3}"$', re.MULTILINE)
_DECLARED = re.compile(r'\s*"?sep=([^\w\n"])"?[,;\t]*\n', re.IGNORECASE)


class Row(Struct, frozen=True):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


class Sheet(Struct, frozen=True):
    header: Row | None
    rows: list[Row]
    """Those below the header that have something in them."""
    above: list[Row] = []

    def every_row(self) -> list[Row]:
        return [*self.above, *filter(None, [self.header]), *self.rows]

    def headed_by(self, line: int) -> "Sheet":
        """With that line for its header, or with none for 0."""
        rows = self.every_row()
        header = next((row for row in rows if row.line == line), None)
        if line and header is None:
            raise Malformed(f"Line {line} has no headings: it is empty, or past the end of the list.")
        return _below(header, rows)


def sheet_of(rows: list[Row]) -> Sheet:
    """For cells that come apart already, as a workbook's do."""
    # One column is read as a pasted list is. It may be a CSV file that was opened with the wrong separator.
    used = {column for row in rows for column, cell in enumerate(row.cells) if cell}
    if len(used) == 1:
        lines = {row.line: " ".join("".join(row.cells).replace("\0", "").splitlines()) for row in rows}
        text = "".join(lines.get(line, "") + "\n" for line in range(min(lines), max(lines) + 1))
        split, margin = read_sheet(text, min(lines)), [""] * min(used)
        moved = [Row(row.line, margin + row.cells) for row in split.every_row()]
        sheet = Sheet(None, moved[len(split.above) :], moved[: len(split.above)])
        return sheet.headed_by(split.header.line) if split.header else sheet
    header = _header(rows[:HEADER_WITHIN])[1]
    sheet = _below(header, rows)
    return _without_lone_title(sheet) if header and sum(map(bool, header.cells)) == 1 else sheet


def _without_lone_title(sheet: Sheet) -> Sheet:
    """A lone "Players" above several columns is a title."""
    return Sheet(None, sheet.rows, [*sheet.above, *filter(None, [sheet.header])])


def read_sheet(text: str, first_line: int = 1) -> Sheet:
    text = text.rstrip(" \t\n,;") + "\n"
    if text.count("\n") > MAX_LINES:
        raise TooLarge(f"A sign-up list can have 10,000 names, on {MAX_LINES:,} lines, at most.")
    text = "\n" * (first_line - 1) + text
    separators = SEPARATORS
    if declared := _DECLARED.match(text):
        separators = declared[1]
        text = "\n" * declared[0].count("\n") + text[declared.end() :]
    samples = {separator: _rows(text, separator, HEADER_WITHIN) for separator in separators}
    headers = {separator: _header(rows) for separator, rows in samples.items()}
    headed = max(separators, key=lambda separator: headers[separator][0])
    if (header := headers[headed][1]) and len(header.cells) > 1:
        return _below(header, _rows(text, headed))
    # Columns that are lined up with spaces, as when a table is copied out of a mail.
    tabbed = re.sub(r"(?<=\S) {2,}(?=\S)", "\t", text)
    (known, _), spaced = _header(_rows(tabbed, "\t", HEADER_WITHIN))
    if spaced and known > 1:
        return _below(spaced, _rows(tabbed, "\t"))
    for separator, rows in samples.items():
        if _in_columns(rows, separator):
            rows = _rows(text, separator)
            return _without_lone_title(_below(header and Row(header.line, header.cells[:1]), rows))
    return _below(header, _lines(text))


def _below(header: Row | None, rows: list[Row]) -> Sheet:
    line = header.line if header else 0
    return Sheet(header, [row for row in rows if row.line > line], [row for row in rows if row.line < line])


def _rows(text: str, separator: str, limit: int | None = None) -> list[Row]:
    """Leading spaces stay on the cells of a sample, since they tell "Sample, Zoe" from two columns."""
    # A closing line shows whether the last quotation mark was ever closed.
    reader = csv.reader(io.StringIO(text + "\0"), delimiter=separator, skipinitialspace=limit is None)
    rows: list[Row] = []
    line = 1
    try:
        for cells in reader:
            if cells and "\0" in cells[-1]:
                if cells != ["\0"]:
                    raise csv.Error
            elif has_content("".join(cells)):
                rows.append(Row(line, cells if limit else [cell.strip() for cell in cells]))
            if len(rows) == limit:
                break
            line = reader.line_num + 1
    except csv.Error:
        if limit is None:
            raise Malformed(f'Line {line} opens a quotation mark (") that is never closed.') from None
    return rows


def _lines(text: str) -> list[Row]:
    rows = []
    # A spreadsheet quotes a cell that has a line break in it. The breaks go after it, to keep the numbering.
    text = _BROKEN_CELL.sub(lambda cell: cell[0].replace("\n", " ") + "\n" * cell[0].count("\n"), text)
    for number, line in enumerate(text.split("\n"), 1):
        cell = line.strip().strip(SEPARATORS).strip()
        if quoted := re.fullmatch(r'"((?:[^"]|"")*)"', cell):
            cell = quoted[1].replace('""', '"').strip()
        if has_content(cell):
            rows.append(Row(number, [cell]))
    return rows


def has_content(text: str) -> bool:
    """False for an empty row, and for a rule drawn with dashes."""
    return bool(re.search(r'[^\s\u200b"|,;:=_*+-]', text))


def _header(rows: list[Row]) -> tuple[tuple[int, int], Row | None]:
    """The row with the most headings that are known, and how good it is. A title may hold one too."""
    best: tuple[tuple[int, int], Row | None] = ((0, 0), None)
    for index, row in enumerate(rows):
        meanings = [found for cell in islice(row.cells, MAX_COLUMNS) if (found := meaning(cell))]
        filled = sum(bool(cell.strip()) for cell in row.cells)
        if not meanings or not _could_be_header(rows, index, meanings, filled):
            continue
        merit = (len(meanings), min(filled, 2))
        if merit > best[0]:
            best = (merit, Row(row.line, [cell.strip() for cell in row.cells]))
    return best


def _could_be_header(rows: list[Row], index: int, meanings: list[Meaning], filled: int) -> bool:
    """A heading's word may also be somebody's name, or an answer such as "no" or "paid"."""
    cells = rows[index].cells
    if any(_ADDRESS.search(cell[:200]) for cell in cells if len(cell.split()) == 1):
        return False
    if len(meanings) == 1 and not MOSTLY_NAMES.isdisjoint(cell.strip().lower() for cell in cells):
        return False
    if set(meanings) <= {"other", "seed", "apart", "status", "payment", "cancelled"}:
        return len(meanings) >= max(2, filled - 1)
    if index == 0 or len(meanings) > 1 or any(cell.strip().casefold() == "name" for cell in cells):
        return True
    # With one heading to go by, what stands above must look like a title: short, or narrower.
    narrower = all(sum(map(bool, row.cells)) < filled for row in rows[:index])
    return meanings == ["name"] and (index < 3 or narrower or "name" in "".join(cells).casefold())


def _in_columns(rows: list[Row], separator: str) -> bool:
    # The commas in the title of a numbered list say nothing of the list.
    rows = rows[next((index for index, row in enumerate(rows) if re.match(r"1[.)] \S", row.cells[0])), 0) :]
    split = [row.cells for row in rows if sum(bool(cell.strip()) for cell in row.cells) > 1]
    if separator == "," and all(_is_one_name(cells) for cells in split):
        return False
    # One name with a separator in it does not make a list of names into a table.
    if separator == "\t" or any(_ADDRESS.search(cell[:200]) for cells in split for cell in cells):
        return bool(split)
    return 2 * len(split) > len(rows)


def _is_one_name(cells: list[str]) -> bool:
    """As in "Sample, Zoe" or "John Sample, Jr.", where the comma is followed by a space."""
    return len(cells) == 2 and cells[1].startswith(" ") and not re.search(r"[@\d]", cells[1])
