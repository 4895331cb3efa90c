"""The rows of roles, bans and held names, of reports and invitations, and of the moderators' log."""

from collections.abc import Collection
from datetime import datetime
from typing import Literal, NamedTuple

from turnlog.domain.moderation import ActType, Flag, InvitedAs, ReportKind
from turnlog.infra.postgres.database import Connection, Database
from turnlog.infra.postgres.queries import queries

SQL = queries("moderation")


class Act(NamedTuple):
    author: str
    type: ActType
    player: str | None = None
    """Whom it concerns."""
    subject: str | None = None
    """The match, tournament, text or invitation that it concerns."""
    reason: str | None = None
    detail: str | None = None
    until: datetime | None = None


class ReportRow(NamedTuple):
    id: str
    reporter: str
    kind: ReportKind
    subject: str
    player: str
    quote: str | None
    reason: str


class InvitationRow(NamedTuple):
    id: str
    role: InvitedAs
    uses_left: int
    expires_at: datetime
    author: str
    note: str


class ModerationChanges:
    """A part of `PlayerChanges`, in its transaction."""

    def __init__(self, transaction: Connection) -> None:
        self._transaction = transaction

    async def has_flag(self, player_id: str, flag: Flag) -> bool:
        return await self._transaction.fetchrow(SQL["flag"], player_id, flag) is not None

    async def set_flag(
        self, player_id: str, flag: Flag, detail: str | None = None, until: datetime | None = None
    ) -> bool:
        """False if it stood just so already. The caller holds the player's lock."""
        was = await self._transaction.fetchrow(SQL["flag"], player_id, flag)
        if was is not None and tuple(was) == (detail, until):
            return False
        await self.drop_flag(player_id, flag)
        await self._transaction.execute(SQL["add_flag"], player_id, flag, detail, until)
        return True

    async def drop_flag(self, player_id: str, flag: Flag) -> bool:
        return bool(await self._transaction.fetchval(SQL["drop_flag"], player_id, flag))

    async def log(self, act: Act) -> None:
        await self._transaction.execute(SQL["log"], *act)

    async def add_report(self, report: ReportRow) -> str:
        """Its id. A second report of one thing by one player takes the place of the first."""
        return str(await self._transaction.fetchval(SQL["add_report"], *report))

    async def report(self, report_id: str) -> ReportRow | None:
        row = await self._transaction.fetchrow(SQL["report"], report_id)
        return ReportRow(*row[:-1]) if row else None

    async def settle_reports(self, subject: str) -> None:
        await self._transaction.execute(SQL["settle_reports"], subject)

    async def add_invitation(self, invitation: InvitationRow, code_hash: bytes) -> None:
        await self._transaction.execute(SQL["add_invitation"], *invitation, code_hash)

    async def spend_invitation(self, code_hash: bytes) -> InvitationRow | None:
        row = await self._transaction.fetchrow(SQL["spend_invitation"], code_hash)
        return InvitationRow(*row) if row else None

    async def drop_invitation(self, invitation_id: str) -> InvitationRow | None:
        row = await self._transaction.fetchrow(SQL["drop_invitation"], invitation_id)
        return InvitationRow(*row) if row else None


class ModerationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def flagged(self, flag: Flag, limit: int) -> list[str]:
        return [row[0] for row in await self._database.fetch(SQL["flagged"], flag, limit)]

    async def acts(
        self,
        before: datetime | None,
        limit: int,
        where: tuple[Literal["player", "author"], str] | None = None,
        but: Collection[ActType] = (),
    ) -> list[tuple[Act, datetime]]:
        """Newest first, each with its time."""
        query = SQL["acts"].format(filter=f"AND {where[0]} = $4" if where else "")
        rows = await self._database.fetch(query, before, limit, list(but), *(where or ())[1:])
        return [(Act(*row[:-1]), row[-1]) for row in rows]

    async def reports(
        self,
        after: datetime | None,
        limit: int,
        where: tuple[Literal["player", "reporter"], str] | None = None,
    ) -> list[tuple[ReportRow, datetime]]:
        """Oldest first, each with its time."""
        query = SQL["reports"].format(filter=f"AND {where[0]} = $3" if where else "")
        rows = await self._database.fetch(query, after, limit, *(where or ())[1:])
        return [(ReportRow(*row[:-1]), row[-1]) for row in rows]

    async def invitations(self, after: str, limit: int) -> list[InvitationRow]:
        """Those that can still be used."""
        return [InvitationRow(*row) for row in await self._database.fetch(SQL["invitations"], after, limit)]
