"""Leaderboards, histories and strikes, from real matches over HTTP."""

from itertools import combinations

import pytest

from tests.support.api import admin, each_moves, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.waiting import eventually

BOARD = "/v1/leaderboards/bump-it-up"


def won_by_first(server, players, **terms):
    match = each_moves(*start_match(server, players=players, **terms))
    for loser in reversed(players[1:]):
        match = loser.resign(match)
    return match


def entries(server, players, **params):
    """The server is shared, so this picks out the test's own players."""
    found, page = [], {"next": ""}
    while page["next"] is not None:
        page = stranger(server).get(BOARD, cursor=page["next"], limit=1000, **params)
        assert not page["recomputing"]
        found += page["entries"]
    return [entry for entry in found if entry["player_id"] in {player.id for player in players}]


def tally(server, players):
    return [(entry["name"], entry["played"], entry["wins"]) for entry in entries(server, players)]


def past(viewer, player, **params):
    return viewer.get(f"/v1/players/{player.id}/matches", **params)["matches"]


@pytest.fixture
def pair(server):
    return [new_player(server, "Ada"), new_player(server, "Bo")]


def test_a_finished_match_shows_on_the_leaderboard_in_histories_and_in_statistics(server, pair):
    ada, bo = pair
    match = won_by_first(server, pair)
    first, second = eventually(lambda: entries(server, pair))
    assert (first["name"], first["played"], first["wins"], first["bot"]) == ("Ada", 1, 1, None)
    assert (round(first["mu"], 3), round(second["mu"], 3), second["wins"]) == (27.635, 22.365, 0)
    assert first["rating"] == first["mu"] - 3 * first["sigma"]
    assert first["rank"] < second["rank"]

    (lost,) = eventually(lambda: past(stranger(server), bo))
    assert (lost["id"], lost["status"], lost["place"], lost["marks"]) == (
        match["id"],
        "finished",
        2,
        ["resigned"],
    )
    assert lost["opponents"] == [{"seat": 0, "player_id": ada.id, "name": "Ada", "bot": None, "place": 1}]
    assert (lost["rating_before"]["mu"], lost["rating_after"]["mu"]) == (25, second["mu"])

    (stats,) = ada.get("/v1/players/me/stats")["games"]
    assert (stats["game"], stats["played"], stats["wins"], stats["places"]) == (
        "bump-it-up",
        1,
        1,
        [1, 0, 0, 0],
    )
    assert (stats["rating"], stats["rank"]) == (first["rating"], first["rank"])


def test_a_match_that_ends_before_each_seat_has_moved_is_unrated_and_counts_in_its_tournament(server):
    hall = Hall(server, 2, play="online")
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    match, players = hall.sit(table)
    match = play(match, players, 1)
    assert (match["rated"], players[1].resign(match)["rated"]) == (True, False)
    hall.until_table(table, "finished")
    assert hall.points()[table["entrants"][0]] == 1
    assert [each["marks"] for each in eventually(lambda: past(players[0], players[0]))] == [["unrated"]]
    assert (hall.match(table)["rated"], entries(server, players)) == (False, [])


def test_guests_who_resign_buy_no_rank_and_a_round_robin_establishes_its_players(server):
    buyer, club = new_player(server, "Buyer"), [new_player(server) for _ in range(4)]
    for _ in range(4):
        won_by_first(server, [buyer, new_player(server, "Guest")])
    for players in combinations(club, 2):
        won_by_first(server, list(players))
    everyone = [buyer, *club]
    eventually(lambda: [each["provisional"] for each in entries(server, everyone)] == [True] + [False] * 4)
    established = entries(server, everyone, established=True)
    assert [each["player_id"] for each in established] == [player.id for player in club]
    assert [each["name"] for each in entries(server, everyone, provisional=True)] == ["Buyer"]
    club[0].delete("/v1/players/me")
    ranks = [each.get("/v1/players/me/stats")["games"][0]["leaderboard"] for each in (buyer, club[1])]
    assert [each["established_rank"] for each in ranks] == [None, established[1]["rank"] - 1]
    assert entries(server, club, established=True)[0]["rank"] == established[1]["rank"] - 1


def test_a_history_and_a_rating_series_are_paged_newest_first(server, pair):
    ada, played = pair[0], []
    for count in (1, 2, 3):  # One by one, since ratings follow the order in which jobs publish the results.
        played.append(won_by_first(server, pair)["id"])
        eventually(lambda count=count: tally(server, pair) == [("Ada", count, count), ("Bo", count, 0)])
    eventually(lambda: len(past(ada, ada)) == 3)
    for path, rows, key in (("matches", "matches", "id"), ("ratings/bump-it-up", "points", "match_id")):
        first = ada.get(f"/v1/players/me/{path}", limit=2)
        second = ada.get(f"/v1/players/me/{path}", limit=2, cursor=first["next"])
        assert [row[key] for row in first[rows] + second[rows]] == played[::-1]
        assert second["next"] is None
    assert past(ada, ada, game="shape-up") == []


def test_a_correction_a_void_and_a_reopening_each_change_the_leaderboard_and_the_history(server, pair):
    ada, arbiter = pair[0], admin(server)
    match = won_by_first(server, pair)

    def shown():
        (only,) = past(ada, ada) or [{}]
        return tally(server, pair), only.get("status"), only.get("place"), only.get("marks")

    eventually(lambda: shown() == ([("Ada", 1, 1), ("Bo", 1, 0)], "finished", 1, []))
    arbiter.rule(match, "set-result", places=[2, 1])
    eventually(lambda: shown() == ([("Bo", 1, 1), ("Ada", 1, 0)], "finished", 2, ["corrected"]))
    arbiter.rule(match, "void")
    eventually(lambda: shown() == ([], "void", None, ["void", "corrected"]))
    reopened = arbiter.rule(match, "rewind", to_version=match["start_version"])
    eventually(lambda: shown() == ([], "reopened", None, ["reopened", "corrected"]))
    assert ada.get("/v1/players/me/stats")["games"] == []
    pair[1].resign(each_moves(reopened, pair))
    eventually(lambda: shown() == ([("Ada", 1, 1), ("Bo", 1, 0)], "finished", 1, ["corrected"]))


def test_unrated_and_private_matches_leave_ratings_alone_and_only_a_seat_sees_the_private_one(server, pair):
    ada, bo = pair
    unrated, private = won_by_first(server, pair, rated=False), won_by_first(server, pair, private=True)
    both = [(private["id"], ["unrated", "private"]), (unrated["id"], ["unrated"])]
    for viewer in (ada, admin(server)):
        eventually(lambda: [(match["id"], match["marks"]) for match in past(viewer, ada)] == both)  # noqa: B023
    for viewer in (stranger(server), bo):
        assert [match["id"] for match in past(viewer, ada)] == [unrated["id"]]
    (stats,) = stranger(server).get(f"/v1/players/{ada.id}/stats")["games"]
    assert (stats["played"], stats["rating"], stats["rank"]) == (1, None, None)
    assert entries(server, pair) == []


def test_a_result_behind_its_spectator_delay_is_on_no_leaderboard_and_in_no_history(server, pair):
    won_by_first(server, pair, spectator_delay_seconds=3600)
    later = won_by_first(server, pair[::-1])
    eventually(lambda: past(stranger(server), pair[0]) and entries(server, pair))
    assert [match["id"] for match in past(stranger(server), pair[0])] == [later["id"]]
    assert tally(server, pair) == [("Bo", 1, 1), ("Ada", 1, 0)]


def test_bots_are_marked_and_left_off_unless_asked_for(server):
    players = [new_player(server, "Robot", bot=True), new_player(server, "Ada")]
    won_by_first(server, players)
    eventually(lambda: tally(server, players) == [("Ada", 1, 0)])
    everyone = entries(server, players, bots=True)
    assert [(entry["name"], entry["bot"]) for entry in everyone] == [("Robot", "external"), ("Ada", None)]
    assert players[0].get("/v1/players/me/stats")["games"][0]["rank"] == everyone[0]["rank"]


def test_a_strike_takes_a_cheats_matches_from_everyones_ratings_until_it_is_lifted(server, pair):
    (ada, bo), cheat, arbiter = pair, new_player(server, "Cheat"), admin(server)
    everyone, path = [ada, bo, cheat], f"/v1/players/{cheat.id}/strike"
    won_by_first(server, [cheat, ada])
    won_by_first(server, pair)
    eventually(lambda: len(entries(server, everyone)) == 3 and len(past(ada, ada)) == 2)
    before = entries(server, everyone)

    for _ in range(2):
        record = arbiter.put(path, {"reason": "Used an engine."})
    assert [(verdict["struck"], verdict["reason"]) for verdict in record["verdicts"]] == [
        (True, "Used an engine.")
    ]
    eventually(lambda: [round(entry["mu"], 3) for entry in entries(server, everyone)] == [27.635, 22.365])
    assert (past(ada, ada)[1]["marks"], past(ada, ada)[1]["rating_after"]) == (["resigned", "struck"], None)
    assert stranger(server).get(f"/v1/players/{cheat.id}/stats")["struck"]
    assert cheat.get("/v1/players/me/strike") == record

    assert not arbiter.call("DELETE", path, {"reason": "Cleared on appeal."})["struck"]
    eventually(lambda: entries(server, everyone) == before)
    cheat.call("DELETE", "/v1/players/me")
    assert [verdict["reason"] for verdict in arbiter.get(path)["verdicts"]] == [None, None]


def test_only_the_admin_strikes_and_only_with_a_reason(server, pair):
    (ada, bo), arbiter = pair, admin(server)
    path = f"/v1/players/{ada.id}/strike"
    for method in ("PUT", "DELETE"):
        bo.refused("forbidden", method, path, {"reason": "I lost."})
        arbiter.refused("malformed", method, path, {"reason": " "})
        arbiter.refused("malformed", method, path)
        arbiter.refused("not-found", method, "/v1/players/p_nobody/strike", {"reason": "Who?"})
    bo.refused("forbidden", "GET", path)
    assert arbiter.call("DELETE", path, params={"reason": "Never struck."})["verdicts"] == []


def test_a_new_name_shows_at_once_and_an_erased_player_leaves_no_gap_in_the_ranks(server, pair):
    won_by_first(server, pair)
    eventually(lambda: entries(server, pair))
    pair[1].call("PATCH", "/v1/players/me", {"name": "Countess"})
    pair[0].call("DELETE", "/v1/players/me")
    assert tally(server, pair) == [("Countess", 1, 0)]
    listed, cursor = [], {}
    while cursor is not None:
        page = pair[1].get(BOARD, limit=1, **cursor)
        listed, cursor = listed + page["entries"], page["next"] and {"cursor": page["next"]}
    assert [entry["rank"] for entry in listed] == list(range(1, len(listed) + 1))
    stats = [pair[1].get(f"/v1/players/{player.id}/stats")["games"][0]["leaderboard"] for player in pair]
    assert stats[0] is None
    assert listed[stats[1]["rank"] - 1]["name"] == "Countess"


@pytest.mark.parametrize(
    ("slug", "path", "said"),
    [
        ("not-found", "/v1/leaderboards/chess", "bump-it-up"),
        ("not-found", "/v1/players/p_nobody/matches", "no player"),
        ("not-found", "/v1/players/p_nobody/stats", "no player"),
        ("not-found", "/v1/players/bot_random_1/ratings/chess", "bump-it-up"),
        ("unauthenticated", "/v1/players/me/stats", "token"),
        ("malformed", f"{BOARD}?cursor=5", "cursor"),
        ("malformed", f"{BOARD}?established=true&provisional=true", "both"),
        ("malformed", f"{BOARD}?limit=0", "limit"),
        ("malformed", "/v1/matches?cursor=%09", "cursor"),
        ("malformed", "/v1/matches?status=over", "finished"),
        ("malformed", "/v1/matches?game=chess", "bump-it-up"),
    ],
)
def test_a_wrong_request_is_told_what_was_wrong(server, slug, path, said):
    assert said in stranger(server).refused(slug, "GET", path)
