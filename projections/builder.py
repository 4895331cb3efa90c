"""Applies the log to one projection: a batch at a time, or all of it into a new generation."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress

from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tail import READ_EVENTS, Cursor, Diverged, EventPage, Tail
from turnlog.infra.redis import RedisStore
from turnlog.projections.generation import Checkpoint, CheckpointMoved, Generation
from turnlog.projections.projection import Batch, Projection

CLEANUP_SECONDS = 1

Progress = Callable[[int, int], None]
"""Gets the position that has been reached, and the log's head."""


class Builder:
    def __init__(
        self, projection: Projection, log: Log, redis: RedisStore, log_id: str, most: int = READ_EVENTS
    ) -> None:
        self.projection = projection
        self.live = Generation(redis, log_id, projection.name)
        self._log, self._tail, self._most = log, Tail(log.database), most
        self._redis, self._log_id = redis, log_id

    async def catch_up(self) -> Checkpoint | None:
        """Bring the live generation to the log's head. None if there is none that can be trusted."""
        while True:
            checkpoint = await self.live.checkpoint()
            if checkpoint is None or checkpoint.version != self.projection.version:
                break
            try:
                while True:
                    page = await self._tail.read(checkpoint.cursor, self.projection.types, self._most)
                    if page.end != checkpoint.cursor:
                        checkpoint = await self._apply(self.live, checkpoint, checkpoint.generation, page)
                    if page.end.position == page.head:
                        return checkpoint
            except CheckpointMoved:
                continue
            except Diverged:
                break
        await self.live.discard(checkpoint)
        return None

    async def rebuild(self, progress: Progress | None = None) -> Checkpoint:
        """Build a new generation beside the live one, which serves until the switch."""
        name = secrets.token_hex(6)
        generation = Generation(self._redis, self._log_id, self.projection.name, name)
        identity = await self._log.identity()
        cursor, checkpoint = Cursor(0, "", identity.epoch), None
        try:
            while True:
                page = await self._tail.read(cursor, self.projection.types, self._most)
                checkpoint = await self._apply(generation, checkpoint, name, page, identity.position)
                cursor = page.end
                if progress:
                    progress(cursor.position, page.head)
                if cursor.position == page.head:
                    await generation.replace(self.live, checkpoint)
                    return checkpoint
        except CheckpointMoved:
            raise Unavailable("Redis lost keys in the middle of the rebuild. Try again.") from None
        except Diverged:
            raise Unavailable("The database was restored in the middle of the rebuild. Try again.") from None
        finally:
            # What a failed rebuild leaves would expire, but a full Redis needs the room now.
            with suppress(Unavailable, TimeoutError):
                await asyncio.wait_for(generation.discard(checkpoint), CLEANUP_SECONDS)

    async def _apply(
        self, generation: Generation, before: Checkpoint | None, name: str, page: EventPage, horizon: int = 0
    ) -> Checkpoint:
        projection = self.projection
        events = [event for event in page.events if event.envelope.stream.startswith(projection.streams)]
        batch = Batch(events, self._log, generation, before, horizon)
        if events:
            await projection.apply(batch)
        outdated = batch.outdated or (before.outdated if before else 0)
        after = Checkpoint(name, projection.version, page.end, outdated)
        await generation.write(before, after, batch.values, batch.listings)
        return after
