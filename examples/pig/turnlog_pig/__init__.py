"""Pig, the folk dice game. Roll to add to the pot and hold to bank it; a 1 loses the pot. 50 wins."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action
from turnlog.domain.games.turn_based import TURN_EVENTS, TurnBasedGame, TurnStarted, TurnState
from turnlog.domain.refusals import IllegalAction

GOAL = 50


class Roll(Action, frozen=True, tag="roll"):
    pass


class Hold(Action, frozen=True, tag="hold"):
    pass


class Rolled(Event, frozen=True):
    """A roll adds to the pot. A 1 empties the pot and ends the turn."""

    type: ClassVar[str] = "die-rolled"
    seat: int
    face: int
    pot: int


class Banked(Event, frozen=True):
    """Holding adds the pot to the player's score and ends the turn. 50 wins."""

    type: ClassVar[str] = "pot-banked"
    seat: int
    scores: tuple[int, ...]


class State(TurnState, frozen=True):
    scores: tuple[int, ...]
    pot: int = 0


class Pig(TurnBasedGame[State]):
    id = "pig"
    name = "Pig"
    rules_version = 1
    min_seats = 2
    max_seats = 4
    actions = (Roll, Hold)
    events = (Rolled, Banked, *TURN_EVENTS)

    def initial(self, options: Mapping[str, Any], seats: int) -> State:
        return State((0,) * seats, last_round=options["max_rounds"])

    def legal_actions(self, state: State, seat: int) -> Sequence[Action]:
        return (Roll(), Hold()) if state.pot else (Roll(),)

    def decide(self, state: State, seat: int, action: Action, chance: Chance) -> list[Event]:
        if isinstance(action, Roll):
            face = chance.die()
            if face == 1:
                return [Rolled(seat, face, 0), self.end_turn(state, seat)]
            return [Rolled(seat, face, state.pot + face)]
        if not state.pot:
            raise IllegalAction("The pot is empty, so roll first.")
        banked = Banked(seat, tuple(score + state.pot * (n == seat) for n, score in enumerate(state.scores)))
        return [banked, self.end_turn(self.evolve(state, banked), seat)]

    def evolve(self, state: State, event: Event) -> State:
        match event:
            case Rolled():
                return replace(state, pot=event.pot)
            case Banked():
                return replace(state, scores=event.scores, pot=0)
            case TurnStarted():
                state = replace(state, pot=0)  # A player who leaves in mid-turn loses the pot.
        return super().evolve(state, event)

    def progress(self, state: State) -> tuple[int, ...]:
        return state.scores

    # The rest is optional.

    def scores(self, state: State) -> tuple[int, ...]:
        return state.scores

    def is_won(self, state: State) -> bool:
        return max(state.scores) >= GOAL

    def default_action(self, state: State, seat: int) -> Action:
        return Hold() if state.pot else Roll()

    def describe(self, event: Event, names: Sequence[str]) -> str:
        match event:
            case Rolled():
                return f"{names[event.seat]} rolls {event.face}, and the pot is {event.pot}."
            case Banked():
                return f"{names[event.seat]} holds, and has {event.scores[event.seat]}."
        return super().describe(event, names)

    def evaluate(self, state: State, seat: int) -> float:
        # A pot is worth a little less than banked points, since it can still be lost.
        return state.scores[seat] + (0.95 * state.pot if seat == state.turn else 0)

    def violations(self, state: State) -> list[str]:
        negative = min((state.pot, *state.scores)) < 0
        return ["No score or pot is below 0."] if negative else super().violations(state)


GAME = Pig()
