"""Every result of a tournament as a spreadsheet, and a round robin's as a crosstable."""

from collections import defaultdict
from typing import Annotated

from msgspec import Meta, Struct

from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.round_results import round_results
from turnlog.domain.tournament.spreadsheet import Cell, write_csv
from turnlog.domain.tournament.stages import current_stage, stage_of
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.standings.scorecards import Kind
from turnlog.domain.tournament.state import Tournament
from turnlog.services.runtime.names import Names

_HEADER = (
    *("round", "table", "seat", "entrant_id", "name", "place", "points", "score", "games_won", "games_drawn"),
    *("result", "opponents", "stage", "group"),
)


class Meeting(Struct, frozen=True):
    round: int
    kind: Kind
    points: float | None
    place: int | None
    score: float | None
    games_won: int | None


class CrosstableRow(Struct, frozen=True):
    entrant_id: str
    name: str
    rank: Annotated[int, Meta(description="Within the group.")]
    points: float
    against: Annotated[dict[str, list[Meeting]], Meta(description="By opponent: this entrant's own results.")]


class CrosstableGroup(Struct, frozen=True):
    group: int | None
    rows: list[CrosstableRow]


class Crosstable(Struct, frozen=True):
    stage: int
    groups: list[CrosstableGroup]


def results_csv(state: Tournament, separator: str, names: Names) -> bytes:
    """Seats count from 1 here, as on paper. A bye has no table, and so no row."""
    rows: list[list[Cell]] = [
        [
            *(each.round, each.table, each.seat + 1),
            *(each.entrant, names[each.entrant], each.place, each.points, each.score),
            *(each.games_won, each.games_drawn, "provisional" if each.provisional else each.kind),
            *(" / ".join(names[other] for other in each.opponents), each.stage, each.group),
        ]
        for stage in range(1, current_stage(state) + 1)
        for each in round_results(state, stage)
    ]
    return write_csv(_HEADER, rows, separator)


def crosstable(state: Tournament, stage: int | None, names: Names) -> Crosstable:
    """Of the given stage, or of the latest that has begun and is not a bracket."""
    scored = [n for n in range(1, current_stage(state) + 1) if not stage_of(state, n).is_bracket]
    chosen = max(scored, default=0) if stage is None else stage
    if chosen not in scored:
        raise NotFound("A crosstable is for a round robin or a Swiss stage that has begun.")
    against: defaultdict[str, dict[str, list[Meeting]]] = defaultdict(dict)
    for each in round_results(state, chosen):
        points, score = (None if value is None else number(value) for value in (each.points, each.score))
        meeting = Meeting(each.round, each.kind, points, each.place, score, each.games_won)
        for opponent in each.opponents:
            against[each.entrant].setdefault(opponent, []).append(meeting)
    groups: defaultdict[int, list[CrosstableRow]] = defaultdict(list)
    for rank in (each for each in ranking(state, chosen) if each.stage == chosen):
        rows, entrant = groups[rank.group or 0], rank.entrant
        rows.append(
            CrosstableRow(entrant, names[entrant], len(rows) + 1, number(rank.points), against[entrant])
        )
    return Crosstable(chosen, [CrosstableGroup(group or None, groups[group]) for group in sorted(groups)])
