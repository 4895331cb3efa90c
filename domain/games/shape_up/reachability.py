"""Whether a board's goal can be reached, found by playing on it.

This is no part of `check_board`: the rules can be refereed on any well-formed board, and a record of a match
on one must verify for good.
"""

from random import Random

from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.shape_up import GAME
from turnlog.domain.games.shape_up.board import Board, board_json
from turnlog.domain.games.shape_up.events import TurnEnded
from turnlog.domain.games.shape_up.state import MIN_SEATS
from turnlog.domain.playout import fold, start
from turnlog.domain.refusals import Malformed

MAX_EVENTS = 200_000
"""A count of work, not of time, so that the answer is the same on any machine."""


def check_reachable(board: Board, most_events: int = MAX_EVENTS) -> None:
    """Raise `Malformed` unless someone wins a long trial match.

    The smallest table with quick setup has the fewest ways past an obstacle: it has no Super Defense, and
    the Rectangle leads only back.
    """
    random = Random(0)
    chance = SimulatedChance(random)
    options = GAME.options({"board": board_json(board), "quick_setup": True}, MIN_SEATS)
    state = start(GAME, options, MIN_SEATS, chance)
    furthest = 0
    while most_events > 0:
        [seat] = GAME.to_act(state)
        events = GAME.decide(state, seat, random.choice(GAME.legal_actions(state, seat)), chance)
        state = fold(GAME, state, events)
        if state.places:
            return
        most_events -= len(events)
        if any(isinstance(event, TurnEnded) for event in events):
            furthest = max(furthest, *GAME.progress(state))
    raise Malformed(
        f"The goal is out of reach: nobody got there in {state.round:,} rounds of random play, with "
        f"{MIN_SEATS} players and quick setup. Space {furthest} was the furthest that a turn ended on, so "
        "look at the spaces after it and at the cards that they draw."
    )
