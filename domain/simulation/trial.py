"""One simulated match. It depends on the plan and its own number alone, so any process may play it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

import msgspec
from msgspec import Struct

from turnlog.domain.bots import check_level, choose
from turnlog.domain.chance import SimulatedChance
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.registry import find_game
from turnlog.domain.playout import play_out, start
from turnlog.domain.refusals import Malformed


class Plan(Struct, frozen=True):
    game: str
    rules_version: int
    options: dict[str, Any]
    bots: tuple[str, ...]
    """One for each seat in match 0. They move on by one seat with each match."""
    seed: int
    max_actions: int


class Trial(Struct, frozen=True):
    bots: tuple[str, ...]
    traits: tuple[str, ...]
    first: int | None
    """The seat that started, if the game's position says so."""
    rounds: int | None
    actions: int
    places: tuple[int, ...] | None
    """None for a match that was cut off at `max_actions`."""


def make_plan(
    game: AnyGame,
    bots: Sequence[str],
    seats: int | None,
    options: Mapping[str, Any],
    seed: int,
    max_actions: int,
) -> Plan:
    """The bots repeat to fill the seats."""
    for level in bots:
        check_level(level)
    if seats is None:
        seats = max(len(bots), game.min_seats)
    if not game.min_seats <= seats <= game.max_seats:
        raise Malformed(f"{game.name} is for {game.min_seats} to {game.max_seats} players, not {seats}.")
    if len(bots) > seats:
        raise Malformed(f"{len(bots)} bots do not fit in {seats} seats.")
    seated = tuple(bots[seat % len(bots)] for seat in range(seats))
    return Plan(game.id, game.rules_version, game.options(options, seats), seated, seed, max_actions)


def play_trial(plan: Plan, number: int) -> Trial:
    game, seats = find_game(plan.game, plan.rules_version), len(plan.bots)
    bots = tuple(plan.bots[(seat - number) % seats] for seat in range(seats))
    chance = SimulatedChance(Random(f"{plan.seed}:{number}:chance"))
    randoms = [Random(f"{plan.seed}:{number}:{seat}") for seat in range(seats)]
    state, actions = play_out(
        game,
        start(game, plan.options, seats, chance),
        lambda state, seat: choose(bots[seat], game, state, seat, randoms[seat]),
        chance,
        plan.max_actions,
    )
    position = msgspec.to_builtins(game.view(state))
    first, rounds = (position.get(key) if isinstance(position, dict) else None for key in ("first", "round"))
    return Trial(bots, tuple(game.traits(state)), first, rounds, actions, game.places(state))
