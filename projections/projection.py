"""What a projection is: the events that it reads, and a function from a batch of them to absolute values."""

from collections.abc import Awaitable, Callable, Iterable

from msgspec import Struct

from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tail import LoggedEvent
from turnlog.projections.generation import Checkpoint, CheckpointMoved, Generation, Listing


class Batch:
    """Events in the log's order, and what they change. The changes are written together or not at all."""

    def __init__(
        self,
        events: list[LoggedEvent],
        log: Log,
        generation: Generation,
        before: Checkpoint | None,
        horizon: int,
    ) -> None:
        self.events, self.log = events, log
        self.horizon = horizon
        """In a rebuild, the log's head when it began, up to which a projection may look ahead. Else 0."""
        self.outdated = 0
        """Set this to the position of an event that only a rebuild can take into account."""
        self.values: dict[str, bytes | None] = {}
        self.listings: dict[Listing, bool] = {}
        self._generation, self._before = generation, before

    async def load(self, fields: Iterable[str]) -> dict[str, bytes]:
        """Those of the fields that had a value before this batch."""
        wanted = list(set(fields))
        if not wanted or self._before is None:
            return {}
        found = await self._generation.read(wanted)
        if found is None or found.checkpoint != self._before:
            raise CheckpointMoved
        return found.values

    def put(self, field: str, value: bytes | None) -> None:
        """None deletes the field. Names that start with `#` are the generation's own."""
        self.values[field] = value

    def enlist(self, listing: Listing) -> None:
        self.listings[listing] = True

    def delist(self, listing: Listing) -> None:
        self.listings[listing] = False


class Projection(Struct, frozen=True, kw_only=True):
    name: str
    version: int
    """Raise it when the stored values change shape or meaning, and servers rebuild by themselves."""
    streams: tuple[str, ...]
    """How the ids of its streams start."""
    types: tuple[str, ...]
    apply: Callable[[Batch], Awaitable[None]]
    """It reads no clock and stores no name, and its outcome does not depend on where batches end."""
