from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from tests.support.bump_positions import given, move, spawn
from tests.support.example_game import import_pig
from tests.support.host import Host, plain_match
from tests.support.shape_up import GOAL, Loaded, Play, at
from turnlog.domain.analysis.analyse import analyse
from turnlog.domain.analysis.budget import finish
from turnlog.domain.analysis.moves import Move, Position, standing_moves
from turnlog.domain.analysis.regression import least_squares, logit_step, softmax
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.registry import find_game, games, read_action
from turnlog.domain.games.shape_up.actions import EndTurn, Roll
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.terms import TimeControl
from turnlog.domain.playout import act, start, win_shares


def analysed(game, moves, looks=2000):
    """The budget goes by how often it is looked at, so no verdict depends on the machine."""
    calls = count()
    return finish(analyse(game, moves, Random(0), lambda: next(calls) / looks))


def line(game, state, *actions, dice=()):
    moves, chance = [], Loaded(dice)
    for number, action in enumerate(actions):
        seat = game.to_act(state)[0]
        before, state = Position(state, (), number), act(game, state, seat, action, chance)
        moves.append(
            Move(number + 1, number + 1, seat, action, before, Position(state, (), number + 1), number)
        )
    return moves


@pytest.mark.parametrize("game", games(), ids=lambda game: game.id)
@pytest.mark.parametrize("looks", [1, 100])
def test_every_action_gets_chances_that_end_in_the_result_however_small_the_budget(game, looks):
    host = Host(game.id, game.min_seats, rounds=2).play()
    analysis = analysed(game, standing_moves(host.entries), looks)
    assert len(analysis.moves) == host.match.numbering.count
    for each in analysis.moves:
        assert host.entries[each.version - 1].envelope.last
        assert min(each.chances) >= 0
        assert sum(each.chances) == pytest.approx(1)
    assert analysis.moves[-1].chances == pytest.approx(win_shares(host.match.places), abs=1e-3)


def test_a_timeout_is_an_action_a_rewound_move_is_none_and_who_has_left_has_no_chance():
    host = plain_match(seats=3, clock=TimeControl(move_ms=1000), options={"max_rounds": 2}).play(1)
    kept, late = host.match.version, host.seat
    host.play(2).rule("rewind", to_version=kept)
    host.time_out()
    timed_out, leaver = host.match.version, host.seat
    host.send(f"p{leaver}", cmd.Resign())
    moves = analysed(host.match.game, standing_moves(host.play().entries), 40).moves
    assert [(each.version, each.seat) for each in moves[:2]] == [(kept, late), (timed_out, late)]
    assert {each.chances[leaver] for each in moves[2:]} == {0}


def test_a_missed_win_is_a_poor_choice_and_the_better_move_wins():
    game, state = find_game("bump-it-up"), given("a1=R5 a4=R6 d4=R6 d1=G5 b4=G6 c4=G6", actions_left=1)
    idle = game.default_action(state, 0)
    (point,) = analysed(game, line(game, state, idle)).turning_points
    assert (point.kind, point.better.chance) == ("choice", 1)
    assert read_action(game, point.better.action) == move("a1", "east")


def test_an_ordinary_move_turns_nothing():
    game, state = find_game("bump-it-up"), given(max_rounds=12)
    first = next(action for action in game.legal_actions(state, 0) if isinstance(action, type(spawn("a1"))))
    assert analysed(game, line(game, state, first), 2000).turning_points == []


def test_a_winning_roll_is_luck_and_an_attack_left_unused_is_a_choice():
    game = find_game("shape-up")
    state = Play(at(3, attack=1), at(GOAL - 7, defense=0, coins=10), phase="shop").state
    points = analysed(game, line(game, state, EndTurn(), Roll(), dice=(3, 4))).turning_points
    assert [(point.kind, point.better and point.better.action) for point in points] == [
        ("choice", {"type": "attack", "target": 1}),
        ("luck", None),
    ]


def test_a_choice_with_hidden_hands_is_judged_by_what_the_seat_knew():
    """The challenge is sound for all that its seat can see, and loses a die to an unlikely hand."""
    game = find_game("liars-dice")
    state = start(game, game.options({"dice": 5}, 2), 2, SimulatedChance(Random(0)))
    bidder = state.turn
    hands = [(6, 6, 6, 6, 6) if seat == bidder else (2, 2, 3, 4, 5) for seat in range(2)]
    state = replace(state, hands=tuple(hands))
    actions = [
        read_action(game, a) for a in ({"type": "bid", "quantity": 5, "face": 6}, {"type": "challenge"})
    ]
    points = analysed(game, line(game, state, *actions, dice=[1] * 10), 1000).turning_points
    assert not any(point.better for point in points if point.move == 2)


def test_a_plug_in_is_calibrated_by_itself_so_that_a_greater_lead_is_a_greater_chance():
    pig = import_pig()
    game = pig.GAME
    fresh = start(game, game.options({}, 2), 2, SimulatedChance(Random(0)))
    states = [game.from_position({"scores": scores, "turn": 0}, {}) for scores in ((0, 20), (30, 90))]
    moves = [Move(n, n, 0, pig.Roll(), Position(fresh), Position(s), 0) for n, s in enumerate(states, 1)]
    small, large = (each.chances[1] for each in analysed(game, moves, 8000).moves)
    assert 0.5 < small < 0.8 < large < 1


def test_the_regressions_find_the_weights_behind_their_data():
    random = Random(0)
    rows = [(1, random.random()) for _ in range(50)]
    assert least_squares(rows, [2 - 3 * x for _, x in rows]) == pytest.approx([2, -3], abs=0.01)
    cases = [[(random.gauss(), random.gauss()) for _ in range(3)] for _ in range(100)]
    targets, weights = [softmax([a - 2 * b for a, b in case]) for case in cases], [0, 0]
    for _ in range(8):
        weights = logit_step(cases, targets, weights, ridge=1e-6)
    assert weights == pytest.approx([1, -2], abs=0.01)
