"""The Swiss system: no repeats if that can be done, and then like scores together."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import combinations, islice
from math import comb, lcm

from turnlog.domain.chance import Chance
from turnlog.domain.tournament.seating.apart import separated
from turnlog.domain.tournament.seating.lots import drawn, search_chance
from turnlog.domain.tournament.seating.pairs import pair_up
from turnlog.domain.tournament.seating.past import UNCONSTRAINED, Constraints, Past
from turnlog.domain.tournament.seating.rounds import PlayedRound, Seating
from turnlog.domain.tournament.seating.seats import in_seat_order
from turnlog.domain.tournament.seating.sizes import playable_sizes, sliced, snaked
from turnlog.domain.tournament.seating.swaps import seat_tables
from turnlog.domain.tournament.seating.timetable import PLANNED_UP_TO, plan_ahead

SCORE_STEPS = 10_000
"""Scores are compared exactly, unless first and last are more than this many of their finest steps apart."""

BYE_CHOICES = 12


def swiss_rounds(players: int, size: int) -> int:
    """The default length: enough rounds to leave one unbeaten player, and one more at larger tables."""
    rounds = 1
    while size**rounds < players:
        rounds += 1
    return rounds if size == 2 else rounds + 1


def seat_swiss(
    entrants: Sequence[str],
    history: Sequence[PlayedRound],
    points: Mapping[str, Fraction],
    *,
    size: int,
    minimum: int,
    seed: str,
    seeded: bool = False,
    rounds: int | None = None,
    constraints: Constraints = UNCONSTRAINED,
) -> Seating:
    """Seat the next round. Table 1 has the highest scores.

    With `seeded`, the first round keeps apart those who come first in `entrants`; otherwise it is drawn.
    Given the stage's number of `rounds`, a small field is seated so that its later rounds need no repeat.
    """
    sizes = playable_sizes(len(entrants), size, minimum)
    past = Past(history, constraints)
    by_seed = _by_seed(entrants, sizes, size, past) if seeded and not history else None
    if by_seed and not constraints.clashes(by_seed.tables):
        return by_seed
    seed = f"{seed}\nround {len(history) + 1}"
    chance = search_chance(seed)
    scores = _integer_scores(entrants, points)
    ranked = sorted(drawn(entrants, seed), key=lambda entrant: -scores[entrant])
    if size == 2:
        tables, byes = pair_up(ranked, scores, past)
    else:
        tables, byes = _larger_tables(ranked, sizes, scores, past, chance)
    later = (rounds or 0) - len(history) - 1
    if history and later > 0 and len(entrants) <= PLANNED_UP_TO and not past.repeats(tables):
        planned = _with_lookahead(ranked, tables, byes, later, scores, history, past, chance)
        if not constraints.open_ended or past.broken(planned) <= past.broken(tables):
            tables = planned
    if by_seed and constraints.clashes(by_seed.tables) <= constraints.clashes(tables):
        return by_seed
    tables.sort(key=lambda table: -Fraction(sum(scores[entrant] for entrant in table), len(table)))
    # Lots, not scores, settle who goes first among players with the same claim to it.
    return past.seating([in_seat_order(drawn(table, seed + " seats"), past) for table in tables], byes)


def _by_seed(entrants: Sequence[str], sizes: Sequence[int], size: int, past: Past) -> Seating:
    seated, byes = entrants[: sum(sizes)], entrants[sum(sizes) :]
    if size == 2:
        tables = [list(seated[index :: len(sizes)]) for index in range(len(sizes))]
    else:
        tables = snaked(seated, sizes)
    tables = separated(tables, past.constraints)
    turned = [
        table[-index % len(table) :] + table[: -index % len(table)] for index, table in enumerate(tables)
    ]
    return past.seating(turned, byes)


def _integer_scores(entrants: Sequence[str], points: Mapping[str, Fraction]) -> dict[str, int]:
    exact = [points.get(entrant, Fraction(0)) for entrant in entrants]
    scale = lcm(*{score.denominator for score in exact})
    whole = [score.numerator * (scale // score.denominator) for score in exact]
    low, spread = min(whole), max(1, max(whole) - min(whole))
    steps = SCORE_STEPS // spread * spread or SCORE_STEPS
    return {entrant: (score - low) * steps // spread for entrant, score in zip(entrants, whole, strict=True)}


def _larger_tables(
    ranked: Sequence[str], sizes: Sequence[int], scores: Mapping[str, int], past: Past, chance: Chance
) -> tuple[list[list[str]], tuple[str, ...]]:
    if not past.rounds:
        dealt = separated(sliced(ranked, sizes), past.constraints)
        if not past.constraints.clashes(dealt):
            return dealt, tuple(ranked[sum(sizes) :])
    tried = []
    choices = BYE_CHOICES if len(ranked) <= PLANNED_UP_TO else 1
    for byes in islice(past.bye_choices(ranked, len(ranked) - sum(sizes)), choices):
        tables = seat_tables([each for each in ranked if each not in byes], sizes, scores, past, chance)
        tried.append((tables, byes))
        if not past.repeats(tables) and not past.constraints.clashes(tables):
            break
    return min(tried, key=lambda option: (len(past.repeats(option[0])), past.broken(option[0])))


def _with_lookahead(
    ranked: Sequence[str],
    tables: list[list[str]],
    byes: tuple[str, ...],
    later: int,
    scores: Mapping[str, int],
    history: Sequence[PlayedRound],
    past: Past,
    chance: Chance,
) -> list[list[str]]:
    """These tables, unless they lead to a repeat in a later round that other tables would avoid.

    Six players in pairs, for one, can be left after three rounds as two trios who have met only across.
    """
    sizes = [len(table) for table in tables]
    meetings = (len(history) + 1 + later) * sum(size * (size - 1) // 2 for size in sizes)

    def cost(option: list[list[str]]) -> tuple[tuple[int, int], int]:
        gaps = (scores[one] - scores[other] for table in option for one in table for other in table)
        return past.broken(option), sum(gap**2 for gap in gaps)

    # First with those who are to be kept apart counted as having met, so that no round need join them.
    apart = [pair for pair in combinations(ranked, 2) if past.constraints.apart(*pair)]
    for barred in (apart, []) if apart and not past.constraints.clashes(tables) else ([],):
        if meetings + len(barred) > comb(len(ranked), 2):
            continue
        before = [*history, PlayedRound.of(barred)] if barred else history
        if not plan_ahead(ranked, sizes, later, Past([*before, PlayedRound.of(tables, byes)]), chance)[1]:
            return tables
        plan, repeats = plan_ahead(ranked, sizes, later + 1, Past(before), chance, first_byes=byes)
        if not repeats:
            return min(plan[:1] if byes else plan, key=cost)
    return tables
