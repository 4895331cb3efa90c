"""Version 1 of Bump it Up!, as a `Game`."""

from collections.abc import Mapping, Sequence
from typing import Any

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.bump_it_up import drawing, event_texts, legal, options, position, setup, turns
from turnlog.domain.games.bump_it_up.actions import Move, Rotate, Spawn
from turnlog.domain.games.bump_it_up.events import EVENTS
from turnlog.domain.games.bump_it_up.picture import picture
from turnlog.domain.games.bump_it_up.state import State, evolve, initial
from turnlog.domain.games.game import Action, Game


class BumpItUp(Game[State]):
    id = "bump-it-up"
    name = "Bump it Up!"
    rules_version = 1
    min_seats = 2
    max_seats = 4
    actions = (Spawn, Move, Rotate)
    events = EVENTS

    is_standard = staticmethod(options.is_standard)
    options = staticmethod(options.normalise)
    setup = staticmethod(setup.setup)
    call_time = staticmethod(turns.call_time)
    evolve = staticmethod(evolve)
    describe_action = staticmethod(event_texts.describe_action)
    view = staticmethod(position.view)
    from_position = staticmethod(position.from_position)
    violations = staticmethod(position.violations)
    describe = staticmethod(event_texts.describe)
    rule = staticmethod(event_texts.rule)
    draw = staticmethod(drawing.draw)
    picture = staticmethod(picture)
    progress = staticmethod(turns.sums)

    def initial(self, options: Mapping[str, Any], seats: int) -> State:
        return initial(options)

    def decide(self, state: State, seat: int, action: Action, chance: Chance) -> list[Event]:
        return turns.decide(state, seat, action)

    def withdraw(self, state: State, seat: int, chance: Chance) -> list[Event]:
        return turns.withdraw(state, seat)

    def to_act(self, state: State) -> tuple[int, ...]:
        return (state.turn,) if state.actions_left else ()

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        return legal.legal_actions(state, seat) if seat == state.turn and state.actions_left else ()

    def default_action(self, state: State, seat: int) -> Action:
        return legal.default_action(state)

    def evaluate(self, state: State, seat: int) -> float:
        """The lead over the best rival. A spawn counts as a level, since a win needs each as much."""
        scores = [0] * len(state.colours)
        for die in state.dice.values():
            scores[die.seat] += die.level
        for gone in state.out:
            scores[gone] = 0
        own = scores.pop(seat)
        # A little under the full lead: of two equal leads, the one nearer the end is worth more.
        return own - 0.9 * max(scores)

    def traits(self, state: State) -> Sequence[str]:
        return state.colours
