"""An analysis from start to end, within a budget. With less time it is rougher, and still whole."""

from collections.abc import Sequence
from random import Random
from typing import Any, Literal

import msgspec
from msgspec import Struct

from turnlog.domain.analysis.budget import Spent, Work
from turnlog.domain.analysis.estimators import Estimator, estimator_for
from turnlog.domain.analysis.moves import Move, Position
from turnlog.domain.analysis.regression import Vector
from turnlog.domain.analysis.turning_points import Finding, find_turning_points
from turnlog.domain.games.game import AnyGame
from turnlog.domain.playout import mean_chances

CALIBRATED, CHARTED = 0.25, 0.7
"""How much of the budget may be spent by the end of each of these steps. The rest is for turning points."""


class MoveChances(Struct, frozen=True):
    version: int
    """Of the action's last event."""
    seat: int
    chances: list[float]
    """Each seat's chance of winning after it."""


class BetterMove(Struct, frozen=True):
    action: dict[str, Any]
    version: int
    """The version on which to play it, and so to start `from`."""
    chance: float
    """The seat's chance with it, by a closer look than the moves' own, and judged by what the seat knew."""
    gain: float
    """How much more that is than with the action played."""


class TurningPoint(Struct, frozen=True):
    version: int
    move: int
    seat: int
    kind: Literal["luck", "choice"]
    action: dict[str, Any]
    before: list[float]
    after: list[float]
    better: BetterMove | None
    """For a poor choice."""


class Analysis(Struct, frozen=True):
    start: list[float]
    """Each seat's chance before the first action. Empty if there was none."""
    moves: list[MoveChances]
    turning_points: list[TurningPoint]


def analyse(game: AnyGame, moves: Sequence[Move], random: Random, spent: Spent) -> Work[Analysis]:
    if not moves:
        return Analysis([], [], [])
    estimator = yield from estimator_for(game, moves[0].before, random, spent, CALIBRATED)
    positions = [moves[0].before, *(move.after for move in moves)]
    chances = yield from estimate(game, positions, estimator, random, spent, CHARTED)
    points = yield from find_turning_points(game, moves, chances, estimator, random, spent)
    shown = [_rounded(each) for each in chances]
    return Analysis(
        shown[0],
        [MoveChances(move.version, move.seat, after) for move, after in zip(moves, shown[1:], strict=True)],
        [_turning_point(point, moves[point.move], shown) for point in points],
    )


def estimate(
    game: AnyGame,
    positions: Sequence[Position],
    estimator: Estimator,
    random: Random,
    spent: Spent,
    until: float,
) -> Work[list[Vector]]:
    """Samples each position in turn, round after round. No estimate knows what happened later."""
    samples: list[list[Vector]] = [[] for _ in positions]
    unfinished = [index for index, position in enumerate(positions) if game.to_act(position.state)]
    for _ in range(estimator.rounds):
        seed = random.random()  # The same dice for neighbours, so that their errors are alike.
        for index in unfinished:
            if spent() >= until:
                break
            samples[index].append(estimator.sample(positions[index], Random(seed)))
            yield
    # A few samples are noisy, so the guess counts as one more until there are enough.
    return [
        mean_chances(each if len(each) == estimator.rounds else [*each, estimator.guess(position)])
        for each, position in zip(samples, positions, strict=True)
    ]


def _rounded(chances: Vector) -> list[float]:
    """To four places, and still adding up to 1."""
    parts = [round(chance * 10_000) for chance in chances]
    parts[parts.index(max(parts))] += 10_000 - sum(parts)
    return [part / 10_000 for part in parts]


def _turning_point(point: Finding, move: Move, chances: Sequence[list[float]]) -> TurningPoint:
    better = None
    if point.better:
        other, chance, gain = point.better
        better = BetterMove(
            msgspec.to_builtins(other), move.previous_version, round(chance, 4), round(gain, 4)
        )
    action, around = msgspec.to_builtins(move.action), chances[point.move : point.move + 2]
    return TurningPoint(
        move.version, move.number, move.seat, point.kind, action, around[0], around[1], better
    )
