"""Talk and announcements as named server-sent events in another feed, so that a page needs no second one."""

from collections.abc import AsyncIterator, Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.match.delay import LIVE
from turnlog.domain.talk import TALK_EVENTS, MessageRemoved, MessageSent, room_stream
from turnlog.services.feeds.channel import Source, named_event
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.queries.talk import Reader, TalkQueries
from turnlog.services.queries.visibility import reads_spectators
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.rooms import RoomRepository
from turnlog.services.runtime.shared_reads import SharedReads


class TalkFeeds:
    """Each connection starts with the present state, so there is nothing to resume."""

    def __init__(
        self, queries: TalkQueries, rooms: RoomRepository, matches: MatchRepository, hub: Hub
    ) -> None:
        self._queries, self._rooms, self._matches, self._hub = queries, rooms, matches, hub
        self._announcement_reads = SharedReads[tuple[int, bytes]]()

    async def with_match(self, subscription: Subscription, reader: Reader) -> AsyncIterator[bytes | None]:
        """For a subscription that follows the match already. None stands for a heartbeat."""
        match, spectators = reader.visible.match, room_stream("spectators", reader.visible.match.id)
        # Whether they may read the spectators changes when they sit down, and when the match ends or reopens.
        rooms = reader.rooms | {spectators: LIVE}
        heads = await self._queries.heads(rooms)
        for stream, delay in rooms.items():
            source = Source(stream, delay, "talk", self._render_messages)
            self._hub.follow(subscription, source, heads[stream], heads[stream])
        yield named_event(b"talk", await self._queries.latest(reader, heads))
        if table := match.terms.table:
            yield await self.follow_announcements(subscription, table.tournament_id)
        while True:
            if (burst := await subscription.next()) is None:
                yield None
            elif burst.stream == match.id:
                yield burst.sse
            elif (frames := b"".join(burst.lines)) and (
                burst.stream != spectators or await self._still_reads_spectators(reader)
            ):
                yield frames

    async def follow_announcements(self, subscription: Subscription, tournament_id: str) -> bytes:
        """The first frame. Later ones are the lines of that room's bursts."""
        stream = room_stream("announcements", tournament_id)
        version, frame = await self._announcement_reads.get(stream, lambda: self._announcements(stream))
        self._hub.follow(
            subscription, Source(stream, LIVE, "talk", self._render_announcements), version, version
        )
        return frame

    async def _still_reads_spectators(self, reader: Reader) -> bool:
        """Rendering the burst has just brought the cached match up to date."""
        match_id = reader.visible.match.id
        head = self._matches.cached(match_id) or await self._matches.head(match_id)
        return reads_spectators(head, reader.speaker)

    async def _announcements(self, stream: str) -> tuple[int, bytes]:
        room = await self._rooms.head(stream)
        return room.version, named_event(b"announcements", await self._queries.announcements_in(room))

    async def _render_announcements(self, entries: Sequence[Entry], live: bool) -> list[bytes]:
        _, frame = await self._announcements(entries[0].envelope.stream)
        return [b""] * (len(entries) - 1) + [frame]

    async def _render_messages(self, entries: Sequence[Entry], live: bool) -> list[bytes]:
        messages = {message.id: message for message in await self._queries.messages(entries)}
        frames = []
        for entry in entries:
            match TALK_EVENTS.read(entry.envelope):
                case MessageRemoved(message_id):
                    frames.append(named_event(b"talk-removed", {"id": message_id}))
                case MessageSent(message_id) if message_id in messages:
                    frames.append(named_event(b"talk-message", messages[message_id]))
                case _:
                    frames.append(b"")
        return frames
