"""Checks on a game's views, texts, options and positions."""

import pickle
from collections.abc import Callable
from functools import partial
from typing import Any

from turnlog.domain.games.conformance.samples import decisions, expect, samples, seeded, sizes, through_json
from turnlog.domain.games.game import AnyGame, overrides
from turnlog.domain.refusals import Malformed

_JUNK: tuple[Any, ...] = (None, True, -1, 10**30, 1.5, "", "junk", [], [None], [[]], {}, {"junk": 1})


def every_event_can_be_told_and_drawn(game: AnyGame) -> None:
    for match in samples(game):
        # The braces and the percent sign catch a name that is used as a template.
        names = [f"{{Player}} %s {seat}" for seat in range(match.seats)]
        state = game.initial(match.options, match.seats)
        middle = match.decisions[len(match.decisions) // 2].state
        for event in (*game.withdraw(middle, 0, seeded(0)), *game.call_time(middle), *match.events):
            sentence = game.describe(event, names)
            expect(sentence.endswith((".", "!", "?")) and "\n" not in sentence, "Not one sentence.", sentence)
            expect(game.rule(event).strip(), "An event has no rule.", event)
        _show(game, state, names)
        for event in match.events:
            state = game.evolve(state, event)
            _show(game, state, names)
        expect(pickle.loads(pickle.dumps(middle)) == middle, "A state is sent to a bot's process by pickle.")


def _show(game: AnyGame, state: Any, names: list[str]) -> None:
    through_json(game.view(state))
    expect(game.draw(state, names).strip(), "A position has no drawing.", state)
    if picture := game.picture(state):
        expect(min(picture.width, picture.height) > 0, "A picture has no size.", state)
    expect(len(game.progress(state)) == len(names), "`progress` has a number for each seat.", state)
    expect(len(game.traits(state)) == len(names), "`traits` has a word for each seat.", state)


def a_position_reads_back(game: AnyGame) -> None:
    """A game may refuse the positions in the middle of a turn, whose view does not hold all that matters."""
    if not overrides(game, "from_position"):
        return
    read = 0
    for match, (state, seat, _, _) in decisions(game, 12):
        try:
            again = game.from_position(through_json(game.view(state)), match.options)
        except Malformed:
            continue
        read += 1
        expect(game.to_act(again) == game.to_act(state), "Another seat is to act.", state, again)
        expect(game.progress(again) == game.progress(state), "The race stands otherwise.", state, again)
        legal = set(game.legal_actions(again, seat))
        expect(legal >= set(game.legal_actions(state, seat)), "An action is no longer legal.", state, again)
    expect(read, "`from_position` refuses every position that `view` gives.")


def win_chances_add_up(game: AnyGame) -> None:
    for match, (state, _, _, _) in decisions(game, 12):
        if (chances := game.win_chances(state)) is not None:
            sound = len(chances) == match.seats and min(chances) >= 0 and abs(sum(chances) - 1) < 1e-6
            expect(sound, "`win_chances` has a chance for each seat, and they add up to 1.", state, chances)


def options_are_stable_and_hold_no_floats(game: AnyGame) -> None:
    for seats in sizes(game):
        for given in ({}, {"max_rounds": 7}):
            options = through_json(game.options(given, seats))
            again = through_json(game.options(options, seats))
            expect(again == options, "Options change when they are checked again.", options, again)
            expect(game.is_standard(options), "The default options, and `max_rounds`, may be rated.", given)


def bad_options_and_positions_are_malformed(game: AnyGame) -> None:
    match = samples(game)[0]
    bad: list[dict[str, Any]] = [{"max_rounds": junk} for junk in (0, -1, 1.5, True, "7")]
    for given in (*bad, {"junk": 1}):
        expect(_refuses(partial(game.options, given, match.seats)), "Bad options were accepted.", given)
    # Some junk is a fair value for some field. What matters is that nothing else is raised.
    for key in match.options:
        for junk in _JUNK:
            _refuses(partial(game.options, {key: junk}, match.seats))
    position = through_json(game.view(match.decisions[len(match.decisions) // 2].state))
    for junk in _JUNK:
        expect(_refuses(partial(game.from_position, junk, {})), "Junk was read as a position.", junk)
        for key in position:
            _refuses(partial(game.from_position, {**position, key: junk}, {}))


def _refuses(call: Callable[[], object]) -> bool:
    try:
        call()
    except Malformed:
        return True
    return False
