"""The queue of reports, the moderators' log, open invitations, and who has a role or a ban."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta

from turnlog.domain.moderation import Flag
from turnlog.domain.refusals import Malformed, NotFound
from turnlog.domain.talk import room_of
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import Act, ModerationStore
from turnlog.services.queries.views.moderation import (
    AbuseReport,
    InvitationList,
    ModerationAct,
    ModerationLog,
    Notice,
    OpenInvitation,
    ReportQueue,
)
from turnlog.services.runtime.players import THE_ADMIN, Player, PlayerRepository
from turnlog.services.runtime.seasons import SeasonRepository
from turnlog.services.runtime.tournaments import TournamentRepository

_EPOCH, _TICK = datetime(1970, 1, 1, tzinfo=UTC), timedelta(microseconds=1)


def notice(act: Act, at: datetime) -> Notice:
    return Notice(at, act.type, act.subject, act.reason, act.detail, act.until)


def _time(cursor: int) -> datetime | None:
    try:
        return _EPOCH + cursor * _TICK if cursor else None
    except OverflowError:
        raise Malformed("That `cursor` is not one that this server gave.") from None


def _next(rows: Sequence[tuple[object, datetime]], limit: int) -> str | None:
    return str((rows[limit - 1][1] - _EPOCH) // _TICK) if len(rows) > limit else None


class ModerationQueries:
    def __init__(
        self,
        store: ModerationStore,
        players: PlayerRepository,
        tournaments: TournamentRepository,
        seasons: SeasonRepository,
        log: Log,
    ) -> None:
        self._seasons = seasons
        self._store, self._players, self._tournaments, self._log = store, players, tournaments, log

    async def reports(self, cursor: int, limit: int) -> ReportQueue:
        """Oldest first."""
        rows = await self._store.reports(_time(cursor), limit + 1)
        page = [row for row, _ in rows[:limit]]
        people = await self._people(each for row in page for each in (row.reporter, row.player))
        messages = await self._log.texts({row.subject for row in page if row.kind == "message"})
        texts = {each.id: each.body for each in messages.values()}
        for kind, subject in {(row.kind, row.subject) for row in page}:
            with suppress(NotFound):
                if kind == "tournament":
                    names = await self._tournaments.names(await self._tournaments.existing(subject), [])
                    texts[subject] = "\n".join(filter(None, [names.tournament, names.description]))
                elif kind == "season":
                    texts[subject] = await self._seasons.name(await self._seasons.existing(subject))
        reports = [
            AbuseReport(
                row.id,
                at,
                people[row.reporter],
                row.reason,
                row.kind,
                row.subject,
                people[row.player],
                row.quote or texts.get(row.subject),
                room_of(messages[row.subject].stream)[1] if row.subject in messages else None,
            )
            for row, at in rows[:limit]
        ]
        return ReportQueue(reports, _next(rows, limit))

    async def acts(self, player_id: str | None, cursor: int, limit: int) -> ModerationLog:
        """Newest first: all of them, or those that concern one player."""
        rows = await self._store.acts(_time(cursor), limit + 1, ("player", player_id) if player_id else None)
        people = await self._people(each for act, _ in rows for each in (act.author, act.player))
        acts = [
            ModerationAct(
                at,
                a.type,
                a.subject,
                a.reason,
                a.detail,
                a.until,
                people[a.author],
                people.get(a.player or ""),
            )
            for a, at in rows[:limit]
        ]
        return ModerationLog(acts, _next(rows, limit))

    async def invitations(self, cursor: str | None, limit: int) -> InvitationList:
        rows = await self._store.invitations(cursor or "", limit + 1)
        people = await self._people(row.author for row in rows)
        return InvitationList(
            [OpenInvitation(*row[:4], people[row.author], row.note) for row in rows[:limit]],
            rows[limit - 1].id if len(rows) > limit else None,
        )

    async def flagged(self, flag: Flag, limit: int) -> list[Player]:
        found = await self._players.find(await self._store.flagged(flag, limit))
        return sorted(found.values(), key=lambda player: player.name.casefold())

    async def _people(self, ids: Iterable[str | None]) -> dict[str, Player]:
        """After a restore, the log may name somebody who registered since the backup."""
        wanted = {each for each in ids if each}
        lost = {each: Player(each, "Unknown player") for each in wanted}
        return lost | await self._players.find(wanted) | {THE_ADMIN.id: THE_ADMIN}
