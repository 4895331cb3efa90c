"""All that the server holds about a player, as one document. Each list is read a page at a time."""

from collections.abc import AsyncIterator
from datetime import datetime
from typing import Any, Literal

from msgspec import Raw

from turnlog.domain.chain import encode
from turnlog.domain.games.registry import games
from turnlog.infra.postgres.accounts import AccountStore
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import ModerationStore
from turnlog.services.queries.accounts import AccountQueries
from turnlog.services.queries.history import HistoryQueries
from turnlog.services.queries.leaderboards import LeaderboardQueries
from turnlog.services.queries.moderation import notice
from turnlog.services.queries.seasons import SeasonQueries
from turnlog.services.queries.strikes import StrikeQueries
from turnlog.services.runtime.outbox import (
    member_label,
    organizer_label,
    scorer_label,
    season_label,
    seat_label,
)
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.quotas import MATCHES
from turnlog.services.runtime.times import moment
from turnlog.services.runtime.tournaments import TournamentRepository

_PAGE = 200


async def _encoded(items: AsyncIterator[object]) -> list[Raw]:
    return [Raw(encode(item)) async for item in items]


class PersonalData:
    def __init__(
        self,
        accounts: AccountQueries,
        history: HistoryQueries,
        leaderboards: LeaderboardQueries,
        strikes: StrikeQueries,
        store: AccountStore,
        moderation: ModerationStore,
        tournaments: TournamentRepository,
        seasons: SeasonQueries,
        log: Log,
    ) -> None:
        self._accounts, self._history, self._leaderboards, self._strikes = (
            accounts,
            history,
            leaderboards,
            strikes,
        )
        self._store, self._moderation, self._tournaments, self._log = store, moderation, tournaments, log
        self._seasons = seasons

    async def of(self, player: Player, token: str | None) -> dict[str, Any]:
        """It holds no secret, and no other player's words but a moderator's reasons."""
        lists = {
            "matches": self._matches(player),
            "unfinished_matches": self._labelled(seat_label(player.id)),
            "unfinished_matches_made": self._labelled(MATCHES.label(player.id)),
            "scoresheets": self._labelled(scorer_label(player.id)),
            "ratings": self._ratings(player.id),
            "tournaments": self._entries(player.id),
            "seasons": self._seasons_of(player.id),
            "texts": self._texts(player.id),
            "refused_commands": self._refusals(player.id),
            "reports_made": self._reports("reporter", player.id),
            "reports_about": self._reports("player", player.id),
            "moderation_about": self._acts("player", player.id),
            "moderation_by": self._acts("author", player.id),
        }
        return {
            "player": player,
            "account": await self._accounts.account(player.id),
            "devices": (await self._accounts.devices(player.id, token)).devices,
            "statistics": (await self._history.stats(player.id)).games,
            "strikes": (await self._strikes.record(player.id)).verdicts,
        } | {name: await _encoded(items) for name, items in lists.items()}

    async def _matches(self, player: Player) -> AsyncIterator[object]:
        cursor: str | None = ""
        while cursor is not None:
            page = await self._history.matches(player.id, player, limit=_PAGE, cursor=cursor)
            for match in page.matches:
                yield match
            cursor = page.next

    async def _ratings(self, player_id: str) -> AsyncIterator[object]:
        for game in games():
            cursor: str | None = ""
            while cursor is not None:
                page = await self._leaderboards.series(game.id, player_id, limit=_PAGE, cursor=cursor)
                for point in page.points:
                    yield {"game": game.id, "after": point}
                cursor = page.next

    async def _labelled(self, label: str) -> AsyncIterator[str]:
        after = 0
        while found := await self._log.labelled(label, after):
            for stream, _ in found:
                yield stream
            after = found[-1][1]

    async def _entries(self, player_id: str) -> AsyncIterator[object]:
        async for tournament_id in self._labelled(member_label(player_id)):
            state = await self._tournaments.head(tournament_id)
            entrant_id = state.by_player.get(player_id)
            names = await self._tournaments.names(state, [entrant_id] if entrant_id else [])
            yield {
                "id": state.id,
                "name": names.tournament,
                "role": state.role_of(player_id),
                "entrant_id": entrant_id,
                "entrant_name": names[entrant_id] if entrant_id else None,
                "entrant_status": state.entrants[entrant_id].status if entrant_id else None,
            }

    async def _seasons_of(self, player_id: str) -> AsyncIterator[object]:
        labels = [season_label(each) async for each in self._labelled(member_label(player_id))]
        found = {
            each for label in (organizer_label(player_id), *labels) async for each in self._labelled(label)
        }
        for season_id in sorted(found):
            whole = await self._seasons.load(season_id)
            members = [
                await self._seasons.member(whole, id)
                for id in await self._seasons.own_members(whole, player_id)
            ]
            if (organizes := whole.state.is_organizer(player_id)) or members:
                yield {"id": season_id, "name": whole.name, "organizer": organizes, "members": members}

    async def _texts(self, player_id: str) -> AsyncIterator[object]:
        """Messages, reasons, and names that they gave or took."""
        after = ""
        while rows := await self._store.texts(player_id, after, _PAGE):
            for text_id, stream, body in rows:
                yield {"id": text_id, "in": stream, "text": body}
            after = rows[-1][0]

    async def _refusals(self, player_id: str) -> AsyncIterator[object]:
        after = 0
        while rows := await self._store.refusals(player_id, after, _PAGE):
            for _, match_id, at, command, problem, detail in rows:
                yield {
                    "match_id": match_id,
                    "at": moment(at),
                    "command": command,
                    "problem": problem,
                    "detail": detail,
                }
            after = rows[-1][0]

    async def _reports(self, side: Literal["player", "reporter"], player_id: str) -> AsyncIterator[object]:
        """A reporter's words could give them away, so only they get those."""
        after: datetime | None = None
        while rows := await self._moderation.reports(after, _PAGE, (side, player_id)):
            for row, at in rows:
                own = {"reason": row.reason} if side == "reporter" else {"name": row.quote}
                yield {"at": at, "kind": row.kind, "subject": row.subject} | own
            after = rows[-1][1]

    async def _acts(self, side: Literal["player", "author"], player_id: str) -> AsyncIterator[object]:
        """A dismissed report's reason may name its reporter."""
        before: datetime | None = None
        while rows := await self._moderation.acts(before, _PAGE, (side, player_id)):
            for act, at in rows:
                withheld = side == "player" and act.type == "dismiss-report"
                yield notice(act._replace(reason=None) if withheld else act, at)
            before = rows[-1][1]
