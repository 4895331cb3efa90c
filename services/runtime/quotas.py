"""How many unfinished matches and tournaments one player may have made. They are counted by their labels."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple
from weakref import WeakValueDictionary

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import RateLimited
from turnlog.infra import metrics
from turnlog.infra.postgres.log import Log

RETRY_SECONDS = 5


class Quota(NamedTuple):
    name: str
    """Part of a stored label, so it never changes."""
    most: int
    what: str
    way_out: str

    def label(self, player_id: str) -> str:
        return f"{self.name}:{player_id}"


MATCHES = Quota("own-match", 1000, "unfinished matches", "Finish one, or call one off.")
BOT_MATCHES = Quota("own-bot-match", 200, "unfinished matches with built-in bots", "Finish one first.")
BOTS_ONLY_MATCHES = Quota(
    "own-bots-only-match", 20, "unfinished matches of built-in bots alone", "Wait for one, or call one off."
)
TOURNAMENTS = Quota("own-tournament", 100, "unfinished tournaments", "Finish one first.")
BOT_TOURNAMENTS = Quota(
    "own-bot-tournament", 3, "unfinished tournaments with built-in bots", "Finish one first."
)
SEASONS = Quota("season-owner", 100, "seasons", "Delete one first.")


class Quotas:
    def __init__(self, log: Log, *, on: bool) -> None:
        self._log, self._on = log, on
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def locked(self, player_id: str) -> AsyncIterator[None]:
        """Goes around a check and its append, or requests that come together would all find room."""
        if not self._on:
            yield
            return
        async with self._locks.setdefault(player_id, asyncio.Lock()):
            yield

    async def check(self, quota: Quota, player_id: str) -> None:
        """Refuse if the player has no room for one more. The admin always has."""
        if not self._on or player_id == ADMIN:
            return
        if len(await self._log.labelled(quota.label(player_id), limit=quota.most)) >= quota.most:
            metrics.SHED.labels("quota").inc()
            raise RateLimited(
                f"One player may have made {quota.most:,} {quota.what} at a time. {quota.way_out}",
                RETRY_SECONDS,
            )
