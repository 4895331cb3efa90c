"""Sending and removing messages, announcing to a tournament's hall, and switching its talk off."""

from collections.abc import Callable

from msgspec import Raw

from turnlog.domain.chain import Cause, Entry, chain_events, encode
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, Forbidden, Refusal
from turnlog.domain.talk import (
    MAX_MESSAGE,
    MessageRemoved,
    MessageSent,
    Room,
    Speaker,
    TalkEvent,
    TalkSwitched,
    fold,
    room_stream,
)
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Append, Text, Write, salted_text
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.limits import MESSAGES, RateLimits
from turnlog.services.runtime.rooms import RoomRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import Change, StreamWriter, UnitOfWork

_COMMANDS = {MessageSent: "send-message", MessageRemoved: "remove-message", TalkSwitched: "switch-talk"}


class TalkCommands:
    def __init__(
        self,
        writer: StreamWriter[Room],
        rooms: RoomRepository,
        tournaments: TournamentRepository,
        log: Log,
        limits: RateLimits,
        now: Callable[[], int],
    ) -> None:
        self._writer, self._rooms, self._tournaments = writer, rooms, tournaments
        self._log, self._limits, self._now = log, limits, now

    async def send(self, match: Match, by: str, body: str, key: IdempotencyKey | None = None) -> Entry:
        """`match` is as the author may see it."""
        speaker = Speaker(by, await self._tournaments.role_at(match, by))
        room, seat = speaker.room(match), speaker.seat(match)
        try:
            if not speaker.is_arbiter(match) and not await self._rooms.is_talk_on(match):
                raise Conflict("The director has switched talk off in this tournament.")
            text = self._text(room_stream(room, match.id), by, body, "A message")
        except Refusal as refusal:
            return (await self._writer.refuse(refusal, key)).entries[0]
        # Never dated before the move that it follows, or the delay would let it out first.
        return await self._append(
            text.stream, by, MessageSent(text.id, seat, match.version), text, key, match.at
        )

    async def announce(
        self, tournament_id: str, by: str, body: str, key: IdempotencyKey | None = None
    ) -> Entry:
        try:
            text = self._text(await self._announcements(tournament_id, by), by, body, "An announcement")
        except Refusal as refusal:
            return (await self._writer.refuse(refusal, key)).entries[0]
        return await self._append(text.stream, by, MessageSent(text.id), text, key)

    async def take_down(self, tournament_id: str, by: str, message_id: str) -> None:
        stream = await self._announcements(tournament_id, by)
        if (await self._rooms.text(message_id)).stream != stream:
            raise Forbidden("That is not one of this tournament's announcements.")
        await self.remove(message_id, by)

    async def switch(self, tournament_id: str, by: str, *, on: bool) -> None:
        require_director(await self._tournaments.existing(tournament_id), by, "switch its talk on or off")
        stream = room_stream("announcements", tournament_id)
        if (await self._rooms.head(stream)).talk_on != on:
            await self._append(stream, by, TalkSwitched(on))

    async def remove(self, message_id: str, by: str) -> Text:
        """Erase any message, and have open pages drop it. The caller has checked who may."""
        text = await self._rooms.text(message_id)
        if await self._log.erase_text(text.id):
            await self._append(text.stream, by, MessageRemoved(text.id))
        return text

    async def _announcements(self, tournament_id: str, by: str) -> str:
        if (await self._tournaments.existing(tournament_id)).role_of(by) is None:
            raise Forbidden("Only this tournament's staff can make or take down an announcement.")
        return room_stream("announcements", tournament_id)

    def _text(self, stream: str, by: str, body: str, what: str) -> Text:
        text = salted_text(stream, by, clean_name(body, what, MAX_MESSAGE))
        self._limits.spend(MESSAGES, by)
        return text

    async def _append(
        self,
        stream: str,
        by: str,
        event: TalkEvent,
        text: Text | None = None,
        key: IdempotencyKey | None = None,
        not_before: int = 0,
    ) -> Entry:
        cause = Cause(by, Raw(encode({"type": _COMMANDS[type(event)]})))
        async with UnitOfWork(self._writer, stream, key) as work:
            while True:
                room = await work.load()
                at = max(self._now(), room.at, not_before)
                entries = chain_events(stream, room.version, room.hash, at, cause, [event])
                append = Append(
                    [Write(stream, entries, room.version, room.hash)], texts=[text] if text else []
                )
                if committed := await work.commit(Change(append, fold(room, entries))):
                    return committed.entries[0]
