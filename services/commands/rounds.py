"""The commands on a tournament's rounds that depend on how far its matches have got."""

from collections.abc import Iterable

from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.state import Table, Tournament
from turnlog.services.commands.tournaments import TournamentCommands, WithTexts, with_reason
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.tournaments import TournamentRepository

_LAST_TABLES = 64
"""With more tables than this unfinished, a round is surely not over."""


class RoundCommands:
    def __init__(
        self, commands: TournamentCommands, tournaments: TournamentRepository, matches: MatchRepository
    ) -> None:
        self._commands, self._tournaments, self._matches = commands, tournaments, matches

    async def draft(self, tournament_id: str, by: str, number: int, afresh: bool = False) -> Tournament:
        await self._await_results(tournament_id, by, before_round=number)
        return (await self._commands.execute(tournament_id, by, cmd.Draft(number, afresh))).state

    async def finish(self, tournament_id: str, by: str, key: IdempotencyKey | None = None) -> Tournament:
        await self._await_results(tournament_id, by)
        return (await self._commands.execute(tournament_id, by, cmd.Finish(), key)).state

    async def _await_results(self, tournament_id: str, by: str, before_round: int | None = None) -> None:
        """Wait for the results of matches that have just ended to reach the tournament."""
        state = await self._tournaments.head(tournament_id)
        if state.role_of(by) is None or state.settings.spectator_delay_ms:
            return
        if before_round is not None and before_round <= len(state.played):
            return
        waiting = [table.match_id for _, table in state.unfinished() if table.match_id]
        if 0 < len(waiting) <= _LAST_TABLES:
            ended = {match_id for match_id in waiting if (await self._matches.head(match_id)).ended}
            await self._tournaments.wait_until(
                state.id, lambda now: all(t.match_id not in ended for _, t in now.unfinished())
            )

    async def unpublish(
        self, tournament_id: str, by: str, number: int, key: IdempotencyKey | None = None
    ) -> Tournament:
        async def prepare(state: Tournament) -> cmd.Command:
            tables = state.round(number).tables.values() if state.role_of(by) else ()
            return cmd.Unpublish(number, await self._started(tables))

        return await self._commands.execute_and_wait(tournament_id, by, prepare, key)

    async def reseat(
        self,
        tournament_id: str,
        by: str,
        number: int,
        tables: tuple[int, ...] | None,
        key: IdempotencyKey | None = None,
    ) -> Tournament:
        """Without `tables`: those that have lost somebody and have not started."""

        async def prepare(state: Tournament) -> cmd.Command:
            every = state.round(number).tables.values() if state.role_of(by) else ()
            if tables is not None:
                named = set(tables)
                return cmd.Reseat(number, tables, await self._started(t for t in every if t.number in named))
            short = [
                table
                for table in every
                if table.status == "playing" and any(state.entrants[each].out for each in table.entrants)
            ]
            started = await self._started(short)
            return cmd.Reseat(number, tuple(table.number for table in short if table.number not in started))

        return await self._commands.execute_and_wait(tournament_id, by, prepare, key)

    async def restart(
        self,
        tournament_id: str,
        by: str,
        round: int,
        number: int,
        reason: str,
        match_id: str | None = None,
        key: IdempotencyKey | None = None,
    ) -> Tournament:
        """Replace a table's match, unless nobody has joined it yet, so that a repeat does nothing."""

        async def prepare(state: Tournament) -> cmd.Command | WithTexts:
            if state.role_of(by) is None:
                return cmd.RestartMatches(())
            table = state.published(round).table(number)
            if table.match_id is None:
                raise Conflict("A real table has no match to restart. Take back its result instead.")
            match = await self._matches.head(table.match_id)
            due = match_id in (None, match.id) and (match.ended or match.out or any(match.players))
            return with_reason(state.id, by, cmd.RestartMatches((match.id,) if due else ()), reason)

        return await self._commands.execute_and_wait(tournament_id, by, prepare, key)

    async def _started(self, tables: Iterable[Table]) -> tuple[int, ...]:
        return tuple(
            [t.number for t in tables if t.match_id and (await self._matches.head(t.match_id)).start_version]
        )
