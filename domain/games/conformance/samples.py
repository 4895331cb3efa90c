"""Seeded random matches, recorded decision by decision for the checks."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import msgspec

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance, SimulatedChance
from turnlog.domain.games.game import Action, AnyGame
from turnlog.domain.games.registry import read_action
from turnlog.domain.playout import fold
from turnlog.domain.refusals import IllegalAction, Malformed

MATCHES_PER_SIZE = 2
MAX_ACTIONS = 20_000


class Decision(NamedTuple):
    state: Any
    seat: int
    action: Action
    events: list[Event]


class Sample(NamedTuple):
    seats: int
    seed: int
    options: dict[str, Any]
    setup: list[Event]
    decisions: list[Decision]
    end: Any

    @property
    def events(self) -> list[Event]:
        return self.setup + [event for decision in self.decisions for event in decision.events]


def expect(holds: object, fault: str, *evidence: object) -> None:
    """Like `assert`, but it shows the evidence outside pytest and is not dropped by `python -O`."""
    if not holds:
        raise AssertionError("\n".join([fault, *(repr(item)[:2000] for item in evidence)]))


def through_json(value: object) -> Any:
    def no_float(text: str) -> None:
        expect(False, f"The log holds no floats, and this has {text}.", value)

    return msgspec.json.Decoder(float_hook=no_float).decode(msgspec.json.encode(value))


def seeded(seed: int) -> SimulatedChance:
    return SimulatedChance(Random(seed))


def sizes(game: AnyGame) -> range:
    return range(game.min_seats, game.max_seats + 1)


def accepted(game: AnyGame, state: Any, seat: int, action: Action, chance: Chance) -> list[Event]:
    try:
        events = game.decide(state, seat, action, chance)
    except IllegalAction as refusal:
        raise AssertionError(f"{action} is listed, but refused: {refusal}\n{state}") from None
    expect(events, "An action gives at least one event.", action, state)
    return events


def play_on(game: AnyGame, state: Any, seed: int) -> tuple[list[Decision], Any]:
    random = Random(seed)
    chance = SimulatedChance(random)
    decisions: list[Decision] = []
    while seats := game.to_act(state):
        expect(len(decisions) < MAX_ACTIONS, f"Random play has not ended after {MAX_ACTIONS} actions.", state)
        seat = random.choice(seats)
        legal = game.legal_actions(state, seat)
        expect(legal, f"Seat {seat} must act, but has no legal action.", state)
        action = random.choice(legal)
        events = accepted(game, state, seat, action, chance)
        decisions.append(Decision(state, seat, action, events))
        state = fold(game, state, events)
    return decisions, state


def sample(game: AnyGame, seats: int, seed: int, given: Mapping[str, Any]) -> Sample:
    options = game.options(given, seats)
    initial = game.initial(options, seats)
    setup = game.setup(initial, seeded(seed))
    return Sample(seats, seed, options, setup, *play_on(game, fold(game, initial, setup), seed + 1))


_played: dict[AnyGame, list[Sample]] = {}


def samples(game: AnyGame) -> list[Sample]:
    """Played once, and shared by all the checks."""
    if game not in _played:
        seeds = [(seats, 100 * seats + 2 * n) for seats in sizes(game) for n in range(MATCHES_PER_SIZE)]
        _played[game] = [sample(game, seats, seed, {}) for seats, seed in seeds]
    return _played[game]


def decisions(game: AnyGame, per_match: int) -> Iterator[tuple[Sample, Decision]]:
    """For checks too slow to make everywhere: a spread from each match, with its rarest kinds of action."""
    for match in samples(game):
        stride = 1 + len(match.decisions) // per_match
        seen: set[tuple[type, type]] = set()
        for number, decision in enumerate(match.decisions):
            kind = type(decision.action), type(decision.events[0])
            if number % stride == 0 or kind not in seen or decision is match.decisions[-1]:
                yield match, decision
            seen.add(kind)


def expect_over(game: AnyGame, state: Any, seats: int) -> tuple[int, ...]:
    places = game.places(state) or ()
    expect(
        len(places) == seats and not game.to_act(state), "A finished game has a place for each seat.", state
    )
    ranked = tuple(1 + sum(other < place for other in places) for place in places)
    expect(tuple(places) == ranked, "Places count from 1, and a tie leaves a gap, as in 1, 2, 2, 4.", places)
    return places


def known_actions(game: AnyGame) -> list[Action]:
    """Every action that was ever listed, and its well-formed near misses."""
    listed = dict.fromkeys(
        action
        for match in samples(game)
        for decision in match.decisions
        for action in game.legal_actions(decision.state, decision.seat)
    )
    shapes = [through_json(action) for action in listed]
    words: dict[str, set[str]] = defaultdict(set)
    for shape in shapes:
        for key, value in shape.items():
            if isinstance(value, str):
                words[key].add(value)
    for shape in shapes:
        for key in sorted(shape.keys() - {"type"}):
            for value in _near(shape[key], words[key]):
                with suppress(Malformed):
                    listed[read_action(game, {**shape, key: value})] = None
    return list(listed)


def _near(value: Any, words: set[str]) -> Iterator[Any]:
    if isinstance(value, bool):
        yield not value
    elif isinstance(value, int):
        yield from (value - 1, value + 1, -1, 2**63 - 1)
    elif isinstance(value, str):
        yield from (*sorted(words), "", "unheard-of")
