"""The columns beside the names: whether somebody is coming, their seed, and labels to keep apart."""

import re

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.entrants import MAX_LABELS
from turnlog.domain.tournament.signups.chat import NOT_COMING, UNDECIDED
from turnlog.domain.tournament.signups.columns import chosen_column
from turnlog.domain.tournament.signups.headings import Meaning, answer, meaning
from turnlog.domain.tournament.signups.reading import NO_COLUMN, Entry, SignUpList, some_lines
from turnlog.domain.tournament.signups.sheet import MAX_COLUMNS, Row, Sheet
from turnlog.domain.user_text import MAX_NAME, clean_name

MAX_SEED = 1_000_000

_SEED = re.compile(r"#?\s?(\d{1,7}(?:[.,]\d{0,20})?(?:[eE]\+?0?\d)?)(?:st|nd|rd|th)?")


def detail_columns(sheet: Sheet, chosen: str | None, *kinds: Meaning) -> list[int]:
    if chosen and chosen.strip():
        return [] if chosen.strip().lower() == NO_COLUMN else [chosen_column(sheet, chosen)]
    headings = sheet.header.cells[:MAX_COLUMNS] if sheet.header else []
    return [column for column, heading in enumerate(headings) if meaning(heading) in kinds]


def still_coming(entries: list[Entry], sheet: Sheet, columns: list[int], found: SignUpList) -> list[Entry]:
    """A status that is not understood keeps nobody out, and gets a warning."""
    kinds = {column: meaning(sheet.header.cell(column)) if sheet.header else None for column in columns}
    kept, unknown = [], dict[str, list[int]]()
    for entry in entries:
        said = set()
        for column, kind in kinds.items():
            cell = entry.row.cell(column)
            # "No, sorry" and "Yes, I'll be there"
            status = answer(cell) or answer(re.split("[,!.]", cell)[0])
            if kind == "cancelled":
                status = "not_coming" if status in ("yes", "not_coming") else None
            elif kind == "payment" and status == "no":
                status = None
            elif cell and status is None:
                unknown.setdefault(cell[:40], []).append(entry.row.line)
            said.add(status)
        if said & {"no", "not_coming", "maybe"}:
            found.pass_over(entry.row, NOT_COMING if said & {"no", "not_coming"} else UNDECIDED)
        else:
            kept.append(entry._replace(waiting=entry.waiting or "waiting" in said))
    if unknown:
        listed = ", ".join(f'"{text}"' for text in list(unknown)[:5])
        lines = sorted({line for each in unknown.values() for line in each})
        found.warnings.append(f"The status {listed} is taken to mean coming: {some_lines(lines)}.")
    return kept


def seeds(rows: list[Row], column: int | None, found: SignUpList) -> list[int | None]:
    if column is None:
        return [None] * len(rows)
    given: list[int | None] = []
    wrong, lines = [], dict[int, list[int]]()
    for row in rows:
        given.append(seed := _seed(cell := row.cell(column)))
        if seed is not None:
            lines.setdefault(seed, []).append(row.line)
        elif cell.strip("-–— "):
            wrong.append(row.line)
    if wrong:
        found.warnings.append(
            f"Left unseeded, as the seed is no whole number up to a million: {some_lines(wrong)}."
        )
    if shared := next((seed for seed in lines if len(lines[seed]) > 1), None):
        found.warnings.append(f"Seed {shared} is on {some_lines(lines[shared])}.")
    return given


def _seed(cell: str) -> int | None:
    """Spreadsheets also write 2 as 2.0, 2,00 or 2.00E+00. But 2.000 may be two thousand."""
    if not (written := _SEED.fullmatch(cell)) or re.search(r"[.,]\d{3}$", written[1]):
        return None
    number = float(written[1].replace(",", "."))
    return int(number) if number.is_integer() and number <= MAX_SEED else None


def labels(rows: list[Row], column: int | None, found: SignUpList) -> list[tuple[str, ...]]:
    if column is None:
        return [()] * len(rows)
    given, wrong = [], []
    for row in rows:
        parts = [part for part in re.split("[,;\n、，]", row.cell(column)) if part.strip("-–— ")]
        try:
            cleaned = tuple(dict.fromkeys(map(clean_name, parts[: MAX_LABELS + 1])))
        except Malformed:
            cleaned = ()
        if len(parts) > MAX_LABELS or (parts and not cleaned):
            cleaned = ()
            wrong.append(row.line)
        given.append(cleaned)
    if wrong:
        found.warnings.append(
            f"Left without labels, as one has {MAX_LABELS} at most, each of {MAX_NAME} characters: "
            f"{some_lines(wrong)}."
        )
    return given
