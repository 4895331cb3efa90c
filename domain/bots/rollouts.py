"""Monte Carlo rollouts, for play that involves chance: play the rest of the turn on many samples."""

from collections.abc import Sequence
from random import Random

from turnlog.domain.bots.greedy import best_action, greedy
from turnlog.domain.bots.sampled_chance import ChanceSample, sample_chance
from turnlog.domain.bots.search import BudgetSpent, Search
from turnlog.domain.games.game import Action, Game, S

STEPS = 1_500
"""The most actions that are tried for one decision."""
SAMPLES = 48
MAX_ROLLOUT_ACTIONS = 12
"""The most actions in one rollout, for games in which a turn can go on and on."""
POLICY_SAMPLES = 6
"""The samples on which a rollout makes its later choices. They are not its own, or it would know the dice."""


def roll_out(game: Game[S], state: S, seat: int, actions: Sequence[Action], random: Random) -> Action:
    """The action that does best on average when the seat follows it up greedily.

    Every action is tried on the same samples, so that luck cancels out between them.
    """
    search = Search(game, seat, STEPS)
    totals: list[float] = []
    deterministic: dict[Action, float] = {}
    # In sixes, so that the luck is nearly even wherever the budget runs out.
    for sample in (sample for _ in range(SAMPLES // 6) for sample in sample_chance(random, 6)):
        policy_samples = sample_chance(random, POLICY_SAMPLES)
        values = []
        try:
            for action in actions:
                value = deterministic.get(action)
                if value is None:
                    value = _rest_of_turn(search, state, action, sample.rewound(), policy_samples)
                    if not sample.used:
                        deterministic[action] = value
                values.append(value)
        except BudgetSpent:
            break
        totals = [total + value for total, value in zip(totals, values, strict=True)] if totals else values
    return actions[totals.index(max(totals))] if totals else greedy(game, state, seat, actions, random)


def _rest_of_turn(
    search: Search[S], state: S, action: Action, sample: ChanceSample, policy_samples: Sequence[ChanceSample]
) -> float:
    game, seat = search.game, search.seat
    state = search.after(state, seat, action, sample)
    for _ in range(MAX_ROLLOUT_ACTIONS - 1):
        if seat not in game.to_act(state):
            break
        action = best_action(search, state, game.legal_actions(state, seat), policy_samples)
        state = search.after(state, seat, action, sample)
    return search.score(state)
