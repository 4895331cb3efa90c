"""A tournament's jobs: taking its matches' results, passing its orders on, and running on automatically."""

import structlog

from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict
from turnlog.domain.results import RESULT_EVENTS
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.auto_run import next_step
from turnlog.domain.tournament.match_results import take_result_command
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.log import Log
from turnlog.services.commands.tournaments import TournamentCommands
from turnlog.services.reactors.match_rulings import MatchRulings
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.tournaments import TournamentRepository

logger = structlog.get_logger()


class TournamentReactors:
    def __init__(
        self,
        commands: TournamentCommands,
        tournaments: TournamentRepository,
        rulings: MatchRulings,
        calculator: Calculator,
        log: Log,
    ) -> None:
        self._commands, self._tournaments, self._rulings = commands, tournaments, rulings
        self._calculator, self._log = calculator, log

    async def take_result(self, result_stream: str) -> None:
        """The table remembers the match version that it has taken in, so a second delivery does nothing."""
        result = RESULT_EVENTS.read((await self._log.read(result_stream))[-1].envelope)
        if table := result.table:

            async def prepare(state: Tournament) -> cmd.Command:
                return take_result_command(result, table, state.rules_version)

            await self._commands.execute(table.tournament_id, SERVER, prepare)

    async def advance(self, tournament_id: str) -> int | None:
        """Each step is a command, which sets this job again."""
        state = await self._tournaments.head(tournament_id)
        if state.deleted:
            await self._tournaments.erase_texts(state.id)
        if state.orders:
            for order in state.orders:
                await self._rulings.carry_out(state, order)
            await self._commands.execute(state.id, SERVER, cmd.CloseOrders(state.orders[-1].version))
            return None
        if not state.settings.auto or (step := await self._calculator.run(state, next_step, state)) is None:
            return None
        due, command = step
        if due > self._commands.now():
            return due

        async def unless_overtaken(present: Tournament) -> cmd.Command:
            if present.version != state.version:
                raise Conflict("The tournament changed meanwhile, and will be looked at again.")
            return command

        try:
            await self._commands.execute(state.id, SERVER, unless_overtaken)
        except Conflict:
            logger.info("tournament waits", tournament=state.id, step=command.__struct_config__.tag)
        return None
