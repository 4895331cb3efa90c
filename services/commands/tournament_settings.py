"""Changing a tournament's settings, stages and staff."""

from msgspec.structs import asdict, replace

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import Label, salted_text
from turnlog.infra.postgres.log import Log
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts, description_text
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.outbox import DELETED, EVERY_TOURNAMENT, member_label
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.quotas import TOURNAMENTS
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.tournament_settings import Changes, LaterStage, settings_request, with_changes


class SettingsCommands:
    def __init__(
        self,
        commands: TournamentCommands,
        tournaments: TournamentRepository,
        players: PlayerRepository,
        log: Log,
    ) -> None:
        self._commands, self._tournaments, self._players, self._log = commands, tournaments, players, log

    async def change(self, tournament_id: str, by: str, changes: Changes) -> Tournament:
        replaced: list[str] = []

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "change its settings")
            names, before = await self._tournaments.names(state, []), state.settings
            was = settings_request(before, names.tournament, names.description)
            request = with_changes(was, changes, begun=bool(state.played))
            name_hash = before.name_hash
            description_hash = before.description.name_hash if before.description else None
            texts, replaced[:] = [], []
            if clean_name(request.name) != was.name:
                texts.append(salted_text(state.id, state.id, clean_name(request.name)))
                replaced.append(name_hash)
                name_hash = texts[-1].id
            if (
                described := description_text(state.id, request)
            ) is None or described.body != was.description:
                texts += filter(None, [described])
                replaced.extend(filter(None, [description_hash]))
                description_hash = described.id if described else None
            if state.rules_version == 1:
                request = replace(request, listed=True)
            settings = request.settings(name_hash, description_hash).keeping_game_rules(before)
            return WithTexts(cmd.ChangeSettings(settings), texts)

        state = (await self._commands.execute(tournament_id, by, prepare)).state
        if state.rules_version == 1 and isinstance(listed := asdict(changes)["listed"], bool):
            await self._commands.relabel([Label(EVERY_TOURNAMENT, state.id, listed)])
        for name_hash in replaced:
            await self._log.drop_replaced_text(name_hash)
        return state

    async def cut(
        self, tournament_id: str, by: str, stage: LaterStage, key: IdempotencyKey | None = None
    ) -> Tournament:
        async def prepare(state: Tournament) -> cmd.Command:
            return cmd.Cut(stage.stage(state.settings.stages[0].table_size))

        return (await self._commands.execute(tournament_id, by, prepare, key)).state

    async def delete(self, tournament_id: str, by: str) -> Tournament:
        state = await self._tournaments.existing(tournament_id)
        if state.rules_version == 1:
            return await self._delete_without_event(state, by)
        state = await self._commands.execute_and_wait(tournament_id, by, cmd.Delete())
        await self._tournaments.erase_texts(
            state.id
        )  # Its job does so too, in case this process stops first.
        return state

    async def _delete_without_event(self, state: Tournament, by: str) -> Tournament:
        require_director(state, by, "delete it")
        if any(table.match_id for _, table in state.unfinished()):
            raise Conflict("Some of its matches are on. Wait for them, or discard their round.")
        if state.settings.auto and not state.finished:
            await self._commands.execute(
                state.id, by, cmd.ChangeSettings(replace(state.settings, auto=False))
            )
        await self._tournaments.erase_texts(state.id)
        members = map(member_label, {*state.staff, *state.by_player})
        gone = (
            Label(label, state.id, False)
            for label in (EVERY_TOURNAMENT, TOURNAMENTS.label(state.director), *members)
        )
        await self._commands.relabel([Label(DELETED, state.id), *gone])
        return state

    async def appoint(self, tournament_id: str, by: str, player_id: str, role: cmd.Role) -> Tournament:
        async def prepare(state: Tournament) -> cmd.Command:
            if state.role_of(by) == "director":
                await self._players.get(player_id)
            return cmd.SetRole(player_id, role)

        return (await self._commands.execute(tournament_id, by, prepare)).state
