"""The JSON of reports, invitations and the moderators' log."""

from datetime import datetime

from msgspec import Struct

from turnlog.domain.moderation import ActType, InvitedAs, ReportKind
from turnlog.services.runtime.players import Player


class AbuseReport(Struct, frozen=True):
    id: str
    at: datetime
    reporter: Player
    reason: str
    kind: ReportKind
    subject: str
    """The id of the player, message, tournament or season."""
    player: Player
    """Whose it is."""
    text: str | None
    """A name as it was then; a message; or an event's name and description. Null once it has gone."""
    place: str | None
    """The match or tournament that a message is in."""


class ReportQueue(Struct, frozen=True):
    reports: list[AbuseReport]
    next: str | None


class Notice(Struct, frozen=True):
    """An act, as the player whom it concerns is told of it."""

    at: datetime
    type: ActType
    subject: str | None
    reason: str | None
    """Null if the admin gave none, or the player has been erased."""
    detail: str | None
    """The name before a rename, a role, or the kind of a report."""
    until: datetime | None


class ModerationAct(Notice, frozen=True):
    author: Player
    player: Player | None


class ModerationLog(Struct, frozen=True):
    acts: list[ModerationAct]
    next: str | None


class OpenInvitation(Struct, frozen=True):
    id: str
    role: InvitedAs
    uses_left: int
    expires_at: datetime
    author: Player
    reason: str


class InvitationList(Struct, frozen=True):
    invitations: list[OpenInvitation]
    next: str | None
