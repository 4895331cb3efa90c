"""Starts and typed chance, for every game."""

from functools import partial
from random import Random

import pytest

from tests.support.example_game import import_pig
from tests.support.host import Host
from turnlog.domain.games.game import Game
from turnlog.domain.games.registry import find_game, games
from turnlog.domain.match.evolve import states
from turnlog.domain.match.starts import check_start, first_position, fork_start, position_start, start_state
from turnlog.domain.match.typed_chance import ChanceNeeded, with_typed_chance
from turnlog.domain.playout import fold
from turnlog.domain.record.verify import verify
from turnlog.domain.refusals import Malformed

PIG = import_pig().GAME


class PigWithNoPositions(type(PIG)):
    from_position = Game.from_position


def laid_out(game, seats):
    options = game.options({"max_rounds": 12}, seats)
    start, size = position_start(game, first_position(game, options, seats), options, None)
    check_start(game, start, options, size)
    return start_state(game, start, options, seats)


@pytest.mark.parametrize("game", [*games(), PIG, PigWithNoPositions()], ids=lambda game: type(game).__name__)
def test_every_game_offers_a_first_position_that_it_takes_back(game):
    for seats in (game.min_seats, game.max_seats):
        assert len(game.progress(laid_out(game, seats))) == seats


@pytest.mark.parametrize(
    "game", [find_game("shape-up"), PIG, PigWithNoPositions()], ids=lambda game: type(game).__name__
)
def test_a_whole_game_is_played_by_giving_just_what_the_rules_ask_for(game):
    state, random, asked = laid_out(game, game.max_seats), Random(3), 0
    while seats := game.to_act(state):
        step = partial(game.decide, state, seats[0], random.choice(game.legal_actions(state, seats[0])))
        dice, cards, so_far = [], [], []
        while True:
            try:
                events = with_typed_chance(step, dice, cards)
                break
            except ChanceNeeded as needed:
                need, asked = needed.need, asked + 1
            assert need.seat is not None
            so_far.append(need.so_far)
            if need.needs == "die":
                dice += random.choices(range(1, 7), k=need.count)
            else:
                assert len(game.describe_cards(state, need.cards)) == len(need.cards)
                cards.append(random.choice(need.cards))
        assert all(told == events[: len(told)] for told in so_far)
        with pytest.raises(Malformed, match="does not use all"):
            with_typed_chance(step, [*dice, 1], cards)
        state = fold(game, state, events)
    assert asked > 20


@pytest.mark.parametrize("game", games(), ids=lambda game: game.id)
def test_a_fork_is_the_state_after_any_move_and_plays_on_to_a_sound_record(game):
    played = Host(game.id, 3, rounds=2).play()
    moments = [each for each in states(played.entries) if each.to_act]
    for then in moments:
        start = fork_start(played.match, then, played.entries[: then.version])
        assert start_state(game, start, then.terms.options, 3) == then.play

    fork = Host(game.id, 3, rounds=2, terms_start=start, signed=True).play()
    assert (fork.match.status, verify(fork.record()).verdict.outcome) == ("finished", "sound")

    def misname(envelopes):
        envelopes[0]["data"]["terms"]["start"]["events"][0][0] = "no-such-event"

    assert verify(fork.forged(misname)).verdict.outcome == "unsound"
