"""What the commands on accounts share: a transaction that counts once for each key, and new tokens."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple

from turnlog.domain.moderation import SignInMethod
from turnlog.domain.refusals import Conflict, Forbidden, NotFound, Unauthenticated, Unavailable
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.players import PlayerChanges, PlayerStore
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.players import secret_hash


class Made(NamedTuple):
    id: str
    secret: str = ""


class _Repeated(Exception):
    """Rolls back a change whose Idempotency-Key another request has just used."""


class AccountWriter:
    def __init__(self, store: PlayerStore, log: Log, forget: Callable[[str], None]) -> None:
        self._store, self._log, self._forget = store, log, forget

    @asynccontextmanager
    async def changes(self) -> AsyncIterator[PlayerChanges]:
        """Other processes hear of the changed players from Postgres. This one must know before it answers."""
        async with self._store.changes() as changes:
            yield changes
        for player_id in changes.announced:
            self._forget(player_id)

    async def once(
        self, change: Callable[[PlayerChanges], Awaitable[Made]], key: IdempotencyKey | None
    ) -> Made:
        """A repeat gets the first answer, even if the change itself would now be refused."""
        failure: Exception = Unavailable("Another request is using that Idempotency-Key. Try again.")
        try:
            async with self.changes() as changes:
                made = await change(changes)
                if key and not await changes.keep(key.record(made.id, secret=made.secret or None)):
                    raise _Repeated
            return made
        except _Repeated:
            pass
        except (Unauthenticated, Forbidden, NotFound, Conflict) as refusal:
            failure = refusal
        if key and (record := await earlier_request(self._log, key)):
            return Made(record.subject, key.secret_in(record) if record.sealed else "")
        raise failure


async def lock(changes: PlayerChanges, player_id: str) -> None:
    if not await changes.lock(player_id):
        raise NotFound("That player has been erased.")


async def new_token(changes: PlayerChanges, player_id: str, device: str | None, method: SignInMethod) -> Made:
    token = f"tl_{secrets.token_urlsafe(32)}"
    await changes.add_token(player_id, secret_hash(token), device, method)
    return Made(player_id, token)
