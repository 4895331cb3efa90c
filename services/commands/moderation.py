"""What moderators do to players, messages and events. Each act is logged with its author and reason."""

from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta

from turnlog.domain.bots import LEVELS
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.moderation import ActType, Role
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotFound
from turnlog.domain.reserved_names import account_name
from turnlog.domain.talk import room_of
from turnlog.domain.user_text import clean_name, clean_reason
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.moderation import Act
from turnlog.services.commands.account_changes import AccountWriter, lock
from turnlog.services.commands.entrants import EntrantCommands
from turnlog.services.commands.seasons import SeasonCommands
from turnlog.services.commands.talk import TalkCommands
from turnlog.services.commands.tournament_settings import SettingsCommands
from turnlog.services.runtime.outbox import member_label
from turnlog.services.runtime.players import Player, PlayerRepository
from turnlog.services.runtime.statuses import StatusRepository
from turnlog.services.runtime.times import moment
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.entrants import EntrantChanges

_LONGEST_BAN = timedelta(days=36_500)


class ModerationCommands:
    def __init__(
        self,
        writer: AccountWriter,
        players: PlayerRepository,
        statuses: StatusRepository,
        tournaments: TournamentRepository,
        settings: SettingsCommands,
        entrants: EntrantCommands,
        seasons: SeasonCommands,
        talk: TalkCommands,
        log: Log,
        now: Callable[[], int],
    ) -> None:
        self._writer, self._players, self._statuses = writer, players, statuses
        self._tournaments, self._settings, self._entrants = tournaments, settings, entrants
        self._seasons, self._talk, self._log, self._now = seasons, talk, log, now

    async def ban(self, by: str, player_id: str, reason: str, until: datetime | None) -> None:
        """It takes the place of any earlier ban."""
        await self._subordinate(by, player_id)
        reason, now = clean_reason(reason), moment(self._now())
        if until and not now < until < now + _LONGEST_BAN:
            raise Malformed("`until` must be in the next 100 years. Leave it out for a ban that never ends.")
        async with self._writer.changes() as changes:
            await lock(changes, player_id)
            if await changes.moderation.set_flag(player_id, "banned", reason, until):
                await changes.log(Act(by, "ban", player_id, reason=reason, until=until))

    async def lift_ban(self, by: str, player_id: str, reason: str) -> None:
        await self._subordinate(by, player_id)
        act = Act(by, "lift-ban", player_id, reason=clean_reason(reason))
        async with self._writer.changes() as changes:
            await lock(changes, player_id)
            if await changes.moderation.drop_flag(player_id, "banned"):
                await changes.log(act)

    async def set_role(self, by: str, player_id: str, role: Role, reason: str, *, holds: bool) -> None:
        if role == "moderator" and by != ADMIN:
            raise Forbidden("Only the admin appoints and dismisses moderators.")
        await self._subordinate(by, player_id)
        act = Act(by, "appoint" if holds else "dismiss", player_id, reason=clean_reason(reason), detail=role)
        async with self._writer.changes() as changes:
            await lock(changes, player_id)
            if await (changes.moderation.set_flag if holds else changes.moderation.drop_flag)(
                player_id, role
            ):
                await changes.log(act)

    async def rename(self, by: str, player_id: str, name: str, reason: str | None, *, hold: bool) -> Player:
        """With `hold`, the player cannot change it. The admin need give no reason."""
        if reason is None and by != ADMIN:
            raise Malformed("Renaming somebody else takes a `reason`.")
        player = await self._subordinate(by, player_id, bots_too=by == ADMIN)
        name = clean_name(name) if player.bot in LEVELS else account_name(name)
        reason = None if reason is None else clean_reason(reason)
        async with self._writer.changes() as changes:
            await lock(changes, player_id)
            flags = changes.moderation
            holding = (
                flags.set_flag(player_id, "name-held", name)
                if hold
                else flags.drop_flag(player_id, "name-held")
            )
            if await holding or name != player.name:
                await changes.rename(player_id, name)
                await changes.log(
                    Act(by, "rename" if hold else "free-name", player_id, None, reason, player.name)
                )
            await flags.settle_reports(player_id)
        if hold:
            await self._rename_entrants(player_id, name)
        return await self._players.get(player_id)

    async def _rename_entrants(self, player_id: str, name: str) -> None:
        """A tournament's pages and matches show the entrant's name, which would undo the rename there."""
        after = 0
        while found := await self._log.labelled(member_label(player_id), after):
            for tournament_id, _ in found:
                state = await self._tournaments.head(tournament_id)
                if (entrant_id := state.by_player.get(player_id)) is None:
                    continue
                if (await self._tournaments.names(state, [entrant_id]))[entrant_id] != name:
                    await self._log.erase_text(state.entrants[entrant_id].name_hash)
                    with suppress(Conflict, NotFound):  # The name is taken there. They show as a number.
                        await self._entrants.edit(tournament_id, ADMIN, entrant_id, EntrantChanges(name=name))
            after = found[-1][1]

    async def remove_message(self, by: str, message_id: str, reason: str) -> None:
        reason, text = clean_reason(reason), await self._talk.remove(message_id, by)
        await self._note(
            Act(by, "remove-message", text.owner, room_of(text.stream)[1], reason), settles=text.id
        )

    async def remove_tournament(self, by: str, tournament_id: str, reason: str) -> None:
        """As when a director deletes it. Its own record says that the admin did."""
        reason = clean_reason(reason)
        state = await self._settings.delete(tournament_id, ADMIN)
        await self._note(Act(by, "remove-tournament", state.director, state.id, reason), settles=state.id)

    async def remove_season(self, by: str, season_id: str, reason: str) -> None:
        reason, state = clean_reason(reason), await self._seasons.delete(season_id, ADMIN)
        await self._note(Act(by, "remove-season", state.owner, state.id, reason), settles=state.id)

    async def note(
        self, type: ActType, player_id: str | None, subject: str | None = None, reason: str | None = None
    ) -> None:
        """Log something that only the admin can do, and that has a command of its own."""
        await self._note(
            Act(ADMIN, type, player_id, subject, reason and clean_reason(reason)), settles=subject
        )

    async def _note(self, act: Act, settles: str | None) -> None:
        async with self._writer.changes() as changes:
            await changes.log(act)
            if settles:
                await changes.moderation.settle_reports(settles)

    async def _subordinate(self, by: str, player_id: str, *, bots_too: bool = False) -> Player:
        player = await self._players.get(player_id)
        if player.bot in LEVELS and not bots_too:
            raise Conflict("That is a built-in bot, which needs no moderating.")
        if by != ADMIN and "moderator" in (await self._statuses.get(player_id)).roles:
            raise Forbidden("Only the admin can do this to a moderator.")
        return player
