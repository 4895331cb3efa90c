"""Swiss pairs, as a maximum-weight matching."""

from collections.abc import Iterable, Mapping, Sequence

import rustworkx

from turnlog.domain.tournament.seating.past import Past, repeat_cost
from turnlog.domain.tournament.seating.seats import seat_imbalance

EXACT_UP_TO = 256
"""Every possible pair is weighed in a field of up to this many. A larger one is matched in blocks."""

BAND = 32
"""In a block, how far down the standings an opponent is sought, besides two places a round played."""

# Each weight exceeds all that the lower ones can add up to over a block, and the sum fits in 127 bits.
_SEAT = 4 * 10**4
_GAP = 5 * 10**7
_BYE = 10**18
_REPEAT = 10**21
_SAME_SEAT = 3 * 10**20
_NOT_APART = 4 * 10**22
_CONSTRAINED_REPEAT = 10**23
_LOT_BITS = 24


def _lot(one: int, other: int) -> int:
    """A number for each pair that looks random, and never changes."""
    mixed = (one << 32 | other) * 0x9E3779B97F4A7C15 % 2**64
    return (mixed ^ mixed >> 29) * 0xBF58476D1CE4E5B9 % 2**64 >> 64 - _LOT_BITS


def cheapest_matching(nodes: int, costs: Iterable[tuple[int, int, int]]) -> list[tuple[int, int]]:
    """As many pairs as the edges allow, and of those the cheapest.

    Lots decide among equally cheap ones. Left to the library, its next version could choose another,
    and old records would no longer verify.
    """
    edges = [(one, other, (cost * nodes << _LOT_BITS) + _lot(one, other)) for one, other, cost in costs]
    ceiling = max((cost for _, _, cost in edges), default=0) + 1
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(range(nodes))
    graph.add_edges_from([(one, other, ceiling - cost) for one, other, cost in edges])
    matching = rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)
    return sorted((min(pair), max(pair)) for pair in matching)


def pair_up(
    ranked: Sequence[str], scores: Mapping[str, int], past: Past
) -> tuple[list[list[str]], tuple[str, ...]]:
    """The pairs and the bye, for entrants in order of score."""
    candidates = [entrant for byes in past.bye_choices(ranked, len(ranked) % 2) for entrant in byes]
    if len(ranked) <= EXACT_UP_TO:
        return _match(ranked, scores, past, candidates, band=len(ranked))
    byes = tuple(candidates[:1])
    seated = [entrant for entrant in ranked if entrant not in byes]
    blocks = -(-len(seated) // EXACT_UP_TO)
    ends = [2 * (len(seated) // 2 * block // blocks) for block in range(blocks + 1)]
    tables = []
    for block in range(blocks):
        tables += _match(seated[ends[block] : ends[block + 1]], scores, past, [], BAND + 2 * past.rounds)[0]
    return tables, byes


def _match(
    ranked: Sequence[str], scores: Mapping[str, int], past: Past, bye_queue: Sequence[str], band: int
) -> tuple[list[list[str]], tuple[str, ...]]:
    count = len(ranked)
    score = [scores[entrant] for entrant in ranked]
    owed = [max(-3, min(3, seat_imbalance(entrant, past) // 60)) for entrant in ranked]
    constraints, due = past.constraints, [past.due_seat(entrant) for entrant in ranked]
    repeat = _CONSTRAINED_REPEAT if constraints.separates or constraints.alternate_seats else _REPEAT
    edges = []
    for one in range(count):
        met = past.met[ranked[one]]
        separate = ranked[one] in constraints.labels or ranked[one] in constraints.fixed_tables
        for other in range(one + 1, min(count, one + 1 + band)):
            cost = (
                repeat_cost(met.get(ranked[other], 0)) * repeat
                + (score[one] - score[other]) ** 2 * _GAP
                + max(0, owed[one] * owed[other]) * _SEAT
                + (other - one)
            )
            if due[one] is not None and due[one] == due[other]:
                cost += _SAME_SEAT
            if separate and constraints.apart(ranked[one], ranked[other]):
                cost += _NOT_APART
            edges.append((one, other, cost))
    # The bye is one more opponent. Candidates who are alike cost the same, so that the pairs decide.
    grades = [(past.idle(entrant) > 0, scores[entrant]) for entrant in bye_queue]
    for entrant, grade in zip(bye_queue, grades, strict=True):
        index = ranked.index(entrant)
        edges.append((index, count, grades.index(grade) * _BYE + count - index))
    pairs = cheapest_matching(count + 1, edges)
    tables = [[ranked[one], ranked[other]] for one, other in pairs if other < count]
    return tables, tuple(ranked[one] for one, other in pairs if other == count)
