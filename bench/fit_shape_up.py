"""Fits the weights of Shape Up's `win_chances` by self-play, and writes them. It needs `pip install numpy`.

Each generation plays matches with the weights so far, then fits them to the TD(λ) returns of all its matches.
"""

import sys
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

import numpy as np

from turnlog.domain.bots import choose
from turnlog.domain.bots.expectimax import Expectimax
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.shape_up import win_chances as model
from turnlog.domain.games.shape_up.game import ShapeUp
from turnlog.domain.games.shape_up.state import MAX_SEATS, State
from turnlog.domain.playout import act, start, win_shares

GENERATIONS = (300, 400, 600, 800)
"""The matches of each. Greedy bots play the first."""
LAMBDA = 0.85
RIDGE = 3.0
EXPLORATION = 0.04
SAMPLES = (6, 2)
WEIGHTS = Path(model.__file__).with_name("weights.toml")


class Learner(ShapeUp):
    weights: model.Weights = ()

    def win_chances(self, state: State) -> list[float] | None:  # type: ignore[override]
        return model.win_chances(state, self.weights)


class Played(NamedTuple):
    """A match at the start of each turn. The arrays have room for the most seats."""

    features: Any
    stages: Any
    seats: int
    shares: list[float]


def play(game: Learner, random: Random) -> Played:
    seats, chance = random.choice((3, 4, 4, 5, 6)), SimulatedChance(random)
    options = game.options({"max_rounds": random.randint(2, 20) if random.random() < 0.35 else 150}, seats)
    state, learns = start(game, options, seats, chance), [random.random() < 0.7 for _ in range(seats)]
    rows, stages, absent = [], [], (0.0,) * len(model.FEATURES)
    while not state.places:
        seat = game.to_act(state)[0]
        legal = game.legal_actions(state, seat)
        if state.phase == "roll":
            features = model.features(state)
            rows.append([features.get(each, absent) for each in range(MAX_SEATS)])
            stages.append(model.stage(state))
        if len(legal) == 1 or state.phase == "setup" or random.random() < EXPLORATION:
            action = random.choice(legal)
        elif game.weights and learns[seat]:
            action = Expectimax(game, random, SAMPLES).best(state, seat)[0]
        else:
            action = choose("greedy", game, state, seat, random)
        state = act(game, state, seat, action, chance)
    shares = win_shares([*state.places, *[0] * (MAX_SEATS - seats)])
    return Played(np.array(rows, np.float32), np.array(stages, np.float32), seats, shares)


def fit(matches: list[Played], weights: Any) -> Any:
    """Newton's method on the cross-entropy. The returns are worked out again before each step."""
    features = np.concatenate([match.features for match in matches])
    stages = np.concatenate([match.stages for match in matches])
    lengths = np.array([len(match.stages) for match in matches])
    seated = np.arange(MAX_SEATS) < np.repeat([match.seats for match in matches], lengths)[:, None]
    ends = np.cumsum(lengths) - 1
    for _ in range(8):
        scores = np.where(seated, np.einsum("nsf,nf->ns", features, stages @ weights.T), -np.inf)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        chances = odds / odds.sum(1, keepdims=True)
        returns = np.empty_like(chances)
        returns[ends] = [match.shares for match in matches]
        for back in range(1, lengths.max()):
            at = ends[lengths > back] - back
            returns[at] = LAMBDA * returns[at + 1] + (1 - LAMBDA) * chances[at + 1]
        gradient, curvature = -RIDGE * weights.ravel(), RIDGE * np.eye(weights.size)
        for part in np.array_split(np.arange(len(stages)), 50):
            centred = features[part] - np.einsum("ns,nsf->nf", chances[part], features[part])[:, None]
            inputs = (centred[..., None] * stages[part, None, None]).reshape(-1, weights.size)
            gradient += inputs.T @ (returns[part] - chances[part]).ravel()
            curvature += inputs.T @ (inputs * chances[part].reshape(-1, 1))
        step = np.linalg.solve(curvature, gradient).reshape(weights.shape)
        weights = (weights + step).astype(np.float32)
    return weights


def write(weights: Any) -> None:
    lines = [
        "# Written by `python -m bench.fit_shape_up`. Each feature has three weights: one that always",
        "# counts, one that grows as the leader nears the goal, and one that grows as the last round nears.",
        *(
            f"{name} = [{', '.join(f'{weight:.4f}' for weight in row)}]"
            for name, row in zip(model.FEATURES, weights, strict=True)
        ),
    ]
    WEIGHTS.write_text("\n".join(lines) + "\n")


def main() -> None:
    game, random, weights = Learner(), Random(0), np.zeros((len(model.FEATURES), 3), np.float32)
    matches: list[Played] = []
    for count in GENERATIONS:
        matches += (play(game, random) for _ in range(count))
        weights = fit(matches, weights)
        game.weights = weights.tolist()
        write(weights)
        print(f"Fitted to {len(matches)} matches.", file=sys.stderr)


if __name__ == "__main__":
    main()
