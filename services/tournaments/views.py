"""A tournament and its entrants as callers get them. A field that is not named here is not shown."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.tournament.commands import Role
from turnlog.domain.tournament.settings import Format
from turnlog.domain.tournament.stages import current_stage, has_no_rounds_left, planned_rounds, rounds_of
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import Entrant, EntrantStatus, RoundStatus, Status, Tournament
from turnlog.services.players import Player
from turnlog.services.times import moment
from turnlog.services.tournaments.choices import Choices, choices_of
from turnlog.services.tournaments.codes import Codes
from turnlog.services.tournaments.names import Names

NextStep = Literal["seat", "publish", "results", "resume", "finish"]


class StaffView(Struct, frozen=True):
    player_id: str
    name: str
    role: Role


class StageView(Struct, frozen=True, kw_only=True):
    number: int
    format: Format
    table_size: int
    cut: int | None
    advance: int
    planned_rounds: int | None
    played_rounds: int


class ScoringView(Struct, frozen=True):
    """The settings with their defaults filled in, for the present stage."""

    points: dict[str, list[float]]
    bye: float
    tiebreaks: tuple[str, ...]


class RoundSummary(Struct, frozen=True):
    number: int
    stage: int
    status: RoundStatus
    tables: int
    unfinished: int


class You(Struct, frozen=True):
    role: Role | None
    entrant_id: str | None


class TournamentView(Choices, frozen=True, kw_only=True, forbid_unknown_fields=False):
    id: str
    status: Status
    version: int
    hash: str
    at: datetime
    created_at: datetime
    seed: str
    rules_version: int
    approved: bool
    director: str
    staff: list[StaffView]
    entrant_counts: dict[EntrantStatus, int]
    scoring: ScoringView
    stages: list[StageView]
    current_stage: int
    current_round: Annotated[int, Meta(description="The last that was published, or 0.")]
    seated_rounds: list[RoundSummary]
    next_step: NextStep | None
    paused_as_of: datetime | None
    you: You
    join_code: Annotated[str | None, Meta(description="Only the staff see it.")]
    join_path: str | None


class TournamentSummary(Struct, frozen=True, kw_only=True):
    id: str
    name: str
    game: str
    play: str
    format: Format
    status: Status
    entrants: int
    current_round: int
    created_at: datetime
    you: You


class EntrantView(Struct, frozen=True, kw_only=True):
    id: str
    number: int
    name: str
    seed: int | None
    status: EntrantStatus
    checked_in: bool
    player_id: str | None
    code: Annotated[str | None, Meta(description="Only the staff see it, and only until it is used.")]


class Progress(Struct, frozen=True):
    """The part of a view that takes real work in a large field."""

    planned_rounds: list[int | None]
    next_step: NextStep | None


def progress(state: Tournament) -> Progress:
    planned = [planned_rounds(state, stage) for stage in range(1, len(state.settings.stages) + 1)]
    return Progress(planned, _next_step(state))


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


def _you(state: Tournament, viewer: str | None) -> You:
    return You(state.role_of(viewer), state.by_player.get(viewer or ""))


def tournament_view(
    state: Tournament,
    far: Progress,
    name: str,
    staff: Mapping[str, Player],
    viewer: str | None,
    join_code: str | None,
) -> TournamentView:
    settings, stage = state.settings, current_stage(state)
    scoring = state.rules.scoring(settings, settings.stages[stage - 1])
    sizes = range(min(settings.min_table_size, scoring.size), scoring.size + 1)
    return TournamentView(
        **msgspec.structs.asdict(choices_of(settings, name)),
        id=state.id,
        status=state.status,
        version=state.version,
        hash=state.hash.hex(),
        at=moment(state.at),
        created_at=moment(state.created_at),
        seed=state.seed,
        rules_version=state.rules_version,
        approved=state.approved,
        director=state.director,
        staff=[StaffView(each, staff[each].name, role) for each, role in state.staff.items()],
        entrant_counts=dict(Counter(each.status for each in state.entrants.values() if not each.removed)),
        scoring=ScoringView(
            {str(size): [*map(number, scoring.points[size])] for size in sizes},
            number(scoring.bye),
            scoring.tiebreaks,
        ),
        stages=[
            StageView(
                number=index,
                format=each.format,
                table_size=each.table_size,
                cut=each.cut,
                advance=each.advance,
                planned_rounds=far.planned_rounds[index - 1],
                played_rounds=len(rounds_of(state, index)),
            )
            for index, each in enumerate(settings.stages, 1)
        ],
        current_stage=stage,
        current_round=len(state.played),
        seated_rounds=[
            RoundSummary(
                r.number, r.stage, r.status, len(r.tables), sum(not t.done for t in r.tables.values())
            )
            for r in state.rounds
        ],
        next_step=far.next_step,
        paused_as_of=None if state.paused_as_of is None else moment(state.paused_as_of),
        you=_you(state, viewer),
        join_code=join_code,
        join_path=join_code and f"/join/{join_code}",
    )


def summary(state: Tournament, name: str, viewer: str | None) -> TournamentSummary:
    return TournamentSummary(
        id=state.id,
        name=name,
        game=state.settings.game,
        play=state.settings.play,
        format=state.settings.stages[0].format,
        status=state.status,
        entrants=sum(not each.removed for each in state.entrants.values()),
        current_round=len(state.played),
        created_at=moment(state.created_at),
        you=_you(state, viewer),
    )


def entrant_view(state: Tournament, entrant: Entrant, names: Names, codes: Codes | None) -> EntrantView:
    """With `codes` for the staff alone."""
    usable = codes and not entrant.code_used and not entrant.removed
    return EntrantView(
        id=entrant.id,
        number=entrant.number,
        name=names[entrant.id],
        seed=entrant.seed,
        status=entrant.status,
        checked_in=entrant.checked_in,
        player_id=entrant.player,
        code=codes.for_entrant(state, entrant) if codes and usable else None,
    )
