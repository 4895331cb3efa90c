"""What an order to a tournament means for a match, whenever it is carried out."""

import pytest

from tests.support.host import plain_match
from tests.support.tournament_day import Day
from turnlog.domain.tournament.events import OrderGiven
from turnlog.domain.tournament.evolve import apply_event
from turnlog.domain.tournament.orders import UNFORFEIT_MS, order_steps


@pytest.mark.parametrize(("after_ms", "rulings"), [(UNFORFEIT_MS, ["rewind"]), (UNFORFEIT_MS + 1, [])])
def test_an_undo_is_timed_from_the_directors_act_and_not_from_its_job(after_ms, rulings):
    host, state = plain_match(), Day(2).state
    host.rule("forfeit", seat=0)
    undo = OrderGiven(ruling="unforfeit", matches=(host.match.id,), seat=0, as_of=None, reason_hash=None)
    apply_event(state, undo, "director", host.match.at + after_ms)
    state.at += 3_600_000
    steps = order_steps(state, state.orders[-1], None, host.match, host.entries)
    assert [step.command.ruling for step in steps] == rulings
