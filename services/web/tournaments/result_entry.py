"""Whether a table's result is typed as places, scores or games, and what its boxes start with."""

from collections.abc import Mapping
from functools import partial
from typing import Any, Literal

from turnlog.domain.tournament.standings.score_tiebreaks import FROM_SCORES
from turnlog.domain.tournament.state import Tournament
from turnlog.services.queries.views.rounds import ReportView, ResultView, TableView

Measure = Literal["places", "scores", "games"]


def entry_context(state: Tournament, asked: str | None) -> dict[str, Any]:
    """For templates. `asked` is the measure that the page's address names."""
    offered = _offered(state)
    chosen = next((each for each in offered if each == asked), None)
    usual = _usual(state) if len(offered) > 1 else "places"
    return {
        "measure": chosen or usual,
        "measures": offered,
        "measure_at": partial(_measure_at, chosen, usual),
        "amounts_in": amounts_in,
        "box_values": box_values,
    }


def _offered(state: Tournament) -> tuple[Measure, ...]:
    if state.settings.matches or state.rules_version == 1:
        return ("places",)
    size = state.rounds[-1].table_size if state.rounds else state.settings.stages[0].table_size
    return ("places", "scores", "games") if size == 2 else ("places", "scores")


def _usual(state: Tournament) -> Measure:
    """What the settings call for, or else as in the round before. So it does not change during a round."""
    settings = state.settings
    if (settings.best_of or 1) > 1 and "games" in _offered(state):
        return "games"
    if settings.low_score_wins or set(FROM_SCORES).intersection(settings.points.tiebreaks or ()):
        return "scores"
    tables = state.played[-2].tables.values() if len(state.played) > 1 else ()
    results = (table.result for table in tables if table.result and not table.result.forfeits)
    if (first := next(results, None)) is None:
        return "places"
    if first.games and "games" in _offered(state):
        return "games" if all(result.games for result in results) else "places"
    return "scores" if first.scores and all(result.scores for result in results) else "places"


def _measure_at(chosen: Measure | None, usual: Measure, table: TableView) -> Measure:
    result = table.result
    stored = _measure_of(result) if result and not table.match_id and not result.forfeits else None
    measure = chosen or stored or usual
    return "places" if measure == "games" and len(table.entrants) != 2 else measure


def _measure_of(result: ResultView) -> Measure:
    return "games" if result.games else "scores" if result.scores else "places"


def amounts_in(result: ResultView | ReportView) -> Mapping[str, float]:
    """The games or scores, by entrant, where a result has them."""
    return result.games or result.scores or {}


def box_values(table: TableView, measure: Measure) -> list[str]:
    return [_box_value(table, entrant, measure) for entrant in table.entrants]


def _box_value(table: TableView, entrant: str, measure: Measure) -> str:
    result = table.result
    if entrant in (result.forfeits if result else () if table.match_id else table.gone):
        return "0" if measure == "places" else "x"
    if result is None:
        return ""
    if measure == "places":
        return str(result.places[entrant])
    amounts = amounts_in(result) if _measure_of(result) == measure else {}
    if entrant not in amounts:
        return ""
    level = {result.places[each] for each, amount in amounts.items() if amount == amounts[entrant]}
    ahead_of = sum(place > result.places[entrant] for place in level) if measure == "scores" else 0
    return f"{amounts[entrant]:.15g}" + "+" * ahead_of
