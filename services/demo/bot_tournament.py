"""Takes a tournament of bots from its entries to its finish, over the public API."""

import asyncio
from collections.abc import AsyncIterator, Mapping
from contextlib import suppress

from turnlog.services.client import Client, Json, Refused

POLL_SECONDS = 0.1


class BotTournament:
    """For one with `auto` set. Every step may be taken twice, so it carries on from any point."""

    def __init__(self, director: Client, tournament_id: str) -> None:
        self.director, self.path = director, f"/v1/tournaments/{tournament_id}"
        self._bots: dict[str, Client] = {}
        self._joined: set[str] = set()

    async def enter(self, bots: Mapping[str, Client]) -> None:
        """Sign each bot up under its name, or find the entrant that it is already."""
        code = (await self.director.request("GET", self.path))["join_code"]
        for name, bot in bots.items():
            entrant_id = (await bot.request("GET", self.path))["you"]["entrant_id"]
            if entrant_id is None:
                body = {"code": code, "name": name}
                entrant_id = (await bot.request("POST", "/v1/tournaments/join", body))["id"]
            self._bots[entrant_id] = bot

    async def start(self) -> None:
        if (await self.director.request("GET", self.path))["status"] == "open":
            await self.director.request("PUT", f"{self.path}/rounds/1")
            await self.director.request("POST", f"{self.path}/rounds/1/publish")

    async def rounds(self, poll_seconds: float = POLL_SECONDS) -> AsyncIterator[Json]:
        """The present round after each change, until the tournament has finished."""
        version = 0
        while True:
            tournament = await self.director.request("GET", self.path)
            if tournament["version"] != version and tournament["current_round"]:
                version, number = tournament["version"], tournament["current_round"]
                yield await self.director.request("GET", f"{self.path}/rounds/{number}", at=version)
            if tournament["status"] == "finished":
                return
            await asyncio.sleep(poll_seconds)

    async def take_seats(self, round: Json) -> None:
        for table in round["tables"]:
            if table["status"] == "playing" and (match_id := table["match_id"]) not in self._joined:
                for bot in filter(None, map(self._bots.get, table["entrants"])):
                    with suppress(Refused):  # It sat down before a restart, or its seat is forfeit.
                        await bot.join(match_id)
                    bot.entropy.pop(match_id, None)
                self._joined.add(match_id)
