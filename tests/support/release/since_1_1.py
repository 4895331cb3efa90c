"""Leaves under way what release 1.1.0 was the first to store, and notes how a later one carries on."""

import asyncio
import tempfile
from pathlib import Path

from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.api import admin, new_moderator, new_player, play, start_match
from tests.support.authenticator import Authenticator
from tests.support.hall import Hall
from tests.support.league import League
from tests.support.release.addresses import PAGES_SINCE_1_1
from tests.support.release.mid_play import CLOCK, MINUTES
from tests.support.waiting import eventually
from turnlog.services.client import Client

_TERMS = {"clock": CLOCK, "rated": False, "absence_seconds": MINUTES}
_WHY = {"reason": "For the record."}


def leave_in_mid_play(server):
    ada, ben, banned = (new_player(server, name) for name in ("Ada K.", "Ben", "Spammer"))
    moderator = new_moderator(server)
    hidden, _ = start_match(server, "liars-dice", players=[ada, ben], options={"dice": 2}, **_TERMS)
    hidden = play(hidden, [ada, ben], 1)
    at_once, _ = start_match(server, "goofspiel", players=[ada, ben], **_TERMS)
    at_once = play(at_once, [ada, ben], 3)
    sheet = {"game": "shape-up", "scoresheet": {"names": ["Ann", "Bo", "Çelik"], "chance": "fair"}}
    sheet = ada.post("/v1/matches", sheet | {"options": {"max_rounds": 3, "quick_setup": True}})
    play(sheet, [ada] * 3, 2)

    ada.post(f"/v1/matches/{hidden['id']}/talk", {"text": "Good luck, <b>Ben</b>."})
    ben.post("/v1/reports", {"kind": "name", "subject": ada.id, "reason": "Too short."})
    moderator.put(f"/v1/players/{banned.id}/ban", _WHY)
    passkey_of(server.url).add_to(ada)
    groups, season = _groups(server), _season(server)
    ids = {"match": hidden["id"], "tournament": groups.id, "season": season.id}
    director, organizer = groups.director, season.organizer
    return {
        "tokens": {each.id: each.token for each in (ada, ben, banned, moderator, director, organizer)},
        "people": {"ada": ada.id, "ben": ben.id, "banned": banned.id, "moderator": moderator.id},
        "hands": {
            f"/v1/matches/{match['id']}": {each.id: each.match(match)["position"] for each in (ada, ben)}
            for match in (hidden, at_once)
        },
        "scoresheet": f"/v1/matches/{sheet['id']}",
        "signed": _signed_match(server, ada, ben),
        "recovery": ada.post("/v1/players/me/recovery")["phrase"],
        "invitation": moderator.post("/v1/invitations", _WHY | {"role": "organizer"})["code"],
        "groups": {"id": groups.id, "director": director.id, "standings": groups.standings()},
        "season": {"path": season.path, "organizer": organizer.id, "standings": season.standings()},
        "lists": {
            path: admin(server).get(path)
            for path in (
                f"/v1/matches/{hidden['id']}/talk",
                f"{groups.path}/announcements",
                "/v1/reports",
                "/v1/moderation/log",
            )
        },
        "pages": [page.format(member=season.members()[0]["id"], **ids) for page in PAGES_SINCE_1_1],
    }


def passkey_of(url):
    """The same one each time."""
    passkey = Authenticator(url)
    passkey.id, passkey.key = b"a frozen passkey", ec.derive_private_key(110, ec.SECP256R1())
    return passkey


async def play_signed(clients, match_id, moves=None):
    """The match after so many moves, or at its end. The clients are in the order of their seats."""
    played = 0
    while True:
        for client in clients:  # Reading it gets a seat ready.
            match = await client.match(match_id)
        if match.status == "finished" or played == moves:
            return match
        for seat in match.to_act[:1]:
            match = await clients[seat].match(match_id)
            await clients[seat].act(match, match.legal[0])
            played += 1


def _signed_match(server, ada, ben):
    """Played by the Python client, whose files are noted too."""

    async def begin(seats):
        async with (
            Client(server.url, ada.token, seats=seats) as first,
            Client(server.url, ben.token, seats=seats) as second,
        ):
            match = await first.create("bump-it-up", 2, signed=True, options={"max_rounds": 4}, **_TERMS)
            for client in (first, second):
                await client.join(match.id)
            return await play_signed([first, second], match.id, 3)

    with tempfile.TemporaryDirectory() as folder:
        match = asyncio.run(begin(Path(folder)))
        return {"id": match.id, "files": {file.name: file.read_text() for file in Path(folder).iterdir()}}


def _groups(server):
    hall = Hall(server, 8, name="Spring cup", format="round-robin", groups=2, later_stages=[{"cut": 2}])
    hall.play(1)
    hall.result(hall.publish(2)["tables"][0])
    hall.post("/announcements", {"text": "Lunch is at one."})
    return hall


def _season(server):
    league = League(server, best=8)
    members = [league.call("POST", "/members", {"name": name}) for name in ("Zuleika", "Yann")]
    hall = league.evening(*members, preset="chess", rounds=1)
    hall.play(1)
    hall.post("/finish")
    eventually(lambda: league.table() == [("Zuleika", 1, 1), ("Yann", 0, 1)])
    return league
