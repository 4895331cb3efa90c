"""How far a tournament has got, and what its director must do next."""

from typing import Literal

from msgspec import Struct

from turnlog.domain.tournament.drafts import is_stale
from turnlog.domain.tournament.stages import has_no_rounds_left, next_stage, planned_rounds
from turnlog.domain.tournament.state import Tournament

NextStep = Literal["seat", "publish", "results", "resume", "finish"]


class Progress(Struct, frozen=True):
    planned_rounds: list[int | None]
    """For each stage."""
    next_step: NextStep | None


class NextRound(Struct, frozen=True):
    stale_draft: bool
    coming_stage: int | None
    """The stage of the next round, if there can be one, planned or not."""


def progress(state: Tournament) -> Progress:
    planned = [planned_rounds(state, stage) for stage in range(1, len(state.settings.stages) + 1)]
    return Progress(planned, _next_step(state))


def next_round(state: Tournament) -> NextRound:
    return NextRound(state.draft is not None and is_stale(state, state.draft), next_stage(state))


def _next_step(state: Tournament) -> NextStep | None:
    if state.status in ("finished", "paused"):
        return "resume" if state.status == "paused" else None
    if state.awaits_results():
        return "results"
    if state.draft:
        return "publish"
    if not has_no_rounds_left(state):
        return "seat"
    return "results" if any(table.result for _, table in state.unfinished()) else "finish"
