"""Who plays in each stage, what has been played in it, and whether it is over."""

import hashlib
from collections.abc import Iterable

from turnlog.domain.tournament.seating import (
    Bracket,
    PlayedRound,
    PlayedTable,
    round_robin_rounds,
    swiss_rounds,
    unmet_pairs,
)
from turnlog.domain.tournament.settings import Stage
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


def history(rounds: Iterable[Round], *, forfeits: bool = True) -> list[PlayedRound]:
    """Without `forfeits`, those who were seated together count as having met, even if one never came."""
    return [
        PlayedRound(tuple(_played(table, forfeits) for table in each.tables.values()), each.byes)
        for each in rounds
    ]


def _played(table: Table, forfeits: bool) -> PlayedTable:
    if table.result is None:
        return PlayedTable(table.entrants, slot=table.slot)
    return PlayedTable(
        table.entrants, table.result.places, table.result.forfeits if forfeits else (), table.slot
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
    players = len(rounds[0].everyone()) if rounds else chosen.cut or len(active_in(state, stage))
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
    if chosen.format == "round-robin" and chosen.rounds is None and chosen.table_size == 2:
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
