"""Turns a game's scores into chances of winning, by fitting them to matches that bots have played.

A lead counts for more as the end nears. How near it is, is fitted too.
"""

from collections.abc import Callable, Sequence
from math import sqrt
from statistics import pstdev
from typing import NamedTuple

from turnlog.domain.analysis.budget import Work
from turnlog.domain.analysis.moves import Position
from turnlog.domain.analysis.regression import Vector, dot, least_squares, logit_step, softmax
from turnlog.domain.games.game import AnyGame

STEPS = 8
RIDGE = 1.0
LIMIT = 8.0
"""In standard deviations. People reach leads that the bots never did."""

Scores = Callable[[AnyGame, Position], Sequence[Vector]]
"""For each seat, the numbers that tell how it stands."""


class Sample(NamedTuple):
    """Evenly spaced positions of one match, its length in actions, and each seat's share of its win."""

    positions: Sequence[Position]
    length: int
    shares: Vector


class Stage(NamedTuple):
    """How much of a match has gone: judged by `progress`, or by the count of actions if that fits better."""

    by_count: bool
    weights: Vector = ()

    def inputs(self, game: AnyGame, position: Position) -> Vector:
        if self.by_count:
            return 1.0, position.actions
        progress = game.progress(position.state)
        return 1.0, max(progress), sum(progress)

    def at(self, game: AnyGame, position: Position) -> float:
        return min(1.0, max(0.0, dot(self.weights, self.inputs(game, position))))


class Calibration(NamedTuple):
    game: AnyGame
    scores: Scores
    stage: Stage
    spreads: Vector
    weights: Vector

    def chances(self, position: Position) -> list[float]:
        beaten = {*position.out, *self.game.knocked_out(position.state)}
        rows = enumerate(self.inputs(position))
        return softmax([-1e9 if seat in beaten else dot(self.weights, row) for seat, row in rows])

    def inputs(self, position: Position) -> list[Vector]:
        urgency = 1 / sqrt(1.05 - self.stage.at(self.game, position))
        scaled = [
            [max(-LIMIT, min(LIMIT, lead / spread)) for lead, spread in zip(row, self.spreads, strict=True)]
            for row in _leads(self.scores(self.game, position))
        ]
        return [[*row, *(urgency * lead for lead in row)] for row in scaled]


def calibrate(game: AnyGame, scores: Scores, samples: Sequence[Sample], decay: float) -> Work[Calibration]:
    """With a `decay` of 1 the targets are the results. Below 1 they are TD(λ) returns, for few matches."""
    positions = [position for sample in samples for position in sample.positions]
    leads = [row for position in positions for row in _leads(scores(game, position))]
    spreads = [pstdev(column) or 1.0 for column in zip(*leads, strict=True)]
    model = Calibration(game, scores, _fit_stage(game, samples), spreads, [0.0] * 2 * len(spreads))
    matches = [[model.inputs(position) for position in sample.positions] for sample in samples]
    cases, weights = [case for match in matches for case in match], model.weights
    for _ in range(STEPS):
        yield
        targets: list[Vector] = []
        for match, sample in zip(matches, samples, strict=True):
            returns = [sample.shares]
            for later in reversed(match[1:]):
                pairs = zip(returns[-1], softmax([dot(weights, row) for row in later]), strict=True)
                returns.append([decay * result + (1 - decay) * guess for result, guess in pairs])
            targets += reversed(returns)
        weights = logit_step(cases, targets, weights, RIDGE)
    return model._replace(weights=weights)


def _leads(rows: Sequence[Vector]) -> list[Vector]:
    means = [sum(column) / len(rows) for column in zip(*rows, strict=True)]
    return [[value - mean for value, mean in zip(row, means, strict=True)] for row in rows]


def _fit_stage(game: AnyGame, samples: Sequence[Sample]) -> Stage:
    gone = [position.actions / sample.length for sample in samples for position in sample.positions]

    def fitted(stage: Stage) -> tuple[float, Stage]:
        rows = [stage.inputs(game, position) for sample in samples for position in sample.positions]
        weights = least_squares(rows, gone)
        error = sum((dot(weights, row) - part) ** 2 for row, part in zip(rows, gone, strict=True))
        # People take more or fewer actions than bots do, so the count has to be much the better guide.
        return error * (3 if stage.by_count else 1), stage._replace(weights=weights)

    return min(fitted(Stage(by_count=False)), fitted(Stage(by_count=True)))[1]
