"""Changing a tournament's settings, stages and staff."""

from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Tournament
from turnlog.domain.user_text import clean_name
from turnlog.infra.postgres.appends import salted_text
from turnlog.infra.postgres.log import Log
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts, description_text
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.players import PlayerRepository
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
            settings = request.settings(name_hash, description_hash).keeping_game_rules(before)
            return WithTexts(cmd.ChangeSettings(settings), texts)

        state = (await self._commands.execute(tournament_id, by, prepare)).state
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
        """The tournament's job erases its texts too, in case this process stops first."""
        state = await self._commands.execute_and_wait(tournament_id, by, cmd.Delete())
        await self._log.erase_texts_of(state.id)
        return state

    async def appoint(self, tournament_id: str, by: str, player_id: str, role: cmd.Role) -> Tournament:
        async def prepare(state: Tournament) -> cmd.Command:
            if state.role_of(by) == "director":
                await self._players.get(player_id)
            return cmd.SetRole(player_id, role)

        return (await self._commands.execute(tournament_id, by, prepare)).state
