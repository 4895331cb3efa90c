"""Checks on ordinary play: legal actions, invariants, and replay from the log."""

from math import isfinite
from random import Random

from msgspec import Raw

from turnlog.domain.bots.search import WIN
from turnlog.domain.chain import GENESIS, Cause, EventDecoder, chain_events, read_entry
from turnlog.domain.games.conformance.samples import (
    accepted,
    decisions,
    expect,
    expect_over,
    known_actions,
    sample,
    samples,
    seeded,
    through_json,
)
from turnlog.domain.games.game import RESERVED_PREFIXES, AnyGame
from turnlog.domain.games.registry import read_action
from turnlog.domain.playout import fold
from turnlog.domain.refusals import IllegalAction


def random_play_ends_with_a_place_for_each_seat(game: AnyGame) -> None:
    for match in samples(game):
        expect(not game.to_act(game.initial(match.options, match.seats)), "Nobody acts before the setup.")
        expect_over(game, match.end, match.seats)


def invariants_hold_at_every_decision(game: AnyGame) -> None:
    for match in samples(game):
        for state, seat, _, _ in match.decisions:
            expect(not game.violations(state), "An invariant is broken.", game.violations(state), state)
            expect(game.places(state) is None, "A game with a seat to act has no places yet.", state)
            value = game.evaluate(state, seat)
            expect(isfinite(value) and abs(value) < WIN, f"`evaluate` stays within ±{WIN:,.0f}.", value)
        expect(
            not game.violations(match.end), "An invariant is broken.", game.violations(match.end), match.end
        )


def a_replay_through_json_equals_the_live_state(game: AnyGame) -> None:
    vocabulary = EventDecoder(game.events)
    expect(len(vocabulary.names) == len(game.events), "Each event has a `type` of its own.")
    expect(not any(name.startswith(RESERVED_PREFIXES) for name in vocabulary.names), "A prefix is reserved.")
    for match in samples(game):
        state = game.initial(through_json(match.options), match.seats)
        live = [decision.state for decision in match.decisions] + [match.end]
        commands = [match.setup] + [decision.events for decision in match.decisions]
        for events, expected in zip(commands, live, strict=True):
            expect(
                all(type(event) in game.events for event in events), "`events` lacks one of these.", events
            )
            through_json(events)
            stored = chain_events("sample", 0, GENESIS, 0, Cause("server", Raw(b"{}")), events)
            read = [vocabulary.read(read_entry(entry.payload, entry.hash).envelope) for entry in stored]
            expect(read == list(events), "An event changes on its way through JSON.", events, read)
            state = fold(game, state, read)
            # The live states were kept during play, so this catches an `evolve` that alters its input.
            expect(state == expected, "The replay differs from the live state.", state, expected)


def the_same_chance_gives_the_same_events(game: AnyGame) -> None:
    for match in samples(game):
        again = sample(game, match.seats, match.seed, {})
        expect(again.events == match.events, "The rules use chance or memory that they were not given.")


def every_listed_action_is_accepted(game: AnyGame) -> None:
    for match, (state, seat, _, _) in decisions(game, 40):
        legal = game.legal_actions(state, seat)
        expect(len(set(legal)) == len(legal), "An action is listed twice.", legal)
        for action in legal:
            expect(read_action(game, through_json(action)) == action, "An action changes in JSON.", action)
            after = fold(game, state, accepted(game, state, seat, action, seeded(match.seed)))
            expect(
                not game.violations(after), "An invariant is broken.", game.violations(after), action, state
            )


def every_other_action_is_refused(game: AnyGame) -> None:
    known = known_actions(game)
    random = Random(0)
    for match, (state, seat, _, _) in decisions(game, 25):
        legal = set(game.legal_actions(state, seat))
        for action in known if len(known) <= 400 else random.sample(known, 400):
            if action in legal:
                continue
            try:
                game.decide(state, seat, action, seeded(match.seed))
            except IllegalAction as refusal:
                expect(
                    refusal.detail.endswith((".", "!")), "A refusal gives its reason as a sentence.", refusal
                )
            else:
                expect(False, "An action that is not listed was accepted.", action, state)


def the_default_action_is_legal(game: AnyGame) -> None:
    for match in samples(game):
        for state, seat, _, _ in match.decisions:
            action = game.default_action(state, seat)
            expect(
                action in game.legal_actions(state, seat), "The default action is not legal.", action, state
            )
