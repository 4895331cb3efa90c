"""Version 1 of the tournament rules. It is released, so what it decides never changes."""

from collections.abc import Callable, Sequence
from typing import Any

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import administration, entrants, results, rounds
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.ranking import ranking
from turnlog.domain.tournament.rules import Rules
from turnlog.domain.tournament.seating import Bracket, Seating, elimination, seat_round_robin, seat_swiss
from turnlog.domain.tournament.settings import MAX_ROUNDS, Settings, Stage
from turnlog.domain.tournament.stages import (
    active_in,
    bracket_of,
    field_of,
    history,
    next_stage,
    planned_rounds,
    rounds_of,
    smallest_table,
    stage_of,
)
from turnlog.domain.tournament.standings import (
    Explain,
    Scoring,
    Standing,
    explainer,
    points_of,
    scoring,
    standings,
)
from turnlog.domain.tournament.state import Round, Tournament

_HANDLERS: dict[type[cmd.Command], Callable[[PendingCommand, Any], None]] = {
    cmd.ChangeSettings: administration.change_settings,
    cmd.Cut: administration.cut,
    cmd.SetRole: administration.set_role,
    cmd.Approve: administration.approve,
    cmd.Pause: administration.pause,
    cmd.Resume: administration.resume,
    cmd.SetClock: administration.set_clock,
    cmd.CallTime: administration.call_time,
    cmd.CloseOrders: administration.close_orders,
    cmd.Finish: administration.finish,
    cmd.Reopen: administration.reopen,
    cmd.AddEntrants: entrants.add_entrants,
    cmd.SignUp: entrants.sign_up,
    cmd.Claim: entrants.claim,
    cmd.ReissueCode: entrants.reissue_code,
    cmd.EditEntrant: entrants.edit_entrant,
    cmd.MoveEntrants: entrants.move_entrants,
    cmd.Draft: rounds.draft,
    cmd.Swap: rounds.swap,
    cmd.Publish: rounds.publish,
    cmd.Unpublish: rounds.unpublish,
    cmd.Discard: rounds.discard,
    cmd.Reseat: rounds.reseat,
    cmd.RestartMatches: rounds.restart_matches,
    cmd.RecordResult: results.record,
    cmd.ClearResult: results.clear,
    cmd.ReportResult: results.report,
    cmd.ConfirmResult: results.confirm,
    cmd.TakeMatchResult: results.take_match_result,
}


def _scoring(settings: Settings, stage: Stage) -> Scoring:
    points = settings.points
    return scoring(
        stage.table_size, points.by_place, points.bye, points.missed, points.forfeit, points.tiebreaks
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
    if len(entrants) < (least := smallest_table(state, stage)) and not (chosen.is_bracket and rounds):
        raise Conflict(f"A round needs {least} entrants who are checked in, and there are {len(entrants)}.")
    if chosen.is_bracket:
        seating = bracket_of(state, stage, field).next
        if seating is None:
            raise Conflict("The bracket has no table to seat.")
    elif chosen.format == "swiss":
        seating = state.rules.seat_by_score(state, stage, entrants, rounds, rounds_to_plan(state, stage))
    else:
        met = history(rounds, forfeits=False)
        seating = seat_round_robin(
            entrants,
            met,
            size=chosen.table_size,
            minimum=least,
            seed=state.seed,
            rounds=chosen.rounds,
        )
    tables = tuple(
        ev.Seated(index + 1, table, seating.slots[index] if seating.slots else None)
        for index, table in enumerate(seating.tables)
    )
    return ev.RoundDrafted(number, stage, tables, seating.byes, field)


def rounds_to_plan(state: Tournament, stage: int) -> int:
    """How many rounds to keep free of repeats. With no number set, there may always be one more."""
    fixed = stage_of(state, stage).rounds
    return fixed or max(planned_rounds(state, stage) or 0, len(rounds_of(state, stage)) + 2)


def _closed_field(state: Tournament, stage: int) -> tuple[str, ...] | None:
    """Who plays in a stage that is closed to late entries."""
    if stage == 1:
        return active_in(state, 1) if stage_of(state, 1).is_bracket else None
    in_order = (rank.entrant for rank in ranking(state) if state.entrants[rank.entrant].active)
    return tuple(in_order)[: stage_of(state, stage).cut]


def _seat_by_score(
    state: Tournament, stage: int, entrants: Sequence[str], rounds: list[Round], horizon: int | None
) -> Seating:
    chosen = stage_of(state, stage)
    scores = points_of(history(rounds), state.rules.scoring(state.settings, chosen))
    return seat_swiss(
        entrants,
        history(rounds, forfeits=False),
        scores,
        size=chosen.table_size,
        minimum=smallest_table(state, stage),
        seed=state.seed,
        rounds=horizon,
        seeded=stage > 1 or any(state.entrants[entrant].seed is not None for entrant in entrants),
    )


def _bracket(state: Tournament, stage: int, seeds: tuple[str, ...]) -> Bracket:
    chosen = stage_of(state, stage)
    return elimination(
        seeds,
        history(rounds_of(state, stage)),
        size=chosen.table_size,
        minimum=smallest_table(state, stage),
        advance=chosen.advance,
        double=chosen.format == "double-elimination",
        out=[entrant for entrant in seeds if not state.entrants[entrant].active],
    )


def _standings(state: Tournament, stage: int) -> list[Standing]:
    chosen = stage_of(state, stage)
    return standings(
        field_of(state, stage),
        history(rounds_of(state, stage)),
        state.rules.scoring(state.settings, chosen),
        seed=state.seed,
        disqualified=_disqualified(state),
        round_robin=chosen.format == "round-robin",
    )


def _explainer(state: Tournament, stage: int) -> Explain:
    chosen = stage_of(state, stage)
    return explainer(
        field_of(state, stage),
        history(rounds_of(state, stage)),
        state.rules.scoring(state.settings, chosen),
        seed=state.seed,
        disqualified=_disqualified(state),
        round_robin=chosen.format == "round-robin",
    )


def _disqualified(state: Tournament) -> set[str]:
    return {entrant.id for entrant in state.entrants.values() if entrant.disqualified}


RULES = Rules(
    version=1,
    format=1,
    handlers=_HANDLERS,
    tiebreaks=(
        "buchholz",
        "buchholz-cut-1",
        "buchholz-cut-2",
        "buchholz-median",
        "sonneborn-berger",
        "wins",
        "head-to-head",
        "draw",
    ),
    scoring=_scoring,
    seat_round=_seat_round,
    seat_by_score=_seat_by_score,
    bracket=_bracket,
    standings=_standings,
    explainer=_explainer,
    may_change=lambda state, stage: ("rounds",),
)
