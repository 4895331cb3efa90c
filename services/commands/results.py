"""Entering and correcting a table's result, with a preview of what follows from it."""

from collections.abc import Sequence
from typing import NamedTuple

from turnlog.domain.refusals import Malformed, Refusal
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.clashes import TableCommand, require_table_version
from turnlog.domain.tournament.effects import Effects, effects
from turnlog.domain.tournament.events import Result
from turnlog.domain.tournament.results import proposed_result
from turnlog.domain.tournament.roles import require_director
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.appends import Text
from turnlog.services.commands.arbitration import ArbitrationCommands
from turnlog.services.commands.tournaments import Instruction, TournamentCommands, WithTexts, with_reason
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.matches import Ruling
from turnlog.services.schemas.results import NewResult


class EnteredResult(NamedTuple):
    state: Tournament
    effects: Effects | None
    """For a preview and for a correction."""


def _at_version(explained: WithTexts, expected: int | None) -> Instruction:
    """Checks the version on the state that the command is decided on, so nothing can come between."""

    async def checked(state: Tournament) -> WithTexts:
        assert isinstance(explained.command, TableCommand)
        require_table_version(state, explained.command, expected)
        return explained

    return checked


class ResultCommands:
    def __init__(
        self,
        commands: TournamentCommands,
        tournaments: TournamentRepository,
        matches: MatchRepository,
        arbitration: ArbitrationCommands,
        calculator: Calculator,
    ) -> None:
        self._commands, self._tournaments, self._matches = commands, tournaments, matches
        self._arbitration, self._calculator = arbitration, calculator

    async def execute(
        self,
        tournament_id: str,
        by: str,
        command: TableCommand,
        expected_version: int | None,
        key: IdempotencyKey | None,
        reason: str | None = None,
    ) -> Tournament:
        """Report, confirm or take back a result."""
        checked = _at_version(with_reason(tournament_id, by, command, reason), expected_version)
        return await self._commands.execute_and_wait(tournament_id, by, checked, key)

    async def enter(
        self,
        tournament_id: str,
        by: str,
        round: int,
        number: int,
        new: NewResult,
        preview: bool = False,
    ) -> EnteredResult:
        state = await self._tournaments.existing(tournament_id)
        entry = cmd.RecordResult(
            round,
            number,
            **new.command_fields(),
            provisional=new.provisional,
            discard_later=new.discard_later_rounds,
        )
        command, texts, _ = with_reason(state.id, by, entry, new.reason)
        assert isinstance(command, cmd.RecordResult)
        try:
            if state.role_of(by):
                require_table_version(state, command, new.expected_version)
            table, result = proposed_result(state, by, command)
        except Refusal as refusal:
            raise await self._tournaments.with_names(state.id, refusal) from None
        shown = None
        if preview or (table.done and result != table.result):
            shown = await self._calculator.run(
                state, effects, state, round, number, result, new.discard_later_rounds
            )
        if preview:
            return EnteredResult(state, shown)
        if table.match_id is None or new.provisional:
            checked = _at_version(WithTexts(command, texts), new.expected_version)
            return EnteredResult(await self._commands.execute_and_wait(state.id, by, checked), shown)
        if new.discard_later_rounds:
            await self._rule_and_discard(state.id, by, command, texts, new)
        elif ruling := await self._ruling(table.match_id, result, new):
            await self._arbitration.rule(table.match_id, by, ruling)

        def arrived(now: Tournament) -> bool:
            taken = now.round(round).table(number)
            return taken.done and taken.result is not None and taken.result.places == result.places

        return EnteredResult(
            await self._tournaments.wait_until(
                state.id, lambda now: bool(now.settings.spectator_delay_ms) or arrived(now)
            ),
            shown,
        )

    async def _rule_and_discard(
        self, tournament_id: str, by: str, command: cmd.RecordResult, texts: Sequence[Text], new: NewResult
    ) -> None:
        """In one append, so that if either is refused, neither happens."""

        async def prepare(state: Tournament) -> WithTexts:
            require_director(state, by, "discard later rounds")
            require_table_version(state, command, new.expected_version)
            table, result = proposed_result(state, by, command)
            also = None
            if table.match_id and (ruling := await self._ruling(table.match_id, result, new)):
                also = await self._arbitration.uncommitted_ruling(table.match_id, by, ruling)
            return WithTexts(cmd.Discard(command.round + 1, command.reason_hash), texts, also)

        await self._commands.execute_and_wait(tournament_id, by, prepare)

    async def _ruling(self, match_id: str, result: Result, new: NewResult) -> Ruling | None:
        """An online table's result is set in its match, and comes back as any other does."""
        match = await self._matches.head(match_id)
        if new.scores or new.games:
            raise Malformed("Online, scores come from the match. Give `places` here.")
        if new.forfeits:
            raise Malformed(
                "Online, a seat is forfeited by a ruling on its match. Give everyone a place here."
            )
        if match.places == result.places:
            return None
        if new.reason is None and (match.ended or new.discard_later_rounds):
            raise Malformed("The match has ended, and a correction needs a `reason`.")
        reason = new.reason or "The result was entered by the tournament's staff."
        return Ruling("set-result", reason, places=list(result.places))
