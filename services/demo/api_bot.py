"""A built-in bot that plays from outside, over the public API, as anybody's bot would."""

import asyncio
from collections.abc import Callable
from random import Random
from typing import Any

import msgspec

from turnlog.domain.bots import choose
from turnlog.domain.games.registry import find_game
from turnlog.domain.match.events import MatchRewound
from turnlog.services.client import Client, Match, Refused


class ApiBot:
    def __init__(self, client: Client, level: str, pace: Callable[[Match], float] = lambda _: 0) -> None:
        """`pace` gives the seconds to wait before a move."""
        self.client, self._level, self._pace = client, level, pace
        self._random = Random()
        self._known: dict[str, tuple[int, Any]] = {}
        self._turns: dict[str, Match] = {}

    async def run(self) -> None:
        """Take every turn, in all of the player's matches at once, until cancelled."""
        player = (await self.client.request("GET", "/v1/players/me"))["id"]
        async with asyncio.TaskGroup() as tasks:
            async for match in self.client.turns():
                idle = match.id not in self._turns
                self._turns[match.id] = match
                if idle:
                    tasks.create_task(self._answer(match.id, player))

    async def _answer(self, match_id: str, player: str) -> None:
        answered = None
        while (match := self._turns[match_id]) is not answered:
            answered = match
            if match.status != "running":
                self._known.pop(match_id, None)
                continue
            await asyncio.sleep(self._pace(match))
            game, play = find_game(match.game, match.rules_version), await self._position(match)
            if play is None:
                continue
            seat = match.players.index(player)
            action = await asyncio.to_thread(choose, self._level, game, play, seat, self._random)
            try:
                await self.client.act(match, msgspec.to_builtins(action))
            except Refused as refusal:
                if refusal.status != 409:  # Play has moved on, and the feed will say when it is our turn.
                    raise
        del self._turns[match_id]

    async def _position(self, match: Match) -> Any:
        """The game's state, as its seat's events give it; or None if play has been rewound since."""
        game = find_game(match.game, match.rules_version)
        version, play = self._known.get(match.id, (0, None))
        events = await self.client.events(match.id, version) if 0 < version < match.version else []
        if not events or any(event.type == MatchRewound.type for event in events):
            events = await self.client.events(match.id)
            play = game.initial(events[0].data["terms"]["options"], match.seats)
        types = {event.type: event for event in game.events}
        if any(event.type == MatchRewound.type and event.version > match.version for event in events):
            return None
        for event in events:
            if event.type in types and event.version <= match.version and not event.voided:
                play = game.evolve(play, msgspec.convert(event.data, types[event.type]))
        self._known[match.id] = match.version, play
        return play
