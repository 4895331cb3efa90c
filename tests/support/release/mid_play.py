"""Leaves one of everything under way on a server, and notes what a later release needs to carry on."""

import secrets

from tests.support.api import admin, each_moves, new_player, play, start_match, stranger
from tests.support.hall import Hall
from tests.support.release.addresses import PAGES
from tests.support.waiting import eventually

GAMES = {
    "bump-it-up": {"max_rounds": 3},
    "shape-up": {"max_rounds": 3, "quick_setup": True},
    "pig": {"max_rounds": 4},
}
MINUTES = 300
"""Seconds that outlast a test, but not the time since the freeze: only the outage's credit saves a match."""
CLOCK = {"move_seconds": 120, "bank_seconds": 180, "increment_seconds": 2}


def leave_in_mid_play(server, receiver):
    """The notes, as JSON. `receiver` must take a webhook's first messages and then fail."""
    players = [new_player(server, name) for name in ("Ada", "Zoë", "李雷")]
    ada, arbiter = players[0], admin(server)
    matches, repeats = _matches(server, players), []
    halls = _tournaments(server)
    tables, online = halls["at-tables"], halls["online"]
    for table in online.get("/rounds/1")["tables"]:
        matches[f"table-{table['number']}"] = {"id": table["match_id"]}

    def keyed(caller, path, body):
        key = secrets.token_hex(16)
        answer = caller.post(path, body, key=key)
        repeats.append({"token": caller.token, "path": path, "body": body, "key": key, "answer": answer})
        return answer

    match = matches["bump-it-up-clock"]
    move = {"action": match["legal"][0], "expected_version": match["version"]}
    keyed(players[match["to_act"][0]], f"/v1/matches/{match['id']}/commands", move)
    keyed(stranger(server), "/v1/players", {"name": "Keyed"})
    opened = keyed(ada, "/v1/matches", _terms("bump-it-up", seats=2, join_seconds=MINUTES))
    matches["open"] = ada.join(opened, entropy="entropy 0")
    late = keyed(tables.director, f"{tables.path}/entrants", {"name": "Latecomer"})

    webhook = tables.post("/webhooks", {"url": receiver.url, "after": 0})
    eventually(lambda: tables.get("/webhooks")["webhooks"][0]["status"] == "retrying")
    ids = {"match": matches["finished"]["id"], "tournament": tables.id, "entrant": tables.ids[0]}
    everyone = [
        *players,
        *(each for hall in halls.values() for each in (hall.director, *hall.players.values())),
    ]
    return {
        "keys": arbiter.get("/v1/keys"),
        "tokens": {someone.id: someone.token for someone in everyone},
        "players": [player.id for player in players],
        "sign_in_code": ada.post("/v1/players/me/codes")["code"],
        "entrant_code": late["code"],
        "invite": ada.match(matches["private"])["invite"],
        "webhook": {"secret": webhook["secret"], "delivered": receiver.taken()[-1]},
        "repeats": repeats,
        "pages": [page.format(player=ada.id, code=tables.entrants[0]["code"], **ids) for page in PAGES],
        "matches": {name: _noted(arbiter, f"/v1/matches/{each['id']}") for name, each in matches.items()},
        "tournaments": {
            name: _noted(hall.director, hall.path)
            | {"director": hall.director.id, "standings": hall.standings()}
            for name, hall in halls.items()
        },
        "leaderboard": eventually(lambda: arbiter.get("/v1/leaderboards/shape-up")["entries"]),
    }


def leave_duties_and_kill(server):
    """The paths of two matches that are owed something when the server dies: a bot's move, and a result."""
    ada = new_player(server)
    delayed, players = start_match(server, spectator_delay_seconds=2)
    bots = ada.post("/v1/matches", _terms("bump-it-up", seats=2) | {"options": {"max_rounds": 1}})
    players[1].resign(each_moves(delayed, players))
    ada.post(f"/v1/matches/{bots['id']}/bots", {"level": "random"})
    server.kill()
    return {"bots": f"/v1/matches/{bots['id']}", "result": delayed["id"], "winner": players[0].id}


def _terms(game, **terms):
    return {"game": game, "options": GAMES[game], **terms}


def _noted(caller, path):
    events = caller.get(f"{path}/events", limit=1000)["events"]
    return {
        "path": path,
        "view": caller.get(path),
        "events": events,
        "receipt": caller.get(f"{path}/receipt"),
    }


def _matches(server, players):
    ada = players[0]

    def begun(game="bump-it-up", moves=2, **terms):
        terms = {"absence_seconds": MINUTES, "rated": False} | terms
        return play(start_match(server, players=players, **_terms(game, **terms))[0], players, moves)

    matches = {f"{game}-clock": begun(game, clock=CLOCK) for game in GAMES}
    for game, level in (("bump-it-up", "greedy"), ("shape-up", "random")):
        match = ada.join(ada.post("/v1/matches", _terms(game, seats=3, clock=CLOCK)), entropy="entropy 0")
        ada.post(f"/v1/matches/{match['id']}/bots", {"level": level})
        eventually(lambda match=match: ada.match(match)["to_act"] == [0])
        matches[f"{game}-bots"] = match

    rated = each_moves(start_match(server, "shape-up", players=players)[0], players)
    matches["finished"] = players[1].resign(players[2].resign(rated))
    matches["private"] = begun(private=True)
    matches["delayed"] = begun(spectator_delay_seconds=MINUTES)

    earlier = begun(moves=1)
    reopened = admin(server).rule(play(earlier, players), "rewind", to_version=earlier["version"])
    matches["reopened"] = ada.post(f"/v1/matches/{reopened['id']}/entropy", {"entropy": "fresh"})

    matches["disputed"] = match = begun("shape-up", clock=CLOCK, dispute_pause_seconds=MINUTES)
    waiting = next(player for seat, player in enumerate(players) if seat not in match["to_act"])
    move = {"action": match["legal"][0], "expected_version": match["version"]}
    waiting.refused("not-your-turn", "POST", f"/v1/matches/{match['id']}/commands", move)
    waiting.post(f"/v1/matches/{match['id']}/disputes", {"version": match["version"], "reason": "It froze."})
    return matches


def _tournaments(server):
    tables = Hall(server, 8, name="Winter open", rounds=3)
    tables.play(1)
    tables.result(tables.publish(2)["tables"][0])

    bracket = Hall(server, 4, name="Winter cup", format="double-elimination")
    bracket.result(bracket.publish(1)["tables"][0])

    terms = {"options": {"max_rounds": 2}, "clock": CLOCK, "join_seconds": MINUTES}
    online = Hall(server, 6, name="Online open", play="online", rounds=2, auto=True, **terms)
    online.claim()
    finished, running, waiting = online.publish(1)["tables"]
    online.resign_all_but_first(finished)
    online.until_table(finished, "finished")
    play(*online.sit(running), moves=1)
    online.players[waiting["entrants"][0]].join({"id": waiting["match_id"]})
    return {"at-tables": tables, "bracket": bracket, "online": online}
