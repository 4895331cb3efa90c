"""Taking a seat in a match or in its rematch, and seating bots."""

from collections import Counter
from contextlib import suppress

from turnlog.domain.bots import LEVELS
from turnlog.domain.match.bot_seats import bot_joins, has_bots
from turnlog.domain.match.rematch import rematch_terms
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, Forbidden, Unavailable
from turnlog.infra.postgres.appends import Label
from turnlog.services.commands.matches import MatchBatch, MatchCommands
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.matches import MAX_REMATCH_OFFERS, MatchRepository
from turnlog.services.runtime.outbox import UNLISTED, rematch_label
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.quotas import BOT_MATCHES, BOTS_ONLY_MATCHES, MATCHES
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.matches import SeatRequest


class SeatCommands:
    def __init__(
        self,
        commands: MatchCommands,
        matches: MatchRepository,
        tournaments: TournamentRepository,
        codes: Codes,
    ) -> None:
        self._commands, self._matches, self._tournaments, self._codes = commands, matches, tournaments, codes

    async def join(
        self,
        match_id: str,
        player: Player,
        seat: SeatRequest,
        invite: str | None,
        key: IdempotencyKey | None = None,
    ) -> Match:
        async def prepare(match: Match) -> MatchBatch:
            if not self._codes.is_invited(match, player.id, invite):
                raise Forbidden("This match is private. Joining it takes its `invite`.")
            if (earlier := await self._matches.rematched(match)) and player.id not in earlier.players:
                raise Forbidden("This is a rematch, and its seats are kept for those who played before.")
            entrant = (await self._tournaments.role_at(match, player.id)).entrant
            return MatchBatch([seat.command(player.id, player.bot, entrant)])

        return (await self._commands.execute(match_id, player.id, prepare, key)).state

    async def seat_bots(
        self, match_id: str, by: str, level: str, count: int | None, key: IdempotencyKey | None = None
    ) -> Match:
        """Whoever seats them, they count against the quotas of the match's creator."""
        quotas, creator = self._commands.quotas, (await self._matches.head(match_id)).created_by

        async def prepare(match: Match) -> MatchBatch:
            joins = bot_joins(match, by, level, count)
            if not has_bots(match):
                await quotas.check(BOT_MATCHES, creator)
            if len(joins) == sum(bot not in LEVELS for bot in match.bots):
                await quotas.check(BOTS_ONLY_MATCHES, creator)
            return MatchBatch(joins)

        async with quotas.locked(creator):
            return (await self._commands.execute(match_id, by, prepare, key)).state

    async def join_rematch(
        self, match_id: str, player: Player, seat: SeatRequest, key: IdempotencyKey | None = None
    ) -> Match:
        """Each step is skipped if it is done already, so only the last needs the key."""
        if committed := await self._commands.writer.repeated(key):
            return committed.state
        played, rematch_id, rematch = await self._matches.rematch(match_id, player.id)
        if not played.ended or played.terms.table:
            raise Conflict("Only a casual match that has ended can have a rematch.")
        if rematch_id is None:
            raise Conflict(f"{MAX_REMATCH_OFFERS} offers of a rematch have lapsed. Open a new match.")
        rematch = rematch or await self._open_rematch(rematch_id, played, player.id)
        if player.id not in rematch.players:
            rematch = await self.join(rematch_id, player, seat, self._codes.invite(rematch))
        for level, count in (Counter(played.bots) - Counter(rematch.bots)).items():
            if level in LEVELS and rematch.created_by == player.id:
                with suppress(Conflict):  # People have taken the seats.
                    rematch = await self.seat_bots(rematch_id, player.id, level, count)
        return (await self._commands.execute(rematch_id, player.id, MatchBatch(), key)).state

    async def _open_rematch(self, rematch_id: str, played: Match, by: str) -> Match:
        async with self._commands.quotas.locked(by):
            await self._commands.quotas.check(MATCHES, by)
            with suppress(Unavailable):  # An opponent asked in the same moment, and theirs will do.
                creation = await self._commands.creation(rematch_terms(played), by, rematch_id)
                creation.append.labels.append(Label(UNLISTED, rematch_id, True))
                if played.start_version:
                    creation.append.labels.append(Label(rematch_label(rematch_id), played.id, True))
                return (await self._commands.writer.create(creation)).state
        return await self._matches.head(rematch_id)
