"""Ends an open feed once its watcher has lost the token or the role that it was opened with."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from turnlog.domain.refusals import Unauthenticated
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.background import woken
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.tournaments import TournamentRepository

ROLE_SECONDS = 1
TOKEN_SECONDS = 15
"""Every feed is checked this often, in case word of a change was lost."""
CHECKS_PER_YIELD = 256


class RequiredRole(NamedTuple):
    """A role in a tournament, without which a feed would show less."""

    tournament_id: str
    holds: Callable[[Tournament], bool]


class Access(NamedTuple):
    """What a feed was granted on."""

    player_id: str
    token: str
    role: RequiredRole | None = None

    def __repr__(self) -> str:
        return f"Access({self.player_id})"

    @property
    def depends_on(self) -> tuple[str, ...]:
        return (self.player_id, self.role.tournament_id) if self.role else (self.player_id,)


class RightsChecker:
    """A client whose feed it ends connects again, and gets what it may see now."""

    def __init__(self, players: PlayerRepository, tournaments: TournamentRepository) -> None:
        self._players, self._tournaments = players, tournaments
        self._access: dict[Subscription, Access] = {}
        self._dependents: defaultdict[str, set[Subscription]] = defaultdict(set)
        self._with_role: set[Subscription] = set()
        self._unchecked: set[Subscription] = set()
        self._wake = asyncio.Event()

    def add(self, subscription: Subscription, access: Access) -> None:
        self._access[subscription] = access
        for subject in access.depends_on:
            self._dependents[subject].add(subscription)
        if access.role:
            self._with_role.add(subscription)
        self._unchecked.add(subscription)  # The right may have ended while the feed was being opened.
        self._wake.set()

    def remove(self, subscription: Subscription) -> None:
        if access := self._access.pop(subscription, None):
            self._with_role.discard(subscription)
            for subject in access.depends_on:
                self._dependents[subject].discard(subscription)
                if not self._dependents[subject]:
                    del self._dependents[subject]

    def changed(self, subject: str | None) -> None:
        """A player or a tournament has changed; or with None, any may have."""
        if affected := self._access if subject is None else self._dependents.get(subject):
            self._unchecked.update(affected)
            self._wake.set()

    async def run(self) -> None:
        roles_due = tokens_due = 0.0
        while True:
            if (now := time.monotonic()) >= tokens_due:
                self._unchecked.update(self._access)
                tokens_due = now + TOKEN_SECONDS
            if now >= roles_due:
                self._unchecked.update(self._with_role)
                roles_due = now + ROLE_SECONDS
            batch, self._unchecked, heads = self._unchecked, set(), dict[str, Tournament]()
            for number, subscription in enumerate(batch, 1):
                if (access := self._access.get(subscription)) and not await self._holds(access, heads):
                    subscription.close()
                if number % CHECKS_PER_YIELD == 0:
                    await asyncio.sleep(0)
            await woken(self._wake, ROLE_SECONDS)

    async def _holds(self, access: Access, heads: dict[str, Tournament]) -> bool:
        try:
            await self._players.authenticate(access.token)
        except Unauthenticated:
            return False
        if (role := access.role) is None:
            return True
        if role.tournament_id not in heads:
            heads[role.tournament_id] = await self._tournaments.head(role.tournament_id)
        return role.holds(heads[role.tournament_id])
