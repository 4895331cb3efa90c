"""Standings as callers get them."""

from fractions import Fraction
from functools import cache, partial
from typing import Annotated

from msgspec import Meta, Struct

from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.stages import adjustments_in
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import EntrantStatus, Tournament


class Row(Struct, frozen=True, kw_only=True):
    rank: int
    entrant_id: str
    points: int | float
    tiebreaks: dict[str, int | float]
    played: int
    status: EntrantStatus
    stage: int
    decided_by: str | None
    group: Annotated[int | None, Meta(description="From 1, if the points were won in groups.")]
    group_rank: int | None
    adjustment: Annotated[int | float, Meta(description="The penalties and bonuses that `points` includes.")]
    annulled: bool
    reached: Annotated[str | None, Meta(description="The name of their last table in a bracket.")]
    final_place: Annotated[int | None, Meta(description="At the final, or in the match for third place.")]


class StandingView(Row, frozen=True, kw_only=True):
    name: str


class StandingsPage(Struct, frozen=True, kw_only=True):
    entries: list[StandingView]
    next: str | None
    total: int
    version: int
    round: Annotated[int, Meta(description="The last that was published.")]
    unfinished_tables: Annotated[int, Meta(description="Those with no result, or a provisional one.")]
    final: bool


def standings_rows(state: Tournament, through: int | None = None) -> list[Row]:
    """One result moves everyone's tiebreaks, so standings are counted afresh and never adjusted."""
    adjusted = cache(partial(adjustments_in, state))
    return [
        Row(
            rank=rank.rank,
            entrant_id=rank.entrant,
            points=number(rank.points),
            tiebreaks={name: number(value) for name, value in rank.tiebreaks.items()},
            played=rank.played,
            status=state.entrants[rank.entrant].status,
            stage=rank.stage,
            decided_by=rank.decided_by,
            group=rank.group,
            group_rank=rank.group_rank,
            adjustment=number(adjusted(rank.scored_in).get(rank.entrant, Fraction(0))),
            annulled=state.entrants[rank.entrant].annulled_in == rank.scored_in,
            reached=rank.reached,
            final_place=rank.final_place,
        )
        for rank in ranking(state, through)
    ]
