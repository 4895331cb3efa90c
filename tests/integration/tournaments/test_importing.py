from tests.support.hall import Hall
from tests.support.signups import xlsx

IMPORT = "/entrants/import"
ROWS = [["Name", "Seed", "Status"], ["Kim", 2, "Paid"], ["Max", 3, "Refunded"], ["Lee", 1, "Paid"]]


def entered(hall):
    return [(each["name"], each["seed"]) for each in hall.get("/entrants")["entrants"]]


def test_a_preview_adds_nobody_and_foretells_the_import(server):
    hall, data = Hall(server, max_entrants=2), xlsx(A=[*ROWS, ["Pat"]])
    preview = hall.post(IMPORT + "?preview=true", content=data)
    assert entered(hall) == []
    assert "the last 1 would go on the waiting list" in preview["warnings"].pop()
    done = hall.post(IMPORT, content=data)
    foretold = [(each["name"], each["seed"]) for each in preview["entrants"]]
    assert entered(hall) == foretold == [("Kim", 2), ("Lee", 1), ("Pat", None)]
    assert done["warnings"] == preview["warnings"] == ["Passed over as not coming: line 3."]
    assert done["passed_over"] == [{"line": 3, "text": "Max, 3, Refunded", "why": "not coming"}]


def test_a_column_of_clubs_becomes_labels(server):
    data = f"Name,Club\nKim,Rooks\nLee,\nPat,{'x' * 81}".encode()
    done = Hall(server).post(IMPORT + "?apart_column=Club", content=data)
    assert [each["apart"] for each in done["entrants"]] == [["Rooks"], [], []]
    assert "Left without labels" in done["warnings"][0]


def test_a_bad_file_adds_nobody_and_its_preview_can_say_how_far_it_was_read(server):
    hall, data = Hall(server), b"Name,Player\nKim,Lee"
    for query in ("", "?preview=true", "?explain=true"):
        assert "unclear which column" in hall.refused("malformed", "POST", IMPORT + query, content=data)
    assert "damaged" in hall.refused("malformed", "POST", IMPORT, content=xlsx(A=ROWS)[:-200])
    explained = hall.post(IMPORT + "?preview=true&explain=true", content=data)
    assert "unclear which column" in explained["problem"]
    assert explained["layout"]["top_rows"][1] == {"line": 2, "cells": ["Kim", "Lee"]}
    assert entered(hall) == explained["entrants"] == []


def test_those_entered_already_are_refused_or_passed_over_and_a_repeat_gets_the_same_answer(server):
    hall = Hall(server)
    hall.post(IMPORT, content=b"Kim")
    for query in ("", "?preview=true"):
        assert "kim" in hall.refused("conflict", "POST", IMPORT + query, content=b"kim\nLee")
    again = {"content": b"kim\nLee", "headers": {"Idempotency-Key": "the second list"}}
    first = hall.post(IMPORT + "?skip_entered=true", **again)
    assert (first["added"], first["passed_over"][0]["why"]) == (1, "entered already")
    assert hall.post(IMPORT + "?skip_entered=true", **again) == first
    assert hall.post(IMPORT + "?skip_entered=true", content=b"kim\nLee")["added"] == 0
    assert entered(hall) == [("Kim", None), ("Lee", None)]
