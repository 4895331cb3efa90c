"""Previews the effects of changing a result: on the standings, a cut, a bracket and later rounds."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.tournament.cuts import qualifiers
from turnlog.domain.tournament.events import Result
from turnlog.domain.tournament.evolve import copy_state
from turnlog.domain.tournament.ranking import Rank, ranking
from turnlog.domain.tournament.stages import bracket_of, current_stage, field_of, stage_of
from turnlog.domain.tournament.state import Tournament


class RankChange(Struct, frozen=True):
    before: Rank | None
    after: Rank


class SlotChange(Struct, frozen=True):
    """A seat in the bracket that somebody else has earned."""

    slot: str
    name: str
    before: tuple[str, ...]
    after: tuple[str, ...]
    played_in: int | None
    """The published round in which it was seated already."""


class Effects(Struct, frozen=True):
    ranks: list[RankChange]
    slots: list[SlotChange]
    into_cut: list[str]
    out_of_cut: list[str]
    later_rounds: list[int]
    """The published rounds after the table's."""


def effects(state: Tournament, round: int, table: int, result: Result, discard_later: bool) -> Effects:
    stage = state.round(round).stage
    changed = _with_result(state, round, table, result)
    after = _up_to(changed, round) if discard_later else changed
    was = {rank.entrant: rank for rank in ranking(state)}
    ranks = [
        RankChange(was.get(now.entrant), now) for now in ranking(after) if _differs(was.get(now.entrant), now)
    ]
    earned, earns = _makes_the_cut(state, stage), _makes_the_cut(after, stage)
    return Effects(
        ranks=ranks,
        slots=list(_slot_changes(state, changed, round)) if stage_of(state, stage).is_bracket else [],
        into_cut=[entrant for entrant in earns if entrant not in earned],
        out_of_cut=[entrant for entrant in earned if entrant not in earns],
        later_rounds=[each.number for each in state.played[round:]],
    )


def _with_result(state: Tournament, round: int, table: int, result: Result) -> Tournament:
    changed = copy_state(state)
    tables = changed.round(round).tables
    tables[table] = replace(tables[table], result=result)
    return changed


def _up_to(state: Tournament, round: int) -> Tournament:
    return replace(state, rounds=state.rounds[:round])


def _differs(before: Rank | None, after: Rank) -> bool:
    def figures(rank: Rank) -> Rank:
        return replace(rank, decided_by=None, final_place=None, reached=None)

    return before is None or figures(before) != figures(after)


def _makes_the_cut(state: Tournament, stage: int) -> dict[str, None]:
    """Who qualifies for the next stage by the standings, even if others were seated in it."""
    if stage >= len(state.settings.stages):
        return {}
    # Whoever went through counts, even if they have left since.
    through = set(field_of(state, stage + 1)) if current_stage(state) > stage else set()
    return dict.fromkeys(rank.entrant for tier in qualifiers(state, stage, through) for rank in tier)


def _slot_changes(before: Tournament, after: Tournament, round: int) -> Iterator[SlotChange]:
    """Compared as of the table's round, since a bracket keeps the tables that were seated since."""
    stage = before.round(round).stage
    seated_in = {
        table.slot: each.number
        for each in before.played
        if each.stage == stage
        for table in each.tables.values()
    }
    old, new = (bracket_of(_up_to(state, round), stage).slots for state in (before, after))
    for was, now in zip(old, new, strict=True):
        had, has = (tuple(seat.entrant for seat in slot.seats if seat.entrant) for slot in (was, now))
        if set(had) != set(has):
            yield SlotChange(now.id, now.name, had, has, seated_in.get(now.id))
