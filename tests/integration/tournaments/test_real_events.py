"""Three events as people run them, through the API; and what goes with version 2 of the rules."""

import csv
import io
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tests.support.api import new_player
from tests.support.hall import Hall
from tests.support.waiting import eventually
from turnlog.domain.record.verify import verify


def enter(hall, table, **body):
    return hall.put(f"/rounds/{table['round']}/tables/{table['number']}/result", body)["table"]["result"]


def sound_texts(hall):
    verdict, record = verify(hall.public.send("GET", f"{hall.path}/record").content)
    assert verdict.outcome == "sound", verdict.summary
    return set(record.texts.values())


def sheet(hall, name):
    return list(
        csv.DictReader(
            io.StringIO(hall.public.send("GET", f"{hall.path}/{name}").content.decode("utf-8-sig"))
        )
    )


def test_a_catan_qualifier(server):
    hall = Hall(
        server,
        34,
        preset="catan",
        table_size=4,
        rounds=3,
        later_stages=[{"cut": 16}],
        description="Bring a pen",
    )
    couple = {
        hall.add("Ann", apart=["The Lees"])["id"],
        hall.add("Ben", apart=["the lees", "Chess club"])["id"],
    }
    seated = hall.add("Cy", fixed_table=1)["id"]
    random, wins, totals, shares = Random(1), Counter(), Counter(), Counter()
    for number in (1, 2, 3):
        round = hall.publish(number)
        assert (round["warnings"], seated in round["tables"][0]["entrants"]) == ([], True)
        for table in round["tables"]:
            assert not couple <= set(table["entrants"])
            order = random.sample(table["entrants"], len(table["entrants"]))
            scores = {entrant: random.randint(2, 9) for entrant in order} | {order[0]: 10}
            assert enter(hall, table, scores=scores)["scores"] == scores
            wins[order[0]] += 1
            totals.update(scores)
            shares.update(
                {e: Fraction(own * len(scores), 4 * sum(scores.values())) for e, own in scores.items()}
            )
    entries = hall.standings()
    figures = [(wins[id], totals[id], float(shares[id])) for id in (entry["entrant_id"] for entry in entries)]
    assert [(e["points"], e["tiebreaks"]["score"], e["tiebreaks"]["score-share"]) for e in entries] == figures
    assert figures == sorted(figures, reverse=True)
    semis, (final,) = hall.play(4)["tables"], hall.publish(5)["tables"]
    assert {e for table in semis for e in table["entrants"]} == {
        entry["entrant_id"] for entry in entries[:16]
    }
    enter(hall, final, scores=dict(zip(final["entrants"], (5, 7, 8, 10), strict=True)))
    hall.post("/finish")
    top = sheet(hall, "standings.csv")[:5]
    assert [row["entrant_id"] for row in top[:4]] == final["entrants"][::-1]
    assert [(row["reached"], row["final_place"]) for row in top[3:]] == [("Final", "4"), ("Semi-final", "")]
    rows = sheet(hall, "results.csv")
    assert len(rows) == 3 * 37 + 16 + 4
    assert sum(int(row["score"]) for row in rows if row["stage"] == "1") == totals.total()
    assert sound_texts(hall) >= {"Bring a pen", "The Lees", "the lees", "Chess club"}


def test_a_card_game_swiss(server):
    hall = Hall(server, 21, preset="magic", rounds=3, later_stages=[{"cut": 8, "third_place": True}])
    star, points = hall.ids[0], Counter({hall.ids[0]: 3})
    assert hall.put(f"/entrants/{star}/byes/1", {"points": 3})["byes"] == {"1": 3}
    for number in (1, 2, 3):
        round = hall.publish(number)
        assert (round["byes"] == [star]) == (number == 1)
        points.update({each: 3 for each in round["byes"] if number > 1})
        drawn, *others = round["tables"]
        result = enter(hall, drawn, games=dict.fromkeys(drawn["entrants"], 1), drawn_games=1)
        assert (set(result["places"].values()), result["drawn_games"]) == ({1}, 1)
        points.update(drawn["entrants"])
        for table in others:
            loser, winner = table["entrants"]
            enter(hall, table, games={winner: 2, loser: 1})
            points[winner] += 3
    before = {entry["entrant_id"]: entry["tiebreaks"] for entry in hall.standings()}
    penalized = hall.post(f"/entrants/{star}/adjustments", {"points": -1, "reason": "Slow play"})
    assert [(each["points"], each["reason"]) for each in penalized["adjustments"]] == [(-1, "Slow play")]
    assert hall.points() == {each: points[each] - (each == star) for each in hall.ids}
    assert {entry["entrant_id"]: entry["tiebreaks"] for entry in hall.standings()} == before
    assert "a penalty of 1 point" in " ".join(hall.get(f"/entrants/{star}/why")["sentences"])
    assert "in a bracket" in hall.refused("conflict", "PUT", f"/entrants/{star}/byes/4", {"points": 3})
    hall.play(4), hall.play(5)
    final, third = hall.play(6)["tables"]
    hall.post("/finish")
    assert [entry["entrant_id"] for entry in hall.standings()[:4]] == [
        *hall.in_order(final),
        *hall.in_order(third),
    ]
    assert "Slow play" in sound_texts(hall)


def test_a_club_cup(server):
    hall = Hall(server, 16, format="round-robin", groups=4, later_stages=[{"cut": 8}])
    hall.play(1)
    group = {entry["entrant_id"]: entry["group"] for entry in hall.standings()}
    assert Counter(group.values()) == dict.fromkeys((1, 2, 3, 4), 4)
    leaver = hall.ids[0]
    assert hall.post(f"/entrants/{leaver}/annul")["status"] == "dropped"
    for table in (*hall.play(2)["tables"], *hall.play(3)["tables"]):
        assert {group[each] for each in table["entrants"]} == {table["group"]}
    first, *others = hall.get("/crosstable")["groups"]
    assert [(row["points"], len(row["against"])) for row in others[0]["rows"]] == [
        (3, 3),
        (2, 3),
        (1, 3),
        (0, 3),
    ]
    assert ([row["points"] for row in first["rows"]], first["rows"][-1]["entrant_id"]) == (
        [2, 1, 0, 0],
        leaver,
    )
    quarters = [table["entrants"] for table in hall.play(4)["tables"]]
    for half in (quarters[:2], quarters[2:]):
        assert sorted(group[each] for table in half for each in table) == [1, 2, 3, 4]
    assert {each for table in quarters for each in table} == {
        r["entrant_id"] for g in (first, *others) for r in g["rows"][:2]
    }
    hall.play(5), hall.play(6), hall.post("/finish")
    assert sound_texts(hall)


def test_a_preset_is_enough_and_each_of_its_settings_can_be_changed(server):
    director = new_player(server)
    made = director.post(
        "/v1/tournaments", {"name": "Friday", "play": "table", "preset": "magic", "best_of": 5}
    )
    assert [made[name] for name in ("format", "table_size", "draw_points", "best_of")] == ["swiss", 2, 1, 5]
    path = f"/v1/tournaments/{made['id']}"
    changed = director.patch(path, {"preset": "catan", "starts_at": "2027-03-14T19:30:00+01:00"})
    assert [changed[name] for name in ("table_size", "draw_points", "best_of")] == [4, None, None]
    assert director.patch(path, {"tiebreaks": ["wins"]})["starts_at"] == "2027-03-14T18:30:00Z"
    assert "`game`" in director.refused(
        "malformed", "POST", "/v1/tournaments", {"name": "Friday", "play": "table"}
    )


@pytest.mark.parametrize(("settings", "points"), [({}, 1), ({"preset": "chess"}, 0)])
def test_a_preset_gives_nothing_for_the_free_round_of_a_round_robin(server, settings, points):
    hall = Hall(server, 3, format="round-robin", **settings)
    (free,) = hall.publish(1)["byes"]
    assert hall.points()[free] == points


def test_labels_and_a_description_are_erased_when_replaced_or_with_their_owner(server):
    hall = Hall(server, description="First words")
    ann, ben, cy = (hall.add(name, apart=[f"{name}'s club", "Family"]) for name in ("Ann", "Ben", "Cy"))
    hall.director.patch(hall.path, {"description": "Second words"})
    hall.director.patch(f"{hall.path}/entrants/{ann['id']}", {"apart": ["Family"]})
    hall.director.delete(f"{hall.path}/entrants/{ben['id']}/name")
    hall.claim(cy)
    hall.players[cy["id"]].send("DELETE", "/v1/players/me").raise_for_status()
    assert hall.director.patch(hall.path, {"rounds": 2})["description"] == "Second words"
    assert sound_texts(hall) == {"Open", "Second words", "Ann", "Family"}


def test_built_in_bots_take_their_seats_and_play_and_the_games_score_comes_through(server):
    online = {"play": "online", "game": "goofspiel", "options": {"max_rounds": 2}}
    hall = Hall(server, **online, preset="scrabble", rounds=1, auto=True, check_in=True)
    for name in ("One", "Two"):
        assert hall.add(name, bot="random")["status"] == "active"
    (table,) = hall.publish(1)["tables"]
    eventually(lambda: hall.get()["status"] == "finished")
    match = hall.match(table)
    assert (match["bots"], match["moves"] > 0, hall.table(table)["result"]["forfeits"]) == (
        ["random"] * 2,
        True,
        [],
    )
    scores = match["position"]["scores"]
    assert hall.table(table)["result"]["scores"] == dict(zip(table["entrants"], scores, strict=True))
    assert hall.standings()[0]["tiebreaks"]["spread"] == max(scores) - min(scores)
    assert sound_texts(hall)
    assert (
        verify(hall.public.send("GET", f"/v1/matches/{match['id']}/record").content).verdict.outcome
        == "sound"
    )
    assert "only a tournament that is played online" in Hall(server).refused(
        "conflict", "POST", "/entrants", {"name": "One", "bot": "random"}
    )


def test_an_unlisted_tournament_is_found_only_by_its_address_or_its_members(server):
    hall = Hall(server, listed=False)

    def shown(caller, **query):
        return hall.id in [each["id"] for each in caller.get("/v1/tournaments", **query)["tournaments"]]

    assert (shown(hall.public), shown(hall.director, mine="true"), hall.public.get(hall.path)["listed"]) == (
        False,
        True,
        False,
    )
    hall.director.patch(hall.path, {"listed": True})
    assert shown(hall.public)


@pytest.mark.parametrize("published", [False, True])
def test_a_deleted_tournament_is_gone_but_for_the_record_of_its_rounds(server, published):
    hall = Hall(server, 2, play="online", description="Rude words")
    code, round = hall.get()["join_code"], hall.publish(1) if published else None
    hall.refused("forbidden", "DELETE", "", by=new_player(server))
    hall.director.delete(hall.path)
    for path in ("", "?at=1", "/standings", "/entrants", "/events", "/results.csv", "/feed", "/webhooks"):
        hall.refused("not-found", "GET", path)
    for method, path, body in (
        ("DELETE", "", None),
        ("PATCH", "", {}),
        ("POST", "/entrants", {"name": "Late"}),
    ):
        hall.refused("not-found", method, path, body)
    hall.public.refused("not-found", "POST", "/v1/tournaments/join", {"code": code, "name": "Late"})
    assert hall.director.get("/v1/tournaments", mine="true")["tournaments"] == []
    assert hall.public.send("GET", f"/tournaments/{hall.id}").status_code == 404
    if round:
        assert (sound_texts(hall), hall.match(round["tables"][0])["status"]) == (set(), "void")
        bundle = hall.public.send("GET", f"{hall.path}/bundle").raise_for_status().text
        assert (round["tables"][0]["match_id"] in bundle, "Player 1" in bundle, "Rude" in bundle) == (
            True,
            False,
            False,
        )
    else:
        for path in ("/record", "/bundle"):
            hall.refused("not-found", "GET", path)
