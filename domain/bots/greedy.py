"""The bot that looks one action ahead."""

from collections.abc import Sequence
from math import inf
from random import Random

from turnlog.domain.bots.sampled_chance import ChanceSample, sample_chance
from turnlog.domain.bots.search import Search
from turnlog.domain.games.game import Action, Game, S

SAMPLES = 12
"""How many outcomes are averaged for an action that depends on chance."""


def greedy(
    game: Game[S], state: S, seat: int, actions: Sequence[Action], random: Random, samples: int = SAMPLES
) -> Action:
    return best_action(Search(game, seat, inf), state, actions, sample_chance(random, samples))


def best_action(
    search: Search[S], state: S, actions: Sequence[Action], samples: Sequence[ChanceSample]
) -> Action:
    """The first of the actions that leave the best position, on average over the samples."""

    def expected(action: Action) -> float:
        total = 0.0
        for sample in samples:
            total += search.score(search.after(state, search.seat, action, sample.rewound()))
            if not sample.used:
                return total
        return total / len(samples)

    return max(actions, key=expected) if len(actions) > 1 else actions[0]
