"""Extracts every person from a sign-up list, or refuses the list and says what to fix."""

import re
import unicodedata
from collections.abc import Iterator, Sequence

from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.tournament.signups import chat, details
from turnlog.domain.tournament.signups.columns import looks_like_a_name, name_columns, with_header
from turnlog.domain.tournament.signups.encoding import ENCODINGS, decode
from turnlog.domain.tournament.signups.headings import MOSTLY_NAMES, SOMETIMES_NAMES, meaning
from turnlog.domain.tournament.signups.reading import (
    MAX_QUOTED,
    Choices,
    Entry,
    ListedPerson,
    SignUpList,
    some_lines,
)
from turnlog.domain.tournament.signups.sheet import HEADER_WITHIN, Row, Sheet, read_sheet, sheet_of
from turnlog.domain.tournament.signups.workbook import is_workbook, read_workbook
from turnlog.domain.user_text import clean_name

MAX_BYTES = 2 * 1024 * 1024
MAX_NAMES = 10_000

_WAITING = "on the waiting list"
_BROKEN = "an error in a formula"
_WORTH_A_WARNING = (_BROKEN, chat.TITLE, chat.NOT_COMING, chat.UNDECIDED, _WAITING)
_NO_NAMES = "The list has no names in it. Give one on each line, or a sheet with a Name column."
_FORMULA_ERROR = re.compile(r"#(N/A|N/?[VD]|[A-Z/0]{3,6}[!?])|Err:\d{3}")
_EMAIL = re.compile(r"[\w.+-]+@[\w-]+(\.[\w-]+)+")
_ADDRESS = re.compile(r"(?<=\S)(?:\s[-–]\s|\s)\s*[<(]?[^\s@]+@[^\s@]+\.[^\s@]+$")
_FOOTER = re.compile(
    r"(grand |sub)?(totals?|sum|summe|gesamt|count)(\W+(\d.*|players.*|entrants.*))?:?"
    r"|\(?\d+ (players|entrants|people|rows|records)\b.*"
    r"|(exported|generated|printed) (on|at|by|from|\d).*",
    re.IGNORECASE,
)


def read_list(data: bytes, choices: Choices | None = None) -> SignUpList:
    """The people, in the order of the list. A fault is its `problem`, beside all that was found before it."""
    if len(data) > MAX_BYTES:
        raise TooLarge("A sign-up list can be 2 MiB at most. Save just the column with the names.")
    found, choices = SignUpList(), choices or Choices()
    try:
        read = _from_workbook if is_workbook(data) else _from_text
        sheet, guessed = read(data, choices, found)
        sheet = _with_heading_row(sheet, choices, found)
        found.people = _people(sheet, choices, found)
        _warn(found, guessed)
        if choices.heading_row is None:
            found.warnings += _doubts_about_the_top(sheet, found.people)
    except Malformed as fault:
        found.problem = fault.detail
    found.passed_over.sort(key=lambda each: each.line)
    return found


def name_key(name: str) -> str:
    """A normalized name, for finding duplicates and for look-ups."""
    folded = unicodedata.normalize("NFKC", re.sub("[’‘ʼ`´]", "'", name)).casefold()
    return " ".join("".join(each for each in folded if unicodedata.category(each) != "Cf").split())


def _from_text(data: bytes, choices: Choices, found: SignUpList) -> tuple[Sheet, bool]:
    """The sheet, and whether its encoding is a guess."""
    text, found.layout.encoding, guessed = decode(data, choices.encoding)
    return read_sheet(text), guessed


def _from_workbook(data: bytes, choices: Choices, found: SignUpList) -> tuple[Sheet, bool]:
    """The sheet that was chosen, or the first that has a heading for names, or the first."""
    sheets = read_workbook(data)
    names = found.layout.sheets = list(sheets)
    if not names:
        raise Malformed(_NO_NAMES)
    listed = ", ".join(f'"{name[:40]}"' for name in names[:10])
    if wanted := (choices.sheet or "").strip():
        by_number = {str(number): name for number, name in enumerate(names, 1)}
        name = next((name for name in names if name_key(name) == name_key(wanted)), by_number.get(wanted))
        if name is None:
            raise Malformed(
                f'The workbook has no sheet "{wanted[:40]}" with anything in it. It has {listed}.'
            )
    else:
        name = next((name for name in names if _has_name_heading(sheets[name])), names[0])
        if len(names) > 1:
            found.warnings.append(f'Only the sheet "{name[:40]}" was read, of {listed}.')
    found.layout.sheet = name
    return sheet_of(sheets[name]), False


def _has_name_heading(rows: list[Row]) -> bool:
    return any(
        meaning(cell) in ("name", "first") for row in rows[:HEADER_WITHIN] for cell in row.cells if cell
    )


def _with_heading_row(sheet: Sheet, choices: Choices, found: SignUpList) -> Sheet:
    layout = found.layout
    top = sheet.every_row()[:HEADER_WITHIN]
    layout.top_rows = [Row(row.line, [cell[:MAX_QUOTED] for cell in row.cells[:50]]) for row in top]
    if choices.heading_row is None:
        sheet = with_header(sheet, choices.column)
    else:
        sheet = sheet.headed_by(choices.heading_row)
    layout.heading_row = sheet.header.line if sheet.header else 0
    for row in sheet.above:
        found.pass_over(row, "above the headings" if sheet.header else chat.TITLE)
    if not sheet.rows:
        raise Malformed(_NO_NAMES)
    return sheet


def _people(sheet: Sheet, choices: Choices, found: SignUpList) -> list[ListedPerson]:
    layout = found.layout
    statuses = details.detail_columns(sheet, choices.status_column, "status", "payment", "cancelled")
    seed = next(iter(details.detail_columns(sheet, choices.seed_column, "seed")), None)
    apart = next(iter(details.detail_columns(sheet, choices.apart_column, "apart")), None)
    layout.status_column, layout.seed_column, layout.apart_column = (
        None if column is None else column + 1 for column in (next(iter(statuses), None), seed, apart)
    )
    entries = _entries(sheet, choices, statuses, found)
    rows = [entry.row for entry in entries]
    seeds, labels = details.seeds(rows, seed, found), details.labels(rows, apart, found)
    people = [
        ListedPerson(row.line, _cleaned(row.line, name), *more)
        for (row, name, _), more in zip(entries, zip(seeds, labels, strict=True), strict=True)
    ]
    _refuse_duplicates([(person.line, person.name) for person in people])
    return people


def _entries(sheet: Sheet, choices: Choices, statuses: list[int], found: SignUpList) -> list[Entry]:
    if choices.column or not (entries := _across(sheet)):
        columns = name_columns(sheet, choices.column)
        found.layout.columns = [column + 1 for column in columns]
        entries = _down(sheet, columns, found)
        kinds = {meaning(sheet.header.cell(column)) for column in columns} if sheet.header else {None}
        if not choices.column and kinds <= {"last", "leading_last", "second_last"}:
            found.warnings.append(
                "Only family names were found. If given names are there, choose the columns."
            )
    # Refused before the work that each would take. Up to as many again may yet be passed over.
    _refuse_too_many(len(entries), 2 * MAX_NAMES)
    entries = details.still_coming(entries, sheet, statuses, found)
    if nameless := next((entry.row for entry in entries if not entry.name), None):
        raise Malformed(
            f"Line {nameless.line} has an email address but no name. Add one, or remove the line."
        )
    entries = chat.people_among(entries, found, headed=sheet.header is not None)
    waiting, entries = (
        [each for each in entries if each.waiting],
        [each for each in entries if not each.waiting],
    )
    found.layout.waiting = len(waiting)
    if choices.with_waiting:
        entries += waiting
    else:
        for entry in waiting:
            found.pass_over(entry.row, _WAITING)
    _refuse_too_many(len(entries), MAX_NAMES)
    if not entries:
        reasons = ", ".join(dict.fromkeys(each.why for each in found.passed_over))
        raise Malformed(f"The list has no names in it: every line was passed over ({reasons}).")
    if not choices.column and all(_EMAIL.fullmatch(entry.name[:400]) for entry in entries[1:] or entries):
        raise Malformed("The list has email addresses, but no names. Add a column with the heading Name.")
    return entries


def _refuse_too_many(count: int, most: int) -> None:
    if count > most:
        raise TooLarge(f"A sign-up list can have {MAX_NAMES:,} names at most; this one has {count:,}.")


def _warn(found: SignUpList, guessed: bool) -> None:
    people, warnings = found.people, found.warnings
    # Where only other columns have such letters, a wrong guess does no harm.
    texts = (text for person in people for text in (person.name, *person.apart))
    if guessed and (example := next((text for text in texts if not text.isascii()), None)):
        encoding = ENCODINGS[found.layout.encoding or ""]
        warnings.append(
            f'The encoding was guessed to be {encoding}, which gives "{example}". '
            "If that is misspelt, choose another encoding."
        )
    for why in _WORTH_A_WARNING:
        if passed := [each for each in found.passed_over if each.why == why]:
            lines = sorted({each.line for each in passed})
            warnings.append(f"Passed over as {why}: {some_lines(lines)}.")
    if lost := [person.line for person in people if re.search(r"\?\w|\?\?|^\?", person.name)]:
        warnings.append(
            f'A "?" may stand for a letter that was lost when the file was saved: {some_lines(lost)}.'
        )


def _doubts_about_the_top(sheet: Sheet, people: list[ListedPerson]) -> Iterator[str]:
    advice = "If that is wrong, choose the heading row."
    if sheet.header:
        heading, *others = filter(None, sheet.header.cells)
        if not others and (sheet.above or heading.lower() in SOMETIMES_NAMES):
            above = ", and what stands above it is passed over" * bool(sheet.above)
            yield f'"{heading[:40]}" on line {sheet.header.line} is taken for a heading{above}. {advice}'
    elif people[0].line == sheet.rows[0].line and not chat.is_marked(sheet.rows[0].cells[0]):
        lines = [person.line for person in people[:3]]
        set_apart = len(lines) == 3 and lines[1] - lines[0] > 1 == lines[2] - lines[1]
        if set_apart or people[0].name.lower() in MOSTLY_NAMES:
            yield f'"{people[0].name}" is taken for a name, not a title or a heading. {advice}'


def _across(sheet: Sheet) -> list[Entry]:
    """A single line of names, as in "Ann, Bo, Cy"."""
    row = sheet.rows[0]
    if len(sheet.rows) > 1 or sheet.header:
        return []
    names = chat.numbered_in_one_line(" ".join(row.cells))
    cells = [name.strip() for cell in row.cells for name in re.split("[、，；]", cell) if name.strip()]
    if not names and len(cells) > 2 and all(map(looks_like_a_name, cells)):
        names = cells
    return [Entry(Row(row.line, [name]), name) for name in names]


def _down(sheet: Sheet, columns: Sequence[int], found: SignUpList) -> list[Entry]:
    """Rows with an email address but no name are among them, since their status may excuse them."""
    header, entries, rows = sheet.header, [], list(sheet.rows)
    headings = [header.cell(column).casefold() for column in columns] if header else None
    while rows and _is_footer(rows[-1], columns):
        found.pass_over(rows.pop(), "a total or a closing line")
    for row in rows:
        cells = [row.cell(column) for column in columns]
        name = " ".join(filter(None, cells))
        filled = [cell for cell in row.cells if cell]
        second_heading = header and row is rows[0] and len(filled) == 1 and meaning(name) == "name"
        if second_heading or [cell.casefold() for cell in cells] == headings:
            found.pass_over(row, "the headings again")
        elif any(map(_FORMULA_ERROR.fullmatch, cells)):
            found.pass_over(row, _BROKEN)
        elif name.startswith("# "):
            found.pass_over(row, "a comment")
        elif name or _has_address(row):
            if header:
                _check_aligned(row, header, columns)
            entries.append(Entry(row, name))
        elif len(filled) == 1 and chat.is_section_title(filled[0]):
            entries.append(Entry(row, filled[0]))
        else:
            found.pass_over(row, "no name")
    return entries


def _has_address(row: Row) -> bool:
    return any("@" in cell for cell in row.cells)


def _is_footer(row: Row, columns: Sequence[int]) -> bool:
    """No name, a word such as "Total" where the name would be, or that word beside a count."""
    name = " ".join(map(row.cell, columns)).strip()
    cells = [name] if looks_like_a_name(name) else row.cells
    return not _has_address(row) and (not name or any(map(_FOOTER.fullmatch, cells)))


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
