"""Matches a typed name, or its beginning, to an entrant, a player or a tournament."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches

from turnlog.domain.refusals import Malformed, NotFound
from turnlog.domain.tournament.signups import name_key
from turnlog.services.runtime.collation import base_letters

_NAMED_AT_MOST = 8


def _plain(name: str) -> str:
    """The name without capitals or accents, with its words apart."""
    return " ".join(map(base_letters, name_key(name).split()))


def listed(names: Iterable[str]) -> str:
    every = list(names)
    more = len(every) - _NAMED_AT_MOST
    return ", ".join(every[:_NAMED_AT_MOST]) + (f" and {more} more" if more > 0 else "")


def candidates(typed: str, names: Mapping[str, str]) -> list[str]:
    """The ids whose names match. A whole name beats a beginning, of the name or of any later word."""
    if typed in names:
        return [typed]
    key, plain = name_key(typed), _plain(typed)
    plains = {id: _plain(name) for id, name in names.items()}
    found = (
        [id for id, name in names.items() if name_key(name) == key]
        or [id for id, name in plains.items() if name == plain]
        or [id for id, name in plains.items() if plain and f" {plain}" in f" {name}"]
    )
    if not found:
        close = set(get_close_matches(plain, plains.values()))
        hint = f" Did you mean {listed(names[id] for id in names if plains[id] in close)}?" if close else ""
        raise NotFound(f'No name here is, or begins with, "{typed}".{hint}')
    return found


def find(typed: str, names: Mapping[str, str]) -> str:
    found = candidates(typed, names)
    if len(found) > 1:
        alike = len({names[id] for id in found}) < len(found)
        shown = listed(f"{names[id]} ({id})" if alike else names[id] for id in found)
        raise Malformed(f'"{typed}" could be {shown}. Type more of the name, in quotes if it has a space.')
    return found[0]
