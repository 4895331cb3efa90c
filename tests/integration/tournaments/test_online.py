"""Tournaments whose tables are matches."""

from datetime import UTC, datetime
from itertools import islice

from tests.support.api import admin, each_moves, new_player, play
from tests.support.hall import Hall
from tests.support.waiting import eventually


def online(server, players, **settings):
    hall = Hall(server, players, play="online", **settings)
    hall.claim()
    return hall


def recorded(hall):
    return [
        event
        for event in hall.get("/events", limit=1000)["events"]
        if event["type"] == "table-result-recorded"
    ]


def test_an_event_runs_itself_from_the_first_round_to_the_finish(server):
    hall = online(server, 4, rounds=2, auto=True, options={"max_rounds": 1})
    hall.publish(1)
    won = dict.fromkeys(hall.ids, 0)
    for number in (1, 2):
        eventually(lambda number=number: hall.get()["current_round"] == number)
        for table in hall.get(f"/rounds/{number}")["tables"]:
            places = play(*hall.sit(table))["result"]["places"]
            for entrant, place in zip(table["entrants"], places, strict=True):
                won[entrant] += 0.5 if places == [1, 1] else place == 1
    eventually(lambda: hall.get()["status"] == "finished")
    assert (hall.points(), len(recorded(hall))) == (won, 4)


def test_seats_are_reserved_and_every_match_has_a_clock_and_a_round_limit(server):
    hall = online(server, 4)
    first, second = hall.publish(1)["tables"]
    for intruder in (new_player(server), hall.players[second["entrants"][0]]):
        intruder.refused("forbidden", "POST", f"/v1/matches/{first['match_id']}/join", {})
    match, players = hall.sit(first)
    assert match["players"] == [player.id for player in players]
    assert match["clock"]["move_seconds"] > 0
    assert hall.public.get(f"/v1/matches/{match['id']}/options")["max_rounds"] > 0
    assert "table 1 of round 1" in hall.refused("conflict", "POST", "/finish")
    assert "table 1 of round 1" in hall.refused("conflict", "POST", "/rounds/1/unpublish")


def test_the_next_round_can_be_seated_the_moment_that_the_last_match_ends(server):
    hall = online(server, 4, game="shape-up", table_size=4, options={"quick_setup": True})
    (table,) = hall.publish(1)["tables"]
    hall.resign_all_but_first(table)
    assert hall.put("/rounds/2")["status"] == "draft"
    assert [hall.points()[entrant] for entrant in table["entrants"]] == [5, 3, 2, 1]


def test_a_no_show_is_forfeited(server):
    hall = online(server, 2, join_seconds=3)
    (table,) = hall.publish(1)["tables"]
    came, absent = table["entrants"]
    hall.players[came].join({"id": table["match_id"]})
    assert hall.until_table(table, "finished")["result"]["forfeits"] == [absent]
    assert hall.points() == {came: 1, absent: 0}


def test_a_drop_forfeits_the_running_match_and_a_prompt_undo_gives_it_back(server):
    hall = online(server, 2)
    (table,) = hall.publish(1)["tables"]
    match, players = hall.sit(table)
    match = play(match, players, moves=3)
    hall.post(f"/entrants/{table['entrants'][0]}/drop")
    assert hall.match(table)["result"] == {"places": [2, 1]}
    hall.until_table(table, "finished")
    hall.post(f"/entrants/{table['entrants'][0]}/undrop")
    assert (hall.match(table)["status"], hall.match(table)["position"]) == ("running", match["position"])
    hall.until_table(table, "playing")
    assert set(hall.points().values()) == {0}


def test_a_player_who_drops_out_cannot_make_a_lost_match_unrated(server):
    hall = online(server, 2)
    (table,) = hall.publish(1)["tables"]
    match, players = hall.sit(table)
    each_moves(match, players)
    players[0].post(f"{hall.path}/entrants/{table['entrants'][0]}/drop")
    assert (hall.match(table)["result"], hall.match(table)["rated"]) == ({"places": [2, 1]}, True)


def test_rulings_and_corrections_flow_into_the_standings_once_each(server):
    hall = online(server, 2)
    (table,) = hall.publish(1)["tables"]
    one, other = table["entrants"]
    match = hall.resign_all_but_first(table)
    hall.until_table(table, "finished")
    hall.director.rule(match, "set-result", places=[2, 1])
    eventually(lambda: hall.points() == {one: 0, other: 1})
    hall.refused("malformed", "PUT", "/rounds/1/tables/1/result", {"places": {one: 1, other: 1}})
    for _ in range(2):
        hall.result(table, {one: 1, other: 1}, reason="They had agreed a draw.")
    assert (hall.points(), hall.match(table)["result"]) == ({one: 0.5, other: 0.5}, {"places": [1, 1]})
    assert len(recorded(hall)) == 3


def test_a_match_that_staff_rule_on_stays_rated_only_in_an_approved_tournament(server):
    hall = online(server, 4)
    first, second = hall.publish(1)["tables"]
    assert hall.director.rule(each_moves(*hall.sit(first)), "set-result", places=[1, 2])["rated"] is False
    admin(server).put(f"{hall.path}/approval")
    assert hall.director.rule(each_moves(*hall.sit(second)), "set-result", places=[1, 2])["rated"] is True


def test_a_playing_director_cannot_set_their_own_matchs_result(server):
    hall = Hall(server, 2, play="online")
    hall.post("/entrants/claim", {"code": hall.entrants[0]["code"]})
    (table,) = hall.publish(1)["tables"]
    hall.refused("forbidden", "PUT", "/rounds/1/tables/1/result", {"places": hall.in_order(table)})


def test_a_pause_as_of_when_the_wifi_fell_takes_back_the_timeouts_since(server):
    hall = online(server, 2, clock={"move_seconds": 0.3, "max_timeouts": 2})
    (table,) = hall.publish(1)["tables"]
    fell = datetime.now(UTC).isoformat()
    match, _ = hall.sit(table)
    hall.until_table(table, "finished")
    assert hall.post("/pause", {"as_of": fell, "reason": "The wifi fell."})["status"] == "paused"
    paused = hall.match(table)
    assert (paused["status"], paused["position"]) == ("paused", match["position"])
    assert [seat["timeouts"] for seat in paused["clock"]["seats"]] == [0, 0]
    hall.until_table(table, "playing")
    hall.post("/resume")
    assert hall.match(table)["status"] != "paused"


def test_calling_time_ends_a_match_with_its_round_of_turns(server):
    hall = online(server, 2)
    (table,) = hall.publish(1)["tables"]
    _, players = hall.sit(table)
    hall.post("/rounds/1/call-time")
    assert play(hall.match(table), players, moves=6)["status"] == "finished"
    hall.until_table(table, "finished")


def test_unpublishing_and_reseating_void_the_matches_that_they_replace(server):
    hall = online(server, 6, table_size=3)
    old = hall.publish(1)["tables"]
    hall.post("/rounds/1/unpublish")
    tables = hall.post("/rounds/1/publish")["tables"]
    for table in tables:
        hall.post(f"/entrants/{table['entrants'][0]}/drop")
    fresh = hall.post("/rounds/1/reseat")["tables"]
    assert [hall.match(table)["status"] for table in (*old, *tables, *fresh)] == ["void"] * 4 + ["open"] * 2
    hall.resign_all_but_first(fresh[0])
    hall.until_table(fresh[0], "finished")
    assert len(recorded(hall)) == 1


def until(feed, type):
    heard = []
    for sent in feed:
        heard.append(sent)
        if sent["data"]["type"] == type:
            return heard
    raise AssertionError(f"The feed ended before {type}.")


def test_one_feed_carries_ten_tables_and_resumes_with_no_gap_or_repeat(server):
    hall = online(server, 20, rounds=1)
    with hall.public.feed(f"{hall.path}/feed") as feed:
        tables = hall.publish(1)["tables"]
        heard = until(feed, "round-published")
        hall.resign_all_but_first(tables[0])
        heard += [*until(feed, "seat-taken"), *islice(feed, 2)]
    for table in tables[1:5]:
        hall.resign_all_but_first(table)
    with hall.public.feed(f"{hall.path}/feed", {"Last-Event-ID": heard[-1]["id"]}) as feed:
        for table in tables[5:]:
            hall.resign_all_but_first(table)
        hall.post("/finish")
        heard += until(feed, "tournament-finished")

    def hashes(match_id):
        return [sent["data"]["hash"] for sent in heard if sent["data"]["match_id"] == match_id]

    assert hashes(None) == [event["hash"] for event in hall.get("/events")["events"]]
    for table in tables:
        assert hashes(table["match_id"]) == [e["hash"] for e in hall.public.events({"id": table["match_id"]})]


def test_neither_standings_nor_the_feed_run_ahead_of_the_spectator_delay(server):
    hall = online(server, 2, spectator_delay_seconds=3600)
    (table,) = hall.publish(1)["tables"]
    hall.resign_all_but_first(table)
    hall.post("/pause")
    with hall.public.feed(f"{hall.path}/feed") as outside, hall.director.feed(f"{hall.path}/feed") as inside:
        assert {sent["data"]["match_id"] for sent in until(outside, "tournament-paused")} == {None}
        assert "match-finished" in [sent["data"]["type"] for sent in until(inside, "tournament-paused")]
    assert (set(hall.points().values()), hall.table(table)["status"]) == ({0}, "playing")


def test_a_delayed_table_reaches_the_feed_and_the_standings_when_its_time_comes(server):
    hall = online(server, 2, spectator_delay_seconds=1)
    (table,) = hall.publish(1)["tables"]
    with hall.public.feed(f"{hall.path}/feed", after="now") as feed:
        hall.resign_all_but_first(table)
        ended = until(feed, "match-finished")[-1]["data"]
        assert (datetime.now(UTC) - datetime.fromisoformat(ended["at"])).total_seconds() >= 0.95
    hall.until_table(table, "finished")
