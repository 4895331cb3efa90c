"""A list's cursor is the order of its last row, so pages neither skip nor repeat as the list grows."""

import re
from collections.abc import Iterable

from turnlog.domain.refusals import Malformed
from turnlog.projections.generation import Page

Row = tuple[str, bytes]


def checked(cursor: str | None, digits: int) -> str | None:
    """Every order is a number in hex, a dot and an id."""
    if cursor and not re.fullmatch(rf"[0-9a-f]{{{digits}}}\.[\w-]{{1,64}}", cursor, re.ASCII):
        raise Malformed("That `cursor` is not one that this server gave for this list.")
    return cursor or None


def newest_first(pages: Iterable[Page], limit: int) -> list[Row]:
    """The first rows of several lists that were each read backwards, as one list."""
    return sorted({row for page in pages for row in page.rows}, reverse=True)[:limit]


def cut(rows: list[Row], limit: int) -> tuple[list[Row], str | None]:
    """A page and its `next`, from one row more than the page holds."""
    return rows[:limit], rows[limit - 1][0] if len(rows) > limit else None
