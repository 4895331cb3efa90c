"""Seasons over the API."""

import csv
import io
import random
from collections import defaultdict

import pytest
from openskill.models import PlackettLuce

from tests.support.api import new_player
from tests.support.hall import Hall
from tests.support.league import League

PAIRS = {"game": "Go", "format": "swiss", "table_size": 2}


def recount(halls, best):
    """Points and ratings by name, from the tournaments' own answers."""
    model, won = PlackettLuce(), defaultdict(list)
    skills = defaultdict(model.rating)
    for hall in halls:
        for entry in hall.standings():
            won[entry["name"]].append(entry["points"])
        for table in hall.get("/rounds/1")["tables"]:
            places = [table["result"]["places"][each] for each in table["entrants"]]
            rated = model.rate([[skills[name]] for name in table["names"]], ranks=places)
            skills.update((name, team[0]) for name, team in zip(table["names"], rated, strict=True))
    return {
        name: (sum(sorted(points)[-best:]), len(points), skills[name].mu, skills[name].sigma)
        for name, points in won.items()
    }


def test_a_winter_league_equals_a_recount_also_after_an_old_evening_is_corrected(server):
    league, chance, halls = League(server, best=8), random.Random(4), []
    listed = "Name\n" + "\n".join(f"Member {number}" for number in range(30))
    assert league.call("POST", "/members/import", content=listed.encode())["added"] == 30
    roster = league.members()
    for number in range(12):
        settings = {} if number else PAIRS | {"table_size": 4, "min_table_size": 3, "rounds": 1}
        came = chance.sample(roster, 18)
        halls.append(hall := league.evening(*came[:2], **settings))
        hall.paste("\n".join(each["name"] for each in came[2:]).encode())
        hall.play(1)
        hall.post("/finish")
    assert [hall.get()[field] for field in ("name", "table_size")] == ["Winter League, evening 12", 4]

    def shown():
        return {e["name"]: (e["points"], e["events"], e["mu"], e["sigma"]) for e in league.standings()}

    assert (before := shown()) == recount(halls, 8)
    assert max(events for _, events, _, _ in before.values()) > 8
    first = halls[0].get("/rounds/1")["tables"][0]
    reversed_places = {each: len(first["entrants"]) + 1 - n for each, n in halls[0].in_order(first).items()}
    halls[0].result(first, reversed_places, reason="The slip was upside down.")
    assert before != shown() == recount(halls, 8)

    entries = league.standings()
    assert [each["rank"] for each in entries] == [*range(1, 31)]
    assert [each["points"] for each in entries] == sorted((each["points"] for each in entries), reverse=True)
    page = league.public.get(f"{league.path}/standings", limit=20)
    assert (
        page["entries"] + league.public.get(f"{league.path}/standings", cursor=page["next"])["entries"]
        == entries
    )
    sheet = league.public.send("GET", f"{league.path}/standings.csv").content.decode("utf-8-sig")
    header, top, *_ = csv.reader(io.StringIO(sheet))
    assert (header[-1], top[1]) == ("Winter League, evening 12", entries[0]["name"])


def test_members_are_known_by_account_or_else_by_name(server):
    league, ada, namesake = League(server), new_player(server), new_player(server)
    for player, names in (
        (ada, ("Ada", "Bo")),
        (ada, ("Lady L", " BO ")),
        (None, ("Ada", "bo")),
        (namesake, ("Ada", "Bo")),
    ):
        hall = league.counted(*names)
        if player:
            player.post(f"{hall.path}/entrants/claim", {"code": hall.entrants[0]["code"]})
        hall.play(1)
    assert league.table() == [("Ada", 3, 3), ("Ada", 1, 1), ("Bo", 0, 4)]


def test_a_merge_holds_for_later_evenings_and_can_be_undone(server):
    league = League(server)
    for name in ("Jon", "John"):
        league.counted(name, "Bo").play(1)
    jon, john, bo = (league.member(name)["id"] for name in ("Jon", "John", "Bo"))
    assert "both entered" in league.organizer.refused(
        "conflict", "POST", f"{league.path}/members/{jon}/merge", {"into": bo}
    )
    league.call("POST", f"/members/{jon}/merge", {"into": john})
    (last := league.counted("jon", "Bo")).play(1)
    assert league.table() == [("John", 3, 3), ("Bo", 0, 3)]
    assert league.call("GET", f"/members/{jon}")["merged"] == [{"id": jon, "name": "Jon"}]
    league.call("DELETE", f"/members/{jon}/merge")
    assert league.table() == [("Jon", 2, 2), ("John", 1, 1), ("Bo", 0, 3)]
    league.call("DELETE", f"/members/{jon}/entries/{last.id}")
    league.call("PATCH", f"/members/{jon}", {"name": "Jon B"})
    assert {name for name, _, events in league.table() if events == 1} == {"Jon B", "John", "jon"}


def test_points_by_place_follow_the_final_and_later_places_get_the_last(server):
    league = League(server, place_points=[10, 6.5, 1])
    hall = league.counted("Ada", "Bo", "Cy", "Dee", rounds=2, later_stages=[{"cut": 2}])
    assert league.table() == []
    hall.play(1)
    hall.play(2)
    (final,) = hall.publish(3)["tables"]
    hall.result(final, {each: 3 - place for each, place in hall.in_order(final).items()})
    assert [row[:2] for row in league.table()] == [
        (entry["name"], points) for entry, points in zip(hall.standings(), (10, 6.5, 1, 1), strict=True)
    ]
    assert league.table()[1][0] == "Ada"
    league.call("PATCH", "", {"place_points": None})
    assert league.table()[0] == ("Ada", 2, 1)


def test_online_games_and_forfeits_give_points_and_no_rating(server):
    league = League(server)
    online = league.counted("Ada", "Bo", play="online")
    online.claim()
    (table,) = online.publish(1)["tables"]
    online.resign_all_but_first(table)
    online.until_table(table, "finished")
    hall = league.counted("Ada", "Bo")
    hall.result(hall.publish(1)["tables"][0], {hall.ids[0]: 1}, forfeits=[hall.ids[1]])
    assert sum(points for _, points, _ in league.table()) == 2
    assert {(entry["mu"], entry["tables"]) for entry in league.standings()} == {(25, 0)}


def test_a_tournament_that_is_deleted_or_taken_out_stops_counting(server):
    league = League(server)
    halls = [league.counted(name, "Bo") for name in ("Ada", "Cy", "Dee")]
    for hall in halls:
        hall.play(1)
    assert len(league.table()) == 4
    league.organizer.delete(halls[0].path)
    for _ in range(2):
        league.call("DELETE", f"/tournaments/{halls[1].id}")
    assert league.table() == [("Dee", 1, 1), ("Bo", 0, 1)]
    assert [each["name"] for each in league.members()] == ["Bo", "Dee"]
    league.call("DELETE")
    league.public.refused("not-found", "GET", f"{league.path}/standings")
    assert league.organizer.get("/v1/seasons")["seasons"] == []
    assert halls[2].standings()


def test_ticking_checks_in_repeats_safely_and_lets_a_known_phone_join(server):
    league, phone = League(server), new_player(server, "Ada's phone")
    ada, bo = (league.call("POST", "/members", {"name": name}) for name in ("Ada", "Bo"))
    first = league.evening(ada, bo, ada, **PAIRS, check_in=True)
    assert [(each["name"], each["status"]) for each in first.entrants] == [
        ("Ada", "active"),
        ("Bo", "active"),
    ]
    phone.post(f"{first.path}/entrants/claim", {"code": first.entrants[0]["code"]})
    first.play(1)
    assert "Drop them" in league.organizer.refused(
        "conflict", "DELETE", f"{league.path}/tournaments/{first.id}/members/{bo['id']}"
    )
    league.organizer.patch(f"{first.path}/entrants/{first.ids[0]}", {"apart": ["Byrons"], "fixed_table": 1})
    second = league.evening(ada, bo)
    assert [(each["apart"], each["fixed_table"]) for each in second.entrants] == [(["Byrons"], 1), ([], None)]
    league.call("DELETE", f"/tournaments/{second.id}/members/{bo['id']}")
    assert phone.post("/v1/tournaments/join", {"code": second.get()["join_code"]})["id"] == second.ids[0]
    assert second.get()["entrant_counts"] == {"active": 1}


@pytest.mark.parametrize("way", ["account", "organizer"])
def test_erasure_takes_the_name_everywhere_and_moves_nobody(server, way):
    league, phone = League(server), new_player(server, "A phone")
    halls = [league.counted("Zuleika", "Bo")]
    members = [
        league.call("PATCH", f"/members/{m['id']}", {"name": m["name"] + " X"}) for m in league.members()
    ]
    halls += [league.evening(*reversed(members)) for _ in range(2)]
    phone.post(f"{halls[1].path}/entrants/claim", {"code": halls[1].entrants[0]["code"]})
    for hall in halls:
        hall.play(1)
    before = league.standings()
    assert [each["members"][0]["name"] for each in phone.get("/v1/players/me/data")["seasons"]] == [
        "Zuleika X"
    ]
    if way == "account":
        phone.delete(f"/v1/players/{phone.id}")
    else:
        league.call("DELETE", f"/members/{members[1]['id']}/name")
    assert league.standings() == [before[0] | {"name": "Erased member"}, before[1]]
    paths = [f"{league.path}/{part}" for part in ("members", "standings.csv", f"members/{members[1]['id']}")]
    paths += [f"{hall.path}/record" for hall in halls]
    assert [path for path in paths if "Zuleika" in league.public.send("GET", path).text] == []


def test_a_season_gives_no_power_over_somebody_elses_tournament(server):
    league, theirs = League(server), Hall(server, players=2)
    theirs.play(1)
    league.call("PUT", f"/tournaments/{theirs.id}")
    member = f"/members/{league.member('Player 1')['id']}"
    league.organizer.refused("forbidden", "DELETE", f"{league.path}/tournaments/{theirs.id}{member}")
    assert "Open" in league.call("DELETE", f"{member}/name")["advice"]
    assert theirs.standings()[0]["name"] == "Player 1"
    assert "Winter League" not in league.public.send("GET", f"/tournaments/{theirs.id}").text
    for method, path, body in (
        ("PATCH", "", {"best": 1}),
        ("DELETE", "", None),
        ("DELETE", f"/tournaments/{theirs.id}", None),
        ("POST", "/tournaments", {}),
        ("POST", "/members", {"name": "Eve"}),
        ("DELETE", f"{member}/name", None),
        ("PUT", f"/organizers/{theirs.director.id}", None),
    ):
        theirs.director.refused("forbidden", method, league.path + path, body)
    league.call("PUT", f"/organizers/{theirs.director.id}")
    assert theirs.director.get(league.evening().path)["you"]["role"] == "director"


def test_entering_under_a_members_name_does_not_let_one_erase_their_other_evenings(server):
    league, intruder = League(server), new_player(server)
    first, second = league.counted("Ada", "Bo"), league.counted()
    intruder.post("/v1/tournaments/join", {"code": second.get()["join_code"], "name": "Ada"})
    intruder.delete(f"/v1/players/{intruder.id}")
    assert first.get("/entrants")["entrants"][0]["name"] == "Ada"


def test_bad_input_is_refused_by_its_cause(server):
    league = League(server)
    for body, cause in (
        ({"best": 0}, "best"),
        ({"place_points": [1, 2]}, "first place"),
        ({"name": " "}, "empty"),
    ):
        assert cause in league.organizer.refused("malformed", "PATCH", league.path, body)
    assert "`game`" in league.organizer.refused("malformed", "POST", f"{league.path}/tournaments", {})
    league.organizer.refused("not-found", "PUT", f"{league.path}/tournaments/t_none")
    league.organizer.refused("conflict", "DELETE", f"{league.path}/organizers/{league.organizer.id}")
    once = [league.call("POST", "/members", {"name": "Ada"}, key=league.id) for _ in range(2)]
    assert once[0] == once[1]
    league.organizer.refused("conflict", "POST", f"{league.path}/members/import", content=b"Bo\nADA")
    assert [each["name"] for each in league.members()] == ["Ada"]
    league.call("DELETE", f"/members/{once[0]['id']}")
    assert league.members() == []
