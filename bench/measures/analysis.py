"""The Brier score of an analysis's chances in bot matches, beside a guess from progress, and its CPU time."""

import time
from collections.abc import Sequence
from math import sqrt
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from bench.figures import Figure, Finding, Verdict, at_most
from bench.testbed import Testbed
from turnlog.domain.analysis.analyse import CALIBRATED, CHARTED, analyse, estimate
from turnlog.domain.analysis.budget import Spent, finish
from turnlog.domain.analysis.calibration import Sample, calibrate
from turnlog.domain.analysis.estimators import estimator_for, evenly_spaced
from turnlog.domain.analysis.moves import Move, Position
from turnlog.domain.bots import choose
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.registry import games
from turnlog.domain.playout import act, start, win_shares
from turnlog.infra.settings import Settings

SECONDS = Settings().analysis_seconds
POSITIONS = 3
"""Of each match, evenly spaced. Each gets the time that it would get in the whole match's analysis."""
SHORTEST = 70
"""A match of fewer actions counts as this long, which saves time and can only worsen its score."""
MATCHES_PER_CALIBRATION = 100
MORE_MATCHES = {"bump-it-up": 4, "liars-dice": 3}
"""So many times as many, where the gain is small."""
SEATS = {"shape-up": 4}
LEVELS = {"bump-it-up": ("greedy",)}
"""By default each seat draws lots from `MIXED`. In Bump it Up!, the lot would decide the match."""
MIXED = ("greedy", "greedy", "greedy", "strong")


class Played(NamedTuple):
    moves: list[Move]
    shares: list[float]


async def measure(testbed: Testbed) -> list[Finding]:
    count = testbed.sized(200, 50)
    return [
        finding for game in games() for finding in measure_game(game, count * MORE_MATCHES.get(game.id, 1))
    ]


def measure_game(game: AnyGame, count: int) -> list[Finding]:
    seats, random = SEATS.get(game.id, game.min_seats), Random(game.id)
    matches = [play(game, seats, random) for _ in range(count)]
    ours, theirs = brier_scores(game, matches, random)
    gains = [guess - own for own, guess in zip(ours, theirs, strict=True)]
    gain, margin = fmean(gains), 1.96 * stdev(gains) / sqrt(count)
    usual, began = sorted(matches, key=lambda match: len(match.moves))[count // 2], time.process_time()
    finish(analyse(game, usual.moves, random, _budget(SECONDS)))
    subject = f"{game.name}, {count} matches of {seats} seats"
    return [
        Figure("Brier score of the analysis", subject, "", [fmean(ours)]),
        Figure("Brier score from progress", subject, "", [fmean(theirs)]),
        Verdict(f"Gain in Brier score, {game.name}", "above 0", f"{gain:.3f} ± {margin:.3f}", gain > margin),
        at_most(f"Analysing a match of {game.name}", time.process_time() - began, 20, "s of CPU"),
    ]


def play(game: AnyGame, seats: int, random: Random) -> Played:
    chance, bots = SimulatedChance(random), random.choices(LEVELS.get(game.id, MIXED), k=seats)
    before, moves = Position(start(game, game.options({"max_rounds": 200}, seats), seats, chance)), []
    while not (places := game.places(before.state)):
        seat, number = game.to_act(before.state)[0], len(moves) + 1
        action = choose(bots[seat], game, before.state, seat, random)
        after = Position(act(game, before.state, seat, action, chance), (), number)
        moves.append(Move(number, number, seat, action, before, after, number - 1))
        before = after
    return Played(moves, win_shares(places))


def brier_scores(game: AnyGame, matches: Sequence[Played], random: Random) -> tuple[list[float], list[float]]:
    """For each match: of the analysis, and of the guess, which is fitted to these very matches' results."""
    samples = [
        Sample(evenly_spaced([move.before for move in moves], 20, random), len(moves), shares)
        for moves, shares in matches
    ]
    guess = finish(
        calibrate(game, lambda game, at: [(each,) for each in game.progress(at.state)], samples, 1)
    )
    ours, theirs = [], []
    for number, (moves, shares) in enumerate(matches):
        if number % MATCHES_PER_CALIBRATION == 0:
            estimator = finish(estimator_for(game, moves[0].before, random, _budget(SECONDS), CALIBRATED))
        positions = evenly_spaced([move.before for move in moves], POSITIONS, random)
        spent = _budget(SECONDS * POSITIONS / max(SHORTEST, len(moves)))
        ours.append(
            _brier(finish(estimate(game, positions, estimator, random, spent, CHARTED - CALIBRATED)), shares)
        )
        theirs.append(_brier([guess.chances(position) for position in positions], shares))
    return ours, theirs


def _brier(estimates: Sequence[Sequence[float]], shares: Sequence[float]) -> float:
    return fmean(sum((a - b) ** 2 for a, b in zip(each, shares, strict=True)) for each in estimates)


def _budget(seconds: float) -> Spent:
    began = time.process_time()
    return lambda: (time.process_time() - began) / seconds
