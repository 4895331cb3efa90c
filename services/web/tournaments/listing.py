"""Long lists, searched and cut into pages, so that a field of thousands is no heavier than a small one."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from msgspec import Struct

from turnlog.infra.scheduling import in_thread
from turnlog.services.http.paging import whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.runtime.collation import base_letters

T = TypeVar("T")


class Listing(Struct, Generic[T], frozen=True):
    rows: list[T]
    sought: str
    page: int
    pages: int
    total: int
    """Before the search."""


def _found(rows: list[T], sought: str, known_by: Callable[[T], tuple[int, Iterable[str]]]) -> list[T]:
    folded = base_letters(sought)
    return [row for row in rows if str(known_by(row)[0]) == sought] or [
        row for row in rows if any(folded in base_letters(name) for name in known_by(row)[1])
    ]


async def listing(
    request: HttpRequest, rows: Iterable[T], size: int, known_by: Callable[[T], tuple[int, Iterable[str]]]
) -> Listing[T]:
    """The page that `?page=` names, of the rows that `?q=` finds: by their number, or else by a name."""
    every, sought = list(rows), request.query_params.get("q", "").strip()[:100]
    kept = await in_thread(_found, every, sought, known_by) if sought else every
    pages = max(1, -(-len(kept) // size))
    page = min(max(1, whole_number(request.query_params.get("page"), "page")), pages)
    return Listing(kept[(page - 1) * size : page * size], sought, page, pages, len(every))
