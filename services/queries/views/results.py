"""What entering a result did, or in a preview would do, in numbers and in words."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from turnlog.domain.text import ordinal
from turnlog.domain.tournament.effects import Effects, RankChange, SlotChange
from turnlog.domain.tournament.ranking import Rank
from turnlog.domain.tournament.standings import number
from turnlog.services.queries.views.rounds import TableView
from turnlog.services.runtime.names import Names

_MOVES_TOLD = 12


class Figures(Struct, frozen=True):
    rank: int
    points: float
    tiebreaks: dict[str, float]


class StandingChange(Struct, frozen=True):
    entrant_id: str
    name: str
    before: Figures | None
    after: Figures


class EffectsView(Struct, frozen=True):
    standings: list[StandingChange]
    bracket: list[SlotChange]
    into_cut: list[str]
    out_of_cut: list[str]
    later_rounds: list[int]
    sentences: list[str]


class ResultAnswer(Struct, frozen=True):
    preview: bool
    table: TableView
    changes: Annotated[EffectsView | None, Meta(description="For a preview, and for a correction.")]


def _figures(rank: Rank) -> Figures:
    return Figures(
        rank.rank, number(rank.points), {name: number(each) for name, each in rank.tiebreaks.items()}
    )


def effects_view(effects: Effects, names: Names, discard_later: bool) -> EffectsView:
    standings = [
        StandingChange(
            after.entrant, names[after.entrant], _figures(before) if before else None, _figures(after)
        )
        for before, after in ((change.before, change.after) for change in effects.ranks)
    ]
    sentences = [*_moves(effects.ranks, names), *_consequences(effects, names, discard_later)]
    return EffectsView(
        standings, effects.slots, effects.into_cut, effects.out_of_cut, effects.later_rounds, sentences
    )


def _moves(changes: list[RankChange], names: Names) -> Iterator[str]:
    told = []
    for change in changes:
        before, after, parts = change.before or change.after, change.after, []
        if before.points != after.points:
            parts.append(f"from {float(before.points):g} to {float(after.points):g} points")
        if before.rank != after.rank:
            parts.append(f"from {ordinal(before.rank)} to {ordinal(after.rank)}")
        if parts:
            told.append(f"{names[after.entrant]} goes {', and '.join(parts)}.")
    yield from told[:_MOVES_TOLD] or ["Nobody's points or rank change."]
    if len(told) > _MOVES_TOLD:
        yield f"{len(told) - _MOVES_TOLD} more change, further down."


def _consequences(effects: Effects, names: Names, discard_later: bool) -> Iterator[str]:
    def listed(entrants: Iterable[str]) -> str:
        return ", ".join(names[entrant] for entrant in entrants) or "nobody"

    if effects.into_cut:
        yield f"Into the cut: {listed(effects.into_cut)}. Out of it: {listed(effects.out_of_cut)}."
    for slot in effects.slots:
        earned = listed(each for each in slot.after if each not in slot.before)
        lost = listed(each for each in slot.before if each not in slot.after)
        yield f"{slot.name} ({slot.slot}) is earned by {earned}, in place of {lost}."
    fate = "is discarded, with its results" if discard_later else "stands as it was seated"
    for later in effects.later_rounds:
        yield f"Round {later} {fate}."
