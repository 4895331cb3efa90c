"""A day with one of everything, played on a real server, and backups of it."""

import asyncio

from tests.support.api import admin, new_player, play, start_match
from tests.support.hall import Hall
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


def back_up(database_url, path):
    return asyncio.run(dump(database_url, path))


def restore_to(settings, path, replace=False):
    with path.open("rb") as file:
        return asyncio.run(restore(settings, Archive(file), replace=replace))


def faults_in(database_url):
    async def collect():
        return [str(finding) async for finding in audit(database_url)]

    return asyncio.run(collect())
