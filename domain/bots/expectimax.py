"""Expectimax, for a game that estimates its own `win_chances`. Each seat plays for its own chance."""

from collections.abc import Sequence
from random import Random
from typing import Generic

from turnlog.domain.bots.sampled_chance import ChanceSample, sample_chance
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.game import Action, Game, S
from turnlog.domain.playout import act, mean_chances, win_shares

SAMPLES = (72, 6, 2)
"""How many outcomes are averaged for an action that depends on chance, at each depth."""
STEPS = 2_000
"""After so many actions, default actions lead on to an estimate. After twice as many, one sample must do."""
MAX_DEFAULT_ACTIONS = 30


class Expectimax(Generic[S]):
    """The search for one decision. It goes on only from positions for which the game gives no estimate."""

    def __init__(self, game: Game[S], random: Random, samples: Sequence[int] = SAMPLES) -> None:
        self._game, self._steps = game, STEPS
        self._samples: list[list[ChanceSample]] = [sample_chance(random, count) for count in samples]
        self._chance = SimulatedChance(random)

    def best(self, state: S, seat: int, depth: int = 0) -> tuple[Action, Sequence[float]]:
        """The seat's best action, and everyone's chances with it. A tie goes to the default action."""
        default = self._game.default_action(state, seat)
        actions = sorted(self._game.legal_actions(state, seat), key=lambda action: action != default)
        tried = ((action, self.after(state, seat, action, depth)) for action in actions)
        return max(tried, key=lambda each: each[1][seat])

    def after(self, state: S, seat: int, action: Action, depth: int = 0) -> Sequence[float]:
        """Every action meets the same samples, so that luck cancels out between them."""
        outcomes = []
        for sample in self._samples[depth]:
            self._steps -= 1
            reached = act(self._game, state, seat, action, sample.rewound())
            outcomes.append(self.chances(reached, depth + 1))
            if not sample.used:
                return outcomes[0]
            if self._steps < -STEPS:
                break
        return mean_chances(outcomes)

    def chances(self, state: S, depth: int = 1) -> Sequence[float]:
        game = self._game
        for _ in range(MAX_DEFAULT_ACTIONS):
            if places := game.places(state):
                return win_shares(places)
            if (estimate := game.win_chances(state)) is not None:
                return estimate
            seat = game.to_act(state)[0]
            if depth < len(self._samples) and self._steps > 0:
                return self.best(state, seat, depth)[1]
            self._steps -= 1
            state = act(game, state, seat, game.default_action(state, seat), self._chance)
        return win_shares([1] * len(game.progress(state)))
