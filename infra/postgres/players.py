"""The rows of players, tokens and sign-in codes. Tokens and codes are stored as hashes."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import NamedTuple, get_args

from turnlog.domain.moderation import UNTOLD, AccountStatus, Ban, Role, SignInMethod
from turnlog.infra.postgres.accounts import AccountChanges
from turnlog.infra.postgres.appends import IdempotencyRecord
from turnlog.infra.postgres.database import Connection, Database
from turnlog.infra.postgres.log import keep_idempotency_record
from turnlog.infra.postgres.moderation import Act, ModerationChanges
from turnlog.infra.postgres.queries import queries

SQL = queries("players")


class PlayerRow(NamedTuple):
    id: str
    name: str | None
    """None once erased."""
    bot: str | None


class PlayerChanges:
    """One transaction. Whatever changes a name or a status, or ends a token, also notifies every process."""

    def __init__(self, transaction: Connection) -> None:
        self._transaction = transaction
        self.account, self.moderation = AccountChanges(transaction), ModerationChanges(transaction)
        self.announced: set[str] = set()

    async def announce(self, player_id: str) -> None:
        self.announced.add(player_id)
        await self._transaction.execute(SQL["announce"], player_id)

    async def log(self, act: Act) -> None:
        await self.moderation.log(act)
        if act.player:
            await self.announce(act.player)

    async def add(self, player: PlayerRow) -> None:
        await self._transaction.execute(SQL["add"], *player)

    async def lock(self, player_id: str) -> bool:
        """False if the player has been erased."""
        return bool(await self._transaction.fetchval(SQL["lock"], player_id))

    async def holder_of(self, token_hash: bytes) -> str | None:
        player_id: str | None = await self._transaction.fetchval(SQL["by_token"], token_hash)
        return player_id

    async def rename(self, player_id: str, name: str) -> None:
        await self._transaction.execute(SQL["rename"], player_id, name)
        await self.announce(player_id)

    async def erase(self, player_id: str) -> None:
        for statement in ("erase", "erase_account"):
            await self._transaction.execute(SQL[statement], player_id)
        await self.end_tokens(player_id)

    async def add_token(
        self, player_id: str, token_hash: bytes, device: str | None, method: SignInMethod
    ) -> None:
        await self._transaction.execute(SQL["add_token"], token_hash, player_id, device, method)

    async def end_token(self, player_id: str, token_hash: bytes) -> None:
        await self._transaction.execute(SQL["drop_token"], token_hash)
        await self.announce(player_id)

    async def end_device(self, player_id: str, device_id: str) -> bool:
        """Any sign-in code goes too, since that device may hold it."""
        await self._transaction.execute(SQL["drop_code"], player_id)
        await self.announce(player_id)
        return await self.account.drop_device(player_id, device_id)

    async def end_tokens(self, player_id: str) -> None:
        """The code goes first, and apart: that waits for a sign-in under way, whose token then goes too."""
        for statement in ("drop_code", "drop_tokens"):
            await self._transaction.execute(SQL[statement], player_id)
        await self.announce(player_id)

    async def add_code(self, player_id: str, code_hash: bytes, seconds: int, *, by_admin: bool) -> None:
        await self._transaction.execute(SQL["add_code"], code_hash, player_id, seconds, by_admin)

    async def spend_code(self, code_hash: bytes) -> tuple[str, bool] | None:
        """The player whose code it was, and whether the admin issued it, if it was still good."""
        row = await self._transaction.fetchrow(SQL["spend_code"], code_hash)
        return (row[0], row[1]) if row else None

    async def keep(self, record: IdempotencyRecord) -> bool:
        """False if another request holds the key."""
        return await keep_idempotency_record(self._transaction, record)


class PlayerStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def by_token(self, token_hash: bytes) -> PlayerRow | None:
        row = await self._database.row(SQL["by_token"], token_hash)
        return PlayerRow(*row) if row else None

    async def note_use(self, token_hashes: list[bytes]) -> None:
        await self._database.execute(SQL["note_use"], token_hashes)

    async def find(self, ids: list[str]) -> list[PlayerRow]:
        return [PlayerRow(*row) for row in await self._database.fetch(SQL["find"], ids)]

    async def named(self, part: str, limit: int) -> list[PlayerRow]:
        return [PlayerRow(*row) for row in await self._database.fetch(SQL["named"], part, limit)]

    async def status(self, player_id: str) -> AccountStatus:
        flags, reason, until, *rest = (await self._database.fetch(SQL["status"], player_id, UNTOLD))[0]
        roles = tuple(flag for flag in flags if flag in get_args(Role))
        ban = Ban(reason, until) if "banned" in flags else None
        return AccountStatus(roles, ban, "name-held" in flags, *rest)

    async def erased(self) -> list[str]:
        return [row[0] for row in await self._database.fetch(SQL["erased"])]

    @asynccontextmanager
    async def changes(self) -> AsyncIterator[PlayerChanges]:
        async with self._database.transaction() as transaction:
            yield PlayerChanges(transaction)
