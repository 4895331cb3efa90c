"""Who plays in each stage, what has been played in it, and whether it is over."""

import hashlib
from collections.abc import Iterable
from fractions import Fraction

from msgspec.structs import replace

from turnlog.domain.tournament.groups import deal_groups, history_of_groups, with_latecomers
from turnlog.domain.tournament.seating import (
    Bracket,
    Constraints,
    PlayedRound,
    PlayedTable,
    round_robin_rounds,
    swiss_rounds,
    unmet_pairs,
)
from turnlog.domain.tournament.settings import Stage
from turnlog.domain.tournament.standings import Scoring
from turnlog.domain.tournament.state import Entrant, Round, Table, Tournament


def stage_of(state: Tournament, number: int) -> Stage:
    return state.settings.stages[number - 1]


def current_stage(state: Tournament) -> int:
    """The stage of the last published round."""
    return state.played[-1].stage if state.played else 1


def rounds_of(state: Tournament, stage: int) -> list[Round]:
    return [each for each in state.played if each.stage == stage]


def smallest_table(state: Tournament, stage: int) -> int:
    return min(state.settings.min_table_size, stage_of(state, stage).table_size)


def scoring_of(state: Tournament, stage: int) -> Scoring:
    """By the table size that the stage began with, so that a change of size alters no points."""
    chosen, rounds = stage_of(state, stage), rounds_of(state, stage)
    first = replace(chosen, table_size=rounds[0].table_size) if rounds else chosen
    return state.rules.scoring(state.settings, first)


def adjustments_in(state: Tournament, stage: int) -> dict[str, Fraction]:
    """Each entrant's net change. One from a stage that has been discarded counts in the present one."""
    latest = current_stage(state)
    return {
        entrant.id: sum(
            (Fraction(each.points) for each in entrant.adjustments if min(each.stage, latest) == stage),
            Fraction(0),
        )
        for entrant in state.entrants.values()
        if entrant.adjustments
    }


def constraints_of(state: Tournament) -> Constraints:
    entrants = state.entrants.values()
    return Constraints(
        labels={each.id: frozenset(label.number for label in each.apart) for each in entrants if each.apart},
        fixed_tables={each.id: each.fixed_table for each in entrants if each.fixed_table},
        alternate_seats=state.rules.alternates_seats,
    )


def history(rounds: Iterable[Round], *, forfeits: bool = True) -> list[PlayedRound]:
    """Without `forfeits`, those who were seated together count as having met, even if one never came."""
    return [
        PlayedRound(
            tuple(_played(table, forfeits) for table in each.tables.values()),
            each.byes,
            {entrant: Fraction(points) for entrant, points in each.given_byes.items()},
            each.table_size,
        )
        for each in rounds
    ]


def _played(table: Table, forfeits: bool) -> PlayedTable:
    if (result := table.result) is None:
        return PlayedTable(table.entrants, slot=table.slot, number=table.number)
    return PlayedTable(
        table.entrants,
        result.places,
        result.forfeits if forfeits else (),
        table.slot,
        table.number,
        result.scores or (),
        result.games or (),
        result.drawn_games or 0,
    )


def in_seed_order(state: Tournament, entrants: Iterable[Entrant]) -> tuple[str, ...]:
    """The seeded first, then the rest in order of entry, or as drawn."""

    def order(entrant: Entrant) -> tuple[bool, int, bytes, int]:
        lot = f"{state.seed}:{entrant.number}".encode()
        drawn = hashlib.sha256(lot).digest() if state.settings.shuffle else b""
        return entrant.seed is None, entrant.seed or 0, drawn, entrant.number

    return tuple(entrant.id for entrant in sorted(entrants, key=order))


def field_of(state: Tournament, stage: int) -> tuple[str, ...]:
    """Everyone with a place in the standings of a stage that has begun, or of the first; best seed first."""
    rounds = rounds_of(state, stage)
    if rounds and rounds[0].field is not None:
        return rounds[0].field
    ranked = [
        each for each in state.entrants.values() if each.checked_in and not (each.waiting or each.removed)
    ]
    return in_seed_order(state, ranked)


def active_in(state: Tournament, stage: int) -> tuple[str, ...]:
    return tuple(entrant for entrant in field_of(state, stage) if state.entrants[entrant].active)


def groups_of(state: Tournament, stage: int, field: tuple[str, ...] | None = None) -> list[tuple[str, ...]]:
    """The field in groups, or as one. `field` gives the seeds of a later stage that has not begun."""
    field = field or field_of(state, stage)
    count, rounds = stage_of(state, stage).groups, rounds_of(state, stage)
    if not count:
        return [field]
    if rounds:
        return with_latecomers(rounds[-1].groups, field)
    playing = [entrant for entrant in field if state.entrants[entrant].active]
    return with_latecomers(deal_groups(playing, count, constraints_of(state)), field)


def playing_groups(state: Tournament, stage: int) -> list[tuple[str, ...]]:
    """The active members of each group. One that has finished its round robin before the others has none."""
    chosen, rounds = stage_of(state, stage), rounds_of(state, stage)
    groups = groups_of(state, stage)
    active = [tuple(each for each in group if state.entrants[each].active) for group in groups]
    if chosen.groups and rounds and _until_all_have_met(chosen):
        pasts = history_of_groups(history(rounds, forfeits=False), groups)
        return [group if unmet_pairs(group, past) else () for group, past in zip(active, pasts, strict=True)]
    return active


def due_in(state: Tournament, round: Round) -> list[str]:
    """Who should have a seat or a bye from the draw in the latest round, which is not a bracket's."""
    before = replace(state, rounds=state.rounds[: round.number - 1]) if round.groups else state
    groups = playing_groups(before if rounds_of(before, round.stage) else state, round.stage)
    return [each for group in groups for each in group if round.number not in state.entrants[each].byes]


def given_byes(state: Tournament, round: Round) -> dict[str, str]:
    """The points of a round's requested and awarded byes; for a draft, as they will be on publishing."""
    if round.published or stage_of(state, round.stage).is_bracket:
        return round.given_byes
    entrants = (state.entrants[each] for each in round.field or active_in(state, round.stage))
    return {each.id: each.byes[round.number] for each in entrants if round.number in each.byes}


def _until_all_have_met(stage: Stage) -> bool:
    return stage.format == "round-robin" and stage.rounds is None and stage.table_size == 2


def bracket_of(state: Tournament, stage: int, field: tuple[str, ...] | None = None) -> Bracket:
    """`field` gives the seeds of a stage that has not begun."""
    return state.rules.bracket(state, stage, field or field_of(state, stage))


def planned_rounds(state: Tournament, stage: int) -> int | None:
    """How many rounds a stage should take, as far as that is known."""
    chosen, rounds = stage_of(state, stage), rounds_of(state, stage)
    if chosen.is_bracket:
        return bracket_of(state, stage).rounds if rounds else None
    if chosen.rounds is not None:
        return chosen.rounds
    if rounds:
        players = len(rounds[0].everyone() | rounds[0].given_byes.keys())
    else:
        players = chosen.cut or len(active_in(state, stage))
    players = -(-players // (chosen.groups or 1))
    if players < 2:
        return None
    if chosen.format == "swiss":
        return swiss_rounds(players, chosen.table_size)
    return round_robin_rounds(players, chosen.table_size, smallest_table(state, stage))


def is_over(state: Tournament, stage: int) -> bool:
    """Whether a stage has had all its rounds seated."""
    chosen, rounds = stage_of(state, stage), rounds_of(state, stage)
    if not rounds:
        return False
    if chosen.is_bracket:
        return bracket_of(state, stage).over
    if _until_all_have_met(chosen):
        if chosen.groups:
            return not any(playing_groups(state, stage))
        return unmet_pairs(active_in(state, stage), history(rounds, forfeits=False)) == 0
    return len(rounds) >= (planned_rounds(state, stage) or 0)


def has_no_rounds_left(state: Tournament) -> bool:
    """Whether the planned rounds have all been seated, or too few are left for another."""
    if (coming := next_stage(state, as_planned=True)) is None:
        return True
    stage = current_stage(state)
    # A bracket finds its own way past those who have left.
    if not state.played or (coming == stage and stage_of(state, stage).is_bracket):
        return False
    return len(active_in(state, stage)) < smallest_table(state, coming)


def next_stage(state: Tournament, *, as_planned: bool = False) -> int | None:
    """The stage of the coming round, if there is one.

    A last Swiss stage with no number of rounds goes on while its director likes, unless `as_planned`.
    """
    stage = current_stage(state)
    if not is_over(state, stage):
        return stage
    if stage < len(state.settings.stages):
        return stage + 1
    chosen = stage_of(state, stage)
    return stage if chosen.format == "swiss" and chosen.rounds is None and not as_planned else None
