"""Version 1 of Shape Up, as a `Game`."""

from collections.abc import Sequence
from typing import Any

from turnlog.domain.chain import Event
from turnlog.domain.games.game import Game
from turnlog.domain.games.shape_up.action_texts import describe_action
from turnlog.domain.games.shape_up.actions import ACTIONS
from turnlog.domain.games.shape_up.board import board_json
from turnlog.domain.games.shape_up.board_file import read_board
from turnlog.domain.games.shape_up.decide import decide, setup, withdraw
from turnlog.domain.games.shape_up.drawing import draw
from turnlog.domain.games.shape_up.evaluation import evaluate
from turnlog.domain.games.shape_up.event_texts import describe
from turnlog.domain.games.shape_up.events import TimeCalled
from turnlog.domain.games.shape_up.evolve import EVENTS, evolve
from turnlog.domain.games.shape_up.invariants import violations
from turnlog.domain.games.shape_up.legal import default_action, legal_actions, to_act
from turnlog.domain.games.shape_up.options import initial, is_standard, options
from turnlog.domain.games.shape_up.picture import picture
from turnlog.domain.games.shape_up.position import from_position, view
from turnlog.domain.games.shape_up.rule_texts import rule
from turnlog.domain.games.shape_up.state import MAX_SEATS, MIN_SEATS, State
from turnlog.domain.games.shape_up.win_chances import win_chances


class ShapeUp(Game[State]):
    id = "shape-up"
    name = "Shape Up"
    rules_version = 1
    min_seats = MIN_SEATS
    max_seats = MAX_SEATS
    actions = ACTIONS
    events = EVENTS

    options = staticmethod(options)
    is_standard = staticmethod(is_standard)
    initial = staticmethod(initial)
    setup = staticmethod(setup)
    decide = staticmethod(decide)
    withdraw = staticmethod(withdraw)
    evolve = staticmethod(evolve)
    to_act = staticmethod(to_act)
    legal_actions = staticmethod(legal_actions)
    default_action = staticmethod(default_action)
    view = staticmethod(view)
    from_position = staticmethod(from_position)
    describe = staticmethod(describe)
    describe_action = staticmethod(describe_action)
    rule = staticmethod(rule)
    draw = staticmethod(draw)
    picture = staticmethod(picture)
    evaluate = staticmethod(evaluate)
    win_chances = staticmethod(win_chances)
    violations = staticmethod(violations)

    def read_option_file(self, name: str, data: bytes) -> Any:
        return board_json(read_board(data))

    def withdrawn(self, state: State) -> tuple[int, ...]:
        return state.left

    def describe_cards(self, state: State, left: Sequence[str]) -> list[str]:
        piles = ({card.id: card.text for card in pile} for pile in state.track.board.piles.values())
        texts = next(pile for pile in piles if pile.keys() >= set(left))
        return [texts[card] for card in left]

    def call_time(self, state: State) -> list[Event]:
        return [TimeCalled(max(1, state.round))]

    def progress(self, state: State) -> tuple[int, ...]:
        return tuple(player.space for player in state.players)

    def traits(self, state: State) -> list[str]:
        return [player.shape or "no shape" for player in state.players]
