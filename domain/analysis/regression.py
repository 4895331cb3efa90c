"""Two small regressions. They have a handful of inputs, which would not repay loading a numerical library."""

from collections.abc import Sequence
from math import exp
from operator import mul

Vector = Sequence[float]


def dot(first: Vector, second: Vector) -> float:
    total: float = sum(map(mul, first, second))
    return total


def softmax(scores: Vector) -> list[float]:
    best = max(scores)
    odds = [exp(score - best) for score in scores]
    total = sum(odds)
    return [each / total for each in odds]


def least_squares(rows: Sequence[Vector], targets: Vector) -> list[float]:
    columns = list(zip(*rows, strict=True))
    matrix = [[dot(one, other) for other in columns] for one in columns]
    return _solve(matrix, [dot(column, targets) for column in columns], ridge=1e-3)


def logit_step(
    cases: Sequence[Sequence[Vector]], targets: Sequence[Vector], weights: Vector, ridge: float
) -> list[float]:
    """One Newton step of a conditional logit. A case has a row of inputs, and a target, for each seat."""
    centred: list[Vector] = []
    chances: list[float] = []
    for rows in cases:
        predicted = softmax([dot(weights, row) for row in rows])
        mean = [dot(predicted, column) for column in zip(*rows, strict=True)]
        centred += ([value - middle for value, middle in zip(row, mean, strict=True)] for row in rows)
        chances += predicted
    wanted = (share for target in targets for share in target)
    errors = [share - chance for share, chance in zip(wanted, chances, strict=True)]
    columns = list(zip(*centred, strict=True))
    weighted = [list(map(mul, column, chances)) for column in columns]
    gradient = [dot(column, errors) - ridge * weight for column, weight in zip(columns, weights, strict=True)]
    step = _solve([[dot(one, other) for other in columns] for one in weighted], gradient, ridge)
    return [weight + change for weight, change in zip(weights, step, strict=True)]


def _solve(matrix: Sequence[Vector], right: Vector, ridge: float) -> list[float]:
    """Gauss-Jordan elimination. The ridge makes the matrix positive definite, so no pivot is zero."""
    rows = [[*row, value] for row, value in zip(matrix, right, strict=True)]
    for index, row in enumerate(rows):
        row[index] += ridge + 1e-9 * row[index]
    for index in range(len(rows)):
        pivot = rows[index] = [value / rows[index][index] for value in rows[index]]
        rows = [
            row if row is pivot else [a - row[index] * b for a, b in zip(row, pivot, strict=True)]
            for row in rows
        ]
    return [row[-1] for row in rows]
