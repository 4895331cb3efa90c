"""Who makes a cut and with which seed; and taking a cut back."""

from collections.abc import Collection

from msgspec.structs import replace

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import administration
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.auto_run import turn_off_auto
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.ranking import Rank, ranking
from turnlog.domain.tournament.seating.group_mates import seeds_from_groups
from turnlog.domain.tournament.seating.layout import layout
from turnlog.domain.tournament.stages import current_stage, smallest_table, stage_of
from turnlog.domain.tournament.state import Tournament


def qualifiers(state: Tournament, stage: int, also: Collection[str] = ()) -> list[list[Rank]]:
    """Who goes on from a stage, of the active and `also`. After groups, in tiers by place in the group."""
    places, groups = stage_of(state, stage + 1).cut or 0, stage_of(state, stage).groups
    eligible = [r for r in ranking(state, stage) if state.entrants[r.entrant].active or r.entrant in also]
    if not groups:
        return [eligible[:places]]
    tiers: list[list[Rank]] = [[] for _ in range(places // groups)]
    taken = dict.fromkeys(range(1, groups + 1), 0)
    for rank in eligible:
        if rank.stage == stage and rank.group and taken[rank.group] < len(tiers):
            tiers[taken[rank.group]].append(rank)
            taken[rank.group] += 1
    return [tier for tier in tiers if tier]


def seeds_for(state: Tournament, stage: int) -> tuple[str, ...]:
    """The field of a later stage, best seed first."""
    chosen, tiers = stage_of(state, stage), qualifiers(state, stage - 1)
    seeds, least = tuple(rank.entrant for tier in tiers for rank in tier), smallest_table(state, stage)
    if len(tiers) < 2 or len(seeds) < least or not chosen.is_bracket:
        return seeds
    columns = layout(len(seeds), chosen.table_size, least, chosen.advance, double=False)
    return tuple(seeds_from_groups([[(r.entrant, r.group or 0) for r in tier] for tier in tiers], columns))


def cut(pending: PendingCommand, command: cmd.Cut) -> None:
    before, stage = pending.state.settings.stages, current_stage(pending.state)
    administration.cut(pending, command)
    if pending.state.settings.stages != before:
        pending.add(ev.CutMade(stage, before[stage - 1 :]))


def undo_cut(pending: PendingCommand, command: cmd.UndoCut) -> None:
    pending.require_director("undo a cut")
    state, stage = pending.state, current_stage(pending.state)
    if stage not in state.before_cuts:
        if stage - 1 in state.before_cuts:
            raise Conflict(f"Stage {stage} has begun. Discard its rounds, and then undo the cut.")
        raise Conflict("There is no cut to undo. A planned stage is taken out in the settings.")
    ended, *later = state.before_cuts[stage]
    stages = (
        *state.settings.stages[: stage - 1],
        replace(stage_of(state, stage), rounds=ended.rounds),
        *later,
    )
    administration.change_settings(pending, cmd.ChangeSettings(replace(state.settings, stages=stages)))
    turn_off_auto(pending)


def change_settings(pending: PendingCommand, command: cmd.ChangeSettings) -> None:
    """Taking out the stage that a cut led to gives the stage before it its rounds back."""
    state, settings = pending.state, command.settings
    *earlier, last = settings.stages or state.settings.stages
    replaced = state.before_cuts.get(len(settings.stages))
    if replaced and last.rounds == stage_of(state, len(settings.stages)).rounds:
        settings = replace(settings, stages=(*earlier, replace(last, rounds=replaced[0].rounds)))
    administration.change_settings(pending, cmd.ChangeSettings(settings))
