"""A tournament's standings across its stages, and why an entrant stands where they do."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.refusals import NotFound
from turnlog.domain.text import ordinal
from turnlog.domain.tournament.seating.layout import THIRD_PLACE
from turnlog.domain.tournament.stages import bracket_of, current_stage, field_of, rounds_of, stage_of
from turnlog.domain.tournament.standings import Explain, Explanation
from turnlog.domain.tournament.state import Tournament


class Rank(Struct, frozen=True):
    entrant: str
    rank: int
    points: Fraction
    tiebreaks: dict[str, Fraction]
    played: int
    stage: int
    """The last stage that the entrant reached."""
    scored_in: int
    """The stage that gave the points. A bracket after a Swiss gives an order, and no points."""
    decided_by: str | None
    group: int | None = None
    """In the stage that gave the points, from 1."""
    group_rank: int | None = None
    reached: str | None = None
    """The name of their last table in a bracket."""
    final_place: int | None = None
    """At the final table, or in the match for third place."""


def ranking(state: Tournament, through: int | None = None) -> list[Rank]:
    """Best first, up to the end of a stage. Whoever reached a later stage is above whoever did not."""
    latest = current_stage(state)
    if through is not None and not 1 <= through <= latest:
        raise NotFound(f"Stage {through} has not begun: the tournament is in stage {latest}.")
    ranks: list[Rank] = []
    for stage in range(1, (through or latest) + 1):
        if stage_of(state, stage).is_bracket and rounds_of(state, stage):
            top = _by_bracket(state, stage, ranks or _by_points(state, stage))
        else:
            top = _by_points(state, stage)
        reached = {rank.entrant for rank in top}
        ranks = [*top, *(rank for rank in ranks if rank.entrant not in reached)]
    ranks.sort(key=lambda rank: state.entrants[rank.entrant].disqualified)
    return [rank if rank.rank == place else replace(rank, rank=place) for place, rank in enumerate(ranks, 1)]


def _by_points(state: Tournament, stage: int) -> list[Rank]:
    return [
        Rank(
            row.entrant,
            row.rank,
            row.points,
            row.tiebreaks,
            row.played,
            stage,
            stage,
            row.decided_by,
            row.group,
            row.group_rank,
        )
        for row in state.rules.standings(state, stage)
    ]


def _by_bracket(state: Tournament, stage: int, scored: list[Rank]) -> list[Rank]:
    """Those who went out together are in the order of their seeds."""
    bracket, score = bracket_of(state, stage), {rank.entrant: rank for rank in scored}
    reached = bracket.ranks
    last = {seat.entrant: slot for slot in bracket.slots for seat in slot.seats}
    finalists = {
        seat.entrant
        for slot in bracket.slots
        if slot.status == "done" and (not slot.feeds or (slot.side == "final" and bracket.over))
        for seat in slot.seats
    }
    places = {
        entrant: seat.place + (2 if last[entrant].name == THIRD_PLACE else 0)
        for entrant in finalists
        for seat in last[entrant].seats
        if seat.entrant == entrant and seat.place
    }
    order = sorted(field_of(state, stage), key=reached.__getitem__)
    return [
        replace(
            score[entrant],
            stage=stage,
            decided_by="seed" if index and reached[order[index - 1]] == reached[entrant] else "bracket",
            reached=last[entrant].name if entrant in last else None,
            final_place=places.get(entrant),
        )
        for index, entrant in enumerate(order)
    ]


class _Count(NamedTuple):
    ranks: list[Rank]
    by_entrant: dict[str, Rank]
    explainer: Callable[[int], Explain]
    """For a stage."""
    passed_over: Callable[[int], set[str]]
    """Those who missed the cut after a stage, although somebody below them made it."""


def _count(state: Tournament) -> _Count:
    ranks = ranking(state)
    return _Count(
        ranks,
        {rank.entrant: rank for rank in ranks},
        cache(partial(state.rules.explainer, state)),
        cache(partial(_passed_over, state)),
    )


def rank_explainer(state: Tournament) -> Explain:
    """`explain_rank` for any number of entrants, from one count."""
    return partial(explain_rank, state, count=_count(state))


def explain_rank(
    state: Tournament, entrant: str, names: Mapping[str, str], count: _Count | None = None
) -> Explanation:
    """Explain an entrant's rank: the effect of any cut or bracket, then their points and tiebreaks."""
    status, count = state.entrant(entrant).status, count or _count(state)
    ranks, own = count.ranks, count.by_entrant.get(entrant)
    if own is None:
        raise NotFound(f"{entrant} is {status} and has not played, so has no place in the standings.")
    scored = count.explainer(own.scored_in)(entrant, names)
    place = f"{names[entrant]} is {ordinal(own.rank)}"
    if stage_of(state, own.stage).is_bracket and state.played and not state.entrants[entrant].disqualified:
        sentences = [f"{place} by the bracket, where going further places higher."]
        if own.final_place:
            sentences.append(f"They finished {ordinal(own.final_place)}, at the table “{own.reached}”.")
        if own.decided_by == "seed":
            above = names[ranks[own.rank - 2].entrant]
            sentences.append(f"{above} went just as far, and is above for having the better seed.")
        if own.scored_in < own.stage:
            sentences += [
                f"The seeds came from stage {own.scored_in}, which ended as follows.",
                *scored.sentences,
            ]
        return replace(scored, rank=own.rank, decided_by=own.decided_by, sentences=tuple(sentences))
    if own.stage < current_stage(state):
        through = len(field_of(state, own.stage + 1))
        cut = f"{place}: {through} went through to stage {own.stage + 1}, by these standings."
        told = _why_passed_over(state, own, place) if entrant in count.passed_over(own.stage) else cut
        return replace(scored, rank=own.rank, sentences=(told, *scored.sentences))
    if status == "dropped" and own.stage < len(state.settings.stages):
        left = f"{names[entrant]} has dropped out, so the cut will pass them over."
        return replace(scored, rank=own.rank, sentences=(*scored.sentences[:1], left, *scored.sentences[1:]))
    return replace(scored, rank=own.rank)


def _passed_over(state: Tournament, stage: int) -> set[str]:
    through, groups_with_one, above = set(field_of(state, stage + 1)), set(), set()
    for rank in reversed(ranking(state, stage)):
        if rank.entrant in through:
            groups_with_one.add(rank.group)
        elif rank.group in groups_with_one:
            above.add(rank.entrant)
    return above


def _why_passed_over(state: Tournament, own: Rank, start: str) -> str:
    if state.entrants[own.entrant].dropped:
        return f"{start}: they dropped out before the cut, so their place went to the next in line."
    return (
        f"{start}: these standings would put them in stage {own.stage + 1}, but when the cut was made "
        "they had dropped out, or a result stood otherwise."
    )
