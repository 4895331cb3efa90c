"""A result that comes as scores, or as the games of a match, and the places that follow from it."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import permutations

from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.settings import MAX_GAMES, Settings
from turnlog.domain.tournament.standings.points import HIGHEST_SCORE, decimal_text
from turnlog.domain.tournament.state import Table, Tournament

EnteredResult = cmd.RecordResult | cmd.ReportResult


def read_scores(entered: EnteredResult) -> dict[str, str]:
    return {
        each: decimal_text(score, "A score", HIGHEST_SCORE) for each, score in (entered.scores or {}).items()
    }


def places_from(state: Tournament, table: Table, entered: EnteredResult) -> dict[str, int]:
    """Games decide if they are given, and otherwise scores. `places` parts those who are level."""
    settings = state.settings
    scores, games, given = read_scores(entered), entered.games or {}, entered.places
    for entrant in (*scores, *games, *given):
        if entrant not in table.entrants:
            raise Malformed(f"{entrant[:40]} does not sit at table {table.number}.")
    if not all(1 <= place <= len(table.entrants) for place in given.values()):
        raise Malformed(f"Places at table {table.number} are from 1 to {len(table.entrants)}.")
    noun, sign = ("games", -1) if games else ("scores", 1 if settings.low_score_wins else -1)
    behind = {each: sign * Fraction(value) for each, value in (games or scores).items()}
    behind = {each: value for each, value in behind.items() if each not in entered.forfeits}
    due = {*given, *scores, *(each for each in table.entrants if not state.entrants[each].out)}
    if left_out := sorted(due - behind.keys() - set(entered.forfeits)):
        raise Malformed(f"`{noun}` leaves out {left_out[0]}. Add them, or list them under `forfeits`.")
    if scores and (unscored := sorted(behind.keys() - scores.keys())):
        raise Malformed(f"`scores` leaves out {unscored[0]}.")
    if games:
        _check_games(settings, table, games, entered.drawn_games or 0)
    for one, other in permutations(sorted(given.keys() & behind.keys()), 2):
        if behind[one] < behind[other] and given[one] >= given[other]:
            raise Malformed(
                f"By the {noun}, {one} is ahead of {other}, but not by `places`, "
                f"which only part equal {noun}."
            )
    order = {each: (value, given.get(each, len(table.entrants) + 1)) for each, value in behind.items()}
    return {each: 1 + sum(other < own for other in order.values()) for each, own in order.items()}


def _check_games(settings: Settings, table: Table, games: Mapping[str, int], drawn: int) -> None:
    if len(table.entrants) != 2:
        raise Malformed(f"`games` is for a table of two, and table {table.number} has {len(table.entrants)}.")
    if not all(0 <= count <= MAX_GAMES for count in (*games.values(), drawn)):
        raise Malformed(f"A number of games is from 0 to {MAX_GAMES}.")
    best_of = settings.best_of
    if best_of and (max(games.values()) > best_of // 2 + 1 or sum(games.values()) > best_of):
        score = "–".join(map(str, games.values()))
        raise Malformed(
            f"A best of {best_of} ends when somebody has won {best_of // 2 + 1}, so it cannot be {score}."
        )
