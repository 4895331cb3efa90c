"""What the server owes a tournament: its matches' results, its orders to them, and running on."""

import structlog

from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict
from turnlog.domain.results import RESULT_EVENTS
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.auto_run import next_step
from turnlog.domain.tournament.match_results import take_result_command
from turnlog.domain.tournament.state import Tournament
from turnlog.services.matches.arbiters import Arbiters
from turnlog.services.matches.engine import Engine
from turnlog.services.tournaments.desk import Desk
from turnlog.services.tournaments.orders import Orders

logger = structlog.get_logger()


class TournamentDuties:
    def __init__(self, desk: Desk, engine: Engine, arbiters: Arbiters) -> None:
        self._desk, self._orders = desk, Orders(desk, engine, arbiters)

    async def take_result(self, result_stream: str) -> None:
        """The table remembers the match version that it has taken in, so a second delivery does nothing."""
        news = RESULT_EVENTS.read((await self._desk.log.read(result_stream))[-1].envelope)
        if table := news.table:
            await self._desk.send(table.tournament_id, SERVER, take_result_command(news, table))

    async def conduct(self, tournament_id: str) -> int | None:
        """Each step is a command, which sets this duty again."""
        desk = self._desk
        state = await desk.streams.head(tournament_id)
        if state.orders:
            for order in state.orders:
                await self._orders.carry_out(state, order)
            await desk.send(state.id, SERVER, cmd.CloseOrders(state.orders[-1].version))
            return None
        if not state.settings.auto or (step := await desk.compute(state, next_step, state)) is None:
            return None
        due, command = step
        if due > desk.now():
            return due

        async def unless_overtaken(present: Tournament) -> cmd.Command:
            if present.version != state.version:
                raise Conflict("The tournament changed meanwhile, and will be looked at again.")
            return command

        try:
            await desk.send(state.id, SERVER, unless_overtaken)
        except Conflict:
            logger.info("tournament waits", tournament=state.id, step=command.__struct_config__.tag)
        return None
