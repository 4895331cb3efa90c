"""Reads a projection: never a damaged one, nor one from before a restore, and seldom one that is behind."""

import asyncio
from collections.abc import Sequence

from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.tail import Diverged, Tail
from turnlog.projections.generation import Checkpoint, Generation, ReadResult, Span
from turnlog.projections.projection import Projection

WAIT_SECONDS = 1.0
"""How long a read waits for what was in the log when it began."""
FIRST_PAUSE_SECONDS = 0.004
LONGEST_PAUSE_SECONDS = 0.05


class Reader:
    def __init__(self, projection: Projection, live: Generation, tail: Tail) -> None:
        self._projection, self._live, self._tail = projection, live, tail
        self._waited_for = 0
        """The event that outdated the projection, if its rebuild has outlasted a read's wait."""

    async def read(
        self, fields: Sequence[str] = (), spans: Sequence[Span] = (), *, or_older: bool = True
    ) -> ReadResult:
        """All of it as of one checkpoint. Raises `Unavailable` while there is nothing sound to read.

        A caller with somewhere else to look says `or_older=False`, and is refused what is still behind.
        """
        loop = asyncio.get_running_loop()
        deadline, pause = loop.time() + WAIT_SECONDS, FIRST_PAUSE_SECONDS
        generation, target = None, None
        while True:
            found = await self._live.read(fields, spans)
            if found and found.checkpoint.generation != generation:
                required = await self._required_position(found.checkpoint)
                if required is None:
                    found = None
                else:
                    generation, target = found.checkpoint.generation, required if target is None else target
            if found and self._is_current(found.checkpoint, target or 0):
                return found
            if loop.time() >= deadline:
                break
            await asyncio.sleep(pause)
            pause = min(2 * pause, LONGEST_PAUSE_SECONDS)
        if found is None:
            raise Unavailable(f"The {self._projection.name} projection is being rebuilt. Try again.")
        if not or_older:
            raise Unavailable(f"The {self._projection.name} projection is behind the log. Try again.")
        self._waited_for = found.checkpoint.outdated
        return found

    async def _required_position(self, checkpoint: Checkpoint) -> int | None:
        """The position to wait for, or None if the checkpoint is not of this log and this release."""
        if checkpoint.version != self._projection.version:
            return None
        try:
            return await self._tail.required_position(checkpoint.cursor, self._projection.types)
        except Diverged:
            return None

    def _is_current(self, checkpoint: Checkpoint, target: int) -> bool:
        return checkpoint.cursor.position >= target and checkpoint.outdated in (0, self._waited_for)
