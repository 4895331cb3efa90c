"""A tournament and its entrants as callers get them."""

from collections import Counter
from collections.abc import Mapping
from datetime import datetime
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.tournament.commands import Role
from turnlog.domain.tournament.progress import NextStep, Progress
from turnlog.domain.tournament.settings import Format
from turnlog.domain.tournament.stages import current_stage, rounds_of, scoring_of
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import Entrant, EntrantStatus, RoundStatus, Status, Tournament
from turnlog.services.queries.views.rounds import TableView
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.names import Names
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.times import moment
from turnlog.services.schemas.tournament_settings import SettingsRequest, settings_request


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
    groups: int | None
    third_place: bool
    cut_short: Annotated[
        bool, Meta(description="A cut ended it. `DELETE /cut` undoes that until the next begins.")
    ]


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


class TournamentView(SettingsRequest, frozen=True, kw_only=True, forbid_unknown_fields=False):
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
    starts_at: datetime | None
    you: You


class AdjustmentView(Struct, frozen=True):
    number: int
    points: float
    reason: Annotated[str | None, Meta(description="Null once it has been erased.")]


class EntrantView(Struct, frozen=True, kw_only=True):
    id: str
    number: int
    name: str
    seed: int | None
    status: EntrantStatus
    checked_in: bool
    player_id: str | None
    code: Annotated[str | None, Meta(description="Only the staff see it, and only until it is used.")]
    apart: list[str]
    fixed_table: int | None
    bot: str | None
    byes: Annotated[dict[str, float], Meta(description="The points of each given bye, by round.")]
    adjustments: list[AdjustmentView]
    annulled: bool


class TournamentList(Struct, frozen=True):
    tournaments: list[TournamentSummary]
    next: str | None


class EntrantList(Struct, frozen=True):
    entrants: list[EntrantView]
    next: str | None = None


class EntrantRound(Struct, frozen=True):
    round: int
    bye: bool
    seat: int | None
    table: TableView | None


class EntrantPage(EntrantView, frozen=True, kw_only=True):
    rounds: list[EntrantRound]


def you_in(state: Tournament, viewer: str | None) -> You:
    return You(state.role_of(viewer), state.by_player.get(viewer or ""))


def tournament_view(
    state: Tournament,
    progress: Progress,
    name: str,
    description: str | None,
    staff: Mapping[str, Player],
    viewer: str | None,
    join_code: str | None,
) -> TournamentView:
    settings, stage = state.settings, current_stage(state)
    scoring = scoring_of(state, stage)
    sizes = range(
        min(settings.min_table_size, scoring.size),
        max(scoring.size, settings.stages[stage - 1].table_size) + 1,
    )
    return TournamentView(
        **msgspec.structs.asdict(settings_request(settings, name, description)),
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
                planned_rounds=progress.planned_rounds[index - 1],
                played_rounds=len(rounds_of(state, index)),
                groups=each.groups or None,
                third_place=bool(each.third_place),
                cut_short=index in state.before_cuts,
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
        next_step=progress.next_step,
        paused_as_of=None if state.paused_as_of is None else moment(state.paused_as_of),
        you=you_in(state, viewer),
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
        starts_at=moment(state.settings.starts_at) if state.settings.starts_at else None,
        you=you_in(state, viewer),
    )


def entrant_view(state: Tournament, entrant: Entrant, names: Names, codes: Codes | None) -> EntrantView:
    """With `codes` for the staff alone."""
    usable = codes and not (entrant.code_used or entrant.removed or entrant.bot)
    return EntrantView(
        id=entrant.id,
        number=entrant.number,
        name=names[entrant.id],
        seed=entrant.seed,
        status=entrant.status,
        checked_in=entrant.checked_in,
        player_id=entrant.player,
        code=codes.for_entrant(state, entrant) if codes and usable else None,
        apart=[text for label in entrant.apart if (text := names.text(label.name_hash))],
        fixed_table=entrant.fixed_table,
        bot=entrant.bot,
        byes={str(round): number(Fraction(points)) for round, points in sorted(entrant.byes.items())},
        adjustments=[
            AdjustmentView(each.number, number(Fraction(each.points)), names.text(each.reason_hash))
            for each in entrant.adjustments
        ],
        annulled=entrant.annulled_in is not None,
    )
