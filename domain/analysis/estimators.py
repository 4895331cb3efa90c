"""The two ways to estimate chances: a search on the game's own `win_chances`, or short playouts by bots."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any, Protocol

from turnlog.domain.analysis.budget import Spent, Work
from turnlog.domain.analysis.calibration import Calibration, Sample, calibrate
from turnlog.domain.analysis.moves import Position
from turnlog.domain.analysis.regression import Vector
from turnlog.domain.bots import choose_quickly
from turnlog.domain.bots.expectimax import Expectimax
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.game import Action, AnyGame, estimates_chances
from turnlog.domain.playout import act, win_shares

MAX_MATCHES = 400
MAX_ACTIONS = 1000
"""A match of bots that goes on longer is placed by `progress`."""
FITTED_POSITIONS = 2500
DECAY = 0.7
ACTIONS_PER_SEAT = 4
"""The length of a playout."""


class Estimator(Protocol):
    """Each answer is every seat's chance of winning."""

    rounds: int
    """How many samples are worth averaging."""

    def guess(self, position: Position) -> Vector:
        """At once, with no looking ahead."""

    def sample(self, position: Position, random: Random, first: tuple[int, Action] | None = None) -> Vector:
        """One estimate, of an unfinished position. `first` is a seat, and the action that it takes next."""


class Lookahead:
    rounds = 4
    _SAMPLES = (36, 6, 2)

    def __init__(self, game: AnyGame) -> None:
        self._game = game

    def guess(self, position: Position) -> Vector:
        return Expectimax(self._game, Random(0), ()).chances(position.state)

    def sample(self, position: Position, random: Random, first: tuple[int, Action] | None = None) -> Vector:
        search, state = Expectimax(self._game, random, self._SAMPLES), position.state
        return search.after(state, *first) if first else search.best(state, self._game.to_act(state)[0])[1]


class Playouts:
    rounds = 100

    def __init__(self, calibration: Calibration) -> None:
        self._game, self._calibration = calibration.game, calibration

    def guess(self, position: Position) -> Vector:
        places = self._game.places(position.state)
        return win_shares(places) if places else self._calibration.chances(position)

    def sample(self, position: Position, random: Random, first: tuple[int, Action] | None = None) -> Vector:
        game, (state, out, actions) = self._game, position
        chance = SimulatedChance(Random(random.random()))
        levels = _levels(game, state, random)
        for _ in range(ACTIONS_PER_SEAT * len(levels)):
            if not (seats := game.to_act(state)):
                break
            seat, action = first or (
                seats[0],
                choose_quickly(levels[seats[0]], game, state, seats[0], random),
            )
            state, actions, first = act(game, state, seat, action, chance), actions + 1, None
        return self.guess(Position(state, out, actions))


def estimator_for(
    game: AnyGame, start: Position, random: Random, spent: Spent, until: float
) -> Work[Estimator]:
    """Without chances of the game's own, bots play from the match's start until `spent` reaches `until`."""
    if estimates_chances(game):
        return Lookahead(game)
    matches: list[tuple[list[Position], Vector]] = []
    while not matches or (len(matches) < MAX_MATCHES and spent() < until):
        matches.append((yield from _self_play(game, start, random, lambda: spent() > 1.5 * until)))
    each = min(40, FITTED_POSITIONS // len(matches))
    samples = [
        Sample(evenly_spaced(positions, each, random), len(positions), shares)
        for positions, shares in matches
    ]
    return Playouts((yield from calibrate(game, _scores, samples, DECAY ** (10 / each))))


def _self_play(
    game: AnyGame, start: Position, random: Random, late: Callable[[], bool]
) -> Work[tuple[list[Position], Vector]]:
    chance, state = SimulatedChance(random), start.state
    positions: list[Position] = []
    levels = _levels(game, state, random)
    while (seats := game.to_act(state)) and len(positions) < MAX_ACTIONS and not (positions and late()):
        positions.append(Position(state, start.out, len(positions)))
        action = choose_quickly(levels[seats[0]], game, state, seats[0], random)
        state = act(game, state, seats[0], action, chance)
        yield
    progress = game.progress(state)
    return positions, win_shares(game.places(state) or [1 + (each < max(progress)) for each in progress])


def _levels(game: AnyGame, state: Any, random: Random) -> list[str]:
    """By lot for each seat. One way of playing for all would be too sure of what happens next."""
    return random.choices(("greedy", "strong"), k=len(game.progress(state)))


def evenly_spaced(positions: Sequence[Position], count: int, random: Random) -> list[Position]:
    offset = random.random()
    return [positions[int((part + offset) * len(positions) / count)] for part in range(count)]


def _scores(game: AnyGame, position: Position) -> list[Vector]:
    state = position.state
    to_act = game.to_act(state)
    return [
        (game.evaluate(state, seat), progress, seat in to_act)
        for seat, progress in enumerate(game.progress(state))
    ]
