from random import Random

import pytest

from tests.support.bump_positions import given, move, play
from turnlog.domain.bots import alpha_beta, choose, rollouts
from turnlog.domain.bots.sampled_chance import sample_chance
from turnlog.domain.games.bump_it_up import GAME
from turnlog.domain.games.conformance.samples import samples
from turnlog.domain.games.game import hides_things
from turnlog.domain.games.registry import games
from turnlog.domain.refusals import Malformed
from turnlog.domain.simulation.trial import make_plan, play_trial

SEEDS = range(4)


def take_turn(level, state, seed):
    seat, random = state.turn, Random(seed)
    while GAME.to_act(state) == (seat,):
        state = play(state, choose(level, GAME, state, seat, random))
    return state


@pytest.mark.parametrize("level", ["greedy", "strong"])
def test_a_bot_takes_a_win_at_once(level):
    state = given("a1=R5 a4=R6 d4=R6 b3=G2")
    assert {choose(level, GAME, state, 0, Random(seed)) for seed in SEEDS} == {move("a1", "east")}


def test_greedy_takes_the_move_that_gains_most():
    state = given("a1=R2 b3=R2 a3=R2 d4=G1")
    best = max(GAME.evaluate(play(state, action), 0) for action in GAME.legal_actions(state, 0))
    assert best > GAME.evaluate(state, 0)
    for seed in SEEDS:
        assert GAME.evaluate(play(state, choose("greedy", GAME, state, 0, Random(seed))), 0) == best


def test_strong_finds_a_win_that_takes_both_actions():
    state = given("a2=R5 d4=R6 d3=R6")
    assert all(GAME.places(play(state, action)) is None for action in GAME.legal_actions(state, 0))
    assert {GAME.places(take_turn("strong", state, seed)) for seed in SEEDS} == {(1, 2)}


def test_strong_stops_a_win_that_greedy_does_not_see():
    def green_wins(state):
        return GAME.places(take_turn("strong", state, 0)) == (2, 1)

    state = given("d1=G5 a4=G6 b4=G6")
    assert any(green_wins(take_turn("greedy", state, seed)) for seed in SEEDS)
    assert not any(green_wins(take_turn("strong", state, seed)) for seed in SEEDS)


def test_strong_beats_greedy_from_either_seat():
    plan = make_plan(GAME, ["strong", "greedy"], None, {}, seed=0, max_actions=400)
    trials = [play_trial(plan, number) for number in range(2)]
    assert [trial.places for trial in trials] == [(1, 2), (2, 1)]


class Counting:
    def __init__(self, game):
        self.game, self.steps = game, 0

    def decide(self, *arguments):
        self.steps += 1
        return self.game.decide(*arguments)

    def __getattr__(self, name):
        return getattr(self.game, name)


@pytest.mark.parametrize(
    "game", [each for each in games() if not hides_things(each)], ids=lambda game: game.id
)
def test_strong_keeps_to_its_budget(game):
    spent = []
    steps = [
        step for step in samples(game)[-1].decisions if len(game.legal_actions(step.state, step.seat)) > 1
    ]
    for state, seat, _, _ in steps[:: len(steps) // 8]:
        counting = Counting(game)
        choose("strong", counting, state, seat, Random(0))
        spent.append(counting.steps)
    assert 100 < max(spent) <= alpha_beta.STEPS + rollouts.STEPS


def test_an_unknown_level_lists_the_known_ones():
    with pytest.raises(Malformed, match="random, greedy, strong"):
        choose("perfect", GAME, given(), 0, Random(0))


def test_six_samples_of_chance_show_each_face_once_and_can_be_rewound():
    chances = sample_chance(Random(0), 6)
    rolls = [[sample.die() for _ in range(3)] for sample in chances]
    assert [sorted(faces) for faces in zip(*rolls, strict=True)] == [[1, 2, 3, 4, 5, 6]] * 3
    assert any(len(set(faces)) > 1 for faces in rolls)
    assert [sample.rewound().die() for sample in chances] == [faces[0] for faces in rolls]
