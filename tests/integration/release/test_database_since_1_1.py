"""What release 1.1.0 was the first to store goes on under today's server. See tests/fixtures/README.md."""

import pytest

from tests.support.api import Caller, new_player, play, stranger
from tests.support.hall import Hall
from tests.support.release import RELEASES, addresses, cut_to, frozen
from tests.support.release.since_1_1 import passkey_of, play_signed
from turnlog.services.client import Client

pytestmark = pytest.mark.parametrize(
    "upgraded",
    [release for release in RELEASES if "since-1.1" in frozen(release, "database")],
    ids=lambda folder: folder.name,
    indirect=True,
)


@pytest.fixture
def notes(upgraded):
    return upgraded.notes["since-1.1"]


@pytest.fixture
def who(upgraded, notes):
    """Gives the caller with this id, or of this name in the notes."""

    def caller(name):
        id = notes["people"].get(name, name)
        return Caller(upgraded.server.url, notes["tokens"][id], id)

    return caller


def test_each_seat_has_the_hand_that_it_had_and_plays_it_out(upgraded, notes, who):
    for path, hands in notes["hands"].items():
        assert {id: cut_to(hand, who(id).get(path)["position"]) for id, hand in hands.items()} == hands
        match = stranger(upgraded.server).get(path)
        assert any(hand != match["position"] for hand in hands.values())
        ended = play(match, [who(id) for id in match["players"]])
        assert (ended["status"], ended["out"]) == ("finished", [])
        upgraded.assert_sound(path)


def test_a_scoresheet_is_undone_and_played_to_its_end(upgraded, notes, who):
    scorer, path = who("ada"), notes["scoresheet"]
    ended = play(scorer.post(f"{path}/undo"), [scorer] * 3)
    assert (ended["status"], ended["names"]) == ("finished", ["Ann", "Bo", "Çelik"])
    upgraded.assert_sound(path)


async def test_the_client_signs_on_with_its_old_files_and_needs_no_new_key(upgraded, notes, who, tmp_path):
    url, signed = upgraded.server.url, notes["signed"]
    for name, text in signed["files"].items():
        (tmp_path / name).write_text(text)
    async with (
        Client(url, who("ada").token, seats=tmp_path) as first,
        Client(url, who("ben").token, seats=tmp_path) as second,
    ):
        await play_signed([first, second], signed["id"])
    types = [event["type"] for event in upgraded.admin.events(signed)]
    assert not {"seat-key-replaced", "seat-forfeited", "clock-expired"} & set(types)
    upgraded.assert_sound(f"/v1/matches/{signed['id']}")


def test_a_phrase_and_a_passkey_still_sign_in(upgraded, notes, who):
    ada, passkey = who("ada"), passkey_of(upgraded.server.url)
    assert stranger(upgraded.server).post("/v1/tokens", {"recovery": notes["recovery"]})["id"] == ada.id
    passkey.count = 1
    assert passkey.sign_in() == ada.id


def test_talk_reports_bans_roles_and_invitations_hold(upgraded, notes, who):
    for path, old in notes["lists"].items():
        assert cut_to(old, upgraded.admin.get(path), sentences=()) == old, path
    who("banned").refused("forbidden", "POST", "/v1/matches", {"game": "shape-up", "seats": 3})
    assert who("moderator").get("/v1/players/me/status")["roles"] == ["moderator"]
    accepted = new_player(upgraded.server).post("/v1/players/me/invitation", {"code": notes["invitation"]})
    assert accepted["roles"] == ["organizer"]


def test_groups_are_played_on_into_their_bracket(upgraded, notes, who):
    noted = notes["groups"]
    hall = Hall(upgraded.server, director=who(noted["director"]), id=noted["id"])
    hall.entrants = hall.get("/entrants")["entrants"]
    assert cut_to(noted["standings"], hall.standings()) == noted["standings"]
    for table in hall.get("/rounds/2")["tables"][1:]:
        hall.result(table)
    hall.play(3)
    (final,) = hall.play(4)["tables"]
    assert hall.post("/finish")["status"] == "finished"
    assert hall.standings()[0]["entrant_id"] == hall.ids[0] in final["entrants"]
    upgraded.assert_sound(hall.path)


def test_a_season_has_its_table_and_takes_another_evening(upgraded, notes, who):
    noted = notes["season"]
    organizer, path = who(noted["organizer"]), noted["path"]
    assert cut_to(noted["standings"], organizer.get(f"{path}/standings")["entries"]) == noted["standings"]
    hall = Hall(upgraded.server, director=organizer, id=organizer.post(f"{path}/tournaments", {})["id"])
    for entry in noted["standings"]:
        organizer.put(f"{path}/tournaments/{hall.id}/members/{entry['member_id']}")
    hall.entrants = hall.get("/entrants")["entrants"]
    hall.play(1)
    hall.post("/finish")
    table = organizer.get(f"{path}/standings")["entries"]
    assert [(each["name"], each["points"], each["events"]) for each in table] == [
        ("Zuleika", 2, 2),
        ("Yann", 0, 2),
    ]


def test_every_page_is_at_its_old_address(upgraded, notes):
    assert addresses.missing_pages(upgraded.admin, notes["pages"]) == []
