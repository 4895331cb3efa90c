"""One stage's standings under version 2 of the rules: with groups, adjustments and annulled games."""

from fractions import Fraction
from typing import Any, NamedTuple

from msgspec.structs import replace

from turnlog.domain.tournament.groups import history_of_groups
from turnlog.domain.tournament.seating import PlayedRound
from turnlog.domain.tournament.seating.lots import lot
from turnlog.domain.tournament.stages import (
    adjustments_in,
    groups_of,
    history,
    rounds_of,
    scoring_of,
    stage_of,
)
from turnlog.domain.tournament.standings import Explain, Scoring, Standing, explainer, standings
from turnlog.domain.tournament.standings.order import behind
from turnlog.domain.tournament.state import Tournament


class GroupPlay(NamedTuple):
    """What a group's standings are counted from. A stage with no groups is one."""

    entrants: tuple[str, ...]
    history: list[PlayedRound]
    scoring: Scoring


def play_in(state: Tournament, stage: int) -> list[GroupPlay]:
    groups, scoring = groups_of(state, stage), scoring_of(state, stage)
    annulled, parts = _annulled(state, stage), []
    for group, played in zip(
        groups, history_of_groups(history(rounds_of(state, stage)), groups), strict=True
    ):
        if annulled.isdisjoint(group):
            parts.append(GroupPlay(group, played, scoring))
        else:
            # Some have a free round in place of their game with the leaver, so those give nothing either.
            without = [_without(each, annulled) for each in played]
            parts.append(GroupPlay(group, without, replace(scoring, bye=Fraction(0), missed=Fraction(0))))
    return parts


def _annulled(state: Tournament, stage: int) -> set[str]:
    return {entrant.id for entrant in state.entrants.values() if entrant.annulled_in == stage}


def _without(played: PlayedRound, annulled: set[str]) -> PlayedRound:
    tables = (replace(table, annulled=not annulled.isdisjoint(table.entrants)) for table in played.tables)
    given = {entrant: points for entrant, points in played.given_byes.items() if entrant not in annulled}
    return replace(played, tables=tuple(tables), given_byes=given)


def _options(state: Tournament, stage: int) -> dict[str, Any]:
    return {
        "seed": state.seed,
        "disqualified": {entrant.id for entrant in state.entrants.values() if entrant.disqualified},
        "round_robin": stage_of(state, stage).format == "round-robin",
        "adjustments": adjustments_in(state, stage),
        "annulled": _annulled(state, stage),
    }


def stage_standings(state: Tournament, stage: int) -> list[Standing]:
    """With groups, their winners come first, then their runners-up, and so on."""
    options, scoring = _options(state, stage), scoring_of(state, stage)
    tables = [standings(*part, **options) for part in play_in(state, stage)]
    if not stage_of(state, stage).groups:
        return tables[0]
    across = [name for name in scoring.tiebreaks if name not in ("head-to-head", "draw")]

    def criteria(row: Standing) -> dict[str, Any]:
        return {
            "disqualification": row.disqualified,
            "annulment": row.entrant in options["annulled"],
            "group-rank": row.group_rank,
            "points": -row.points,
            **{name: behind(name, row.tiebreaks[name], scoring) for name in across},
            "draw": lot(f"{state.seed}\ngroups", row.entrant),
        }

    rows = [replace(row, group=n, group_rank=row.rank) for n, table in enumerate(tables, 1) for row in table]
    ordered = sorted(((criteria(row), row) for row in rows), key=lambda pair: tuple(pair[0].values()))
    merged = []
    for index, (own, row) in enumerate(ordered):
        differing = (name for name in own if own[name] != ordered[index - 1][0][name])
        merged.append(replace(row, rank=index + 1, decided_by=next(differing) if index else None))
    return merged


def stage_explainer(state: Tournament, stage: int) -> Explain:
    parts, options, grouped = play_in(state, stage), _options(state, stage), stage_of(state, stage).groups
    explainers = [
        explainer(*part, group=n if grouped else None, **options) for n, part in enumerate(parts, 1)
    ]
    group_of = {entrant: index for index, part in enumerate(parts) for entrant in part.entrants}
    return lambda entrant, names: explainers[group_of.get(entrant, 0)](entrant, names)
