"""One build of one projection in Redis: a hash of values, and one sorted set that holds all its lists.

With only two keys, each script can check cheaply that nothing has been lost.
"""

from collections.abc import Mapping, Sequence
from itertools import chain
from typing import NamedTuple

import msgspec
from msgspec import Struct

from turnlog.infra.postgres.tail import Cursor
from turnlog.infra.redis import RedisStore
from turnlog.projections import scripts

ABANDONED_MS = 120_000
"""A generation that is being built expires this long after its last write, in case its builder died."""


class Checkpoint(Struct, frozen=True, array_like=True):
    """How far a generation has read."""

    generation: str
    version: int
    cursor: Cursor
    outdated: int = 0
    """The position of the last event that only a rebuild can take into account, if there is one."""


class Listing(NamedTuple):
    """A value's place in a list. Lists sort by `order` as text. No part may hold a tab."""

    list: str
    order: str
    field: str


class Span(NamedTuple):
    """Part of a list: what comes after the order `after`, in the direction of reading."""

    list: str
    after: str | None = None
    limit: int = 100
    backwards: bool = False


class Page(NamedTuple):
    skipped: int
    """Reading forwards, how many listings come before these."""
    rows: list[tuple[str, bytes]]
    """Each listing's order and value."""


class ReadResult(NamedTuple):
    checkpoint: Checkpoint
    values: dict[str, bytes]
    pages: list[Page]


class CheckpointMoved(Exception):
    """A generation is not at the checkpoint that was expected: it was lost, or another process wrote."""


_encode = msgspec.json.Encoder().encode
_decode = msgspec.json.Decoder(Checkpoint).decode


def _bounds(span: Span) -> tuple[str | int, ...]:
    # A newline sorts just after the tab that ends each part of a listing.
    start, end = f"{span.list}\t", f"{span.list}\n"
    if span.after is None:
        low, high = start, end
    elif span.backwards:
        low, high = start, f"{start}{span.after}\t"
    else:
        low, high = f"{start}{span.after}\n", end
    return start, low, high, int(span.backwards), span.limit


class Generation:
    """The live one, or with `building`, one that no reader sees yet."""

    def __init__(self, redis: RedisStore, log_id: str, name: str, building: str | None = None) -> None:
        self._redis = redis
        self._lifetime = ABANDONED_MS if building else 0
        # The braces keep all of a projection's generations on one node of a cluster.
        stem = f"turnlog:{{{log_id}:{name}}}:{building or 'live'}"
        self.keys = (f"{stem}:values", f"{stem}:listings")

    async def read(self, fields: Sequence[str] = (), spans: Sequence[Span] = ()) -> ReadResult | None:
        """None if the generation is missing or damaged."""
        bounds = chain.from_iterable(map(_bounds, spans))
        kept, values, pages = await scripts.READ(self._redis, self.keys, len(fields), *fields, *bounds)
        if not kept:
            return None
        return ReadResult(
            _decode(kept),
            {field: value for field, value in zip(fields, values, strict=True) if value is not None},
            [
                Page(skipped, list(zip((each.decode().split("\t")[1] for each in listed), rows, strict=True)))
                for skipped, listed, rows in pages
            ],
        )

    async def checkpoint(self) -> Checkpoint | None:
        found = await self.read()
        return found.checkpoint if found else None

    async def write(
        self,
        before: Checkpoint | None,
        after: Checkpoint,
        values: Mapping[str, bytes | None],
        listings: Mapping[Listing, bool],
    ) -> None:
        """All of it, once; or `CheckpointMoved` and none of it."""
        steps: tuple[Sequence[str | bytes], ...] = (
            [part for field, value in values.items() if value is not None for part in (field, value)],
            [field for field, value in values.items() if value is None],
            ["\t".join(listing) for listing, listed in listings.items() if not listed],
            [part for listing, listed in listings.items() if listed for part in (b"0", "\t".join(listing))],
        )
        checkpoints, counts = (_encode(before) if before else b"", _encode(after)), map(len, steps)
        arguments = chain[str | bytes | int](checkpoints, [self._lifetime], counts, *steps)
        if not await scripts.WRITE(self._redis, self.keys, *arguments):
            raise CheckpointMoved

    async def replace(self, live: "Generation", checkpoint: Checkpoint) -> None:
        """Become the live generation in one step, which deletes the old one."""
        if not await scripts.SWITCH(self._redis, (*self.keys, *live.keys), _encode(checkpoint)):
            raise CheckpointMoved

    async def discard(self, checkpoint: Checkpoint | None) -> None:
        """Delete the generation if it is damaged, or still at this checkpoint."""
        await scripts.DISCARD(self._redis, self.keys, _encode(checkpoint) if checkpoint else b"")
