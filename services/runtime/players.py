"""Loading and caching players, by id and by token."""

import asyncio
import hashlib
import hmac
from collections.abc import Iterable

from msgspec import Struct

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import NotFound, Unauthenticated
from turnlog.infra.postgres.players import PlayerRow, PlayerStore
from turnlog.services.runtime.expiring_cache import ExpiringCache

ERASED = "Erased player"
EXTERNAL_BOT = "external"

CACHE_SIZE = 50_000
CACHE_SECONDS = 60
"""A change reaches other processes at once by notification. This bounds the delay where that fails."""


class Player(Struct, frozen=True):
    id: str
    name: str
    bot: str | None = None
    """A built-in bot's level, `external` for somebody's own bot, or null for a person."""

    @property
    def is_admin(self) -> bool:
        return self.id == ADMIN


THE_ADMIN = Player(ADMIN, "The admin")


def secret_hash(secret: str) -> bytes:
    """How a token or a sign-in code is stored."""
    return hashlib.sha256(secret.encode()).digest()


def _player(row: PlayerRow) -> Player:
    return Player(row.id, row.name or ERASED, row.bot)


class PlayerRepository:
    def __init__(self, store: PlayerStore, admin_token: str | None) -> None:
        self._store = store
        self._admin = secret_hash(admin_token) if admin_token else None
        self._by_id: ExpiringCache[str, Player] = ExpiringCache(CACHE_SIZE, CACHE_SECONDS)
        self._by_token: ExpiringCache[bytes, tuple[Player, int]] = ExpiringCache(CACHE_SIZE, CACHE_SECONDS)
        self._changed: dict[str, int] = {}
        self._changes = 0

    def forget(self, player_id: str | None = None) -> None:
        """Drop what is cached about one player, or about all."""
        self._changes += 1
        if player_id is None or len(self._changed) >= CACHE_SIZE:
            for cache in (self._by_id, self._by_token, self._changed):
                cache.clear()
        if player_id is not None:
            self._by_id.discard(player_id)
            self._changed[player_id] = self._changes

    async def authenticate(self, token: str) -> Player:
        hashed = secret_hash(token)
        if (cached := self._by_token.get(hashed)) and cached[1] >= self._changed.get(cached[0].id, 0):
            return cached[0]
        if self._admin and hmac.compare_digest(hashed, self._admin):
            return THE_ADMIN
        changes = self._changes
        row = await self._store.by_token(hashed)
        if row is None:
            raise Unauthenticated("That token is not known. It may have been replaced.")
        player = _player(row)
        self._by_token[hashed] = player, changes
        return player

    async def note_tokens_in_use(self) -> None:
        """In the background, so that no request waits for a write only to be authenticated."""
        await asyncio.sleep(CACHE_SECONDS / 2)
        if in_use := self._by_token.live_keys():
            await self._store.note_use(in_use)

    async def find(self, ids: Iterable[str | None]) -> dict[str, Player]:
        """Those of the players that exist. Names are joined on reading, so nothing else holds one."""
        found, wanted = {}, []
        for player_id in ids:
            if player_id and (player := self._by_id.get(player_id)):
                found[player_id] = player
            elif player_id:
                wanted.append(player_id)
        if wanted:
            changes = self._changes
            for row in await self._store.find(wanted):
                found[row.id] = _player(row)
                if changes == self._changes:
                    self._by_id[row.id] = found[row.id]
        return found

    async def get(self, player_id: str) -> Player:
        if player := (await self.find([player_id])).get(player_id):
            return player
        raise NotFound(f"There is no player {player_id[:40]}.")

    async def erased(self) -> list[str]:
        return await self._store.erased()

    async def named(self, part: str, limit: int) -> list[Player]:
        """The newest players with this in their name, or in a text of theirs in a tournament, such as
        their name as an entrant. It reads every name, so it is only for moderators.
        """
        return [_player(row) for row in await self._store.named(part, limit)]
