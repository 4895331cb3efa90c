"""The rows that let a player back in: devices, a recovery phrase and passkeys. Also what else is theirs."""

import hashlib
from datetime import datetime
from typing import NamedTuple

from turnlog.infra.postgres.database import Connection, Database
from turnlog.infra.postgres.queries import queries

SQL = queries("accounts")


class TokenRow(NamedTuple):
    hash: bytes
    device: str | None
    signed_in_by: str | None
    created_at: datetime
    used_at: datetime | None

    @property
    def device_id(self) -> str:
        return hashlib.sha256(self.hash).hexdigest()[:16]


class PasskeyRow(NamedTuple):
    id: str
    player: str
    credential_id: bytes
    credential: bytes
    site: str
    sign_count: int
    device: str | None
    created_at: datetime | None = None
    used_at: datetime | None = None


class AccountChanges:
    """A part of `PlayerChanges`, in its transaction."""

    def __init__(self, transaction: Connection) -> None:
        self._transaction = transaction

    async def drop_device(self, player_id: str, device_id: str) -> bool:
        return bool(await self._transaction.fetchval(SQL["drop_device"], player_id, device_id))

    async def set_phrase(self, player_id: str, phrase_hash: bytes | None) -> None:
        await self._transaction.execute(SQL["drop_phrase"], player_id)
        if phrase_hash:
            await self._transaction.execute(SQL["add_phrase"], phrase_hash, player_id)

    async def holder_of_phrase(self, phrase_hash: bytes) -> str | None:
        player_id: str | None = await self._transaction.fetchval(SQL["by_phrase"], phrase_hash)
        return player_id

    async def count_passkeys(self, player_id: str) -> int:
        return len(await self._transaction.fetch(SQL["passkeys"], player_id))

    async def add_passkey(self, passkey: PasskeyRow) -> bool:
        """False if that credential is known already."""
        return bool(await self._transaction.fetchval(SQL["add_passkey"], *passkey[:7]))

    async def passkey(self, credential_id: bytes, site: str) -> PasskeyRow | None:
        row = await self._transaction.fetchrow(SQL["by_credential"], credential_id, site)
        return PasskeyRow(*row) if row else None

    async def use_passkey(self, passkey_id: str, sign_count: int) -> None:
        await self._transaction.execute(SQL["use_passkey"], passkey_id, sign_count)

    async def drop_passkeys(self, player_id: str, only: str | None = None) -> bool:
        return bool(await self._transaction.fetch(SQL["drop_passkeys"], player_id, only))


class AccountStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def tokens(self, player_id: str, limit: int) -> list[TokenRow]:
        """Newest first."""
        return [TokenRow(*row) for row in await self._database.fetch(SQL["devices"], player_id, limit)]

    async def dates(self, player_id: str) -> tuple[datetime, datetime | None]:
        """When the player registered, and when their recovery phrase was made."""
        registered, phrase = (await self._database.fetch(SQL["dates"], player_id))[0]
        return registered, phrase

    async def passkeys(self, player_id: str) -> list[PasskeyRow]:
        return [PasskeyRow(*row) for row in await self._database.fetch(SQL["passkeys"], player_id)]

    async def texts(self, player_id: str, after: str, limit: int) -> list[tuple[str, str, str]]:
        """The id, stream and body of each text that would be erased with the player."""
        return [tuple(row) for row in await self._database.fetch(SQL["texts"], player_id, after, limit)]

    async def refusals(
        self, player_id: str, after: int, limit: int
    ) -> list[tuple[int, str, int, str, str, str]]:
        """The id, match, time, command, problem and detail of each refused command."""
        return [tuple(row) for row in await self._database.fetch(SQL["refusals"], player_id, after, limit)]
