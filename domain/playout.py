"""Playing a game with no log: for the referee, bots, simulations and tests."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action, Game, S

Player = Callable[[S, int], Action]
"""Gives the action for a state and the seat that must act in it."""


def fold(game: Game[S], state: S, events: Iterable[Event]) -> S:
    for event in events:
        state = game.evolve(state, event)
    return state


def start(game: Game[S], options: Mapping[str, Any], seats: int, chance: Chance) -> S:
    """The state at the first decision, from options that `Game.options` has filled in."""
    state = game.initial(options, seats)
    return fold(game, state, game.setup(state, chance))


def act(game: Game[S], state: S, seat: int, action: Action, chance: Chance) -> S:
    return fold(game, state, game.decide(state, seat, action, chance))


def play_out(game: Game[S], state: S, player: Player[S], chance: Chance, limit: int) -> tuple[S, int]:
    """Play to the end, or for `limit` actions. Gives the last state and the number of actions."""
    actions = 0
    while actions < limit and (seats := game.to_act(state)):
        state = act(game, state, seats[0], player(state, seats[0]), chance)
        actions += 1
    return state, actions


def win_shares(places: Sequence[int]) -> list[float]:
    """Each seat's part of the win. Those who share first place divide it."""
    return [(place == 1) / places.count(1) for place in places]


def mean_chances(estimates: Sequence[Sequence[float]]) -> list[float]:
    return [sum(column) / len(estimates) for column in zip(*estimates, strict=True)]
