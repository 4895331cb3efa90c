"""Non-interference: two states that differ only in what a viewer may not know look the same to that viewer.

The second state comes from the game's own `imagine_state`. A game that hides nothing passes as it is.
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from turnlog.domain.bots import LEVELS, choose
from turnlog.domain.chain import Event
from turnlog.domain.games.conformance.samples import (
    decisions,
    expect,
    known_actions,
    samples,
    seeded,
    through_json,
)
from turnlog.domain.games.game import Action, AnyGame, hides_things, overrides
from turnlog.domain.playout import fold
from turnlog.domain.refusals import IllegalAction

_OTHERS = 3
"""How many other states or outcomes each one is compared with."""
_IF_PUBLIC = (
    " These two leave them the same state. If the difference is public, keep it in the state,"
    " or make `shows_hands` true for that event."
)


def _viewers(game: AnyGame, state: Any) -> list[int | None]:
    return [None, *range(len(game.progress(state)))]


def _names(game: AnyGame, state: Any) -> list[str]:
    return [f"Player {seat}" for seat in range(len(game.progress(state)))]


def _shown(game: AnyGame, state: Any, viewer: int | None) -> dict[str, Any]:
    """All that the server tells a viewer of a state."""
    seen, to_act = game.state_seen_by(state, viewer), game.to_act(state)
    return {
        "The view": through_json(game.view(seen)),
        "The drawing": game.draw(seen, _names(game, state)),
        "The picture": game.picture(seen),
        "`to_act`": to_act,
        "`progress`": game.progress(state),
        "`legal`": through_json(game.legal_actions(state, viewer))
        if viewer in to_act and viewer is not None
        else [],
    }


def _told(game: AnyGame, state: Any, events: list[Event], viewer: int | None) -> dict[str, Any]:
    """All that the server tells a viewer of one command's events."""
    seen = [game.event_seen_by(event, viewer) for event in events]
    return {
        "An event": [(event.type, through_json(event)) for event in seen],
        "A sentence": [(game.describe(event, _names(game, state)), game.rule(event)) for event in seen],
    }


def _expect_alike(one: dict[str, Any], other: dict[str, Any], viewer: int | None, advice: str = "") -> None:
    who = "an outsider" if viewer is None else f"seat {viewer}"
    for what in one:
        expect(
            one[what] == other[what], f"{what} tells {who} something hidden.{advice}", one[what], other[what]
        )


def _alternatives(game: AnyGame, state: Any, viewer: int | None) -> Iterator[Any]:
    seen = game.state_seen_by(state, viewer)
    return (game.imagine_state(seen, viewer, seeded(number)) for number in range(_OTHERS))


def a_state_shows_nothing_hidden(game: AnyGame) -> None:
    if not hides_things(game):
        return
    differed = False
    for _, (state, *_) in decisions(game, 8):
        for viewer in _viewers(game, state):
            for other in _alternatives(game, state, viewer):
                expect(
                    not game.violations(other), "An imagined state cannot be.", game.violations(other), other
                )
                _expect_alike(_shown(game, state, viewer), _shown(game, other, viewer), viewer)
                alike = game.state_seen_by(state, viewer) == game.state_seen_by(other, viewer)
                expect(
                    alike, "An imagined state does not look like the one that was seen.", viewer, state, other
                )
                differed |= other != state
    expect(differed, "`imagine_state` always gives the true state, so the view hides nothing.")


def a_refusal_shows_nothing_hidden(game: AnyGame) -> None:
    if not hides_things(game):
        return
    known, random = known_actions(game), Random(0)
    for _, (state, seat, _, _) in decisions(game, 8):
        for other in _alternatives(game, state, seat):
            for action in random.sample(known, min(len(known), 40)):
                one, two = ({"A refusal": _refusal(game, each, seat, action)} for each in (state, other))
                _expect_alike(one, two, seat)


def _refusal(game: AnyGame, state: Any, seat: int, action: Action) -> str | None:
    try:
        game.decide(state, seat, action, seeded(0))
    except IllegalAction as refusal:
        return refusal.detail
    return None


def events_show_nothing_hidden(game: AnyGame) -> None:
    """Other dice, hands and actions that leave a viewer the same state must be told to them alike.

    An event for which the game's `shows_hands` is true is meant to tell: it counts as known.
    """
    if not hides_things(game):
        return
    for match in samples(game):
        initial = game.initial(match.options, match.seats)
        for viewer in _viewers(game, initial):
            _compare(game, viewer, [(initial, game.setup(initial, seeded(n))) for n in range(2 * _OTHERS)])
    for _, (state, seat, action, _) in decisions(game, 8):
        for viewer in _viewers(game, state):
            outcomes = [(state, game.decide(state, seat, action, seeded(n))) for n in range(_OTHERS)]
            for number, other in enumerate(_alternatives(game, state, viewer)):
                legal = game.legal_actions(other, seat)
                for choice in (
                    (action,) if viewer == seat else (legal[0], legal[-1], Random(number).choice(legal))
                ):
                    outcomes.append((other, game.decide(other, seat, choice, seeded(0))))
            _compare(game, viewer, outcomes)


def _compare(game: AnyGame, viewer: int | None, outcomes: list[tuple[Any, list[Event]]]) -> None:
    first: list[tuple[Any, dict[str, Any]]] = []
    for before, events in outcomes:
        after = fold(game, before, events)
        seen = game.state_seen_by(after, viewer)
        shown = [event for event in events if overrides(game, "shows_hands") and game.shows_hands(event)]
        told = _told(game, before, events, viewer)
        for earlier, earlier_told in first:
            if earlier == (seen, shown):
                _expect_alike(earlier_told, told, viewer, _IF_PUBLIC)
                break
        else:
            first.append(((seen, shown), told))


def a_viewers_events_give_their_state(game: AnyGame) -> None:
    """So that a client, or a bot, can follow a match from its feed alone."""
    if not hides_things(game):
        return
    for match in samples(game):
        initial = game.initial(match.options, match.seats)
        for viewer in _viewers(game, initial):
            state, seen = initial, game.state_seen_by(initial, viewer)
            for event in match.events:
                state, seen = game.evolve(state, event), game.evolve(seen, game.event_seen_by(event, viewer))
                right = through_json(game.view(game.state_seen_by(state, viewer)))
                told = through_json(game.view(seen))
                expect(
                    told == right,
                    "The events tell a viewer more or less than the view.",
                    viewer,
                    event,
                    told,
                    right,
                )


def a_bot_knows_only_what_its_seat_does(game: AnyGame) -> None:
    if not hides_things(game):
        return
    for _, (state, seat, _, _) in decisions(game, 1):
        other = next(_alternatives(game, state, seat))
        for level in LEVELS:
            one, two = (
                {"A bot's move": choose(level, game, each, seat, Random(0))} for each in (state, other)
            )
            _expect_alike(one, two, seat)
