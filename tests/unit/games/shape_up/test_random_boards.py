"""Seeded play on random boards, with players leaving at random."""

from random import Random

import msgspec
import pytest

from tests.support.shape_up import NAMES, Play, board
from turnlog.domain.bots import choose
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.shape_up import GAME
from turnlog.domain.games.shape_up.board import SHAPES, TOKENS
from turnlog.domain.games.shape_up.events import Movement, PiecesShifted, QuestionAsked
from turnlog.domain.games.shape_up.questions import Matter
from turnlog.domain.playout import act, fold, play_out, start


def random_effect(random):
    effect = random.choice(
        [
            {"type": "move", "by": random.randint(-6, 10)},
            {"type": "coins", "by": random.randint(-5, 12)},
            {"type": "token", "token": random.choice(TOKENS)},
            {"type": "goto", "special": random.choice(SHAPES)},
            {"type": "skip"},
        ]
    )
    return effect | {"who": random.choice(["self", "self", "others", "others", "leader", "chosen"])}


def random_board(random):
    spaces = [{"zone": 0, "kind": "start"}] + [{"zone": 0} for _ in range(random.randrange(4))]
    for zone in range(1, 7):
        kinds = random.choices(["plain", "shortcut", "bridge"], [12, 2, 1], k=random.randrange(6))
        kinds.insert(random.randint(0, len(kinds)), "special")
        spaces += [{"zone": zone, "kind": kind} for kind in kinds]
    spaces += [{"zone": 7, "kind": kind} for kind in ("danger", "danger", "goal")]
    for number, space in enumerate(spaces):
        space["coins"] = random.choice([0, 0, 1, 5])
        if space.get("kind") != "special" and random.random() < 0.4:
            space["card"] = "pile"
        if space.get("kind") == "shortcut":
            to = random.choice([to for to, each in enumerate(spaces) if each["zone"] == space["zone"] + 1])
            blocked = any(each["kind"] == "bridge" for each in spaces[number:to])
            space |= {"kind": "plain"} if blocked else {"to": to}
    cards = [
        {"id": str(number), "text": "Luck.", "effects": [random_effect(random) for _ in range(number % 4)]}
        for number in range(random.randint(2, 9))
    ]
    return {"name": "Random", "spaces": spaces, "piles": {"pile": cards}}


def check_and_apply(state, event):
    assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event
    assert GAME.describe(event, NAMES)[-1] in ".?"
    assert GAME.rule(event).endswith(".")
    moves = event.moves if isinstance(event, PiecesShifted) else [event] * isinstance(event, Movement)
    for move in moves:
        assert state.players[move.seat].space == move.origin != move.to
    assert getattr(event, "seat", None) not in state.left or event.type == "question-lapsed"
    return GAME.evolve(state, event)


def test_random_play_keeps_the_invariants_and_meets_every_event_and_question():
    seen = set()
    for seed in range(250):
        random = Random(seed)
        seats, chance = random.randint(3, 6), SimulatedChance(random)
        given = {"board": random_board(random), "quick_setup": seed % 2 == 0, "max_rounds": 12}
        state = GAME.initial(GAME.options(given, seats), seats)
        events = GAME.setup(state, chance)
        while True:
            assert events
            for event in events:
                state = check_and_apply(state, event)
                seen |= {type(event), type(event.matter) if isinstance(event, QuestionAsked) else None}
            assert GAME.violations(state) == [], seed
            if state.places:
                break
            (seat,) = GAME.to_act(state)
            legal = GAME.legal_actions(state, seat)
            assert GAME.default_action(state, seat) in legal
            if random.random() < (0.04 if state.question else 0.005):
                assert GAME.draw(state, NAMES).endswith(("?", "."))
                events = GAME.withdraw(state, random.choice(state.in_turn_order()), chance)
            elif random.random() < 0.001:
                events = GAME.call_time(state)
            else:
                events = GAME.decide(state, seat, random.choice(legal), chance)
        assert 1 in state.places
        assert [state.places[seat] for seat in state.left] == list(range(seats, 0, -1))[: len(state.left)]
    assert seen - {None} == {*GAME.events, *Matter.__args__}


@pytest.mark.parametrize("seats", [3, 6])
def test_a_match_in_which_everyone_times_out_still_ends(seats):
    for seed in range(10):
        chance = SimulatedChance(Random(seed))
        state = start(GAME, GAME.options({}, seats), seats, chance)
        state, _ = play_out(GAME, state, GAME.default_action, chance, 20_000)
        assert state.places


def test_the_busiest_cards_neither_overflow_the_stack_nor_run_on():
    busy = board(
        *[{"type": "move", "by": by, "who": who} for by in (1, -1) * 2 for who in ("self", "others")]
    )
    for space in busy["spaces"]:
        if "kind" not in space:
            space["card"] = "black"
    state, chance = Play(6, 26, 27, 28, 29, 30, options={"board": busy}).state, SimulatedChance(Random(1))
    turn = []
    while state.phase != "shop":
        (seat,) = GAME.to_act(state)
        events = GAME.decide(state, seat, GAME.default_action(state, seat), chance)
        state = fold(GAME, state, events)
        turn += events
    assert "landing-ignored" in {event.type for event in turn}
    assert len(turn) < 5000


def test_any_board_has_chances_and_the_strong_bot_plays_it():
    for seed in range(20):
        random = Random(seed)
        seats, chance = random.randint(3, 6), SimulatedChance(random)
        state = start(
            GAME, GAME.options({"board": random_board(random), "max_rounds": 6}, seats), seats, chance
        )
        while not state.places:
            seat = GAME.to_act(state)[0]
            assert sum(GAME.win_chances(state) or [1]) == pytest.approx(1)
            level = "strong" if random.random() < 0.03 else "random"
            state = act(GAME, state, seat, choose(level, GAME, state, seat, random), chance)
