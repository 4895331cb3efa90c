"""Sorting and finding names by the Unicode Collation Algorithm, so that Łukasz is under L."""

from functools import cache, lru_cache

from pyuca import Collator  # type: ignore[import-untyped]

from turnlog.domain.tournament.settings import MAX_ENTRANTS

_collator = cache(Collator)


@lru_cache(2 * MAX_ENTRANTS)
def alphabetical(name: str) -> tuple[int, ...]:
    return tuple(_collator().sort_key(name))


@lru_cache(2 * MAX_ENTRANTS)
def base_letters(name: str) -> str:
    """The name as a search compares it: one character for each letter, whatever its case and accents."""
    key = alphabetical(name)
    return "".join(map(chr, key[: key.index(0)]))
