"""Loading and caching the rooms of table talk and announcements."""

from collections.abc import Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import NotFound
from turnlog.domain.talk import STREAM_PREFIX, Room, fold, room_stream
from turnlog.infra.postgres.appends import Text
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.repository import Repository

CACHED_ROOMS = 20_000


class RoomRepository(Repository[Room]):
    noun, prefix = "room", STREAM_PREFIX
    checkpoint_every = 512

    def __init__(self, log: Log) -> None:
        super().__init__(log, CACHED_ROOMS)

    def _weight(self, state: Room) -> int:
        return 1

    async def _fold(self, state: Room | None, entries: Sequence[Entry]) -> Room:
        return fold(state or Room(entries[0].envelope.stream), entries)

    async def head(self, stream: str) -> Room:
        """Nothing creates a room: until its first event it is empty."""
        try:
            return await super().head(stream)
        except NotFound:
            return Room(stream)

    async def is_talk_on(self, match: Match) -> bool:
        table = match.terms.table
        return table is None or (await self.head(room_stream("announcements", table.tournament_id))).talk_on

    async def text(self, message_id: str) -> Text:
        text = (await self._log.texts([message_id])).get(message_id)
        if text is None or not text.stream.startswith(STREAM_PREFIX):
            raise NotFound("There is no such message. It may have been removed already.")
        return text
