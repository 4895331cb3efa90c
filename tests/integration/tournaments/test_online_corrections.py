"""Correcting an online table, together with discarding the rounds after it."""

import pytest

from tests.support.hall import Hall


@pytest.fixture
def hall(server):
    """With its first round played."""
    hall = Hall(server, 2, play="online", rounds=3)
    hall.claim()
    hall.resign_all_but_first(hall.publish(1)["tables"][0])
    return hall


def reversal(table):
    first, second = table["entrants"]
    return {"places": {first: 2, second: 1}, "reason": "It was agreed.", "discard_later_rounds": True}


def test_a_refused_discard_leaves_the_match_as_it_was(hall):
    hall.resign_all_but_first(hall.publish(2)["tables"][0])
    hall.post("/finish")
    (table,) = hall.get("/rounds/1")["tables"]
    before = hall.match(table)
    assert "finished" in hall.refused("conflict", "PUT", "/rounds/1/tables/1/result", reversal(table))
    assert hall.match(table) == before


@pytest.mark.parametrize("later_round", [True, False])
def test_the_ruling_and_the_discard_both_happen(hall, later_round):
    if later_round:
        hall.publish(2)
    table = hall.until_table(hall.get("/rounds/1")["tables"][0], "finished")
    answer = hall.put("/rounds/1/tables/1/result", reversal(table))
    assert answer["table"]["result"]["places"] == reversal(table)["places"]
    assert (hall.match(table)["result"]["places"], hall.get()["current_round"]) == ([2, 1], 1)
