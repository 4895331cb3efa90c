"""Rounds, tables and brackets as callers get them."""

from datetime import datetime
from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta, Struct

from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.events import Result, Source
from turnlog.domain.tournament.round_review import RoundReview
from turnlog.domain.tournament.seating.bracket import Slot
from turnlog.domain.tournament.stages import bracket_of, given_byes, stage_of
from turnlog.domain.tournament.standings import number
from turnlog.domain.tournament.state import EntrantStatus, Round, RoundStatus, Table, TableStatus, Tournament
from turnlog.services.runtime.names import Names
from turnlog.services.runtime.times import moment


class _Figures(Struct, frozen=True):
    places: dict[str, int]
    forfeits: tuple[str, ...]
    scores: dict[str, float] | None
    games: dict[str, int] | None
    drawn_games: int


class ResultView(_Figures, frozen=True):
    provisional: bool


class ReportView(_Figures, frozen=True):
    reporter: Annotated[
        str, Meta(description="The entrant who reported it, or the staff who kept its scoresheet.")
    ]
    contested: bool
    scoresheet: Annotated[bool, Meta(description="Whether it is the end of the table's scoresheet.")]


class TableView(Struct, frozen=True, kw_only=True):
    round: int
    number: int
    version: Annotated[
        int, Meta(description="It changes with the result or report: what `expected_version` takes.")
    ]
    entrants: tuple[str, ...]
    names: list[str]
    gone: Annotated[
        dict[str, EntrantStatus], Meta(description="Those who have dropped or been disqualified.")
    ]
    match_id: str | None
    scoresheet_id: Annotated[str | None, Meta(description="The match that follows a real table.")]
    slot: str | None
    group: int | None
    status: TableStatus
    result: ResultView | None
    source: Source | None
    report: ReportView | None
    corrections: int
    time_called: bool
    late: bool


class RoundView(Struct, frozen=True, kw_only=True):
    number: int
    stage: int
    status: RoundStatus
    version: Annotated[int, Meta(description="When its seating last changed: what `expected_version` takes.")]
    tables: list[TableView]
    byes: tuple[str, ...]
    bye_names: list[str]
    bye_points: Annotated[dict[str, float], Meta(description="For the byes that were requested or awarded.")]
    unseated: Annotated[dict[str, str], Meta(description="The names of active entrants with no seat in it.")]
    repeats: tuple[tuple[str, str], ...]
    warnings: list[str]
    published_at: datetime | None
    ends_at: Annotated[datetime | None, Meta(description="Null with no clock, and during a pause.")]
    seconds_left: Annotated[float | None, Meta(description="As of `at`, and below 0 once time is up.")]
    at: datetime


class BracketView(Struct, frozen=True):
    stage: int
    over: bool
    rounds: int
    slots: tuple[Slot, ...]
    names: dict[str, str]
    warnings: list[str]


def _figures(table: Table, result: Result) -> dict[str, Any]:
    scores = zip(table.entrants, result.scores or (), strict=False)
    return {
        "places": dict(zip(table.entrants, result.places, strict=True)),
        "forfeits": result.forfeits,
        "scores": {entrant: number(Fraction(score)) for entrant, score in scores if score is not None}
        or None,
        "games": dict(zip(table.entrants, result.games or (), strict=False)) or None,
        "drawn_games": result.drawn_games or 0,
    }


def table_view(state: Tournament, round: Round, table: Table, names: Names, now: int) -> TableView:
    result, report, left = table.result, table.report, state.time_left(round, now)
    return TableView(
        round=round.number,
        number=table.number,
        version=table.version,
        entrants=table.entrants,
        names=[names[entrant] for entrant in table.entrants],
        gone={each: state.entrants[each].status for each in table.entrants if state.entrants[each].out},
        match_id=table.match_id,
        scoresheet_id=sheet.match_id if (sheet := table.current_scoresheet) else None,
        slot=table.slot,
        group=next(filter(None, map(round.group_numbers.get, table.entrants)), None),
        status=table.status if round.published else "draft",
        result=ResultView(**_figures(table, result), provisional=result.provisional) if result else None,
        source=table.source,
        report=None
        if report is None
        else ReportView(
            **_figures(table, report.result),
            reporter=report.reporter,
            contested=report.contested,
            scoresheet=report.scoresheet,
        ),
        corrections=table.corrections,
        time_called=table.time_called,
        late=not table.done and left is not None and left < 0,
    )


def round_view(state: Tournament, round: Round, reviewed: RoundReview, names: Names, now: int) -> RoundView:
    left, given = state.time_left(round, now), given_byes(state, round)
    byes = tuple(dict.fromkeys((*round.byes, *given)))
    return RoundView(
        number=round.number,
        stage=round.stage,
        status=round.status,
        version=round.version,
        tables=[table_view(state, round, table, names, now) for table in round.tables.values()],
        byes=byes,
        bye_names=[names[entrant] for entrant in byes],
        bye_points={entrant: number(Fraction(points)) for entrant, points in given.items()},
        unseated={entrant: names[entrant] for entrant in reviewed.unseated},
        repeats=reviewed.repeats,
        warnings=[names.within(warning) for warning in reviewed.warnings],
        published_at=None if round.published_at is None else moment(round.published_at),
        ends_at=None if round.ends_at is None or state.status == "paused" else moment(round.ends_at),
        seconds_left=None if left is None else left / 1000,
        at=moment(now),
    )


def bracket_view(state: Tournament, stage: int | None, names: Names) -> BracketView:
    """Of the given stage, or of the latest elimination that has a round, drafted or published."""
    openings = {
        each.stage: each for each in state.rounds if each.field and stage_of(state, each.stage).is_bracket
    }
    opening = openings.get(max(openings, default=0) if stage is None else stage)
    if opening is None:
        raise NotFound("There is no bracket: one appears when an elimination's first round is drafted.")
    bracket = bracket_of(state, opening.stage, opening.field)
    called = {entrant: names[entrant] for entrant in opening.field or ()}
    warnings = [names.within(warning) for warning in bracket.warnings]
    return BracketView(opening.stage, bracket.over, bracket.rounds, bracket.slots, called, warnings)
