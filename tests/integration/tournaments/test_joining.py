"""Codes, lists and names."""

import asyncio
import uuid
from collections import Counter

from msgspec.structs import replace

from tests.support.api import admin, new_player
from tests.support.hall import Hall
from turnlog.domain.refusals import NotFound, RateLimited
from turnlog.services.runtime.limits import WRONG_CODES
from turnlog.services.wiring import connected

JOIN = "/v1/tournaments/join"


def test_only_the_staff_ever_see_a_code(server):
    hall = Hall(server, 2)
    hall.claim(hall.entrants[1])
    hall.publish(1)
    secrets = [hall.entrants[0]["code"], hall.get()["join_code"]]
    assert hall.get("/entrants")["entrants"][0]["code"] == secrets[0]
    paths = ("", "/entrants", f"/entrants/{hall.ids[0]}", "/events", "/rounds/1", "/standings", "/record")
    for viewer in (hall.public, *hall.players.values()):
        shown = "".join(viewer.send("GET", hall.path + path).raise_for_status().text for path in paths)
        assert not any(code in shown + server.log() for code in secrets)


def test_an_entrants_code_works_once_however_it_is_typed_and_a_lost_one_is_replaced(server):
    hall, first, second = Hall(server, 1), new_player(server), new_player(server)
    code = hall.entrants[0]["code"]
    assert first.post(f"{hall.path}/entrants/claim", {"code": f" {code.lower()} "})["player_id"] == first.id
    assert "has been used" in hall.refused("conflict", "POST", "/entrants/claim", {"code": code}, by=second)
    fresh = hall.post(f"/entrants/{hall.ids[0]}/code")["code"]
    hall.refused("not-found", "POST", "/entrants/claim", {"code": code}, by=second)
    second.post(JOIN, {"code": fresh})
    assert [each["id"] for each in second.get("/v1/tournaments", mine=True)["tournaments"]] == [hall.id]
    assert first.get("/v1/tournaments", mine=True)["tournaments"] == []


def test_a_code_of_one_tournament_opens_no_other(server):
    one, other = Hall(server, 1), Hall(server, 1)
    other.refused("not-found", "POST", "/entrants/claim", {"code": one.entrants[0]["code"]})


def test_somebody_with_no_account_joins_by_the_short_code_and_a_retry_enters_them_once(server):
    hall, key = Hall(server, 2, max_entrants=2), str(uuid.uuid4())
    body = {"code": hall.get()["join_code"], "name": "Walk In"}
    joined = hall.public.post(JOIN, body, key=key)
    assert hall.public.post(JOIN, body, key=key) == joined
    assert (joined["tournament_id"], joined["status"]) == (hall.id, "waiting")
    assert "entered already" in hall.public.refused("conflict", "POST", JOIN, body)
    hall.post(f"/entrants/{hall.ids[0]}/drop")
    theirs = {"Authorization": f"Bearer {joined['token']}"}
    assert hall.public.call("GET", hall.path, headers=theirs)["you"]["entrant_id"] == joined["id"]
    assert hall.get(f"/entrants/{joined['id']}")["status"] == "active"
    hall.post("/join-code")
    hall.public.refused("not-found", "POST", JOIN, body | {"name": "Another"})


def test_an_entrants_slip_needs_no_account_either(server):
    hall = Hall(server, 1)
    joined = hall.public.post(JOIN, {"code": hall.entrants[0]["code"]})
    assert (joined["id"], joined["name"], bool(joined["token"])) == (hall.ids[0], "Player 1", True)


async def test_guessing_codes_is_cut_short_for_the_guesser_alone(server):
    code = Hall(server).get()["join_code"]
    async with connected(replace(server.settings, rate_limits="on")) as backend:
        look_up = backend.queries.invitations.look_up
        guesses = (look_up("AAAA-AAAA", "the guesser") for _ in range(2 * WRONG_CODES.burst))
        refusals = Counter(map(type, await asyncio.gather(*guesses, return_exceptions=True)))
        assert refusals.keys() == {NotFound, RateLimited}
        assert (await look_up(code, "somebody else")).entrant is None


def test_a_repeated_request_gets_its_first_answer_and_changes_nothing(server):
    hall = Hall(server, 3)
    added = hall.post("/entrants", {"name": "Once"}, key="add")
    hall.entrants.append(added)
    dropped = hall.post(f"/entrants/{added['id']}/drop", key="drop")
    hall.post(f"/entrants/{added['id']}/undrop")
    hall.put("/rounds/1")
    published = hall.post("/rounds/1/publish", key="publish")
    hall.result(published["tables"][0])
    version = hall.get()["version"]
    assert hall.post("/entrants", {"name": "Once"}, key="add") == added
    assert hall.post(f"/entrants/{added['id']}/drop", key="drop") == dropped
    assert hall.post("/rounds/1/publish", key="publish") == published
    hall.refused("key-reused", "POST", "/entrants", {"name": "Twice"}, key="add")
    assert hall.get()["version"] == version


def test_a_list_with_somebody_entered_already_adds_nobody_and_names_them(server):
    hall = Hall(server, 2)
    sheet = {"content": b"Name\nNew Person\nplayer  2\n", "headers": {"Content-Type": "text/csv"}}
    assert "player 2" in hall.refused("conflict", "POST", "/entrants/import", **sheet)
    assert len(hall.get("/entrants")["entrants"]) == 2


def test_a_list_as_a_spreadsheet_saves_it_gives_the_same_people_as_a_clean_one(server):
    people = ["Zoë Müller", "Sean O'Neil", "Ana Díaz"]
    saved = "Club night\t\r\n\r\nPaid\tName\r\n" + "".join(f"yes\t{name} \r\n" for name in people)
    for data in ("\n".join(people).encode(), saved.encode("utf-16")):
        assert [entrant["name"] for entrant in Hall(server).paste(data)] == people


def test_erasing_a_player_erases_their_entrants_name_and_a_rename_keeps_no_old_one(server):
    hall = Hall(server)
    hall.claim(hall.add("Private Person"))
    hall.add("Mispelt")
    hall.director.call("PATCH", f"{hall.path}/entrants/{hall.ids[1]}", {"name": "Spelt Right"})
    admin(server).call("DELETE", f"/v1/players/{hall.players[hall.ids[0]].id}")
    assert {entry["name"] for entry in hall.standings()} == {"Entrant 1", "Spelt Right"}
    shown = "".join(hall.public.send("GET", hall.path + path).text for path in ("/record", "/events"))
    assert ("Spelt Right" in shown, "Private Person" in shown, "Mispelt" in shown) == (True, False, False)
