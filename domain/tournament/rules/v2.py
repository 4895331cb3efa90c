"""Version 2 of the tournament rules: scores, given byes, adjustments, seating constraints and groups.

It is released, so what it decides never changes.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import count
from typing import Any

from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import administration, awards, cuts, departures, scoresheets
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.groups import history_of_groups
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.rules import v1
from turnlog.domain.tournament.seating import (
    Bracket,
    Constraints,
    PlayedRound,
    Seating,
    elimination,
    seat_round_robin,
    seat_swiss,
)
from turnlog.domain.tournament.seating.numbering import table_numbers
from turnlog.domain.tournament.settings import MAX_ROUNDS, Settings, Stage
from turnlog.domain.tournament.stage_standings import stage_explainer, stage_standings
from turnlog.domain.tournament.stages import (
    active_in,
    adjustments_in,
    bracket_of,
    constraints_of,
    groups_of,
    history,
    next_stage,
    playing_groups,
    rounds_of,
    scoring_of,
    smallest_table,
    stage_of,
)
from turnlog.domain.tournament.standings import Scoring, points_of, scoring
from turnlog.domain.tournament.state import Round, Tournament

_HANDLERS: dict[type[cmd.Command], Callable[[PendingCommand, Any], None]] = {
    **v1.RULES.handlers,
    cmd.ChangeSettings: cuts.change_settings,
    cmd.Cut: cuts.cut,
    cmd.UndoCut: cuts.undo_cut,
    cmd.Delete: administration.delete,
    cmd.SetBye: awards.set_bye,
    cmd.AdjustPoints: awards.adjust_points,
    cmd.RemoveAdjustment: awards.remove_adjustment,
    cmd.MoveEntrants: departures.move_entrants,
    cmd.AnnulGames: departures.annul_games,
    cmd.MergeEntrant: departures.merge_entrant,
    cmd.OpenScoresheet: scoresheets.open_scoresheet,
    cmd.TakeMatchResult: scoresheets.take_match_result,
}


def _scoring(settings: Settings, stage: Stage) -> Scoring:
    points = settings.points
    # Under a preset, the free round of a round robin is worth nothing unless the director says so.
    bye = "0" if points.bye is None and settings.preset and stage.format == "round-robin" else points.bye
    filled = scoring(
        stage.table_size,
        points.by_place,
        bye,
        points.missed,
        points.forfeit,
        points.tiebreaks,
        points.draw or None,
    )
    return replace(
        filled,
        best_of=settings.best_of or 1,
        low_score_wins=bool(settings.low_score_wins),
        double_forfeit_has_opponent=True,
    )


def _seat_round(state: Tournament) -> ev.RoundDrafted:
    stage, number = next_stage(state), len(state.played) + 1
    if stage is None or number > MAX_ROUNDS:
        raise Conflict(
            f"Round {number - 1} was the last. Finish the tournament, raise `rounds`, or make a cut."
        )
    chosen, rounds = stage_of(state, stage), rounds_of(state, stage)
    field = None if rounds else _closed_field(state, stage)
    entrants = active_in(state, stage) if field is None else field
    least = smallest_table(state, stage) * (1 if rounds else chosen.groups or 1)
    if len(entrants) < least and not (chosen.is_bracket and rounds):
        raise Conflict(f"A round needs {least} entrants who are checked in, and there are {len(entrants)}.")
    groups = groups_of(state, stage, field)
    if chosen.is_bracket:
        seating = bracket_of(state, stage, field).next
        if seating is None:
            raise Conflict("The bracket has no table to seat.")
    else:
        playing = groups if field else playing_groups(state, stage)
        absent = {entrant for entrant in entrants if number in state.entrants[entrant].byes}
        horizon = v1.rounds_to_plan(state, stage) if chosen.format == "swiss" else None
        seating = _seat_groups(
            state, stage, groups, playing, absent, rounds, horizon, chosen.format == "swiss"
        )
        if not seating.tables:
            raise Conflict(f"With the byes that are given for round {number}, no table can be seated.")
    numbers = table_numbers(seating.tables, constraints_of(state).fixed_tables, count(1))
    slots = seating.slots or [None] * len(numbers)
    tables = sorted(map(ev.Seated, numbers, seating.tables, slots), key=lambda table: table.number)
    return ev.RoundDrafted(
        number, stage, tuple(tables), seating.byes, field, tuple(groups) if chosen.groups else UNSET
    )


def _closed_field(state: Tournament, stage: int) -> tuple[str, ...] | None:
    """Who plays in a stage that is closed to late entries."""
    if stage == 1:
        return active_in(state, 1) if stage_of(state, 1).is_bracket else None
    return cuts.seeds_for(state, stage)


def _seat_by_score(
    state: Tournament, stage: int, entrants: Sequence[str], rounds: list[Round], horizon: int | None
) -> Seating:
    groups, chosen = groups_of(state, stage), set(entrants)
    playing = [tuple(entrant for entrant in group if entrant in chosen) for group in groups]
    return _seat_groups(state, stage, groups, playing, set(), rounds, horizon, by_score=True)


def _seat_groups(
    state: Tournament,
    stage: int,
    groups: Sequence[Sequence[str]],
    playing: Sequence[Sequence[str]],
    absent: set[str],
    rounds: list[Round],
    horizon: int | None,
    by_score: bool,
) -> Seating:
    """The tables of one group after another. `playing` has each group's members who are due to play."""
    chosen, least, scored = stage_of(state, stage), smallest_table(state, stage), scoring_of(state, stage)
    points = points_of(history(rounds), scored)
    for entrant, change in adjustments_in(state, stage).items():
        points[entrant] = points.get(entrant, Fraction(0)) + change
    met = [_with_awarded_byes(each, scored) for each in history(rounds, forfeits=False)]
    constraints = replace(constraints_of(state), open_ended=chosen.rounds is None)

    def seat(members: Sequence[str], past: list[PlayedRound], kept: Constraints) -> Seating:
        present = [entrant for entrant in members if entrant not in absent]
        terms: dict[str, Any] = {"size": chosen.table_size, "minimum": least, "seed": state.seed}
        if len(present) < least:
            return Seating((), tuple(present))
        if not by_score:
            return seat_round_robin(
                members, past, **terms, rounds=chosen.rounds, constraints=kept, absent=absent
            )
        seeded = stage > 1 or any(state.entrants[entrant].seed is not None for entrant in present)
        return seat_swiss(present, past, points, **terms, rounds=horizon, seeded=seeded, constraints=kept)

    tables: list[tuple[str, ...]] = []
    byes: list[str] = []
    for members, past in zip(playing, history_of_groups(met, groups), strict=True):
        # Fixed tables change who sits with whom only if two with different ones would meet.
        seating = seat(members, past, replace(constraints, fixed_tables={}))
        if Constraints(fixed_tables=constraints.fixed_tables).clashes(seating.tables):
            seating = seat(members, past, constraints)
        tables += seating.tables
        byes += seating.byes
    return Seating(tuple(tables), tuple(byes))


def _with_awarded_byes(played: PlayedRound, scored: Scoring) -> PlayedRound:
    """An awarded bye counts as one's bye, so that the draw gives no second. A requested one does not."""
    awarded = (entrant for entrant, points in played.given_byes.items() if points >= scored.win)
    return replace(played, byes=tuple(dict.fromkeys((*played.byes, *awarded))))


def _bracket(state: Tournament, stage: int, seeds: tuple[str, ...]) -> Bracket:
    chosen = stage_of(state, stage)
    return elimination(
        seeds,
        history(rounds_of(state, stage)),
        size=chosen.table_size,
        minimum=smallest_table(state, stage),
        advance=chosen.advance,
        double=chosen.format == "double-elimination",
        third_place=bool(chosen.third_place),
        out=[entrant for entrant in seeds if not state.entrants[entrant].active],
    )


def _may_change(state: Tournament, stage: int) -> tuple[str, ...]:
    if not stage_of(state, stage).is_bracket:
        return "rounds", "table_size"
    final_to_come = len(rounds_of(state, stage)) < bracket_of(state, stage).rounds
    return ("rounds", "third_place") if final_to_come else ("rounds",)


RULES = replace(
    v1.RULES,
    version=2,
    handlers=_HANDLERS,
    tiebreaks=(
        *v1.RULES.tiebreaks[:-1],
        "score",
        "score-share",
        "spread",
        "opponents-match-win",
        "game-win",
        "opponents-game-win",
        "draw",
    ),
    scoring=_scoring,
    seat_round=_seat_round,
    seat_by_score=_seat_by_score,
    bracket=_bracket,
    standings=stage_standings,
    explainer=stage_explainer,
    may_change=_may_change,
    alternates_seats=True,
)
