from itertools import combinations

import pytest

from turnlog.domain.tournament.seating import elimination
from turnlog.services.web.tournaments.bracket import CAPTION, draw_bracket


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
