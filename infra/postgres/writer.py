"""Group commit: whatever waits while one transaction is on its way to disk goes into the next."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from copy import copy
from typing import Literal

import asyncpg

from turnlog.domain.refusals import Malformed, Unavailable
from turnlog.infra import metrics
from turnlog.infra.postgres.appends import Append, arguments
from turnlog.infra.postgres.database import Database
from turnlog.infra.postgres.failures import outage_cause, refusal_cause
from turnlog.infra.postgres.queries import queries

SQL = queries("log")
MAX_BATCH = 256
MAX_WAITING = 4096
IN_DOUBT = (
    "The database did not confirm this command, so it may or may not have counted. "
    "Send it again with the same Idempotency-Key."
)

Outcome = Literal["appended", "moved", "repeated"]
"""`moved`: a stream's head was not the expected one. `repeated`: its idempotency key has been used."""

_OUTCOMES: dict[str, Outcome] = {"a": "appended", "m": "moved", "r": "repeated"}
_Waiting = tuple[Append, "asyncio.Future[Outcome]"]


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: deque[_Waiting] = deque()
        self._task: asyncio.Task[None] | None = None
        self.on_commit: list[Callable[[Sequence[Append]], None]] = []
        """Each is told what was appended, once it is committed."""
        self.refused: Append | None = None
        """An append that the database could not store, until `retry_refused` finds that it can."""
        self.on_refusal = asyncio.Event()

    def append(self, append: Append) -> "asyncio.Future[Outcome]":
        """Resolves only after the commit."""
        if len(self._waiting) >= MAX_WAITING:
            raise Unavailable("The server has more commands waiting than it can take. Try again.")
        future: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((append, future))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain())
        return future

    async def idle(self) -> None:
        if self._task:
            await asyncio.wait([self._task])

    async def retry_refused(self) -> str | None:
        """Try that append again and roll it back. Gives the cause if the database still refuses it."""
        if (append := self.refused) is None:
            return None
        async with self._database.connection() as connection:
            trial = connection.transaction()
            await trial.start()
            cause = None
            try:
                await connection.execute(SQL["append"], *arguments([append]))
            except asyncpg.PostgresError as error:
                if not (cause := refusal_cause(error)) and outage_cause(error):
                    raise
            finally:
                await trial.rollback()
        if cause is None and self.refused is append:
            self.refused = None
        return cause and f"{cause} Try again."

    async def _drain(self) -> None:
        while self._waiting:
            await self._commit(self._next_batch())

    def _next_batch(self) -> list[_Waiting]:
        """A batch is checked against the database as it was, so appends that conflict wait for the next."""
        batch: list[_Waiting] = []
        conflicting: list[_Waiting] = []
        claimed: set[object] = set()
        while self._waiting and len(batch) < MAX_BATCH:
            append = self._waiting[0][0]
            claims: list[object] = [write.stream for write in append.writes]
            if append.idempotency:
                claims.append(append.idempotency.key)
            (batch if claimed.isdisjoint(claims) else conflicting).append(self._waiting.popleft())
            claimed.update(claims)
        self._waiting.extendleft(reversed(conflicting))
        return batch

    async def _send(self, appends: Sequence[Append]) -> str:
        in_doubt = False
        try:
            async with self._database.connection() as connection:
                in_doubt = True
                try:
                    return str(await connection.fetchval(SQL["append"], *arguments(appends)))
                except asyncpg.ReadOnlySQLTransactionError:
                    in_doubt = False
                    raise
                except asyncpg.PostgresError as error:
                    if refusal_cause(error):
                        in_doubt = False
                        self._note_refusal(appends)
                    raise
        except Unavailable:
            if in_doubt:
                raise Unavailable(IN_DOUBT) from None
            raise

    def _note_refusal(self, appends: Sequence[Append]) -> None:
        """Only one that is as small as a move counts: a whole round may fail where moves would fit."""
        if moves := [append for append in appends if len(append.writes) == 1]:
            self.refused = moves[0]
            self.on_refusal.set()

    async def _commit(self, batch: Sequence[_Waiting]) -> None:
        try:
            codes = await self._send([append for append, _ in batch])
        except Exception as error:
            if isinstance(error, asyncpg.PostgresError | Malformed) and len(batch) > 1:
                # The transaction rolled back. Sent one by one, only the command at fault fails.
                for waiting in batch:
                    await self._commit([waiting])
                return
            for _, future in batch:
                if not future.done():
                    future.set_exception(copy(error) if isinstance(error, Unavailable) else error)
            return
        metrics.BATCH_SIZE.observe(len(batch))
        for (_, future), code in zip(batch, codes, strict=True):
            if not future.done():
                future.set_result(_OUTCOMES[code])
        committed = [append for (append, _), code in zip(batch, codes, strict=True) if code == "a"]
        for listener in self.on_commit:
            asyncio.get_running_loop().call_soon(listener, committed)
