"""The pictures on a rules page. Each "after" is played by the real rules, so none can drift from them."""

from functools import reduce
from operator import or_
from typing import Any

from msgspec import Struct

from turnlog.domain.games.game import AnyGame, overrides, parse
from turnlog.domain.games.web_folder import Example, Examples
from turnlog.domain.playout import fold
from turnlog.domain.referee import ScriptedChance


class Figure(Struct, frozen=True):
    game: str
    section: str
    """The heading that it goes under."""
    caption: str
    options: dict[str, Any]
    positions: list[Any]
    seat: int | None


def figures(game: AnyGame, examples: Examples | None) -> list[Figure]:
    if examples is None:
        return []
    options, start = game.options({}, examples.seats), dict.fromkeys(examples.nulls) | examples.position
    return [
        Figure(game.id, each.section, each.caption, options, _positions(game, start, each), each.seat)
        for each in examples.figures
    ]


def _positions(game: AnyGame, start: dict[str, Any], example: Example) -> list[Any]:
    position = start | example.changes
    if not example.action and (example.seat is not None or not overrides(game, "from_position")):
        return [position]
    states = [game.from_position(position, {})]
    if example.action:
        any_action: Any = reduce(or_, game.actions)
        seat, action = game.to_act(states[0])[0], parse(example.action, any_action)
        events = game.decide(states[0], seat, action, ScriptedChance(example.dice, []))
        states.append(fold(game, states[0], events))
    return [game.view(state) for state in states]
