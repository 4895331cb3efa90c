"""Table talk and announcements. Each room is a stream of its own, so talking moves no match's version."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, cast

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.chain import GENESIS, Entry, Event, EventDecoder
from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN

STREAM_PREFIX = "talk:"
MAX_MESSAGE = 500

RoomName = Literal["players", "spectators", "announcements"]
"""A match has the first two, and a tournament the last."""


def room_stream(room: RoomName, subject_id: str) -> str:
    return f"{STREAM_PREFIX}{room}:{subject_id}"


def room_of(stream: str) -> tuple[RoomName, str]:
    """A room's name, and the id of its match or tournament."""
    _, room, subject_id = stream.split(":")
    return cast(RoomName, room), subject_id


class MessageSent(Event, frozen=True, omit_defaults=True):
    type = "message-sent"
    text_hash: str
    seat: int | None = None
    match_version: int | None = None
    """Of the match as the author could see it."""


class MessageRemoved(Event, frozen=True):
    type = "message-removed"
    text_hash: str


class TalkSwitched(Event, frozen=True):
    """Among a tournament's announcements: talk at its tables is on or off."""

    type = "talk-switched"
    on: bool


TalkEvent = MessageSent | MessageRemoved | TalkSwitched
TALK_EVENTS: EventDecoder[TalkEvent] = EventDecoder((MessageSent, MessageRemoved, TalkSwitched))


class Room(Struct, frozen=True):
    id: str
    version: int = 0
    hash: bytes = GENESIS
    at: int = 0
    latest: str | None = None
    """The last message's id. An announcement is up until the next one, or until it is removed."""
    talk_on: bool = True


def fold(room: Room, entries: Sequence[Entry]) -> Room:
    for envelope, _, digest in entries:
        room = replace(room, version=envelope.version, hash=digest, at=envelope.at)
        match TALK_EVENTS.read(envelope):
            case MessageSent(text_hash):
                room = replace(room, latest=text_hash)
            case TalkSwitched(on):
                room = replace(room, talk_on=on)
    return room


class Speaker(NamedTuple):
    """What somebody is to a match's talk."""

    player_id: str | None
    role: TournamentRole

    def seat(self, match: Match) -> int | None:
        """Taken, or reserved for them."""
        taken = match.seat_of(self.player_id)
        return self.role.reserved_seat(match) if taken is None else taken

    def is_arbiter(self, match: Match) -> bool:
        return self.seat(match) is None and (self.role.staff or self.player_id == ADMIN)

    def room(self, match: Match) -> RoomName:
        """Whoever may see the match live speaks in the players' room, which keeps to the delay."""
        scoring = self.player_id is not None and self.player_id == match.scorer
        return (
            "players" if self.seat(match) is not None or self.is_arbiter(match) or scoring else "spectators"
        )
