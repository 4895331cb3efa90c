"""What the bots' searches share: trying actions within a budget, and scoring the result."""

from typing import Generic

from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action, Game, S
from turnlog.domain.playout import act

WIN = 1e6
"""More than any game's `evaluate` may give."""


class BudgetSpent(Exception):
    """The budget for this decision is spent."""


class Search(Generic[S]):
    """The search for one decision. The budget counts actions tried, so a slow machine plays the same."""

    def __init__(self, game: Game[S], seat: int, steps: float) -> None:
        self.game = game
        self.seat = seat
        self._steps = steps

    def after(self, state: S, mover: int, action: Action, chance: Chance) -> S:
        if self._steps <= 0:
            raise BudgetSpent
        self._steps -= 1
        return act(self.game, state, mover, action, chance)

    def score(self, state: S) -> float:
        """Any first place beats playing on, and playing on beats any other place."""
        places = self.game.places(state)
        if places is None:
            return self.game.evaluate(state, self.seat)
        return WIN * (1 + 1 / places.count(1)) if places[self.seat] == 1 else -WIN * places[self.seat]
