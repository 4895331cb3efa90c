"""A tournament's standings across its stages, and why an entrant stands where they do."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache, partial
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.refusals import NotFound
from turnlog.domain.text import ordinal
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
        Rank(row.entrant, row.rank, row.points, row.tiebreaks, row.played, stage, stage, row.decided_by)
        for row in state.rules.standings(state, stage)
    ]


def _by_bracket(state: Tournament, stage: int, scored: list[Rank]) -> list[Rank]:
    """Those who went out together are in the order of their seeds."""
    reached, score = bracket_of(state, stage).ranks, {rank.entrant: rank for rank in scored}
    order = sorted(field_of(state, stage), key=reached.__getitem__)
    return [
        replace(
            score[entrant],
            stage=stage,
            decided_by="seed" if index and reached[order[index - 1]] == reached[entrant] else "bracket",
        )
        for index, entrant in enumerate(order)
    ]


class _Count(NamedTuple):
    ranks: list[Rank]
    by_entrant: dict[str, Rank]
    explainer: Callable[[int], Explain]
    """For a stage."""


def _count(state: Tournament) -> _Count:
    ranks = ranking(state)
    return _Count(ranks, {rank.entrant: rank for rank in ranks}, cache(partial(state.rules.explainer, state)))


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
        return replace(scored, rank=own.rank, sentences=(cut, *scored.sentences))
    return replace(scored, rank=own.rank)
