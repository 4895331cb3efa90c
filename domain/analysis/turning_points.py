"""The few moves that mattered most, whether by luck or by choice, and what was better than a poor choice."""

from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, pstdev
from typing import Literal, NamedTuple

from turnlog.domain.analysis.budget import Spent, Work
from turnlog.domain.analysis.estimators import Estimator
from turnlog.domain.analysis.moves import Move, Position
from turnlog.domain.analysis.regression import Vector
from turnlog.domain.bots import choose
from turnlog.domain.chance import NeedsChance, NoChance, SimulatedChance
from turnlog.domain.games.game import Action, AnyGame, hides_things
from turnlog.domain.playout import act

MOST = 6
"""Half of the places are kept for each kind, if it can fill them."""
LEAST_SWING = 0.1
LEAST_GOOD_SWING = 0.15
LEAST_GAIN = 0.04
APART = 3
"""Of the moves of one kind that are so near each other, only the largest is told."""
SHARE_OF_BUDGET = 0.02
"""For comparing one move with its alternative."""
LEAST_SAMPLES = 4
FOLLOW_UP = 3
"""In a game with no chance, so many actions after each of the two are played by `strong`."""


class Better(NamedTuple):
    action: Action
    chance: float
    gain: float


class Finding(NamedTuple):
    move: int
    """An index of the moves."""
    kind: Literal["luck", "choice"]
    size: float
    better: Better | None = None


def find_turning_points(
    game: AnyGame,
    moves: Sequence[Move],
    chances: Sequence[Vector],
    estimator: Estimator,
    random: Random,
    spent: Spent,
) -> Work[list[Finding]]:
    """`chances` has those at the start, then those after each move. The likeliest are examined first."""
    changes = [
        [after - before for before, after in zip(chances[index], chances[index + 1], strict=True)]
        for index in range(len(moves))
    ]
    swings = [max(map(abs, change)) for change in changes]
    gains = [change[move.seat] for change, move in zip(changes, moves, strict=True)]
    lucky = [hides_things(game) or _uses_chance(game, move) for move in moves]
    no_chance, points = not any(lucky), []
    for index in sorted(range(len(moves)), key=lambda index: min(0, gains[index]) - swings[index]):
        move, swing, better = moves[index], swings[index], None
        if move.before.out != (moves[index - 1].after.out if index else move.before.out):
            swing = 0.0  # Somebody left just before, which is what changed the chances.
        strong = None
        if spent() < 1 and len(game.legal_actions(move.before.state, move.seat)) > 1:
            strong = choose("strong", game, move.before.state, move.seat, random)
            yield
            if strong != move.action:
                better = yield from _better(game, move, strong, estimator, random, spent, no_chance=no_chance)
        if better and (not lucky[index] or better.gain >= swing / 2):
            points.append(Finding(index, "choice", better.gain, better))
        elif swing >= LEAST_SWING and lucky[index]:
            points.append(Finding(index, "luck", swing))
        elif strong == move.action and min(swing, gains[index]) >= LEAST_GOOD_SWING:
            points.append(Finding(index, "choice", swing / 2))
    return _largest(points)


def _largest(points: Sequence[Finding]) -> list[Finding]:
    ranked: list[Finding] = []
    for point in sorted(points, key=lambda point: -point.size):
        if not any(other.kind == point.kind and abs(other.move - point.move) <= APART for other in ranked):
            ranked.append(point)
    kept = [p for kind in ("luck", "choice") for p in [p for p in ranked if p.kind == kind][: MOST // 2]]
    rest = [point for point in ranked if point not in kept]
    return sorted(kept + rest[: MOST - len(kept)], key=lambda point: point.move)


def _uses_chance(game: AnyGame, move: Move) -> bool:
    try:
        game.decide(move.before.state, move.seat, move.action, NoChance())
    except NeedsChance:
        return True
    return False


def _better(
    game: AnyGame,
    move: Move,
    other: Action,
    estimator: Estimator,
    random: Random,
    spent: Spent,
    *,
    no_chance: bool,
) -> Work[Better | None]:
    """The other action, if it does clearly better on the same dice and imagined hands."""
    seat, position = move.seat, move.before
    seen, actions = game.state_seen_by(position.state, seat), (other, move.action)
    lines = [_followed_up(game, position, seat, action, random) for action in actions] if no_chance else None
    chances: list[float] = []
    gains: list[float] = []
    until = spent() + SHARE_OF_BUDGET
    while len(gains) < LEAST_SAMPLES or (len(gains) < estimator.rounds and spent() < until):
        if spent() > 1 + SHARE_OF_BUDGET:
            return None
        seed = random.random()
        if lines:
            outcomes = [
                estimator.sample(line, Random(seed)) if game.to_act(line.state) else estimator.guess(line)
                for line in lines
            ]
        else:
            world = position._replace(state=game.imagine_state(seen, seat, SimulatedChance(random)))
            outcomes = [estimator.sample(world, Random(seed), (seat, action)) for action in actions]
        chances.append(outcomes[0][seat])
        gains.append(outcomes[0][seat] - outcomes[1][seat])
        yield
    gain = fmean(gains)
    clear = gain >= LEAST_GAIN and gain > 2 * pstdev(gains) / sqrt(len(gains) - 1)
    return Better(other, fmean(chances), gain) if clear else None


def _followed_up(game: AnyGame, position: Position, seat: int, action: Action, random: Random) -> Position:
    """Playouts look one action ahead, so they would miss the point of a move that prepares another."""
    chance = SimulatedChance(random)
    state = act(game, position.state, seat, action, chance)
    for _ in range(FOLLOW_UP):
        if seats := game.to_act(state):
            state = act(game, state, seats[0], choose("strong", game, state, seats[0], random), chance)
    return Position(state, position.out, position.actions + 1 + FOLLOW_UP)
