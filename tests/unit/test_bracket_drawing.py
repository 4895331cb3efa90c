from itertools import combinations

import pytest

from turnlog.domain.tournament.seating import elimination
from turnlog.services.web.tournaments.bracket import CAPTION, bracket_parts, draw_bracket


@pytest.mark.parametrize(
    ("size", "advance", "double"), [(2, 1, False), (2, 1, True), (4, 2, False), (6, 1, False)]
)
def test_no_table_is_drawn_over_another_off_the_sheet_or_before_its_feeders(size, advance, double):
    for players in range(2, 40):
        seeds = [f"e{number}" for number in range(players)]
        slots = elimination(seeds, [], size=size, advance=advance, double=double).slots
        drawing = draw_bracket(slots, {seat.entrant: "Ada" for slot in slots for seat in slot.seats})
        boxes = {box.slot.id: box for box in drawing.boxes}
        assert boxes.keys() == {slot.id for slot in slots}
        for box in boxes.values():
            assert 0 <= box.x <= drawing.width - drawing.box_width
            assert CAPTION <= box.y <= drawing.height - box.height
            feeders = [boxes[seat.source] for seat in box.slot.seats if seat.source]
            assert box.slot.side == "losers" or all(each.x < box.x for each in feeders)
        for one, other in combinations(sorted(boxes.values(), key=lambda box: box.y), 2):
            assert one.x != other.x or one.y + one.height <= other.y - CAPTION


@pytest.mark.parametrize(
    ("size", "advance", "double"), [(2, 1, False), (2, 1, True), (3, 1, False), (4, 2, False)]
)
def test_a_large_bracket_is_cut_into_small_parts_that_hold_every_table_once(size, advance, double):
    seeds = [f"e{number}" for number in range(700)]
    slots = elimination(seeds, [], size=size, advance=advance, double=double).slots
    names = {seed: seed for seed in seeds}
    parts = bracket_parts(slots, names)
    assert sorted(slot.id for part in parts for slot in part.slots) == sorted(slot.id for slot in slots)
    for part in parts:
        assert len(draw_bracket(part.slots, names).boxes) == len(part.slots) <= 130
    if advance == 1 and not double:
        first = parts[0].slots
        assert {seat.source for slot in first for seat in slot.seats} <= {None, *(slot.id for slot in first)}
