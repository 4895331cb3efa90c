"""Checks on games that are cut short: by a seat that leaves, by the director's call, or by a limit."""

from random import Random
from typing import Any

from turnlog.domain.games.conformance.samples import (
    decisions,
    expect,
    expect_over,
    play_on,
    sample,
    samples,
    seeded,
    sizes,
)
from turnlog.domain.games.game import AnyGame, overrides
from turnlog.domain.playout import fold

MAX_ACTIONS_PER_TURN = 200
"""More than any one seat takes in a round."""


def any_seat_can_withdraw_at_any_decision(game: AnyGame) -> None:
    random = Random(0)
    for match, decision in decisions(game, 12):
        playing = [seat for seat in range(match.seats) if seat not in game.knocked_out(decision.state)]
        for leaver in playing:
            others = [seat for seat in playing if seat != leaver]
            _leave_in_turn(game, decision.state, [leaver, *random.sample(others, len(others))])
    for match in samples(game):
        first_half = match.decisions[len(match.decisions) // 2 :: -1]
        state = next(step.state for step in first_half if not game.knocked_out(step.state))
        state = fold(game, state, game.withdraw(state, 0, seeded(match.seed)))
        rest, end = play_on(game, state, match.seed)
        expect(all(step.seat != 0 for step in rest), "A seat that has left is asked to act.", state)
        expect(
            not any(game.violations(step.state) for step in rest), "An invariant breaks after this.", state
        )
        expect(expect_over(game, end, match.seats)[0] == match.seats, "The first to leave is last.", end)


def _leave_in_turn(game: AnyGame, state: Any, order: list[int]) -> None:
    """All but the last of `order` leave, unless the game ends sooner."""
    gone: list[int] = []
    for seat in order[:-1]:
        if game.places(state) is not None:
            break
        events = game.withdraw(state, seat, seeded(seat))
        expect(events and all(type(event) in game.events for event in events), "Leaving is an event.", events)
        state = fold(game, state, events)
        gone.append(seat)
        expect(
            not game.violations(state), "Leaving breaks an invariant.", game.violations(state), gone, state
        )
        expect(not set(gone) & set(game.to_act(state)), "A seat that has left must act.", gone, state)
        expect(game.to_act(state) or game.places(state), "The game is stuck: nobody acts.", gone, state)
    places = expect_over(game, state, len(game.progress(state)))
    expected = [len(order) - earlier for earlier in range(len(gone))]
    expect([places[seat] for seat in gone] == expected, "The earlier to leave, the lower.", gone, places)


def time_can_be_called_at_any_decision(game: AnyGame) -> None:
    for match, decision in decisions(game, 12):
        state = fold(game, decision.state, game.call_time(decision.state))
        rest, end = play_on(game, state, match.seed)
        expect(
            len(rest) < MAX_ACTIONS_PER_TURN * match.seats,
            "The game goes on long after time was called.",
            state,
        )
        expect_over(game, end, match.seats)
        if rest:
            # A second call must not give another round.
            again = fold(game, rest[-1].state, game.call_time(rest[-1].state))
            last = game.decide(again, rest[-1].seat, rest[-1].action, seeded(0))
            once = game.decide(rest[-1].state, rest[-1].seat, rest[-1].action, seeded(0))
            expect(last == once, "Calling time twice differs from calling it once.", last, once)
    for match in samples(game):
        first = match.decisions[0].state
        called, _ = play_on(game, fold(game, first, game.call_time(first)), match.seed + 1)
        limited = sample(game, match.seats, match.seed, {"max_rounds": 1})
        expect(len(called) <= len(limited.decisions), "Time called at the start allows one round at most.")


def max_rounds_ends_the_game(game: AnyGame) -> None:
    for seats in sizes(game):
        one, two = (sample(game, seats, seats, {"max_rounds": rounds}) for rounds in (1, 2))
        expect_over(game, one.end, seats)
        expect_over(game, two.end, seats)
        if not overrides(game, "knocked_out"):  # There, somebody's loss may end a round early.
            expect({step.seat for step in one.decisions} == set(range(seats)), "Every seat plays in a round.")
        longer = len(one.decisions) < len(two.decisions)
        expect(longer, "The option `max_rounds` must end the game: 1 sooner than 2.", one.end, two.end)
