"""Bans, renames, reports, removals and invitations."""

from datetime import UTC, datetime, timedelta

import pytest

from tests.support.api import Caller, admin, new_moderator, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.stores import sql
from tests.support.waiting import eventually

WHY = {"reason": "Spam."}
MATCH = {"game": "bump-it-up", "seats": 2}
TOURNAMENT = {"name": "Open", "game": "Any", "play": "table", "format": "swiss", "table_size": 2}


@pytest.fixture(scope="module")
def mo(server):
    return new_moderator(server)


def logged(moderator, player):
    acts = moderator.get("/v1/moderation/log", player=player.id)["acts"]
    return [(act["type"], act["author"]["id"], act["reason"]) for act in reversed(acts)]


def reports_of(moderator, *subjects):
    return [
        each for each in moderator.get("/v1/reports", limit=1000)["reports"] if each["subject"] in subjects
    ]


def test_a_banned_player_finishes_their_match_but_cannot_create_join_talk_or_rename(server, mo):
    running, (ada, bo) = start_match(server)
    ended = bo.resign(start_match(server, players=[ada, bo])[0])
    waiting, own = bo.post("/v1/matches", MATCH), ada.post("/v1/matches", MATCH)
    hall, hers, ban = Hall(server, 1), Hall(server, 1, director=ada), f"/v1/players/{ada.id}/ban"
    bo.refused("forbidden", "PUT", ban, WHY)
    assert mo.put(ban, WHY)["ban"] == mo.put(ban, WHY)["ban"] == WHY | {"until": None}
    for method, path, body in (
        ("POST", "/v1/matches", MATCH),
        ("POST", f"/v1/matches/{waiting['id']}/join", {}),
        ("POST", f"/v1/matches/{own['id']}/bots", {}),
        ("POST", f"/v1/matches/{ended['id']}/rematch", {}),
        ("POST", f"/v1/matches/{running['id']}/talk", {"text": "Buy now"}),
        ("POST", "/v1/tournaments", TOURNAMENT),
        ("POST", "/v1/seasons", {"name": "Buy now"}),
        ("POST", "/v1/matches", MATCH | {"scoresheet": {"names": ["Buy", "now"], "chance": "fair"}}),
        ("POST", "/v1/tournaments/join", {"code": hall.get()["join_code"]}),
        ("POST", f"{hall.path}/entrants/claim", {"code": hall.entrants[0]["code"]}),
        ("PATCH", hers.path, {"name": "Buy now"}),
        ("POST", f"{hers.path}/entrants", {"name": "Buy now"}),
        ("PATCH", f"{hers.path}/entrants/{hers.ids[0]}", {"name": "Buy now"}),
        ("POST", f"{hers.path}/announcements", {"text": "Buy now"}),
        ("POST", "/v1/reports", {"kind": "name", "subject": bo.id} | WHY),
        ("PATCH", "/v1/players/me", {"name": "Buy now"}),
    ):
        assert (
            ada.refused("forbidden", method, path, body) == "You are banned for good. The reason given: Spam."
        )
    ada.patch(hers.path, {"rounds": 5})
    assert play(running, [ada, bo], moves=12)["version"] > running["version"]

    mo.refused("malformed", "DELETE", ban)
    assert mo.call("DELETE", ban, {"reason": "Sorry."})["ban"] is None
    ada.join(waiting)
    assert logged(mo, ada) == [("ban", mo.id, "Spam."), ("lift-ban", mo.id, "Sorry.")]


def test_a_ban_for_a_time_ends_by_itself(server, mo):
    ada, now = new_player(server), datetime.now(UTC)
    ban = f"/v1/players/{ada.id}/ban"
    for until in (
        now.isoformat(),
        "9999-12-31T23:59:59-23:00",
        "0001-01-01T00:00:00+23:00",
        "2999-01-01T00:00:00",
    ):
        mo.refused("malformed", "PUT", ban, WHY | {"until": until})
    mo.put(ban, WHY | {"until": (now + timedelta(hours=1)).isoformat()})
    assert "banned until" in ada.refused("forbidden", "POST", "/v1/matches", MATCH)
    mo.put(ban, WHY | {"until": (datetime.now(UTC) + timedelta(seconds=2)).isoformat()})
    eventually(lambda: ada.send("POST", "/v1/matches", MATCH).is_success)


def test_only_the_admin_is_above_a_moderator(server, mo):
    other, ada = new_moderator(server), new_player(server)
    path = f"/v1/players/{other.id}"
    mo.refused("forbidden", "PUT", f"/v1/players/{ada.id}/roles/moderator", WHY)
    for method, end, body in (("PUT", "/ban", WHY), ("PATCH", "", WHY | {"name": "X"})):
        mo.refused("forbidden", method, path + end, body)
    for method, end, body in (("POST", "/codes", {}), ("DELETE", "", None), ("PUT", "/strike", WHY)):
        mo.refused("forbidden", method, f"/v1/players/{ada.id}{end}", body)
    mo.refused("conflict", "PUT", "/v1/players/bot_greedy_1/ban", WHY)
    ada.post("/v1/reports", {"kind": "name", "subject": other.id} | WHY)
    other.refused("forbidden", "DELETE", f"/v1/reports/{reports_of(other, other.id)[0]['id']}", WHY)
    admin(server).put(f"{path}/ban", WHY)
    other.refused("forbidden", "GET", "/v1/reports")
    admin(server).call("DELETE", f"{path}/ban", WHY)
    admin(server).call("DELETE", f"{path}/roles/moderator", WHY)
    for each in ("/v1/reports", "/v1/moderation/log", "/v1/invitations", f"/v1/players/{ada.id}/status"):
        other.refused("forbidden", "GET", each)


def test_a_forced_name_holds_in_the_account_and_in_its_tournaments(server, mo):
    ada, path = (player := new_player(server, "Rude")), f"/v1/players/{player.id}"
    entered, crowded, later = Hall(server), Hall(server), Hall(server)
    crowded.add("Polite")

    def enter(hall):
        return ada.post("/v1/tournaments/join", {"code": hall.get()["join_code"], "name": "Ruder"})

    for hall in (entered, crowded):
        enter(hall)
    mo.post("/v1/reports", {"kind": "name", "subject": ada.id, "tournament_id": entered.id} | WHY)
    assert [each["text"] for each in reports_of(mo, ada.id)] == ["Ruder"]
    mo.refused("malformed", "PATCH", path, {"name": "Polite"})
    assert mo.patch(path, WHY | {"name": "Polite"})["name"] == enter(later)["name"] == "Polite"
    names = [hall.get("/entrants")["entrants"][-1]["name"] for hall in (entered, crowded)]
    assert (names, reports_of(mo, ada.id)) == (["Polite", "Entrant 2"], [])
    assert "moderator" in ada.refused("forbidden", "PATCH", "/v1/players/me", {"name": "Rude"})
    mo.patch(path, {"name": "Polite", "hold": False, "reason": "Sorry."})
    assert ada.patch("/v1/players/me", {"name": "Kind"})["name"] == "Kind"
    assert logged(mo, ada) == [("rename", mo.id, "Spam."), ("free-name", mo.id, "Sorry.")]

    admin(server).delete(path)
    acts = mo.get("/v1/moderation/log", player=ada.id)["acts"]
    assert [(act["reason"], act["detail"]) for act in acts] == [(None, None)] * 3


def test_no_way_in_gives_an_account_one_of_the_servers_names(server):
    ada, name = new_player(server), {"name": "Thе admin"}
    ada.refused("malformed", "PATCH", "/v1/players/me", name)
    stranger(server).refused("malformed", "POST", "/v1/players", name)
    stranger(server).refused(
        "malformed", "POST", "/session/guest", name, headers={"X-CSRF-Token": "none", "Cookie": ""}
    )
    ada.refused("malformed", "POST", "/v1/tournaments/join", name | {"code": Hall(server).get()["join_code"]})


def test_reports_share_one_queue_and_each_act_settles_its_own(server, mo):
    match, (ada, bo) = start_match(server)
    hall, talk = (
        Hall(server, director=bo, name="Rude cup", description="Ruder"),
        f"/v1/matches/{match['id']}/talk",
    )
    message = bo.post(talk, {"text": "Rude words"})["id"]
    season = bo.post("/v1/seasons", {"name": "Rude year"})["id"]
    subjects = {"name": bo.id, "message": message, "tournament": hall.id, "season": season}
    for reporter in (ada, ada, new_player(server)):
        for kind, subject in subjects.items():
            reporter.post("/v1/reports", {"kind": kind, "subject": subject} | WHY)
    for kind in subjects:
        ada.refused("not-found", "POST", "/v1/reports", {"kind": kind, "subject": "nothing"} | WHY)
    bo.patch("/v1/players/me", {"name": "Changed in time"})
    queue = reports_of(mo, *subjects.values())
    assert [each["text"] for each in queue] == ["Player 1", "Rude words", "Rude cup\nRuder", "Rude year"] * 2
    assert ({each["player"]["id"] for each in queue}, queue[1]["place"]) == ({bo.id}, match["id"])
    first = mo.get("/v1/reports", limit=1)
    assert (
        mo.get("/v1/reports", limit=1, cursor=first["next"])["reports"]
        == mo.get("/v1/reports")["reports"][1:2]
    )

    for path in (
        f"reports/{queue[0]['id']}",
        f"moderation/messages/{message}",
        f"moderation/tournaments/{hall.id}",
        f"moderation/seasons/{season}",
    ):
        ada.refused("forbidden", "DELETE", f"/v1/{path}", WHY)
        mo.delete(f"/v1/{path}", params=WHY)
        mo.refused("not-found", "DELETE", f"/v1/{path}", WHY)
    assert reports_of(mo, *subjects.values()) == ada.get(talk)["messages"] == []
    hall.refused("not-found", "GET", "")
    done = ["dismiss-report", "remove-message", "remove-tournament", "remove-season"]
    assert logged(mo, bo) == [(each, mo.id, "Spam.") for each in done]
    assert [each["type"] for each in bo.get("/v1/players/me/account")["notices"]] == done[:0:-1]


def test_a_server_by_invitation_only(start_server):
    server = start_server(
        env=dict.fromkeys(("TURNLOG_REGISTRATION", "TURNLOG_TOURNAMENT_CREATION"), "invitation")
    )
    nobody, boss, ada = stranger(server), admin(server), {"name": "Ada"}

    def invited(invitation, **more):
        made = nobody.post("/v1/players", ada | {"invitation": invitation["code"].lower()}, **more)
        return Caller(server.url, made["token"], made["id"])

    nobody.refused("forbidden", "POST", "/v1/players", ada)
    nobody.refused("forbidden", "POST", "/session/guest", {}, headers={"X-CSRF-Token": "none", "Cookie": ""})
    once, withdrawn, old = (boss.post("/v1/invitations", WHY) for _ in range(3))
    player = invited(once, key="a key that nobody could guess")
    assert invited(once, key="a key that nobody could guess").id == player.id
    boss.call("DELETE", f"/v1/invitations/{withdrawn['id']}", WHY)
    sql(server.database_url, "UPDATE invitations SET expires_at = now() WHERE id = $1", old["id"])
    for each in (once, withdrawn, old):
        nobody.refused("not-found", "POST", "/v1/players", ada | {"invitation": each["code"]})
    for path, body in (("/v1/players", ada), ("/v1/tournaments", TOURNAMENT), ("/v1/invitations", WHY)):
        player.refused("forbidden", "POST", path, body)

    twice = boss.post("/v1/invitations", WHY | {"role": "organizer", "uses": 2})
    hall = Hall(server, director=invited(twice))
    hall.director.refused("conflict", "POST", "/v1/players/me/invitation", {"code": twice["code"]})
    assert [each["uses_left"] for each in boss.get("/v1/invitations")["invitations"]] == [1]
    assert player.post("/v1/players/me/invitation", {"code": twice["code"]})["roles"] == ["organizer"]
    player.post("/v1/tournaments", TOURNAMENT)

    code = {"code": hall.get()["join_code"]}
    assert nobody.post("/v1/tournaments/join", code | ada)["token"]
    boss.call("DELETE", f"/v1/players/{hall.director.id}/roles/organizer", WHY)
    nobody.refused("forbidden", "POST", "/v1/tournaments/join", code | {"name": "Bo"})
    assert boss.post("/v1/players", ada)["token"]
