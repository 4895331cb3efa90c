"""Starting a match from a given position, or from a move of another match."""

from collections.abc import Iterable
from contextlib import suppress
from random import Random
from typing import Any

import msgspec
from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.chain import Entry, Event, encode
from turnlog.domain.chance import NeedsChance, NoChance, SimulatedChance
from turnlog.domain.games.game import AnyGame, overrides
from turnlog.domain.match.events import ENGINE_EVENTS, MatchRewound
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Origin, Start, Terms
from turnlog.domain.playout import act, fold
from turnlog.domain.playout import start as set_up
from turnlog.domain.refusals import Conflict, Malformed, TooLarge

MAX_POSITION_BYTES = 64 * 1024
MAX_EVENTS = 20_000
_SETUP_ACTIONS = 200


def start_state(game: AnyGame, start: Start, options: dict[str, Any], seats: int) -> Any:
    """The game's state that a start stands for."""
    state = (
        game.initial(options, seats)
        if start.position is UNSET
        else game.from_position(start.position, options)
    )
    types = {event.type: event for event in game.events}
    for name, data in start.events:
        if name not in types:
            raise Malformed(f"{game.name} has no event `{name[:40]}`.")
        state = game.evolve(state, msgspec.json.decode(encode(data), type=types[name]))
    return state


def check_start(game: AnyGame, start: Start, options: dict[str, Any], seats: int) -> None:
    state = start_state(game, start, options, seats)
    if (size := len(game.progress(state))) != seats:
        raise Malformed(f"That position is for {size} seats, not {seats}.")
    if game.places(state) is not None:
        raise Malformed("The game is over in that position, so there is nothing to play.")
    if faults := game.violations(state):
        raise Malformed(f"That position cannot be. {faults[0]}")
    if not game.to_act(state):
        raise Malformed("Nobody is to act in that position.")


def _opening(game: AnyGame, options: dict[str, Any], seats: int) -> tuple[Any, list[Event]] | None:
    """The state at the first decision and the events that lead to it, if the setup uses no chance."""
    state = game.initial(options, seats)
    try:
        events = game.setup(state, NoChance())
    except NeedsChance:
        return None
    return fold(game, state, events), events


def first_position(game: AnyGame, given_options: dict[str, Any], seats: int) -> Any:
    """A position that a game might begin in, to be edited. Any choices of its setup are made by default."""
    if not game.min_seats <= seats <= game.max_seats:
        raise Malformed(f"{game.name} is for {game.min_seats} to {game.max_seats} seats, not {seats}.")
    options, chance = game.options(given_options, seats), SimulatedChance(Random())
    state = set_up(game, options, seats, chance)
    for _ in range(_SETUP_ACTIONS if overrides(game, "from_position") else 1):
        with suppress(Malformed):
            position_start(game, position := _as_json(game.view(state)), options, seats)
            return position
        if to_act := game.to_act(state):
            state = act(game, state, to_act[0], game.default_action(state, to_act[0]), chance)
    raise Malformed(f"{game.name} cannot start from a given position.")


def position_start(
    game: AnyGame, position: Any, options: dict[str, Any], seats: int | None
) -> tuple[Start, int]:
    """The start for a position as the referee takes it, and its number of seats.

    It holds the game's own view of the position, so that no stray field or text gets into the chain.
    """
    if len(encode(position)) > MAX_POSITION_BYTES:
        raise TooLarge(f"A position has {MAX_POSITION_BYTES // 1024} KiB at most.")
    if not overrides(game, "from_position"):
        for size in [seats] if seats else range(game.min_seats, game.max_seats + 1):
            first = _opening(game, game.options(options, size), size)
            if first and _as_json(game.view(first[0])) == position:
                return Start(events=tuple((event.type, _as_json(event)) for event in first[1])), size
    state = game.from_position(position, options)
    view = _as_json(game.view(state))
    try:
        # A view may leave out something that the game reads from a position.
        exact = game.from_position(view, options) == state
    except Malformed:
        exact = False
    return Start(position=view if exact else position), len(game.progress(state))


def fork_start(played: Match, then: Match, entries: Iterable[Entry]) -> Start:
    """The start for the exact state `then` of the match `played`. `entries` are its stream up to there."""
    if not played.ended:
        raise Conflict("That match has not ended. Play can go on from one of its moves once it has.")
    if not then.start_version:
        raise Conflict(f"Play had not started at version {then.version}.")
    if not then.at_command_end:
        raise Conflict(
            f"Version {then.version} is in the middle of a move. Play goes on from the end of one."
        )
    standing: list[Entry] = []
    for entry in entries:
        if entry.envelope.type not in ENGINE_EVENTS:
            standing.append(entry)
        elif isinstance(event := ENGINE_EVENTS.read(entry.envelope), MatchRewound):
            while standing and standing[-1].envelope.version > event.to_version:
                standing.pop()
    before = played.terms.start or Start()
    if len(before.events) + len(standing) > MAX_EVENTS:
        raise TooLarge(f"A start holds {MAX_EVENTS:,} events at most. Give that move's `position` instead.")
    events = tuple((each.envelope.type, msgspec.json.decode(each.envelope.data)) for each in standing)
    return Start(before.position, before.events + events, Origin(then.id, then.version, then.hash.hex()))


def concealed(terms: Terms) -> Terms:
    """The terms of a match that hides things, as they are shown until its end."""
    return replace(terms, start=Start()) if terms.start else terms


def _as_json(value: Any) -> Any:
    return msgspec.json.decode(encode(value))
