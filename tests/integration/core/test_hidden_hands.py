"""Non-interference, end to end: two worlds that differ only in what is hidden give a viewer the same answers.

The routes come from the OpenAPI document and the site's own table, so a new one is covered as it is added.
"""

import json
import re
from collections import defaultdict
from contextlib import closing
from urllib.parse import urlsplit

import httpx
import pytest
from websockets.sync.client import connect

from tests.support.api import admin, new_player, start_match, stranger
from tests.support.commands import turnlog
from tests.support.hall import Hall
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.infra.settings import Settings
from turnlog.services.server.app import create_app

# What differs between any two runs: times, hashes, and the ids of what was made after the worlds parted.
_INCIDENTAL = re.compile(
    r"\d{4}-\d\d-\d\d[T ][\d:.+]+Z?|\b\d+:\d\d[\d:.]*|\b\d{13}\b|-?\b\d+\.\d+\b|\b\d+ (s|min)\b"
    r"|\b[0-9a-f]{32,}\b|\b[md]_[0-9a-z]{14,}"
)
_SAME_ADDRESS = {"TURNLOG_PUBLIC_URL": "http://turnlog.test"}
_NOT_ABOUT_MATCHES = ("/metrics", "/static", "/docs", "/openapi.json", "/schema", "/v1/keys")


def bid(card):
    return {"type": "bid", "card": card}


def play_until_something_is_hidden(hall, dicers, secret):
    """Goofspiel at a tournament's table, with a bid of `secret`, and Liar's Dice with a deal of its own."""
    (table,) = hall.publish(1)["tables"]
    goofspiel, (viewer, bidder, _) = hall.sit(table)
    commands = f"/v1/matches/{goofspiel['id']}/commands"
    bidder.refused(
        "illegal-action",
        "POST",
        commands,
        {"action": bid(20 + secret), "expected_version": goofspiel["version"]},
    )
    goofspiel = bidder.act(goofspiel, bid(secret))
    dice, _ = start_match(hall.server, "liars-dice", players=dicers)
    dice = dicers[0].act(dice, {"type": "bid", "quantity": 2, "face": 3})
    about = {"reason": "Look at this."}
    disputes = [
        player.post(f"/v1/matches/{match['id']}/disputes", about | {"version": match["version"]})["id"]
        for player, match in ((bidder, goofspiel), (dicers[1], dice))
    ]
    return viewer, bidder, list(zip((goofspiel["id"], dice["id"]), disputes, strict=True))


def routes(server):
    """Each method and path, the API's first."""
    document = stranger(server).get("/openapi.json")["paths"]
    found = [(method.upper(), path) for path, operations in document.items() for method in operations]
    pages = [route for route in create_app(Settings()).app.routes if "GET" in (route.methods or ())]
    found += [("GET", route.path_format) for route in pages if route.path_format not in document]
    return [(method, path) for method, path in found if not path.startswith(_NOT_ABOUT_MATCHES)]


def ask(client, caller, method, url):
    """The response, not yet read. A feed stays open until its server stops."""
    query = {"include": "match"} if url.endswith("/feed") else {"at": 4} if url.endswith("/dossier") else None
    response = client.send(
        client.build_request(method, caller.url + url, params=query, headers=caller.headers()), stream=True
    )
    if "event-stream" not in response.headers.get("content-type", ""):
        response.read()
    return response


def all_answers(server, hall, viewers, matches, bidder):
    """Stops the server, which ends its feeds."""
    answers, responses = {}, {}
    client = httpx.Client(timeout=60, trust_env=False, follow_redirects=True)
    for method, path in sorted(routes(server), key=lambda route: not route[1].endswith(("/feed", "/turns"))):
        # A match's commands are tried too, with no body, but not those that would then change it.
        if method != "GET" and ("{match_id}" not in path or path.endswith(("/bots", "/call-off"))):
            continue
        for number, (match_id, dispute_id) in enumerate(matches if "{match_id}" in path else matches[:1]):
            known = {"match_id": match_id, "dispute_id": dispute_id, "tournament_id": hall.id}
            known |= {"player_id": bidder.id, "game": "goofspiel", "entrant_id": hall.ids[0]}
            url = path.format_map(defaultdict(lambda: 1, known))
            for who, caller in viewers.items():
                responses[method, path, number, who] = ask(client, caller, method, url)
    for number, (match_id, _) in enumerate(matches):
        for who, caller in viewers.items():
            version = caller.match({"id": match_id})["version"]
            url = f"ws://{urlsplit(server.url).netloc}/v1/matches/{match_id}/socket?include=match"
            with connect(url, additional_headers=caller.headers(), proxy=None) as socket:
                answers["socket", number, who] = "\n".join(socket.recv(60) for _ in range(version))
            for at in range(1, version + 1):
                answers["dossier", at, number, who] = caller.send(
                    "GET", f"/v1/matches/{match_id}/dossier?at={at}"
                ).text
    server.stop()
    with closing(client):
        for key, response in responses.items():
            answers[key] = f"{response.status_code} {response.read().decode(errors='replace')}".replace(
                ": heartbeat\n\n", ""
            )
    return {key: _INCIDENTAL.sub("_", answer) for key, answer in answers.items()}


def _difference(one, other):
    start = max(
        0, next((n for n, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), 0) - 60
    )
    return one[start : start + 120], other[start : start + 120]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # Litestar's, on making the table of routes.
def test_no_route_tells_a_viewer_which_of_two_hidden_worlds_they_are_in(start_server, stores):
    first = start_server(env=_SAME_ADDRESS)
    hall = Hall(first, 3, play="online", game="goofspiel", table_size=3, options={"prizes": "descending"})
    hall.claim()
    dicers = [new_player(first, name) for name in ("Ada", "Ben")]
    first.stop()
    with stores.fresh_database(template=first.database_url) as copy:
        sql(copy, "UPDATE log_head SET log_id = 'another'")
        worlds, own = [], []
        for server, secret in ((first.start(), 3), (start_server(database_url=copy, env=_SAME_ADDRESS), 11)):
            hall.server, hall.director = server, hall.director.at(server)
            hall.players = {entrant: player.at(server) for entrant, player in hall.players.items()}
            viewer, bidder, matches = play_until_something_is_hidden(
                hall, [each.at(server) for each in dicers], secret
            )
            viewers = {
                "stranger": stranger(server),
                "admin": admin(server),
                "director": hall.director,
                "seat": viewer,
            }

            own.append(_INCIDENTAL.sub("_", json.dumps(bidder.events({"id": matches[0][0]}))))
            worlds.append(all_answers(server, hall, viewers, matches, bidder))
            assert not re.search(r'"(card|hands)"|"level": ?"error"', server.log())
    one, other = worlds
    assert one.keys() == other.keys()
    assert len(one) > 300
    assert '"card":true' in one["GET", "/v1/tournaments/{tournament_id}/feed", 0, "director"]
    assert [key for key in one if one[key].startswith("5")] == []
    assert {key: _difference(one[key], other[key]) for key in one if one[key] != other[key]} == {}
    assert own[0] != own[1], "The same comparison does see what a seat may know."


def test_each_seat_sees_its_own_hand_and_after_the_end_everyone_sees_all(server, tmp_path):
    match, (ada, ben) = start_match(server, "liars-dice", options={"dice": 1})
    public, path = stranger(server), f"/v1/matches/{match['id']}"
    seen = [each.match(match) for each in (ada, ben, public, admin(server))]
    assert [[hand is not None for hand in view["position"]["hands"]] for view in seen] == [
        [True, False],
        [False, True],
        [False, False],
        [False, False],
    ]
    assert [bool(view["legal"]) for view in seen] == [True, False, False, False]
    for closed in ("/record", "/previews", "?seat=0", "/replay?seat=0", "/events?seat=0"):
        assert "hidden hands" in ben.refused("conflict", "GET", path + closed)
    admin(server).post(f"/v1/players/{ada.id}/codes")
    assert public.events(match)[-1]["text"] == "The admin has issued a code that signs in as Player 0."

    ben.act(ada.act(match, seen[0]["legal"][0]), {"type": "challenge"})
    hands, dealt = [seen[seat]["position"]["hands"][seat] for seat in (0, 1)], match["version"]
    assert public.match(match, at=dealt)["position"]["hands"] == hands
    assert public.get(f"{path}/replay", seat=1)["events"][dealt - 1]["match"]["position"]["hands"] == [
        None,
        hands[1],
    ]
    (record := tmp_path / "match.jsonl").write_bytes(public.send("GET", f"{path}/record").content)
    assert "Sound" in turnlog("verify", record)


def test_a_feed_that_was_opened_before_joining_shows_the_hand_that_joining_deals(server):
    ada, ben = new_player(server), new_player(server, "Ben")
    match = ada.join(ada.post("/v1/matches", {"game": "liars-dice", "seats": 2}))
    feed = f"/v1/matches/{match['id']}/feed"
    with ben.feed(feed, after=2) as own, stranger(server).feed(feed, after=2) as public:
        hand = ben.join(match)["position"]["hands"][1]
        dealt = [
            next(e["data"] for e in each if e["data"]["type"] == "dice-rolled") for each in (own, public)
        ]
    assert [event["data"]["hands"] for event in dealt] == [[None, hand], [None, None]]


@pytest.mark.parametrize(("game", "rounds"), [("goofspiel", 2), ("liars-dice", 6)])
def test_built_in_bots_play_a_match_to_its_rated_end(server, game, rounds):
    """Six rounds of Liar's Dice give the third seat a turn, even if the first two only bid and challenge."""
    ada = new_player(server)
    match = ada.join(ada.post("/v1/matches", {"game": game, "seats": 3, "options": {"max_rounds": rounds}}))
    ada.post(f"/v1/matches/{match['id']}/bots", {"level": "strong"})

    def is_over():
        now = ada.match(match)
        return ada.act(now, now["legal"][-1]) and False if now["legal"] else now["status"] == "finished"

    eventually(is_over)
    assert ada.match(match)["rated"]
