"""Reads a result as a director types it: names, best first, with = between those who tie; or with scores."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import NamedTuple

from turnlog.domain.refusals import Malformed, NotFound
from turnlog.domain.tournament.signups import name_key
from turnlog.services.cli.tournament.name_matching import candidates, listed
from turnlog.services.cli.tournament.settings import read_number
from turnlog.services.client import Json


class ParsedResult(NamedTuple):
    table: Json
    places: dict[str, int]
    forfeits: list[str]
    scores: dict[str, float] | None = None
    games: dict[str, int] | None = None
    drawn_games: int = 0

    def body(self) -> Json:
        return {name: value for name, value in self._asdict().items() if value and name != "table"} | {
            "places": self.places
        }


_GAMES = re.compile(r"([0-9]{1,2})[-–:]([0-9]{1,2})(?:[-–:]([0-9]{1,2}))?")


def typed_places(words: Sequence[str], names: Mapping[str, str]) -> list[tuple[str, int]]:
    """Each name as it was typed, with its place. A whole name that holds = is not taken apart."""
    whole = {name_key(name) for name in names.values() if "=" in name}
    placed: list[tuple[str, int]] = []
    tied = False
    for word in words:
        for index, part in enumerate([word] if name_key(word) in whole else word.split("=")):
            tied = tied or index > 0
            if tied and not placed:
                raise Malformed("A = stands between two names, as in Ada Bo=Cy Dee.")
            if part.strip():
                placed.append((part.strip(), placed[-1][1] if tied else len(placed) + 1))
                tied = False
    if tied or not placed:
        raise Malformed("Give the table's names, best first, with = between those who tie: Ada Bo=Cy Dee.")
    return placed


def _possible_results(
    table: Json, places: Sequence[int], meant: Sequence[set[str]]
) -> Iterator[ParsedResult]:
    """`meant` has who each typed name could be: first those with a place, then those who forfeit."""
    if all(each.intersection(table["entrants"]) for each in meant):
        for chosen in permutations(table["entrants"], len(meant)):
            if all(entrant in each for entrant, each in zip(chosen, meant, strict=True)):
                by_entrant = dict(zip(chosen, places, strict=False))
                yield ParsedResult(table, by_entrant, sorted(chosen[len(places) :]))


def _names_everyone(parsed: ParsedResult) -> bool:
    return {*parsed.places, *parsed.forfeits, *parsed.table["gone"]} >= {*parsed.table["entrants"]}


def _where(table: Json) -> str:
    return f"table {table['number']} of round {table['round']}"


def read_result(
    words: Sequence[str],
    forfeits: Sequence[str],
    tables: Sequence[Json],
    names: Mapping[str, str],
    *,
    low_score_wins: bool = False,
) -> ParsedResult:
    """`Ada Bo=Cy`, `Ada:10 Bo:8 Cy:8` or `Ada Bo 2-1`. A + after a score or games wins a tie.

    A word that begins somebody's name is a name, whatever it looks like.
    """
    figures = [word for word in words if not _begins_a_name(word, names)]
    games = [found for word in figures if (found := _GAMES.fullmatch(word.removesuffix("+")))]
    if len(games) == 1:
        (typed,) = (word for word in figures if word.removesuffix("+") == games[0][0])
        parsed = _read_places([word for word in words if word != typed], forfeits, tables, names)
        if len(parsed.places) != 2:
            raise Malformed(
                "Games go with the names of a pair, as in Ada Bo 2-1, or Ada Bo 1-1-1 with a drawn game."
            )
        first, second, drawn = (int(count or 0) for count in games[0].groups())
        places = _places(parsed, [(-first, not typed.endswith("+")), (-second, True)])
        won = dict(zip(parsed.places, (first, second), strict=True))
        return parsed._replace(places=places, games=won, drawn_games=drawn)
    parts = [word.rpartition(":") for word in words]
    scores = [read_number(score.rstrip("+")) if name else None for name, _, score in parts]
    if all(score is None or word not in figures for word, score in zip(words, scores, strict=True)):
        return _read_places(words, forfeits, tables, names)
    numbers = [score for score in scores if score is not None]
    if len(numbers) < len(words):
        raise Malformed("Give everyone a score after their name, as in Ada:10 Bo:8.")
    parsed = _read_places([name for name, _, _ in parts], forfeits, tables, names)
    if len(parsed.places) != len(numbers):
        raise Malformed("With scores, equal ones tie by themselves, so no = is needed.")
    pluses = [len(word.rstrip("+")) - len(word) for word in words]
    behind = [
        (score if low_score_wins else -score, plus) for score, plus in zip(numbers, pluses, strict=True)
    ]
    return parsed._replace(
        places=_places(parsed, behind), scores=dict(zip(parsed.places, numbers, strict=True))
    )


def _begins_a_name(word: str, names: Mapping[str, str]) -> bool:
    if not any(map(str.isdigit, word)) and "½" not in word:
        return True
    return any(f" {name_key(word)}" in f" {name_key(name)}" for name in names.values())


def _places(parsed: ParsedResult, behind: Sequence[tuple[float, int]]) -> dict[str, int]:
    """`behind` is in the order in which the names were typed. Lower is better."""
    return {
        each: 1 + sum(other < own for other in behind)
        for each, own in zip(parsed.places, behind, strict=True)
    }


def _read_places(
    words: Sequence[str], forfeits: Sequence[str], tables: Sequence[Json], names: Mapping[str, str]
) -> ParsedResult:
    """The one table that the names fit. A beginning need only be clear among those who sat together."""
    placed = typed_places(words, names) if words or not forfeits else []
    meant = [set(candidates(typed, names)) for typed in (*(typed for typed, _ in placed), *forfeits)]
    found: list[ParsedResult] = []
    for table in tables:
        for parsed in _possible_results(table, [place for _, place in placed], meant):
            if parsed not in found:
                found.append(parsed)
    if not found:
        near = [table for table in tables if meant[0].intersection(table["entrants"])][:3]
        hints = "".join(f" At {_where(table)}: {', '.join(table['names'])}." for table in near)
        raise NotFound(f"No table has those entrants, each named once.{hints}")
    whole = [*filter(_names_everyone, found)]
    if len(places := dict.fromkeys(_where(each.table) for each in whole or found)) > 1:
        raise Malformed(f"That fits {listed(places)}. Say which with --round or --table.")
    table = (whole or found)[0].table
    if not whole:
        raise Malformed(
            f"Name everyone at {_where(table)}: {', '.join(table['names'])}. "
            "Whoever did not play goes after --forfeit."
        )
    if len(whole) > 1:
        raise Malformed(f"That could be read in two ways. Type more of: {', '.join(table['names'])}.")
    return whole[0]
