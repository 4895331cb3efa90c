"""Tournaments at real tables, from the sign-up list to the final."""

import csv
import io
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from itertools import combinations

import pytest

from tests.support.api import admin, new_player
from tests.support.commands import turnlog
from tests.support.hall import Hall

POINTS = {"4": [5, 3, 2, 1], "3": [5, 3, 1]}


def seated(round):
    return [entrant for table in round["tables"] for entrant in table["entrants"]]


def recount(hall, rounds):
    points = dict.fromkeys(hall.ids, Fraction(0))
    for number in rounds:
        for table in hall.get(f"/rounds/{number}")["tables"]:
            places = table["result"]["places"]
            for entrant in set(places) - set(table["result"]["forfeits"]):
                covered = POINTS[str(len(places))][places[entrant] - 1 :][
                    : Counter(places.values())[places[entrant]]
                ]
                points[entrant] += Fraction(sum(covered), len(covered))
    return points


def test_the_whole_day_of_37_from_a_spreadsheet_to_a_record_that_verifies(server, tmp_path):
    hall = Hall(server, table_size=4, rounds=4, points=POINTS, check_in=True, round_seconds=3600)
    rows = "".join(f"{n};Zoë;Number {n};z{n}@example.org\r\n" for n in range(1, 40))
    assert (
        len(hall.paste(f"Sign-ups;;;\r\nNo;First name;Last name;Email\r\n{rows};;;\r\n".encode("cp1252")))
        == 39
    )
    hall.post("/entrants/check-in", {"entrants": hall.ids[:37]})

    first = hall.play(1)
    assert (sorted(len(table["entrants"]) for table in first["tables"]), first["byes"]) == (
        [3] * 3 + [4] * 7,
        [],
    )

    late = hall.add("Late Comer")["id"]
    hall.post(f"/entrants/{late}/check-in")
    second = hall.publish(2)
    left_table = next(table for table in second["tables"] if late not in table["entrants"])
    leaver, *stayers = left_table["entrants"]
    hall.post(f"/entrants/{leaver}/drop")
    for table in second["tables"]:
        hall.result(table, dict.fromkeys(stayers, 1) if table is left_table else None)

    third = hall.publish(3)
    wrong = first["tables"][0]
    reversed_places = {entrant: 5 - place for entrant, place in hall.in_order(wrong).items()}
    before, version = hall.standings(), hall.get()["version"]
    preview = hall.result(wrong, reversed_places, preview=True)["changes"]
    assert (hall.get()["version"], preview["later_rounds"]) == (version, [2, 3])
    assert "reason" in hall.refused(
        "malformed", "PUT", "/rounds/1/tables/1/result", {"places": reversed_places}
    )
    assert hall.result(wrong, reversed_places, reason="The slip was upside down.")["changes"] == preview
    now = {entry["entrant_id"]: entry for entry in hall.standings()}
    assert all(now[each["entrant_id"]].items() >= each["after"].items() for each in preview["standings"])
    assert hall.standings(at=version) == before != hall.standings()
    assert seated(hall.get("/rounds/3")) == seated(third)

    *quick, stalled = third["tables"]
    for table in quick:
        hall.result(table)
    hall.put("/rounds/3/clock", {"seconds_left": 0})
    assert [t["number"] for t in hall.get("/rounds/3")["tables"] if t["late"]] == [stalled["number"]]
    assert f"table {stalled['number']} of round 3" in hall.refused("conflict", "PUT", "/rounds/4")
    hall.result(stalled, provisional=True)
    fourth = hall.play(4)
    assert f"table {stalled['number']} of round 3" in hall.refused("conflict", "POST", "/finish")
    hall.result(stalled)

    assert sorted(seated(fourth)) == sorted({*hall.ids[:37], late} - {leaver})
    tables = [table["entrants"] for round in (first, second, third, fourth) for table in round["tables"]]
    assert max(Counter(pair for table in tables for pair in combinations(sorted(table), 2)).values()) == 1
    counted = recount(hall, range(1, 5))
    assert hall.points() == pytest.approx(
        {entrant: float(counted[entrant]) for entrant in [*hall.ids[:37], late]}
    )

    *top, fifth = hall.standings()[:5]
    hall.post("/cut", {"cut": 4})
    (final,) = hall.publish(5)["tables"]
    assert final["entrants"] == [entry["entrant_id"] for entry in top]
    hall.result(final, dict(zip(final["entrants"], (4, 3, 2, 1), strict=True)))
    assert hall.post("/finish")["status"] == "finished"
    assert [entry["name"] for entry in hall.standings()[:5]] == [e["name"] for e in (*reversed(top), fifth)]
    why = hall.public.get(f"{hall.path}/entrants/{fifth['entrant_id']}/why")
    assert (why["rank"], why["above"]["name"]) == (5, top[3]["name"])
    assert why["decided_by"] in ("points", *fifth["tiebreaks"])

    hall.director.call("DELETE", f"{hall.path}/entrants/{leaver}/name")
    record = tmp_path / "day.jsonl"
    record.write_bytes(hall.public.send("GET", f"{hall.path}/record").content)
    turnlog("verify", record, exits=0)


def test_next_round_pressed_in_many_tabs_makes_one_round(server):
    hall = Hall(server, 9)
    with ThreadPoolExecutor(6) as tabs:
        rounds = list(tabs.map(lambda _: hall.publish(1), range(6)))
    assert all(round["tables"] == rounds[0]["tables"] for round in rounds)
    types = [event["type"] for event in hall.get("/events")["events"]]
    assert types == ["tournament-created", "entrants-added", "round-drafted", "round-published"]


def test_more_rounds_than_fresh_pairings_gives_the_fewest_repeats_and_a_warning(server):
    hall = Hall(server, 8, table_size=4)
    assert hall.play(1)["warnings"] == []
    second = hall.put("/rounds/2")
    assert len(second["repeats"]) == 4
    assert second["warnings"]


def test_a_round_robin_follows_the_berger_table_of_the_seeds(server):
    hall = Hall(server, format="round-robin")
    seed_of = {hall.add(f"Seed {seed}", seed=seed)["id"]: str(seed) for seed in (3, 1, 4, 2)}
    rounds = [hall.play(number)["tables"] for number in (1, 2, 3)]
    told = [" ".join("-".join(map(seed_of.get, table["entrants"])) for table in round) for round in rounds]
    assert told == ["1-4 2-3", "4-3 1-2", "2-4 3-1"]
    assert hall.get()["next_step"] == "finish"
    assert all(entry["tiebreaks"].keys() >= {"buchholz", "sonneborn-berger"} for entry in hall.standings())


def test_a_correction_in_a_bracket_is_shown_and_then_replays_the_final(server):
    hall = Hall(server, 4, format="elimination")
    one, two, _, four = hall.ids
    semi = hall.play(1)["tables"][0]
    hall.play(2)
    changes = hall.result(semi, {four: 1, one: 2}, preview=True)["changes"]
    assert any("earned by Player 4, in place of Player 1" in sentence for sentence in changes["sentences"])
    hall.result(semi, {four: 1, one: 2}, reason="Miscounted.", discard_later_rounds=True)
    assert set(hall.put("/rounds/2")["tables"][0]["entrants"]) == {four, two}
    assert {seat["entrant"] for seat in hall.get("/bracket")["slots"][-1]["seats"]} == {four, two}


def test_a_draft_is_swapped_published_unpublished_and_reseated(server):
    hall = Hall(server, 8, table_size=4, min_table_size=3)
    first, second = (table["entrants"] for table in hall.put("/rounds/1")["tables"])
    for _ in range(2):
        swapped = hall.post("/rounds/1/swap", {"entrants": [first[0], second[0]]})
    assert swapped["tables"][0]["entrants"] == [second[0], *first[1:]]
    hall.post("/rounds/1/publish")
    assert hall.post("/rounds/1/unpublish")["status"] == "draft"
    assert seated(hall.post("/rounds/1/publish")) == seated(swapped)
    for entrant in first[1:3]:
        hall.post(f"/entrants/{entrant}/drop")
    assert "a table needs 3" in hall.refused("conflict", "POST", "/rounds/1/reseat")
    assert [len(t["entrants"]) for t in hall.post("/rounds/1/reseat", {"tables": [1, 2]})["tables"]] == [3, 3]


def test_a_playing_directors_result_waits_for_an_arbiter(server):
    hall, arbiter = Hall(server, 2), new_player(server)
    hall.post("/entrants/claim", {"code": hall.entrants[0]["code"]})
    (table,) = hall.publish(1)["tables"]
    assert hall.result(table)["table"]["status"] == "reported"
    hall.refused("forbidden", "POST", "/rounds/1/tables/1/confirm", by=arbiter)
    hall.put(f"/staff/{arbiter.id}")
    arbiter.post(f"{hall.path}/rounds/1/tables/1/confirm")
    assert hall.points() == dict(zip(hall.ids, (1, 0), strict=True))


def test_players_report_and_confirm_their_own_table(server):
    hall = Hall(server, 2)
    hall.claim()
    hall.publish(1)
    one, other = hall.players.values()
    drawn = {"places": dict.fromkeys(hall.ids, 1)}
    hall.refused("forbidden", "PUT", "/rounds/1/tables/1/result", drawn, by=one)
    one.post(f"{hall.path}/rounds/1/tables/1/report", drawn)
    assert other.post(f"{hall.path}/rounds/1/tables/1/confirm", drawn)["status"] == "finished"
    assert set(hall.points().values()) == {0.5}


def test_a_refusal_names_the_entrant_and_not_their_id(server):
    hall = Hall(server, 2)
    hall.publish(1)
    detail = hall.refused("malformed", "PUT", "/rounds/1/tables/1/result", {"places": {hall.ids[0]: 1}})
    assert detail.startswith("Player 2 has no place")


def test_no_name_in_the_csv_is_a_formula(server):
    hall = Hall(server)
    for name in ("=1+1", "@SUM(A1)", 'Zoë "Z", Jr'):
        hall.add(name)
    response = hall.public.send("GET", f"{hall.path}/standings.csv")
    assert response.headers["content-type"].startswith("text/csv")
    names = {row["name"] for row in csv.DictReader(io.StringIO(response.content.decode("utf-8-sig")))}
    assert names == {"'=1+1", "'@SUM(A1)", 'Zoë "Z", Jr'}


def test_settings_change_until_play_depends_on_them(server):
    hall = Hall(server, 4, rounds=1, points={"2": [3, 0.1]})
    hall.play(1)
    changed = hall.director.call("PATCH", hall.path, {"name": "Renamed", "rounds": 2, "tiebreaks": ["wins"]})
    assert (changed["name"], changed["points"], changed["next_step"]) == ("Renamed", {"2": [3, 0.1]}, "seat")
    assert "only its number of rounds" in hall.refused("conflict", "PATCH", "", {"format": "round-robin"})
    assert hall.director.call("PATCH", hall.path, {})["version"] == changed["version"]


@pytest.mark.parametrize(
    ("wrong", "told"),
    [
        ({"table_size": 7}, "from 2 to 6"),
        ({"format": "ladder"}, "format"),
        ({"rounds": 0}, "`rounds`"),
        ({"points": {"4": [5, 3]}}, "needs 4 points"),
        ({"tiebreaks": ["coin"]}, "no tiebreak"),
        ({"play": "online", "game": "chess"}, "no game"),
        ({"play": "online", "game": "shape-up"}, "tables of 2"),
        ({"play": "online", "game": "bump-it-up", "options": {"speed": 1.5}}, "options"),
        ({"format": "double-elimination", "table_size": 4}, "pairs"),
        ({"clock": {"move_seconds": 5}}, "online play"),
        ({"name": " "}, "empty"),
    ],
)
def test_settings_that_cannot_work_are_refused_with_the_cause(server, wrong, told):
    usual = {"name": "Open", "game": "Go", "play": "table", "format": "swiss", "table_size": 2}
    assert told in admin(server).refused("malformed", "POST", "/v1/tournaments", usual | wrong)


def test_an_outsider_can_change_nothing(server):
    hall, outsider = Hall(server, 4), new_player(server)
    table = hall.publish(1)["tables"][0]
    version, entrant = hall.get()["version"], f"/entrants/{hall.ids[0]}"
    places = {"places": hall.in_order(table)}
    attempts = [
        *(("POST", path, None) for path in ("/pause", "/resume", "/finish", "/reopen", "/join-code")),
        *(
            ("POST", f"{entrant}/{step}", None)
            for step in ("drop", "disqualify", "check-out", "admit", "code")
        ),
        *(("POST", f"/rounds/1/{step}", None) for step in ("publish", "unpublish", "reseat", "call-time")),
        *(
            ("DELETE", path, None)
            for path in (entrant, f"{entrant}/name", "/rounds/1", "/rounds/1/tables/1/result")
        ),
        *(("PUT", path, None) for path in ("/rounds/2", "/approval", f"/staff/{outsider.id}")),
        ("PATCH", "", {"rounds": 9}),
        ("PATCH", entrant, {"name": "Other"}),
        ("POST", "/cut", {"cut": 2}),
        ("POST", "/entrants", {"name": "Player 1"}),
        ("POST", "/entrants/import", "Somebody"),
        ("POST", "/entrants/check-in", None),
        ("POST", "/rounds/1/swap", {"entrants": hall.ids[:2]}),
        ("PUT", "/rounds/1/clock", {"seconds_left": 1}),
        ("PUT", "/rounds/1/tables/1/result", places),
        ("PUT", "/rounds/1/tables/1/result?preview=true", places),
        ("POST", "/rounds/1/tables/1/report", places),
    ]
    for method, path, body in attempts:
        hall.refused("forbidden", method, path, body, by=outsider)
        hall.refused("unauthenticated", method, path, body, by=hall.public)
    assert hall.get()["version"] == version


def test_a_thousand_are_seated_and_their_standings_come_in_pages(server):
    hall = Hall(server, 1000, table_size=4)
    assert sorted(seated(hall.publish(1))) == sorted(hall.ids)
    ranks, cursor = [], "0"
    while cursor:
        page = hall.get("/standings", cursor=cursor, limit=300)
        ranks, cursor = ranks + [entry["rank"] for entry in page["entries"]], page["next"]
    assert ranks == list(range(1, 1001))
