"""Extracts every name from a sign-up list, or refuses the list and says what to fix."""

import re
import unicodedata
from collections.abc import Sequence

from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.tournament.signups.columns import looks_like_a_name, name_columns
from turnlog.domain.tournament.signups.encoding import decode
from turnlog.domain.tournament.signups.headings import meaning
from turnlog.domain.tournament.signups.sheet import Row, Sheet, read_sheet
from turnlog.domain.user_text import clean_name

MAX_BYTES = 2 * 1024 * 1024
MAX_NAMES = 10_000
MAX_LINES = 100_000

_BULLET = re.compile(r"(?:#?\d{1,5}\s?[.):]\s*(?=\D)|\d{1,5}\s-\s|[-*–—]\s+|[•·▪◦●]\s*)(?:\[[ xX]\]\s*)?")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_ADDRESS = re.compile(r"(?<=\S)(?:\s[-–]\s|\s)\s*[<(]?[^\s@]+@[^\s@]+\.[^\s@]+$")
_TITLE = re.compile(
    r"^#+\s|:$|\b(sign[- ]?ups?|registrations?|roster|entrants|participants|players|attendees|tournament"
    r"|championship|exported|generated|anmeldungen|teilnehmerliste|turnier|inscriptions|inscripciones)\b",
    re.IGNORECASE,
)
_FOOTER = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|count)(\W+(\d.*|players.*|entrants.*))?:?"
    r"|\(?\d+ (players|entrants|people|rows|records)\b.*"
    r"|(exported|generated|printed) (on|at|by|from|\d).*",
    re.IGNORECASE,
)


def read_signups(data: bytes, column: str | None = None) -> list[str]:
    """The names, in the order of the list. `column` is a heading, a number or a letter, or several with +."""
    if len(data) > MAX_BYTES:
        raise TooLarge("A sign-up list can be 2 MiB at most. Save just the column with the names.")
    text = decode(data).rstrip(" \t\n,;") + "\n"
    if text.count("\n") > MAX_LINES:
        raise TooLarge(f"A sign-up list can have {MAX_NAMES:,} names, on {MAX_LINES:,} lines, at most.")
    sheet = read_sheet(text)
    if not sheet.rows:
        raise Malformed("The list has no names in it. Give one on each line, or a sheet with a Name column.")
    entries = _across(sheet) if column is None else []
    entries = entries or _down(*name_columns(sheet, column))
    if len(entries) > MAX_NAMES:
        raise TooLarge(f"A sign-up list can have {MAX_NAMES:,} names at most; this one has {len(entries):,}.")
    if not entries:
        raise Malformed("The list has no names in it: the column for them is empty.")
    if not column and all(_EMAIL.fullmatch(entry[:400]) for _, entry in entries[1:] or entries):
        raise Malformed("The list has email addresses, but no names. Add a column with the heading Name.")
    named = [(line, _cleaned(line, entry)) for line, entry in _unnumbered(entries)]
    _refuse_duplicates(named)
    return [name for _, name in named]


def name_key(name: str) -> str:
    """A normalized name, for finding duplicates and for look-ups."""
    folded = unicodedata.normalize("NFKC", re.sub("[’‘ʼ`´]", "'", name)).casefold()
    return " ".join("".join(each for each in folded if unicodedata.category(each) != "Cf").split())


def _unnumbered(entries: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Strip list numbers. A bare number stays, as in "3 Amigos", unless the numbers count up from 1."""
    counting = all(entry.startswith(f"{number} ") for number, (_, entry) in enumerate(entries, 1))
    if len(entries) < 2 or not counting or _BULLET.match(entries[0][1]):
        return entries
    return [(line, entry.partition(" ")[2]) for line, entry in entries]


def _across(sheet: Sheet) -> list[tuple[int, str]]:
    """A single line of names, as in "Ann, Bo, Cy"."""
    row = sheet.rows[0]
    cells = [cell for cell in row.cells if cell]
    alone = len(sheet.rows) == 1 and sheet.header is None
    if alone and len(cells) > 2 and all(map(looks_like_a_name, cells)):
        return [(row.line, cell) for cell in cells]
    return []


def _down(sheet: Sheet, columns: Sequence[int]) -> list[tuple[int, str]]:
    header, entries = sheet.header, []
    headings = [header.cell(column).casefold() for column in columns] if header else None
    rows = list(sheet.rows if header else _below_title(sheet.rows))
    while rows and _is_footer(rows[-1], columns):
        rows.pop()
    for row in rows:
        cells = [row.cell(column) for column in columns]
        name = " ".join(filter(None, cells))
        if [cell.casefold() for cell in cells] == headings or name.startswith("# "):
            continue
        if header and row is sheet.rows[0] and len(row.cells) == 1 and meaning(name) == "name":
            continue
        if header:
            _check_aligned(row, header, columns)
        if name:
            entries.append((row.line, name))
        elif _has_address(row):
            raise Malformed(f"Line {row.line} has an email address but no name. Add one, or remove the line.")
    if 2 * sum(bool(_BULLET.match(name)) for _, name in entries) > len(entries):
        entries = [
            (line, name[mark.end() :] if (mark := _BULLET.match(name)) else name) for line, name in entries
        ]
    return [(line, name) for line, name in entries if name]


def _has_address(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _is_footer(row: Row, columns: Sequence[int]) -> bool:
    """No name, a word such as "Total" where the name would be, or that word beside a count."""
    name = " ".join(map(row.cell, columns)).strip()
    cells = [name] if looks_like_a_name(name) else row.cells
    return not _has_address(row) and (not name or any(map(_FOOTER.fullmatch, cells)))


def _below_title(rows: list[Row]) -> list[Row]:
    """Without a header, a line at the top is passed over only if it is plainly no name."""
    first = next((index for index, row in enumerate(rows[:4]) if _BULLET.match(row.cells[0])), 0)
    if len(rows) > first + 1 and all(_BULLET.match(row.cells[0]) for row in rows[first:]):
        return rows[first:]
    titles = [
        index
        for index, row in enumerate(rows[: min(3, len(rows) - 1)])
        if not any(row.cells[1:]) and _TITLE.search(row.cells[0])
    ]
    start = 0
    while start in titles:
        start += 1
    return rows[start:]


def _check_aligned(row: Row, header: Row, columns: Sequence[int]) -> None:
    """A separator in a name that is not quoted splits it, and pushes the rest of the row along."""
    if not any(row.cells[len(header.cells) :]) or len(header.cells) == 1:
        return
    address = next((index for index, cell in enumerate(row.cells) if "@" in cell), None)
    shifted = address is not None and address > 0 and "mail" in header.cell(address - 1).casefold()
    if shifted or len(header.cells) - 1 in columns:
        raise Malformed(
            f"Line {row.line} has {len(row.cells)} cells where the header has {len(header.cells)}. "
            "If a name holds the separator, put the name in quotation marks."
        )


def _cleaned(line: int, entry: str) -> str:
    # Spreadsheets are told that a cell is text by ="..." or an apostrophe, as in our own exports.
    entry = re.sub(r"""^="(.*)"$|^'(?=[-=+@])""", r"\1", entry)
    if "@" in entry and len(entry) < 400:
        entry = _ADDRESS.sub("", entry)
    if "\ufffd" in entry:
        raise Malformed(
            f'Line {line}: a letter of "{entry[:80]}" was lost when the file was saved. Type it again.'
        )
    return clean_name(entry, f"The name on line {line}")


def _refuse_duplicates(named: Sequence[tuple[int, str]]) -> None:
    seen: dict[str, list[tuple[int, str]]] = {}
    for line, name in named:
        seen.setdefault(name_key(name), []).append((line, name))
    twice = [
        f'"{each[0][1]}" is on lines {", ".join(str(line) for line, _ in each[:-1][:9])} and {each[-1][0]}'
        for each in seen.values()
        if len(each) > 1
    ]
    if twice:
        more = f"; and {len(twice) - 10} more" if len(twice) > 10 else ""
        raise Malformed(
            f"The list has a duplicate name: {'; '.join(twice[:10])}{more}. Remove the extra line or, "
            "if they are different people, add something that tells them apart."
        )
