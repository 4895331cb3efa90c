"""Reporting a name, a message or an event, and dismissing a report."""

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.moderation import ReportKind
from turnlog.domain.refusals import Forbidden, NotFound
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import Act, ReportRow
from turnlog.infra.postgres.players import PlayerChanges
from turnlog.services.commands.account_changes import AccountWriter, Made, lock
from turnlog.services.runtime.idempotency import IdempotencyKey, earlier_request
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.rooms import RoomRepository
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.tournaments import TournamentRepository


class ReportCommands:
    def __init__(
        self,
        writer: AccountWriter,
        players: PlayerRepository,
        rooms: RoomRepository,
        tournaments: TournamentRepository,
        seasons: SeasonRepository,
        log: Log,
    ) -> None:
        self._rooms, self._seasons = rooms, seasons
        self._writer, self._players, self._tournaments, self._log = writer, players, tournaments, log

    async def add(
        self,
        by: str,
        kind: ReportKind,
        subject: str,
        within: str | None,
        reason: str,
        key: IdempotencyKey | None,
    ) -> str:
        if repeated := await earlier_request(self._log, key):
            return repeated.subject
        row = ReportRow(
            new_id("r"), by, kind, subject, *await self._find(kind, subject, within), clean_reason(reason)
        )

        async def change(changes: PlayerChanges) -> Made:
            await lock(changes, subject if kind == "name" else by)
            return Made(await changes.moderation.add_report(row))

        return (await self._writer.once(change, key)).id

    async def _find(self, kind: ReportKind, subject: str, within: str | None) -> tuple[str, str | None]:
        """Whose it is, and a copy of a name, since its owner may change it before a moderator looks."""
        if kind == "name" and within:
            state = await self._tournaments.existing(within)
            if (entrant_id := state.by_player.get(subject)) is None:
                raise NotFound("That player is not in that tournament.")
            return subject, (await self._tournaments.names(state, [entrant_id]))[entrant_id]
        if kind == "name":
            return subject, (await self._players.get(subject)).name
        if kind == "message":
            return (await self._rooms.text(subject)).owner, None
        if kind == "season":
            return (await self._seasons.existing(subject)).owner, None
        return (await self._tournaments.existing(subject)).director, None

    async def dismiss(self, by: str, report_id: str, reason: str) -> None:
        """Every other report of the same thing goes with it."""
        reason = clean_reason(reason)
        async with self._writer.changes() as changes:
            if (report := await changes.moderation.report(report_id)) is None:
                raise NotFound("There is no such report. Somebody may have settled it already.")
            if by == report.player != ADMIN:
                raise Forbidden("This report is about you, so another moderator or the admin settles it.")
            await changes.moderation.settle_reports(report.subject)
            await changes.log(Act(by, "dismiss-report", report.player, report.subject, reason, report.kind))
