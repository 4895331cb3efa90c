"""The load during a run: matches with clocks, bots, watchers and rulings, and tournaments."""

import asyncio
from collections.abc import Mapping
from contextlib import aclosing, suppress
from random import Random

from bench.chaos.client import Person, RecordingClient
from turnlog.domain.match.terms import ADMIN
from turnlog.services.client import Json, Refused

PEOPLE = 16
TABLES = 6
ROUNDS = 3
PAUSE_SECONDS = 0.03


class Load:
    def __init__(self, client: RecordingClient, admin_token: str, random: Random) -> None:
        self.client, self.admin, self._random = client, Person(ADMIN, admin_token), random
        self.people: list[Person] = []
        self.tournaments: list[str] = []
        self._tasks = asyncio.TaskGroup()
        self.stopping = False
        """Once set, whatever has begun is played to its end."""

    async def register_people(self) -> None:
        self.people = [await self.client.register(f"Player {number}") for number in range(PEOPLE)]

    async def run(self) -> None:
        async def keep_on(activity) -> None:
            while not self.stopping:
                await activity()

        async with self._tasks:
            for activity in (*[self._casual_match] * TABLES, self._tournament):
                self._tasks.create_task(keep_on(activity))

    async def open_match(self, game: str, seated: list[Person], bots: int = 0, **terms: object) -> Json:
        new = {"game": game, "seats": len(seated) + bots, "options": {"max_rounds": 3}, **terms}
        match = await self.client.command(seated[0], "", new)
        if bots:
            await self.client.command(seated[0], f"/{match['id']}/bots", {"count": bots})
        for person in seated:
            match = await self._join(match["id"], person)
        return match

    async def rule(
        self, match: Json, ruling: str, reason: str = "To test the server.", **more: object
    ) -> Json:
        return await self.client.command(
            self.admin, f"/{match['id']}/rulings", {"type": ruling, "reason": reason, **more}
        )

    async def _join(self, match_id: str, person: Person) -> Json:
        return await self.client.command(person, f"/{match_id}/join", {"entropy": str(self._random.random())})

    async def _casual_match(self) -> None:
        random = self._random
        game, seats = random.choice([("bump-it-up", 2), ("bump-it-up", 4), ("shape-up", 3)])
        bots, clock = int(random.random() < 0.2), random.choice([None, None, {"move_seconds": 0.4}])
        seated = random.sample(self.people, seats - bots)
        match = await self.open_match(game, seated, bots, clock=clock)
        watching = self._tasks.create_task(
            self._watch(f"/v1/matches/{match['id']}/feed", match["id"], "match-finished")
        )
        match = await self._play(match, {person.id: person for person in seated})
        await watching
        if random.random() < 0.2:
            await self.rule(match, "set-result", places=list(range(1, seats + 1)))
        await self.rule(match, "void" if random.random() < 0.1 else "uphold")

    async def _watch(self, path: str, stream: str, until: str) -> None:
        async with aclosing(self.client.watch(path, stream)) as events:
            async for event in events:
                if event["type"] == until:
                    return

    async def _play(self, match: Json, people: Mapping[str, Person]) -> Json:
        while match["status"] == "running":
            await asyncio.sleep(PAUSE_SECONDS)
            mover = people.get(match["players"][match["to_act"][0]])
            try:
                if mover and self._random.random() < 0.02:
                    match = await self.rule(match, "rewind", to_version=match["start_version"])
                elif mover:
                    move = {
                        "action": self._random.choice(match["legal"]),
                        "expected_version": match["version"],
                    }
                    match = await self.client.command(mover, f"/{match['id']}/commands", move)
                else:
                    match = await self.client.get_match(match["id"])
            except Refused as refusal:
                if refusal.status != 409:  # A clock ran out first.
                    raise
                match = await self.client.get_match(match["id"])
        return match

    async def _tournament(self) -> None:
        call, (director, *players) = self.client.call, self._random.sample(self.people, 8)
        new = {
            "name": "Stormy Open",
            "game": "bump-it-up",
            "play": "online",
            "format": "swiss",
            "table_size": 2,
        }
        new |= {"rounds": ROUNDS, "auto": True, "options": {"max_rounds": 2}}
        made = await call(director, "POST", "/v1/tournaments", new)
        base, entrants = f"/v1/tournaments/{made['id']}", {}
        self.tournaments.append(made["id"])
        watching = self._tasks.create_task(self._watch(f"{base}/feed", made["id"], "tournament-finished"))
        for player in players:
            entrant = await call(director, "POST", f"{base}/entrants", {"name": player.id})
            await call(player, "POST", f"{base}/entrants/claim", {"code": entrant["code"]})
            entrants[entrant["id"]] = player
        await call(director, "PUT", f"{base}/rounds/1")
        await call(director, "POST", f"{base}/rounds/1/publish")

        async def play_at(table: Json) -> None:
            for entrant_id in table["entrants"]:
                match = await self._join(table["match_id"], entrants[entrant_id])
            await self._play(match, {player.id: player for player in players})

        for number in range(1, ROUNDS + 1):
            await asyncio.gather(*map(play_at, await self._published(f"{base}/rounds/{number}")))
        await watching

    async def _published(self, path: str) -> list[Json]:
        while True:
            with suppress(Refused):  # It is not seated yet.
                if (seated := await self.client.call(None, "GET", path))["status"] != "draft":
                    return list(seated["tables"])
            await asyncio.sleep(0.1)
