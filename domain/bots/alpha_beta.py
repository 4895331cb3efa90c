"""Alpha-beta search with iterative deepening, for play that involves no chance."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from math import inf

from turnlog.domain.bots.search import WIN, BudgetSpent, Search
from turnlog.domain.chance import NoChance
from turnlog.domain.games.game import Action, Game, S

STEPS = 5_000
"""The most actions that are tried for one decision."""
MAX_DEPTH = 12


def alpha_beta_search(game: Game[S], state: S, seat: int, actions: Sequence[Action]) -> Action:
    """The best action if all other seats play against this one.

    Of equal actions it keeps the one that a shallower search liked, so it never puts off a gain.
    Raises `NeedsChance` if the search meets a roll or a draw.
    """
    search = _AlphaBeta(game, seat)
    ranked = list(actions)
    with suppress(BudgetSpent):
        for depth in range(MAX_DEPTH):
            best = -inf
            for action in tuple(ranked):
                value = search.value(state, seat, action, depth, best, inf)
                if value > best:
                    best = value
                    ranked.remove(action)
                    ranked.insert(0, action)
            if abs(best) >= WIN:
                break
    return ranked[0]


class _AlphaBeta(Search[S]):
    def __init__(self, game: Game[S], seat: int) -> None:
        super().__init__(game, seat, STEPS)
        self._chance = NoChance()
        # History heuristic: an action that was best in one line is tried first in the next, to prune more.
        self._history: dict[int, dict[Action, int]] = defaultdict(lambda: defaultdict(int))

    def value(self, state: S, mover: int, action: Action, depth: int, alpha: float, beta: float) -> float:
        """The score that an action leads to, `depth` actions later. Exact only between `alpha` and `beta`."""
        game = self.game
        state = self.after(state, mover, action, self._chance)
        if not depth or not (seats := game.to_act(state)):
            return self.score(state)
        mover = seats[0]
        own, history = mover == self.seat, self._history[mover]
        best = None
        for reply in sorted(game.legal_actions(state, mover), key=history.__getitem__, reverse=True):
            value = self.value(state, mover, reply, depth - 1, alpha, beta)
            if own and value > alpha:
                alpha, best = value, reply
            elif not own and value < beta:
                beta, best = value, reply
            if alpha >= beta:
                break
        if best is not None:
            history[best] += depth * depth
        return alpha if own else beta
