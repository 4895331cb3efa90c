"""The suite that every game must pass. It ships with Turnlog so that a game's author can run it too:

@pytest.mark.parametrize("check", CHECKS)
def test_conforms(check):
    check(GAME)
"""

from collections.abc import Callable

from turnlog.domain.games.conformance import endings, play, presentation, secrecy, site
from turnlog.domain.games.game import AnyGame

CHECKS: tuple[Callable[[AnyGame], None], ...] = (
    play.random_play_ends_with_a_place_for_each_seat,
    play.invariants_hold_at_every_decision,
    play.a_replay_through_json_equals_the_live_state,
    play.the_same_chance_gives_the_same_events,
    play.every_listed_action_is_accepted,
    play.every_other_action_is_refused,
    play.the_default_action_is_legal,
    endings.any_seat_can_withdraw_at_any_decision,
    endings.time_can_be_called_at_any_decision,
    endings.max_rounds_ends_the_game,
    presentation.every_event_can_be_told_and_drawn,
    presentation.a_position_reads_back,
    presentation.win_chances_add_up,
    presentation.options_are_stable_and_hold_no_floats,
    presentation.bad_options_and_positions_are_malformed,
    secrecy.a_state_shows_nothing_hidden,
    secrecy.a_refusal_shows_nothing_hidden,
    secrecy.events_show_nothing_hidden,
    secrecy.a_viewers_events_give_their_state,
    secrecy.a_bot_knows_only_what_its_seat_does,
    site.the_web_folder_fits_the_rules,
    site.each_legal_action_has_words_of_its_own,
)
