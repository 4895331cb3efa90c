"""An account's roles, ban and held name, and the kinds of report and of moderator's act."""

from datetime import UTC, datetime
from typing import Literal

from msgspec import Struct

from turnlog.domain.refusals import Forbidden

Role = Literal["moderator", "organizer"]
"""An organizer may create tournaments where that is by invitation only."""
Flag = Role | Literal["banned", "name-held"]
InvitedAs = Literal["player", "organizer"]
SignInMethod = Literal["registration", "code", "admin-code", "recovery", "passkey", "replacement"]
ReportKind = Literal["name", "message", "tournament", "season"]
ActType = Literal[
    "ban",
    "lift-ban",
    "rename",
    "free-name",
    "remove-message",
    "remove-tournament",
    "remove-season",
    "dismiss-report",
    "appoint",
    "dismiss",
    "invite",
    "withdraw-invitation",
    "issue-code",
    "strike",
    "lift-strike",
    "erase-player",
    "erase-text",
]

UNTOLD: tuple[ActType, ...] = ("dismiss-report",)
"""A player is told of every other act that concerns them."""


class Ban(Struct, frozen=True):
    reason: str
    until: datetime | None
    """Null if it is for good."""


class AccountStatus(Struct, frozen=True):
    roles: tuple[Role, ...] = ()
    ban: Ban | None = None
    name_held: bool = False
    recoverable: bool = False
    """Whether it has a recovery phrase or a passkey."""
    last_notice_at: datetime | None = None

    @property
    def moderates(self) -> bool:
        return "moderator" in self.roles and self.ban is None

    @property
    def organizes(self) -> bool:
        return bool(self.roles) and self.ban is None

    def refuse_banned(self) -> None:
        if ban := self.ban:
            span = f"until {ban.until.astimezone(UTC):%Y-%m-%d %H:%M} UTC" if ban.until else "for good"
            raise Forbidden(f"You are banned {span}. The reason given: {ban.reason}")
