"""Reads the cells of an .xlsx, .ods or .xls workbook."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from turnlog.domain.refusals import Malformed, Refusal, TooLarge
from turnlog.domain.tournament.signups.encoding import ADVICE, mended
from turnlog.domain.tournament.signups.sheet import MAX_COLUMNS, MAX_LINES, Row, has_content

MAX_SHEETS = 50


def is_workbook(data: bytes) -> bool:
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_workbook(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets that have something in them, by name."""
    sheets = {}
    with _errors_as_malformed():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in book.sheets_metadata[:MAX_SHEETS]:
            if about.typ != SheetTypeEnum.WorkSheet or about.visible != SheetVisibleEnum.Visible:
                continue
            sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
            if sheet.height > MAX_LINES:
                raise TooLarge(
                    f'A sheet can have {MAX_LINES:,} rows at most, and "{about.name[:40]}" has more.'
                )
            top, left = sheet.start or (0, 0)
            margin = [""] * min(left, MAX_COLUMNS)
            rows = (
                Row(line, (margin + [_text(cell) for cell in cells[:MAX_COLUMNS]])[:MAX_COLUMNS])
                for line, cells in enumerate(sheet.to_python(), top + 1)
            )
            if filled := [row for row in rows if has_content("".join(row.cells))]:
                sheets[about.name] = filled
    return sheets


@contextmanager
def _errors_as_malformed() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError, KeyboardInterrupt):
        raise
    except PasswordError:
        raise Malformed("This workbook has a password. Save a copy without one.") from None
    except BaseException:  # A panic in the library's Rust is no `Exception`.
        raise Malformed(
            f"This file is not an .xlsx, .ods or .xls workbook, or it is damaged. {ADVICE}"
        ) from None


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        return str(int(cell))
    return mended(str(cell).replace("\ufeff", "")).strip() if cell != "" else ""
