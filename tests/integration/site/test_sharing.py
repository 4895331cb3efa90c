"""Embeds and link previews show what an outsider sees, whoever asks."""

import html
import re
from io import BytesIO

import pytest
from PIL import Image

from tests.support.api import new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.visitors import MARKUP_NAME
from turnlog.services.web.raster import Card, Row, png

PAGE = {"Accept": "text/html"}


def tags(caller, path):
    page = caller.send("GET", path, headers=PAGE).text
    found = re.findall(r'<meta property="og:([\w:]+)" content="([^"<>]*)">', page)
    return {name: html.unescape(content) for name, content in found}


def move(match, players):
    mover = players[match["to_act"][0]]
    return mover.act(match, mover.match(match)["legal"][0])


def picture(caller, address):
    answer = caller.send("GET", address.removeprefix(caller.url))
    assert (answer.status_code, answer.headers["content-type"]) == (200, "image/png"), answer.text
    assert Image.open(BytesIO(answer.content)).size == (1200, 630)
    return answer.content


@pytest.mark.parametrize(
    ("game", "seats"), [("bump-it-up", 2), ("shape-up", 3), ("liars-dice", 2), ("goofspiel", 2)]
)
def test_a_link_has_a_title_and_a_picture_of_its_position(server, game, seats):
    players = [new_player(server, name) for name in (MARKUP_NAME, "李雷", "Zoë")[:seats]]
    public = stranger(server)
    waiting = players[0].post("/v1/matches", {"game": game, "seats": seats})
    match = move(start_match(server, game, players=players)[0], players)
    first, later = tags(public, f"/matches/{match['id']}"), move(match, players)
    assert first["title"].startswith(f"{MARKUP_NAME} v 李雷")
    assert first == tags(public, f"/matches/{match['id']}/replay?move=1")
    players[0].resign(later)
    paths = (f"/matches/{match['id']}/replay", f"/matches/{waiting['id']}")
    addresses = [first["image"], *(tags(public, path)["image"] for path in paths)]
    assert len({picture(public, address) for address in addresses}) == 3


def test_a_preview_keeps_to_the_delay_to_privacy_and_to_hidden_hands_even_for_a_seat(server):
    delayed, players = start_match(server, spectator_delay_seconds=3600)
    ada, public, path = players[0], stranger(server), f"/matches/{delayed['id']}"
    before = tags(public, path), picture(public, f"{path}/picture.png")
    delayed = play(delayed, players, 3)
    assert (tags(ada, path), picture(ada, f"{path}/picture.png")) == before
    assert tags(ada, f"{path}/replay?move=2") == before[0]
    ada.refused("not-found", "GET", f"{path}/picture.png?at={delayed['version']}")

    private, _ = start_match(server, players=players, private=True)
    assert tags(ada, f"/matches/{private['id']}") == {}
    for closed in ("/matches/{}/picture.png", "/embed/matches/{}", "/embed/matches/{}/replay"):
        ada.refused("not-found", "GET", closed.format(private["id"]))

    deals = [start_match(server, "liars-dice", players=players)[0] for _ in range(2)]
    assert len({picture(ada, f"/matches/{deal['id']}/picture.png") for deal in deals}) == 1


def test_a_name_that_the_font_lacks_gives_way_to_a_stand_in():
    def drawn(name):
        return png(Card("Game", "", (Row("1", name, "Player 1", ""),), None))

    assert (drawn("李雷"), drawn("Ada 🎲")) == (drawn("Player 1"), drawn("Ada"))
    assert len({drawn(name) for name in ("Player 1", "Zoë", "Zo", "Жанна", "Σοφία", "Nguyễn")}) == 6


def test_only_embeds_may_be_framed_and_they_know_of_no_viewer(server):
    hall = Hall(server, 2, play="online", game="liars-dice", name=MARKUP_NAME)
    hall.claim()
    match, (ada, ben) = hall.sit(hall.publish(1)["tables"][0])
    paths = [f"/matches/{match['id']}", f"/matches/{match['id']}/replay", f"/tournaments/{hall.id}"]
    timeless = re.compile(r"\d{13}")
    for path in paths:
        public = stranger(server).send("GET", f"/embed{path}", headers=PAGE)
        assert (public.status_code, "x-frame-options" in public.headers) == (200, False)
        assert "frame-ancestors" not in public.headers["content-security-policy"]
        assert "script-src 'self'" in public.headers["content-security-policy"]
        for caller in (ada, hall.director):
            own = caller.send("GET", f"/embed{path}", headers=PAGE | {"Cookie": f"turnlog={caller.token}"})
            assert timeless.sub("", own.text) == timeless.sub("", public.text)
    for path in (*paths, f"{paths[0]}/overlay", f"{paths[2]}/projector", "/", "/account", "/embed/nothing"):
        headers = ada.send("GET", path, headers=PAGE).headers
        assert headers["x-frame-options"] == "DENY"
        assert "frame-ancestors 'none'" in headers["content-security-policy"]
    empty = tags(ada, paths[2])
    ben.resign(match)
    hall.until_table(hall.get("/rounds/1")["tables"][0], "finished")
    assert empty["title"] == MARKUP_NAME
    assert picture(ada, empty["image"]) != picture(ada, tags(ada, paths[2])["image"])
