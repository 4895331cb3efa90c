"""Loading and caching each account's roles, ban and held name."""

from collections.abc import Callable

from msgspec.structs import replace

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.moderation import AccountStatus
from turnlog.infra.postgres.players import PlayerStore
from turnlog.services.runtime.expiring_cache import ExpiringCache
from turnlog.services.runtime.players import CACHE_SECONDS, CACHE_SIZE
from turnlog.services.runtime.times import moment

_THE_ADMINS = AccountStatus(roles=("moderator",), recoverable=True)


class StatusRepository:
    def __init__(self, store: PlayerStore, now: Callable[[], int]) -> None:
        self._store, self._now = store, now
        self._by_id: ExpiringCache[str, AccountStatus] = ExpiringCache(CACHE_SIZE, CACHE_SECONDS)
        self._changes = 0

    def forget(self, player_id: str | None = None) -> None:
        self._changes += 1
        if player_id is None:
            self._by_id.clear()
        else:
            self._by_id.discard(player_id)

    async def get(self, player_id: str) -> AccountStatus:
        """As of now, so without a ban that has run out."""
        if player_id == ADMIN:
            return _THE_ADMINS
        if (status := self._by_id.get(player_id)) is None:
            changes, status = self._changes, await self._store.status(player_id)
            if changes == self._changes:
                self._by_id[player_id] = status
        if status.ban and status.ban.until and status.ban.until <= moment(self._now()):
            return replace(status, ban=None)
        return status
