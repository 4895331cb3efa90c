"""Whether a table's result is typed as places, scores or games, and what its boxes start with."""

from collections.abc import Mapping
from typing import Any, Literal

from turnlog.services.queries.views.rounds import ReportView, ResultView, TableView

Measure = Literal["places", "scores", "games"]


def amounts_in(result: ResultView | ReportView) -> Mapping[str, float]:
    """The games or scores, by entrant, where a result has them."""
    return getattr(result, "games", None) or getattr(result, "scores", None) or {}


def drawn_in(result: ResultView | ReportView) -> int:
    return getattr(result, "drawn_games", None) or 0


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
    return f"{amounts[entrant]:.12g}" + "+" * ahead_of


def _measure_of(result: ResultView) -> Measure:
    return "games" if getattr(result, "games", None) else "scores" if amounts_in(result) else "places"


def entry_context(chosen: str | None) -> dict[str, Any]:
    """For templates. `chosen` is what the page's address asks for."""
    return {
        "measure": "places",
        "measures": ("places",),
        "measure_at": lambda table: "places",
        "low_wins": False,
        "amounts_in": amounts_in,
        "drawn_in": drawn_in,
        "box_values": box_values,
    }
