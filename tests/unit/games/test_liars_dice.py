"""The rules of Liar's Dice."""

import json

import pytest

from turnlog.domain.games.liars_dice import GAME
from turnlog.domain.games.liars_dice.state import Challenge, Raise
from turnlog.domain.playout import act, fold
from turnlog.domain.referee import ScriptedChance, answer
from turnlog.domain.refusals import IllegalAction, Malformed

BID = {"seat": 0, "quantity": 3, "face": 4}


def position(hands, bid=BID, turn=1, **options):
    return GAME.from_position({"hands": hands, "bid": bid, "turn": turn}, options)


def twos():
    return ScriptedChance([2] * 36)


def test_the_referee_takes_the_documented_position():
    given = {"hands": [[1, 3, 3, 5, 6], [2] * 5], "counts": [5, 5], "bid": BID, "turn": 1}
    raised = {"type": "bid", "quantity": 3, "face": 5}
    told = json.loads(answer(json.dumps({"game": "liars-dice", "position": given, "actions": [raised]})))
    assert (told["position"]["bid"], told["to_act"]) == ({"seat": 1, "quantity": 3, "face": 5}, [0])


def test_a_bid_beats_the_last_with_more_dice_or_a_higher_face_and_no_more_than_are_in_play():
    legal = GAME.legal_actions(position([[1, 2], [3, 4]]), 1)
    assert legal == [Raise(3, 5), Raise(3, 6), *(Raise(4, face) for face in range(2, 7)), Challenge()]
    assert GAME.legal_actions(position([[1, 2], [3, 4]], BID | {"quantity": 4, "face": 6}), 1) == [
        Challenge()
    ]


def test_the_opener_must_bid_and_a_clock_plays_the_lowest_bid_or_a_challenge():
    opening = position([[1], [2]], None)
    with pytest.raises(IllegalAction, match="must bid"):
        GAME.decide(opening, 1, Challenge(), twos())
    assert GAME.default_action(opening, 1) == Raise(1, 2)
    assert GAME.default_action(position([[1], [2]], None, wild_ones=False), 1) == Raise(1, 1)
    assert GAME.default_action(position([[1, 2], [3, 4]]), 1) == Challenge()


@pytest.mark.parametrize(("wild", "counts", "opener"), [(True, (2, 1), 1), (False, (1, 2), 0)])
def test_ones_are_wild_unless_the_option_says_not_and_the_loser_opens(wild, counts, opener):
    after = act(GAME, position([[1, 4], [4, 6]], wild_ones=wild), 1, Challenge(), twos())
    assert (after.counts, after.turn, after.bid, tuple(map(len, after.hands))) == (
        counts,
        opener,
        None,
        counts,
    )


def test_the_next_seat_opens_for_a_loser_with_no_dice_and_places_follow_going_out():
    state = act(GAME, position([[2], [3], [5]]), 1, Challenge(), twos())
    assert (state.counts, state.turn) == ((0, 1, 1), 1)
    state = act(GAME, act(GAME, state, 1, Raise(2, 2), twos()), 2, Challenge(), twos())
    assert state.places == (3, 1, 2)


def test_leaving_shows_the_hands_and_the_next_seat_opens_but_a_seat_that_is_out_changes_nothing():
    state = position([[2, 3], [3], [5], []])
    left, rolled = GAME.withdraw(state, 2, twos())
    assert (left.hands, rolled.opener, rolled.hands) == (state.hands, 0, ((2, 2), (2,), (), ()))
    assert fold(GAME, state, GAME.withdraw(state, 3, twos())) == state


def test_when_time_is_called_the_round_is_finished_and_the_most_dice_win():
    state = position([[2, 3], [3, 3], [5, 5]])
    assert act(GAME, fold(GAME, state, GAME.call_time(state)), 1, Challenge(), twos()).places == (3, 1, 1)


@pytest.mark.parametrize(
    ("hands", "bid", "why"),
    [([[1], None], None, "every hand"), ([[7], [1]], None, "1 to 6"), ([[1], [1]], BID, "could make")],
)
def test_an_impossible_position_is_refused(hands, bid, why):
    with pytest.raises(Malformed, match=why):
        position(hands, bid)
