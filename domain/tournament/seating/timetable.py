"""Several rounds planned together, for the fewest repeats over all of them."""

from collections.abc import Sequence
from functools import lru_cache

from turnlog.domain.chance import Chance
from turnlog.domain.tournament.seating.designs import design
from turnlog.domain.tournament.seating.lots import search_chance
from turnlog.domain.tournament.seating.past import Past
from turnlog.domain.tournament.seating.planner import Tables, minimize_repeats
from turnlog.domain.tournament.seating.sizes import sliced

PLANNED_UP_TO = 64
"""A larger field is seated one round at a time, since it has fresh opponents to spare."""

PLANNED_ROUNDS = 32
FIRST_EFFORT = 600_000
LATER_EFFORT = 150_000


@lru_cache(maxsize=64)
def timetable(players: int, sizes: tuple[int, ...], rounds: int) -> Sequence[Tables]:
    """Up to `rounds` rounds for players numbered from 0, who sit in that order in the first."""
    plan = design(sizes)[:rounds] if sum(sizes) == players else []
    rounds = min(rounds, PLANNED_ROUNDS)
    if len(plan) < rounds and players <= PLANNED_UP_TO:
        chance = search_chance("timetable")
        plan += _random_rounds(range(players)[::-1], sizes, rounds - len(plan), chance)
        plan, _ = minimize_repeats(
            plan, [[0] * players] * players, chance, min(FIRST_EFFORT, 2000 * players**2)
        )
    if not plan:
        return []
    first = [player for table in sorted(plan[0], key=len, reverse=True) for player in table]
    first += [player for player in range(players) if player not in first]
    number = {player: index for index, player in enumerate(first)}
    return [sorted(sorted(number[player] for player in table) for table in tables) for tables in plan]


def plan_ahead(
    entrants: Sequence[str],
    sizes: Sequence[int],
    rounds: int,
    past: Past,
    chance: Chance,
    first_byes: Sequence[str] = (),
) -> tuple[list[list[list[str]]], int]:
    """The next rounds from where the tournament stands, and how many repeats they hold."""
    last_first = entrants[::-1]
    queue = sorted(last_first, key=lambda entrant: (entrant not in first_byes, past.byes[entrant]))
    plan = _random_rounds(range(len(queue)), sizes, min(rounds, PLANNED_ROUNDS), chance)
    effort = min(LATER_EFFORT, 500 * len(queue) ** 2)
    plan, repeats = minimize_repeats(plan, past.meetings_among(queue), chance, effort)
    return [[[queue[player] for player in table] for table in tables] for tables in plan], repeats


def _random_rounds(
    bye_queue: Sequence[int], sizes: Sequence[int], rounds: int, chance: Chance
) -> list[Tables]:
    """Rounds at random, with the byes taken in turn."""
    queue, byes = list(bye_queue), len(bye_queue) - sum(sizes)
    plan = []
    for _ in range(rounds):
        plan.append(sliced(chance.shuffled(queue[byes:]), sizes))
        queue = queue[byes:] + queue[:byes]
    return plan
