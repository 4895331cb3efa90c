"""`evaluate` and `win_chances` are all that the generic bots know of this game."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.support.shape_up import GOAL, Play, at
from turnlog.domain.bots import choose
from turnlog.domain.games.shape_up import GAME
from turnlog.domain.games.shape_up.actions import Attack, Buy, Choose, EndTurn


@pytest.mark.parametrize(
    ("play", "action"),
    [
        (lambda: Play(at(67, coins=10)).roll(1, 2), Choose("toll", "yes")),
        (lambda: Play(31, at(34, defense=1)).roll(1, 2), Choose("defend", "yes")),
        (lambda: Play(at(19, coins=2)).roll(1, 2), Choose("shortcut", "yes")),
        (lambda: Play(at(3, coins=4), phase="shop"), Buy("defense")),
        (lambda: Play(at(3, coins=6), 60, phase="shop"), Buy("attack")),
        (lambda: Play(at(3, attack=1), 9, at(60, defense=1), phase="shop"), Attack(2)),
        (lambda: Play(at(3, defense=1), at(60, skip=1), phase="shop"), EndTurn()),
    ],
)
def test_the_greedy_bot_does_what_a_sensible_player_would(play, action):
    play = play()
    assert choose("greedy", GAME, play.state, play.to_act, Random(0)) == action


@pytest.mark.parametrize(("rival", "actions"), [(14, {EndTurn()}), (GOAL - 7, {Attack(1)})])
def test_the_strong_bot_saves_its_attack_for_a_rival_near_the_goal(rival, actions):
    play = Play(at(3, attack=1, defense=1), at(rival, coins=3), phase="shop")
    assert {choose("strong", GAME, play.state, 0, Random(seed)) for seed in range(3)} == actions


def test_after_the_last_turn_the_furthest_has_won():
    state = Play(9, 20, phase="shop", turn=2).state
    players = (*(replace(player, turns=1) for player in state.players[:2]), state.players[2])
    assert GAME.win_chances(replace(state, players=players, max_rounds=1)) == [0, 1, 0]
