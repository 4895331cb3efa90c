"""A day with one of everything, played on a real server, and backups of it."""

import asyncio

from tests.support import shape_up
from tests.support.api import Caller, admin, new_player, play, start_match
from tests.support.hall import Hall
from tests.support.seat_keys import SeatKeys
from tests.support.signing_caller import SigningCaller, get_ready
from tests.support.waiting import eventually
from turnlog.infra.backup_file import Archive
from turnlog.infra.postgres.backup.dump import dump
from turnlog.services.records.audit import audit
from turnlog.services.records.restore import restore

GAMES = {"bump-it-up": {"max_rounds": 2}, "shape-up": {"max_rounds": 2, "quick_setup": True}}
HOUR = {"move_seconds": 600, "bank_seconds": 3000, "increment_seconds": 2}


def play_a_day(server):
    """The path of each match and tournament by a name for it, and each player's token by id."""
    players = [new_player(server, name) for name in ("Ada", "Zoë", "李雷")]
    arbiter, matches = admin(server), {}
    for game, options in GAMES.items():

        def begin(game=game, options=options, **terms):
            return start_match(server, game, players=players, options=options, **terms)[0]

        matches[f"{game}-timed-out"] = begin(clock={"move_seconds": 0.05, "max_timeouts": 2})
        matches[f"{game}-finished"] = play(begin(), players)
        matches[f"{game}-unfinished"] = play(begin(clock=HOUR), players, 3)

        earlier = play(begin(dispute_pause_seconds=600), players, 1)
        match = play(earlier, players, 3)
        complaint = {"version": match["version"], "reason": "My phone froze.\nI never sent that."}
        players[1].post(f"/v1/matches/{match['id']}/disputes", complaint)
        match = arbiter.rule(match, "rewind", to_version=earlier["version"])
        matches[f"{game}-rewound"] = play(match, players, seed=1)

        earlier = play(begin(), players, 2)
        match = arbiter.rule(play(earlier, players), "rewind", to_version=earlier["version"])
        match = players[0].post(f"/v1/matches/{match['id']}/entropy", {"entropy": "fresh"})
        matches[f"{game}-reopened"] = play(match, players, seed=2)

    paths = {name: f"/v1/matches/{match['id']}" for name, match in matches.items()}
    tables = Hall(server, 7, name="Winter open", table_size=3, rounds=3)
    first = tables.play(1)["tables"][0]
    tables.result(first, dict.fromkeys(first["entrants"], 1), reason="They had agreed to a draw.")
    tables.post(f"/entrants/{tables.ids[-1]}/drop")
    tables.play(2)
    online = Hall(server, 2, name="Online final", play="online", format="elimination")
    online.claim()
    table = online.publish(1)["tables"][0]
    online.resign_all_but_first(table)
    online.until_table(table, "finished")
    season = tables.director.post("/v1/seasons", {"name": "Winter League", "best": 8})["id"]
    tables.director.put(f"/v1/seasons/{season}/tournaments/{tables.id}")
    tables.director.post(f"/v1/seasons/{season}/members", {"name": "Zuleika"})
    paths |= {
        "tournament-at-tables": tables.path,
        "tournament-online": online.path,
        "tournament-online-match": f"/v1/matches/{table['match_id']}",
    }
    for game in GAMES:
        eventually(lambda game=game: arbiter.get(paths[f"{game}-timed-out"])["status"] == "finished")
    for player in players:
        eventually(lambda player=player: len(player.get(f"/v1/players/{player.id}/matches")["matches"]) >= 8)
    return paths, {someone.id: someone.token for someone in (*players, tables.director)}


def play_format_2(server, tokens):
    """The path of a match for each thing that format 2 brought. The first three `tokens` play them."""
    players = [SigningCaller(server.url, token, player) for player, token in list(tokens.items())[:3]]
    arbiter, scorer, matches = admin(server), players[0], {}

    def begin(game, seats=3, **terms):
        terms = {"options": GAMES.get(game, {"dice": 1} if game == "liars-dice" else {})} | terms
        return get_ready(start_match(server, game, players=players[:seats], **terms)[0], players)

    for game in ("shape-up", "liars-dice", "goofspiel"):
        matches[f"signed-{game}"] = play(begin(game, signed=True), players)
        matches[f"signed-{game}-unfinished"] = play(begin(game, signed=True, clock=HOUR), players, 2)
    matches["hidden"] = play(begin("liars-dice"), players)

    earlier = play(begin("bump-it-up", 2, signed=True), players, 2)
    match = get_ready(arbiter.rule(play(earlier, players), "rewind", to_version=earlier["version"]), players)
    arbiter.post(f"/v1/players/{players[1].id}/codes")
    for player, vouched in zip(players, (True, False), strict=False):
        match, new = player.match(match), SeatKeys(f"the new phone of {player.id}")
        action = {"type": "seat-key", "key": new.key}
        match = player.act(match, action) if vouched else Caller.act(player, match, action)
        player.keys[match["id"]] = new
    matches["signed-reopened-with-new-keys"] = play(match, players, seed=1)

    match = begin("bump-it-up", 2, signed=True, takebacks=True)
    mover = match["to_act"][0]
    for answer in ("accept", "decline"):
        match = players[mover].act(play(match, players, 1), {"type": "seat-takeback-ask"})
        match = players[1 - mover].act(match, {"type": f"seat-takeback-{answer}"})
    matches["signed-takebacks"] = play(match, players)

    fork = scorer.post("/v1/matches", {"from": {"match": earlier["id"], "version": earlier["version"]}})
    for player in players[:2]:
        fork = player.join(fork)
    matches["fork"] = play(fork, players)

    sheet = {"game": "shape-up", "scoresheet": {"names": ["Ann", "Bo", "Çelik"], "chance": "fair"}}
    ended = play(scorer.post("/v1/matches", sheet | {"options": GAMES["shape-up"]}), [scorer] * 3)
    matches["pass-and-play"] = play(scorer.post(f"/v1/matches/{ended['id']}/undo"), [scorer] * 3)
    sheet["scoresheet"]["chance"] = "typed"
    table = {
        "options": {"board": shape_up.board({"type": "coins", "by": 3})},
        "position": shape_up.position(),
    }
    matches["scoresheet"] = typed = scorer.post("/v1/matches", sheet | table)
    roll = {"action": {"type": "roll", "use_2x": False}, "dice": [3, 5], "cards": ["only"]}
    scorer.post(f"/v1/matches/{typed['id']}/commands", roll | {"expected_version": typed["version"]})
    return {name: f"/v1/matches/{match['id']}" for name, match in matches.items()}


def back_up(database_url, path):
    return asyncio.run(dump(database_url, path))


def restore_to(settings, path, replace=False):
    with path.open("rb") as file:
        return asyncio.run(restore(settings, Archive(file), replace=replace))


def faults_in(database_url):
    async def collect():
        return [str(finding) async for finding in audit(database_url)]

    return asyncio.run(collect())
