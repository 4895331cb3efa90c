"""The optional parts of a game, and the check for the required ones."""

import inspect

import msgspec
import pytest

from tests.support.example_game import import_pig
from turnlog.domain.games import registry
from turnlog.domain.games.conformance import CHECKS
from turnlog.domain.games.conformance.samples import sample, seeded
from turnlog.domain.games.game import Game, Rules, with_defaults
from turnlog.domain.games.turn_based import GameEnded, TimeCalled
from turnlog.domain.refusals import Malformed

PIG = import_pig()
REQUIRED = [*Rules.__annotations__, *(name for name in vars(Rules) if not name.startswith("_"))]


class Plain:
    """Pig's required parts alone, on an object that does not subclass `Game`."""

    def __init__(self, without=None):
        vars(self).update({name: getattr(PIG.GAME, name) for name in REQUIRED if name != without})
        self.id = "plain-pig"


GAME = with_defaults(Plain())


@pytest.mark.parametrize("check", CHECKS)
def test_a_game_of_the_required_parts_alone_passes_the_suite(check, monkeypatch):
    monkeypatch.setitem(registry._versions(), GAME.id, {1: GAME})
    check(GAME)


def test_a_completed_game_keeps_its_module_and_a_complete_one_is_left_as_it_is():
    assert inspect.getfile(type(GAME)) == __file__
    assert with_defaults(PIG.GAME) is PIG.GAME


def test_missing_required_parts_are_named():
    with pytest.raises(TypeError, match=r"Plain must define: withdraw\."):
        with_defaults(Plain(without="withdraw"))
    with pytest.raises(TypeError, match=r"must define: id, .*, initial, .*, progress\."):
        with_defaults(type("Empty", (Game,), {})())


def test_what_the_defaults_give():
    state, rolled = PIG.State((7, 10, 3), 4, turn=0), PIG.Rolled(1, 4, 9)
    assert GAME.options({}, 3) == {"max_rounds": None}
    assert (GAME.is_standard({"max_rounds": 5}), GAME.is_standard({"goal": 5})) == (True, False)
    assert GAME.default_action(state, 0) == PIG.Roll()
    assert [GAME.evaluate(state, seat) for seat in range(3)] == [-3, 3, -7]
    assert GAME.describe(rolled, ["Ada", "Bo"]) == "Die rolled: Bo, face 4, pot 9."
    assert GAME.rule(TimeCalled(2)) == "When time is called, the current round is the last."
    assert GAME.draw(state, "ABC").startswith('{"scores":[7,10,3],"pot":4,')
    with pytest.raises(Malformed, match="cannot start from a given position"):
        GAME.from_position({"scores": [0, 0], "turn": 0}, {})


def test_a_shared_first_place_names_everyone_in_it():
    assert PIG.GAME.describe(GameEnded((1, 3, 1)), "ABC") == "A and C are first."


@pytest.mark.parametrize(
    "change",
    [
        {"scores": [0]},
        {"turn": 2},
        {"out": [0]},
        {"out": [5]},
        {"out": [1, 1]},
        {"places": [1, 2]},
        {"pot": -1},
    ],
)
def test_an_impossible_turn_based_position_is_refused(change):
    position = {"scores": [0, 0], "turn": 0}
    assert PIG.GAME.from_position(position, {"max_rounds": 3}).last_round == 3
    with pytest.raises(Malformed):
        PIG.GAME.from_position(position | change, {})


def logged(game, seats, seed, options):
    """A random match, with what a timeout, a call of time and each seat's leaving would log on the way."""
    match = sample(game, seats, seed, options)
    log = [match.options, game.is_standard(match.options)]
    for state, seat, _, events in match.decisions:
        leaving = [event for leaver in range(seats) for event in game.withdraw(state, leaver, seeded(0))]
        log += [game.view(state), game.default_action(state, seat)]
        log += [(event.type, event) for event in (*events, *game.call_time(state), *leaving)]
    return msgspec.to_builtins(log)


@pytest.mark.parametrize("options", [{}, {"max_rounds": 3}])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_pig_logs_what_the_released_pig_did(seats, options, pytestconfig):
    released = import_pig(pytestconfig.rootpath / "tests/fixtures/release-1.0.0/pig", "released_pig").GAME
    for seed in range(5):
        assert logged(PIG.GAME, seats, seed, options) == logged(released, seats, seed, options)
