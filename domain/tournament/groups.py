"""Groups: parts of a stage's field that play apart from each other."""

from collections.abc import Sequence

from turnlog.domain.tournament.seating import Constraints, PlayedRound
from turnlog.domain.tournament.seating.apart import separated
from turnlog.domain.tournament.seating.sizes import snaked


def deal_groups(seeds: Sequence[str], count: int, constraints: Constraints) -> list[list[str]]:
    """To and fro in order of seed, and then with swaps that keep labels apart."""
    groups: list[list[str]] = [[] for _ in range(count)]
    full = len(seeds) // count * count
    if full:
        groups = snaked(seeds[:full], [full // count] * count)
    for group, entrant in zip(groups[:: -1 if full // count % 2 else 1], seeds[full:], strict=False):
        group.append(entrant)
    return separated(groups, Constraints(constraints.labels))


def with_latecomers(groups: Sequence[Sequence[str]], field: Sequence[str]) -> list[tuple[str, ...]]:
    """The groups' members who are still in the field. Whoever is in none joins the smallest."""
    ranked = set(field)
    members = [[entrant for entrant in group if entrant in ranked] for group in groups]
    known = {entrant for group in members for entrant in group}
    for entrant in field:
        if entrant not in known:
            min(members, key=len).append(entrant)
    return [tuple(group) for group in members]


def history_of_groups(
    history: Sequence[PlayedRound], groups: Sequence[Sequence[str]]
) -> list[list[PlayedRound]]:
    """Each group's own tables and byes."""
    if len(groups) == 1:
        return [list(history)]
    group_of = {entrant: index for index, group in enumerate(groups) for entrant in group}
    parts: list[list[PlayedRound]] = [[] for _ in groups]
    for played in history:
        # A table's first member may have been removed since.
        homes = [
            next((group_of[e] for e in table.entrants if e in group_of), None) for table in played.tables
        ]
        for index, part in enumerate(parts):
            part.append(
                PlayedRound(
                    tuple(table for table, home in zip(played.tables, homes, strict=True) if home == index),
                    tuple(entrant for entrant in played.byes if group_of.get(entrant) == index),
                    {
                        each: points
                        for each, points in played.given_byes.items()
                        if group_of.get(each) == index
                    },
                    played.size,
                )
            )
    return parts
