"""What a season takes from one tournament: who entered, how each did, and the results of its real tables."""

from fractions import Fraction
from typing import NamedTuple

from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.stages import current_stage, stage_of
from turnlog.domain.tournament.state import Tournament

MAX_SIZE = 100_000
"""Of a whole season, as `size_of` counts."""


class Finish(NamedTuple):
    place: int
    points: Fraction
    disqualified: bool


class RatedTable(NamedTuple):
    entrants: tuple[str, ...]
    places: tuple[int, ...]


class Outcome(NamedTuple):
    finishes: dict[str, Finish]
    """By entrant: those who had a seat or a bye. There are none before the first result."""
    tables: list[RatedTable]
    """In the order of play."""


def size_of(state: Tournament) -> int:
    """Each entrant once, and once more for each round."""
    return len(state.entrants) * (1 + len(state.played))


def date_of(state: Tournament) -> int:
    """The announced start comes first, so that an old evening can be typed in later."""
    return state.settings.starts_at or (state.played and state.played[0].published_at) or state.created_at


def outcome_of(state: Tournament) -> Outcome:
    if not any(table.result for round in state.played for table in round.tables.values()):
        return Outcome({}, [])
    took_part = {entrant for round in state.played for entrant in (*round.everyone(), *round.given_byes)}
    won = _points_won(state)
    finishes = {
        rank.entrant: Finish(rank.rank, won.get(rank.entrant, Fraction(0)), entrant.disqualified)
        for rank in ranking(state)
        if (entrant := state.entrants[rank.entrant]).id in took_part and not entrant.bot
    }
    return Outcome(finishes, [] if state.settings.matches else _rated_tables(state))


def _points_won(state: Tournament) -> dict[str, Fraction]:
    """Each stage starts from nothing, so they are added up. A bracket after a cut gives none."""
    won: dict[str, Fraction] = {}
    for stage in range(1, current_stage(state) + 1):
        if stage == 1 or not stage_of(state, stage).is_bracket:
            for row in state.rules.standings(state, stage):
                won[row.entrant] = won.get(row.entrant, Fraction(0)) + row.points
    return won


def _rated_tables(state: Tournament) -> list[RatedTable]:
    """Only games that were played out, among those who played them."""
    rated = []
    for round in state.played:
        for table in round.tables.values():
            if not (table.result and table.done):
                continue
            if any(state.entrants[each].annulled_in == round.stage for each in table.entrants):
                continue
            seats = zip(table.entrants, table.result.places, strict=True)
            played = {entrant: place for entrant, place in seats if entrant not in table.result.forfeits}
            if len(played) > 1:
                rated.append(RatedTable(tuple(played), tuple(played.values())))
    return rated
