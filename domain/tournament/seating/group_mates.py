"""Seeding a bracket from groups, so that group-mates meet as late as possible."""

from collections import Counter
from collections.abc import Sequence

from turnlog.domain.tournament.seating.layout import Node
from turnlog.domain.tournament.seating.pairs import cheapest_matching

_PASSES = 3
_EARLIER = 16
"""How much worse a meeting is for being one round earlier."""


def seeds_from_groups(
    tiers: Sequence[Sequence[tuple[str, int]]], columns: Sequence[Sequence[Node]]
) -> list[str]:
    """`tiers` has the groups' winners, then their runners-up, and so on: each with its group, best first.

    The winners keep their order. The others change places within their tier, and no further than need be.
    """
    paths = _paths(columns)
    starts = [sum(map(len, tiers[:index])) for index in range(len(tiers))]
    placed: list[list[tuple[str, int]]] = [[] for _ in tiers]
    mates: Counter[tuple[int, str]] = Counter()

    def count(index: int, step: int) -> None:
        for seed, (_, group) in enumerate(placed[index], starts[index]):
            for slot, _ in paths[seed]:
                mates[group, slot] += step

    def best_order(index: int) -> list[tuple[str, int]]:
        tier, size = tiers[index], len(tiers[index])
        costs = [
            (
                place,
                size + rank,
                size**3 * sum([mates[group, slot] * weight for slot, weight in paths[starts[index] + place]])
                + (place - rank) ** 2,
            )
            for place in range(size)
            for rank, (_, group) in enumerate(tier)
        ]
        return [tier[rank - size] for _, rank in cheapest_matching(2 * size, costs)]

    placed[0] = list(tiers[0])
    count(0, 1)
    for _ in range(_PASSES if 2 < len(tiers) <= 8 else 1):
        for index in range(1, len(tiers)):
            count(index, -1)
            placed[index] = best_order(index)
            count(index, 1)
    return [entrant for tier in placed for entrant, _ in tier]


def _paths(columns: Sequence[Sequence[Node]]) -> dict[int, list[tuple[str, int]]]:
    """For each seed, from 0: the tables that winning leads through, each with the cost of meeting there."""
    nodes = [
        (node, _EARLIER ** min(n, 14)) for n, column in enumerate(_winners(columns)[::-1]) for node in column
    ]
    leads_to = {source: (node.id, weight) for node, weight in nodes for source in node.sources}
    paths: dict[int, list[tuple[str, int]]] = {}
    for slot, seed in leads_to:
        if slot is None:
            path = paths[seed - 1] = [leads_to[None, seed]]
            while (path[-1][0], 1) in leads_to:
                path.append(leads_to[path[-1][0], 1])
    return paths


def _winners(columns: Sequence[Sequence[Node]]) -> list[list[Node]]:
    return [nodes for column in columns if (nodes := [node for node in column if node.side == "winners"])]
