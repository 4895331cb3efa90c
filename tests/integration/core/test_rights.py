"""An open feed ends with the right that it was opened on, also in another process."""

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from tests.support.api import Caller, admin, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.server import Server


@pytest.fixture(scope="module")
def other(server, tmp_path_factory):
    """A second process on the same stores."""
    with Server(server.settings, tmp_path_factory.mktemp("other")) as second:
        yield second.start()


def socket_of(watcher, match):
    url = f"{watcher.url.replace('http', 'ws')}/v1/matches/{match['id']}/socket?after={match['version']}"
    return connect(url, additional_headers=watcher.headers(), proxy=None)


def ends(feed):
    """Reads a feed to its end, and gives the match events that it held."""
    return [each for each in feed if each["data"].get("match_id", True)]


def sign_out(server, player):
    player.call("DELETE", "/session", headers={"X-CSRF-Token": "any"})


def sign_out_from_another_device(server, player):
    code = player.post("/v1/players/me/codes")["code"]
    other = Caller(server.url, stranger(server).post("/v1/tokens", {"code": code})["token"])
    other.delete(f"/v1/players/me/devices/{other.get('/v1/players/me/devices')['devices'][1]['id']}")


TOKEN_ENDINGS = {
    "signed out from another device": sign_out_from_another_device,
    "replaced": lambda server, player: player.post("/v1/tokens/replace"),
    "signed out": sign_out,
    "erased": lambda server, player: player.call("DELETE", "/v1/players/me"),
    "ended by the admin": lambda server, player: admin(server).post(
        f"/v1/players/{player.id}/codes", {"end_tokens": True}
    ),
}


@pytest.mark.timeout(60)
@pytest.mark.parametrize("ending", TOKEN_ENDINGS)
def test_feeds_and_sockets_end_with_their_token(server, other, ending):
    match, (ada, bo) = start_match(server, private=True)
    path, watcher = f"/v1/matches/{match['id']}/feed", ada.at(other)
    with (
        watcher.feed(path, after=match["version"]) as feed,
        watcher.feed("/v1/turns") as turns,
        socket_of(watcher, match) as socket,
        bo.at(other).feed(path, after=match["version"]) as kept,
    ):
        TOKEN_ENDINGS[ending](server, ada)
        ends(feed)
        ends(turns)
        with pytest.raises(ConnectionClosed):
            list(iter(lambda: socket.recv(30), None))
        bo.send("POST", f"/v1/matches/{match['id']}/commands", {"action": {"type": "resign"}})
        assert next(kept)["data"]["version"] == match["version"] + 1
    watcher.refused("unauthenticated", "GET", path)


@pytest.mark.timeout(60)
def test_a_dismissed_arbiter_no_longer_sees_a_delayed_match_live(server, other):
    hall, arbiter = Hall(server, 2, play="online", spectator_delay_seconds=600), new_player(other)
    hall.claim()
    hall.put(f"/staff/{arbiter.id}")
    match, players = hall.sit(hall.publish(1)["tables"][0])
    path = f"/v1/matches/{match['id']}/feed"
    with (
        arbiter.feed(path, after=match["version"]) as feed,
        arbiter.feed(f"{hall.path}/feed", after="now") as tables,
        socket_of(arbiter, match) as socket,
        hall.director.at(other).feed(path, after=match["version"]) as kept,
    ):
        hall.director.call("DELETE", f"{hall.path}/staff/{arbiter.id}")
        assert ends(feed) == ends(tables) == []
        with pytest.raises(ConnectionClosed):
            socket.recv(30)
        play(match, players, moves=1)
        assert next(kept)["data"]["version"] == match["version"] + 1
    assert arbiter.match(match)["version"] == 1


@pytest.mark.timeout(60)
def test_the_holder_of_a_reissued_code_loses_the_live_view_to_the_next(server, other):
    hall = Hall(server, 2, play="online", spectator_delay_seconds=600)
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    with hall.players[hall.ids[0]].at(other).feed(f"/v1/matches/{table['match_id']}/feed", after=1) as feed:
        hall.claim(hall.post(f"/entrants/{hall.ids[0]}/code"))
        assert ends(feed) == []
