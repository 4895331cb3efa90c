"""Keeps bots playing matches and tournaments over the public API, so that there is something to watch."""

import asyncio
from contextlib import AsyncExitStack
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import structlog

from turnlog.services.client import Client, Json, Refused
from turnlog.services.demo.api_bot import ApiBot
from turnlog.services.demo.bot_tournament import BotTournament

TOKENS_FILE = "demo-bots.json"
BOTS = {
    "Abacus": "strong",
    "Bramble": "greedy",
    "Cobalt": "greedy",
    "Domino": "strong",
    "Ember": "greedy",
    "Fizz": "random",
    "Gizmo": "greedy",
    "Hopscotch": "random",
}
PACE_SECONDS = 0.6
REST_SECONDS = 3

DIRECTOR = "Marshal"
TOURNAMENT_PACE_SECONDS = 1
TOURNAMENT_REST_SECONDS = 60
TOURNAMENTS: tuple[Json, ...] = (
    {"name": "Bump it Up! Bot Open", "game": "bump-it-up", "table_size": 2, "rounds": 3},
    {"name": "Shape Up Bot Open", "game": "shape-up", "table_size": 4, "rounds": 2},
)
"""They take turns."""
TOURNAMENT_TERMS: Json = {
    "play": "online",
    "format": "swiss",
    "later_stages": [{"cut": 4}],
    "auto": True,
    "break_seconds": 5,
    "options": {"max_rounds": 30},
}


class Table(NamedTuple):
    game: str
    seats: tuple[int, ...]
    pace: float


# The first table of each game is quick, so that its leaderboard soon has something on it.
TABLES = (
    Table("bump-it-up", (2,), 0.15),
    Table("shape-up", (3,), 0.15),
    Table("bump-it-up", (3, 4), PACE_SECONDS),
    Table("shape-up", (4, 5, 6), PACE_SECONDS),
)


async def play(base_url: str, directory: Path | None = None, admin_token: str | None = None) -> None:
    """Runs until cancelled. Given a directory to keep their tokens in, the same bots return each time.

    A server that is by invitation only lets them in on the admin's token.
    """
    paces: dict[str, float] = {}
    async with AsyncExitStack() as stack:
        clients = {
            name: await stack.enter_async_context(Client(base_url, patience=float("inf")))
            for name in (*BOTS, DIRECTOR)
        }
        await _sign_in(clients, directory / TOKENS_FILE if directory else None, admin_token)
        director = clients.pop(DIRECTOR)
        if admin_token:
            admin = await stack.enter_async_context(Client(base_url, admin_token, patience=float("inf")))
            path = f"/v1/players/{(await director.request('GET', '/v1/players/me'))['id']}/roles/organizer"
            await admin.request("PUT", path, {"reason": "It hosts the bots' tournaments."})
        async with asyncio.TaskGroup() as tasks:
            for name, client in clients.items():
                bot = ApiBot(client, BOTS[name], lambda match: paces.get(match.id, TOURNAMENT_PACE_SECONDS))
                tasks.create_task(bot.run())
            tasks.create_task(keep_hosting(director, clients))
            for table in TABLES:
                tasks.create_task(_keep_playing(table, list(clients.values()), paces))


async def _sign_in(clients: dict[str, Client], file: Path | None, sponsor: str | None) -> None:
    kept = _kept_tokens(file)
    for name, client in clients.items():
        client.token = kept.get(name)
        try:
            await client.request("GET", "/v1/players/me")
        except Refused:
            client.token = sponsor
            await client.register(name)
    _keep_tokens(file, {name: client.token for name, client in clients.items()})


def _kept_tokens(file: Path | None) -> dict[str, str]:
    try:
        return msgspec.json.decode(file.read_bytes(), type=dict[str, str]) if file else {}
    except (FileNotFoundError, msgspec.DecodeError):
        return {}


def _keep_tokens(file: Path | None, tokens: dict[str, str | None]) -> None:
    if file:
        file.touch(mode=0o600)
        file.write_bytes(msgspec.json.encode(tokens))


async def _keep_playing(table: Table, clients: list[Client], paces: dict[str, float]) -> None:
    random = Random()
    while True:
        seated = random.sample(clients, random.choice(table.seats))
        options = {"max_rounds": 60}
        match = await seated[0].create(table.game, len(seated), options=options, join_seconds=60)
        paces[match.id] = table.pace
        try:
            for client in seated:
                await client.join(match.id)
        except Refused:
            pass  # A visitor has taken a seat, and is welcome to it.
        async for event in seated[0].watch(match.id):
            if event.type in ("match-finished", "match-voided"):
                break
        del paces[match.id]
        for client in seated:
            client.entropy.pop(match.id, None)
        await asyncio.sleep(REST_SECONDS)


async def keep_hosting(director: Client, bots: dict[str, Client]) -> None:
    """One tournament after another, beginning with any that the last run left unfinished."""
    while True:
        try:
            tournament = BotTournament(director, await _next_tournament(director))
            await tournament.enter(bots)
            await tournament.start()
            async for round in tournament.rounds(poll_seconds=1):
                await tournament.take_seats(round)
        except Refused as refusal:  # The admin may have changed it by hand. The other games go on.
            structlog.get_logger().warning("the demo's tournament is held up", cause=refusal.detail)
        await asyncio.sleep(TOURNAMENT_REST_SECONDS)


async def _next_tournament(director: Client) -> str:
    earlier = (await director.request("GET", "/v1/tournaments", mine="true", limit=1))["tournaments"]
    if earlier and earlier[0]["status"] != "finished":
        return str(earlier[0]["id"])
    other_games = (each for each in TOURNAMENTS if not earlier or each["game"] != earlier[0]["game"])
    created = await director.request("POST", "/v1/tournaments", TOURNAMENT_TERMS | next(other_games))
    return str(created["id"])
