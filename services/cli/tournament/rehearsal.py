"""`turnlog tournament rehearse`: a whole event, played by bots."""

import asyncio
import sys
from collections.abc import Iterator
from contextlib import AsyncExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from typing import Annotated, Literal

import httpx
from cyclopts import Parameter
from cyclopts.validators import Number

from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.text import counted
from turnlog.domain.tournament.settings import MAX_ENTRANTS, Format
from turnlog.services.cli.tournament.output import note, save, standings_lines
from turnlog.services.cli.tournament.session import (
    DEFAULT_TARGET,
    Flag,
    Server,
    Session,
    connected,
    server_url,
    without_none,
)
from turnlog.services.cli.tournament.settings import smallest_table
from turnlog.services.client import Client, Json
from turnlog.services.demo.bot_tournament import BotTournament
from turnlog.services.server.signals import on_stop_signal

MAX_ONLINE = 200
"""One process plays for them all, with a feed each."""
TIES = 0.1
PROBE_SECONDS = 2


def rehearse(
    *,
    players: Annotated[int, Parameter(validator=Number(gte=2, lte=MAX_ENTRANTS))] = 8,
    game: str = "bump-it-up",
    play: Literal["online", "table"] = "online",
    format: Format = "swiss",
    table_size: int | None = None,
    rounds: int | None = None,
    cut: int | None = None,
    bots: Literal["random", "greedy", "strong"] = "greedy",
    max_rounds: int = 20,
    record: Path | None = None,
    throw_away: Flag = False,
    server: Server = DEFAULT_TARGET,
) -> None:
    """Play a whole tournament through with bots, and verify its record. Nothing in it is rated.

    Parameters
    ----------
    play
        Online, bots play real matches. At a table, random results are typed in, for any game.
    table_size
        By default the smallest that the game allows.
    rounds
        By default as many as the format needs.
    cut
        End with an elimination of this many.
    max_rounds
        The rounds of turns after which a match is placed as it stands.
    record
        Save the record in this file.
    throw_away
        Start a server for it even if one is running. With none given or running, that happens anyway.
    """
    if play == "online" and players > MAX_ONLINE:
        raise Malformed(f"An online rehearsal has {MAX_ONLINE} players at most. For more, use --play table.")
    settings = without_none(
        name="Rehearsal",
        game=game,
        play=play,
        format=format,
        table_size=smallest_table(game) if table_size is None else table_size,
        rounds=rounds,
        later_stages=[{"cut": cut}] if cut else None,
        options={"max_rounds": max_rounds} if play == "online" else None,
        rated=False,
        auto=True,
    )
    with _rehearsal_server(server.url, throw_away) as url:
        asyncio.run(_rehearse(Server(url=url, json=server.json), settings, players, bots, record))


@contextmanager
def _rehearsal_server(given: str | None, throw_away: bool) -> Iterator[str]:
    if not throw_away and (given or _is_running(server_url(None))):
        yield server_url(given)
        return
    from turnlog.services.server.temporary_server import temporary_server  # Slow to import.

    note("Starting a throw-away server. It goes when the rehearsal ends.")
    with on_stop_signal(lambda: sys.exit(130)), temporary_server() as url:
        yield url


def _is_running(url: str) -> bool:
    with suppress(httpx.HTTPError, ValueError):
        return bool(httpx.get(f"{url}/healthz", timeout=PROBE_SECONDS).json() == {"status": "alive"})
    return False


async def _rehearse(server: Server, settings: Json, players: int, level: str, file: Path | None) -> None:
    from turnlog.domain.record.verify import Evidence, verify

    async with connected(server) as session, AsyncExitStack() as stack:
        director = session.client
        director.token = None  # A bot directs it, so that it is not among the user's own tournaments.
        await director.register("Rehearsal director")
        session.tournament_id = (await director.request("POST", "/v1/tournaments", settings))["id"]
        note(f"Rehearsing with {players} players at {session.url}/tournaments/{session.tournament_id}")
        tournament = BotTournament(director, session.tournament_id)
        names = [f"Bot {number}" for number in range(1, players + 1)]
        if settings["play"] == "online":
            bots = {name: await stack.enter_async_context(Client(session.url)) for name in names}
            await _play_online(tournament, bots, level)
        else:
            await session.call("POST", "/entrants/import", "\n".join(["name", *names]).encode())
            await _play_at_tables(session, tournament)

        entries = await session.every(f"{session.path}/standings", "entries")
        content = (await director.send("GET", f"{session.path}/record")).content
        if file:
            save(content, file)
        keys = [each["key"] for each in (await director.request("GET", "/v1/keys"))["keys"]]
        verdict = verify(content, Evidence(keys)).verdict
        session.answer(
            {"id": session.tournament_id, "standings": entries, "record": verdict.outcome},
            ["Final standings", *standings_lines(entries), verdict.summary],
        )
        if verdict.outcome != "sound":
            raise Conflict("The rehearsal's record did not verify.")


async def _play_online(tournament: BotTournament, bots: dict[str, Client], level: str) -> None:
    from turnlog.services.demo.api_bot import ApiBot  # Loads every game.

    for name, bot in bots.items():
        await bot.register(name)
    await tournament.enter(bots)
    await tournament.start()
    async with asyncio.TaskGroup() as tasks:
        playing, progress = (
            [tasks.create_task(ApiBot(bot, level).run()) for bot in bots.values()],
            _Progress(),
        )
        async for round in tournament.rounds():
            progress.tell(round, sum(table["status"] == "finished" for table in round["tables"]))
            await tournament.take_seats(round)
        for task in playing:
            task.cancel()


async def _play_at_tables(session: Session, tournament: BotTournament) -> None:
    random, progress = Random(), _Progress()
    await tournament.start()
    async for round in tournament.rounds():
        for done, table in enumerate(round["tables"], 1):
            if table["status"] == "playing":
                path = f"/rounds/{round['number']}/tables/{table['number']}/result"
                await session.call("PUT", path, {"places": _random_places(table["entrants"], random)})
                progress.tell(round, done)


def _random_places(entrants: list[str], random: Random) -> dict[str, int]:
    places, place = {}, 1
    for entrant in random.sample(entrants, len(entrants)):
        places[entrant] = place
        place += random.random() > TIES
    return places


class _Progress:
    """A line at each quarter of a round."""

    def __init__(self) -> None:
        self._told = (0, 0)

    def tell(self, round: Json, done: int) -> None:
        tables = len(round["tables"])
        if (reached := (round["number"], 4 * done // max(1, tables))) > self._told:
            self._told = reached
            note(f"Round {round['number']}: {done} of {counted(tables, 'table')} finished")
