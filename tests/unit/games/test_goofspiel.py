"""The rules of Goofspiel."""

import pytest

from turnlog.domain.chance import NoChance
from turnlog.domain.games.goofspiel import GAME
from turnlog.domain.games.goofspiel.state import Bid
from turnlog.domain.playout import act, fold, start
from turnlog.domain.refusals import IllegalAction


def begun(seats=2, cards=3):
    return start(GAME, GAME.options({"cards": cards, "prizes": "descending"}, seats), seats, NoChance())


def bid(state, *cards):
    for seat, card in zip(GAME.to_act(state), cards, strict=False):
        state = act(GAME, state, seat, Bid(card), NoChance())
    return state


def test_a_bid_is_secret_and_stays_in_the_hand_until_all_have_bid():
    state = act(GAME, begun(), 1, Bid(2), NoChance())
    assert (GAME.to_act(state), state.hands) == ((0,), ((1, 2, 3), (1, 2, 3)))
    assert [GAME.state_seen_by(state, seat).bids for seat in (0, 1, None)] == [
        (None, True),
        (None, 2),
        (None, True),
    ]
    state = bid(state, 3)
    assert (state.scores, state.hands, state.prize, state.bids) == ((3, 0), ((1, 2), (1, 3)), 2, (None, None))
    with pytest.raises(IllegalAction, match="not in your hand"):
        bid(state, 3)


def test_a_shared_highest_bid_takes_nothing_and_a_shared_lower_one_does_not_matter():
    assert bid(begun(3), 3, 3, 1).scores == (0, 0, 0)
    assert bid(begun(3), 1, 1, 2).scores == (0, 0, 3)


def test_equal_scores_share_a_place_after_the_last_prize():
    state = bid(bid(bid(begun(), 3, 1), 2, 3), 1, 2)
    assert (state.scores, state.places) == ((3, 3), (1, 1))


@pytest.mark.parametrize(("leaver", "scores"), [(0, (0, 0, 3)), (2, (3, 0, 0))])
def test_a_leavers_bid_is_dropped_and_the_round_goes_on_without_them(leaver, scores):
    state = bid(begun(3), 3, 1)
    state = fold(GAME, state, GAME.withdraw(state, leaver, NoChance()))
    state = bid(state, 2) if leaver == 0 else state
    assert state.scores == scores
    assert (
        bid(
            fold(GAME, state, GAME.call_time(state)),
            *(hand[0] for seat, hand in enumerate(state.hands) if seat != leaver),
        ).places[leaver]
        == 3
    )


def test_a_clock_bids_the_lowest_card():
    assert GAME.default_action(bid(begun(), 1, 2), 0) == Bid(2)
