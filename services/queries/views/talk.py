"""The JSON of table talk and announcements."""

from datetime import datetime

from msgspec import Struct

from turnlog.domain.talk import RoomName


class Message(Struct, frozen=True, kw_only=True):
    id: str
    room: RoomName
    by: str
    name: str
    seat: int | None
    """In the players' room, null for an arbiter or a scorer."""
    text: str
    at: datetime
    version: int | None
    """Of the match, as the author could see it. Null for an announcement."""
    move: int | None
    """How many moves had been made by then."""


class TalkPage(Struct, frozen=True):
    messages: list[Message]
    """Oldest first."""
    next: str | None
    room: RoomName
    """The one that the caller's messages go to."""
    on: bool
    """False while a director has switched talk off. Arbiters may still speak."""


class Announcements(Struct, frozen=True):
    current: Message | None
    """The one that phones and the projector show."""
    messages: list[Message]
    """The latest, oldest first."""
    talk_on: bool
