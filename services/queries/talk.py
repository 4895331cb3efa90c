"""Table talk as far as a viewer may read it, and a tournament's announcements."""

from collections.abc import Callable, Sequence
from heapq import merge
from itertools import islice
from typing import NamedTuple

from turnlog.domain.chain import Entry
from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.delay import Delay
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import NotFound
from turnlog.domain.talk import TALK_EVENTS, MessageSent, Room, RoomName, Speaker, room_of, room_stream
from turnlog.infra.postgres.log import Log
from turnlog.services.queries.views.talk import Announcements, Message, TalkPage
from turnlog.services.queries.visibility import Visibility, VisibleMatch, readable_rooms
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.players import ERASED, THE_ADMIN, Player, PlayerRepository
from turnlog.services.runtime.rooms import RoomRepository
from turnlog.services.runtime.seat_names import SeatNames
from turnlog.services.runtime.times import moment
from turnlog.services.runtime.tournaments import TournamentRepository

MATCH_ROOMS: tuple[RoomName, ...] = ("players", "spectators")
LATEST_MESSAGES = 100
"""Of each room."""
LATEST_ANNOUNCEMENTS = 20
_BEFORE, _AFTER = 20, 10
"""The messages that a dossier has on each side of its move."""

Versions = dict[str, int]
"""A version of each room's stream."""


class Reader(NamedTuple):
    visible: VisibleMatch
    speaker: Speaker

    @property
    def rooms(self) -> dict[str, Delay]:
        return readable_rooms(self.visible, self.speaker)


class Posted(NamedTuple):
    subject_id: str
    """Of its match or tournament."""
    message: Message


class TalkQueries:
    def __init__(
        self,
        rooms: RoomRepository,
        matches: MatchRepository,
        tournaments: TournamentRepository,
        visibility: Visibility,
        players: PlayerRepository,
        seat_names: SeatNames,
        log: Log,
        now: Callable[[], int],
    ) -> None:
        self._rooms, self._matches, self._tournaments = rooms, matches, tournaments
        self._visibility, self._players, self._seat_names = visibility, players, seat_names
        self._log, self._now = log, now

    async def reader(self, match_id: str, viewer: Player | None, invite: str | None = None) -> Reader:
        visible = await self._visibility.match(match_id, viewer, invite)
        role = await self._tournaments.role_at(visible.match, viewer.id) if viewer else TournamentRole()
        return Reader(visible, Speaker(viewer.id if viewer else None, role))

    async def page(self, reader: Reader, after: Sequence[int], limit: int) -> TalkPage:
        """`after` has a version for each of `MATCH_ROOMS`."""
        streams = [room_stream(room, reader.visible.match.id) for room in MATCH_ROOMS]
        read, heads = dict(zip(streams, after, strict=True)), await self.heads(reader.rooms)
        found = [await self._read(each, read[each], min(read[each] + limit, heads[each])) for each in heads]
        entries = list(islice(merge(*found, key=_time), limit))
        read |= {envelope.stream: envelope.version for envelope, _, _ in entries}
        more = any(read[each] < heads[each] for each in heads)
        return await self._page(reader, entries, ".".join(map(str, read.values())) if more else None)

    async def latest(self, reader: Reader, heads: Versions) -> TalkPage:
        found = [await self._read(each, heads[each] - LATEST_MESSAGES, heads[each]) for each in reader.rooms]
        return await self._page(reader, list(merge(*found, key=_time)), None)

    async def around(self, match: Match, time: int) -> list[Message]:
        """For a dossier: the players' room up to a time, and a little beyond it."""
        stream = room_stream("players", match.id)
        version = await self._log.version_at(stream, time)
        return await self.messages(await self._read(stream, version - _BEFORE, version + _AFTER))

    async def heads(self, rooms: dict[str, Delay]) -> Versions:
        """The last version of each that its delay no longer hides."""
        heads, now = await self._log.versions(rooms), self._now()
        for stream, delay in rooms.items():
            if delay and heads[stream]:
                heads[stream] = await self._log.version_at(stream, delay.latest_shown(now))
        return heads

    async def announcements(self, tournament_id: str) -> Announcements:
        await self._tournaments.existing(tournament_id)
        return await self.announcements_in(
            await self._rooms.head(room_stream("announcements", tournament_id))
        )

    async def announcements_in(self, room: Room) -> Announcements:
        messages = await self.messages(
            await self._read(room.id, room.version - LATEST_ANNOUNCEMENTS, room.version)
        )
        current = next((each for each in messages if each.id == room.latest), None)
        return Announcements(current, messages, room.talk_on)

    async def sent(self, entry: Entry) -> Message:
        """For its author."""
        if not (found := await self.messages([entry])):
            raise NotFound("That message was sent, and has been removed since.")
        return found[0]

    async def message(self, message_id: str) -> Posted:
        """Unfiltered, for a report: nobody can guess an id, so whoever has one was shown its message."""
        stream = (await self._rooms.text(message_id)).stream
        entry = await self._log.first_holding(stream, message_id)
        return Posted(room_of(stream)[1], await self.sent(entry))

    async def messages(self, entries: Sequence[Entry]) -> list[Message]:
        """Those among some events of one match's or tournament's rooms whose text has not been erased."""
        events = [(each.envelope, TALK_EVENTS.read(each.envelope)) for each in entries]
        sent = [(envelope, event) for envelope, event in events if isinstance(event, MessageSent)]
        if not (texts := await self._log.texts([event.text_hash for _, event in sent])):
            return []
        authors = await self._players.find({text.owner for text in texts.values()}) | {ADMIN: THE_ADMIN}
        room, subject_id = room_of(sent[0][0].stream)
        match = await self._matches.head(subject_id) if room in MATCH_ROOMS else None
        # In a tournament a seat goes by its entrant's name.
        table = match.terms.table if match else None
        entrants = await self._seat_names.of_match(match.players, table) if match and table else None
        return [
            Message(
                id=text.id,
                room=room_of(envelope.stream)[0],
                by=text.owner,
                name=(entrants[event.seat] if entrants and event.seat is not None else None)
                or (authors[text.owner].name if text.owner in authors else ERASED),
                seat=event.seat,
                text=text.body,
                at=moment(envelope.at),
                version=event.match_version,
                move=match.numbering.count_at(event.match_version) if match and event.match_version else None,
            )
            for envelope, event in sent
            if (text := texts.get(event.text_hash))
        ]

    async def _read(self, stream: str, after: int, through: int) -> list[Entry]:
        return await self._log.read(stream, after, through) if through > max(0, after) else []

    async def _page(self, reader: Reader, entries: Sequence[Entry], following: str | None) -> TalkPage:
        match = reader.visible.match
        messages = await self.messages(entries)
        return TalkPage(messages, following, reader.speaker.room(match), await self._rooms.is_talk_on(match))


def _time(entry: Entry) -> int:
    return entry.envelope.at
