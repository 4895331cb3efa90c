"""The shared suite fails a game that leaks, and the bots of games with hidden hands are worth playing."""

import pytest
from msgspec.structs import replace

from turnlog.domain.games import goofspiel, liars_dice
from turnlog.domain.games.conformance import secrecy
from turnlog.domain.games.game import with_defaults
from turnlog.domain.games.goofspiel.events import BidMade
from turnlog.domain.games.liars_dice.events import DiceRolled
from turnlog.domain.refusals import IllegalAction
from turnlog.domain.simulation.trial import make_plan, play_trial

DICE, GOOF = liars_dice.GAME, goofspiel.GAME


def view_with_a_total(state, seat):
    return replace(DICE.state_seen_by(state, seat), round=sum(sum(hand or ()) for hand in state.hands))


def event_with_a_die(event, seat):
    seen = DICE.event_seen_by(event, seat)
    return replace(seen, round=max(event.hands[-1] or [0])) if isinstance(event, DiceRolled) else seen


class SentenceWithTheCard:
    """Blanks the event, but keeps the card for its sentence."""

    def event_seen_by(self, event, seat):
        self.card = event.card if isinstance(event, BidMade) else None
        return GOOF.event_seen_by(event, seat)

    def describe(self, event, names):
        return f"A bid of {self.card}." if isinstance(event, BidMade) else GOOF.describe(event, names)


def legal_by_the_others_bids(state, seat):
    return [
        action for action in GOOF.legal_actions(state, seat) if action.card not in state.bids
    ] or GOOF.legal_actions(state, seat)


def refusal_with_the_hands(state, seat, action, chance):
    try:
        return DICE.decide(state, seat, action, chance)
    except IllegalAction:
        raise IllegalAction(f"Not with {state.hands}.") from None


_talkative = SentenceWithTheCard()
LEAKS = {
    "The view": (DICE, secrecy.a_state_shows_nothing_hidden, {"state_seen_by": view_with_a_total}),
    "hides nothing": (
        DICE,
        secrecy.a_state_shows_nothing_hidden,
        {"state_seen_by": lambda state, seat: state},
    ),
    "An event": (DICE, secrecy.events_show_nothing_hidden, {"event_seen_by": event_with_a_die}),
    "An event tells": (
        GOOF,
        secrecy.events_show_nothing_hidden,
        {"event_seen_by": lambda event, seat: event},
    ),
    "more or less": (
        DICE,
        secrecy.a_viewers_events_give_their_state,
        {"event_seen_by": lambda event, seat: event},
    ),
    "A sentence": (
        GOOF,
        secrecy.events_show_nothing_hidden,
        {"event_seen_by": _talkative.event_seen_by, "describe": _talkative.describe},
    ),
    "`legal`": (GOOF, secrecy.a_state_shows_nothing_hidden, {"legal_actions": legal_by_the_others_bids}),
    "`progress`": (
        GOOF,
        secrecy.a_state_shows_nothing_hidden,
        {"progress": lambda state: tuple(card or 0 for card in state.bids)},
    ),
    "A refusal": (DICE, secrecy.a_refusal_shows_nothing_hidden, {"decide": refusal_with_the_hands}),
}


@pytest.mark.parametrize("leak", LEAKS)
def test_the_suite_finds_a_planted_leak(leak):
    sound, check, methods = LEAKS[leak]
    game = type(sound)()
    vars(game).update(methods, min_seats=3, max_seats=3)
    with pytest.raises(AssertionError, match=leak):
        check(game)


def test_a_game_that_hides_its_state_must_hide_its_events_too():
    class Half(type(DICE)):
        event_seen_by = None

    with pytest.raises(TypeError, match="must define: event_seen_by"):
        with_defaults(Half())


@pytest.mark.parametrize("game", [DICE, GOOF], ids=lambda game: game.id)
def test_strong_beats_random_in_three_matches_of_four(game):
    plan = make_plan(game, ["strong", "random"], 2, {}, 0, 1000)
    trials = [play_trial(plan, number) for number in range(100)]
    assert sum(trial.places[trial.bots.index("random")] == 2 for trial in trials) >= 75
