"""Play with hidden hands: try each action in several states that fit what the seat has seen."""

from collections.abc import Sequence
from math import inf
from random import Random

from turnlog.domain.bots.search import Search
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.game import Action, Game, S

WORLDS = {"greedy": 6, "strong": 40}
"""How many states each bot imagines."""


def best_on_average(
    game: Game[S], seen: S, seat: int, actions: Sequence[Action], random: Random, worlds: int
) -> Action:
    search, chance = Search(game, seat, inf), SimulatedChance(random)
    states = [game.imagine_state(seen, seat, chance) for _ in range(worlds)]
    return max(
        actions,
        key=lambda action: sum(search.score(search.after(each, seat, action, chance)) for each in states),
    )
