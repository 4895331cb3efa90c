"""Splits text into rows of cells, detecting the separator and the header row."""

import csv
import io
import re
from itertools import islice

from msgspec import Struct

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.signups.headings import Meaning, meaning

SEPARATORS = "\t;|,"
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


def read_sheet(text: str) -> Sheet:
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
            # A lone "Players" above several columns is a title.
            return Sheet(None, _below(header, _rows(text, separator)).rows)
    return _below(header, _lines(text))


def _below(header: Row | None, rows: list[Row]) -> Sheet:
    return Sheet(header, [row for row in rows if header is None or row.line > header.line])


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
            elif _has_content("".join(cells)):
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
        if _has_content(cell):
            rows.append(Row(number, [cell]))
    return rows


def _has_content(text: str) -> bool:
    """False for an empty row, and for a rule drawn with dashes."""
    return bool(re.search(r'[^\s\u200b"|,;:=_*+-]', text))


def _header(rows: list[Row]) -> tuple[tuple[int, int], Row | None]:
    """The row with the most headings that are known, and how good it is. A title may hold one too."""
    best: tuple[tuple[int, int], Row | None] = ((0, 0), None)
    for index, row in enumerate(rows):
        meanings = [found for cell in islice(row.cells, 200) if (found := meaning(cell))]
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
    if set(meanings) == {"other"}:
        return len(meanings) >= max(2, filled - 1)
    if index == 0 or len(meanings) > 1 or any(cell.strip().casefold() == "name" for cell in cells):
        return True
    # With one heading to go by, what stands above must look like a title: short, or narrower.
    narrower = all(sum(map(bool, row.cells)) < filled for row in rows[:index])
    return meanings == ["name"] and (index < 3 or narrower or "name" in "".join(cells).casefold())


def _in_columns(rows: list[Row], separator: str) -> bool:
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
