"""Raising disputes, and ruling on matches."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from turnlog.domain.match import commands as cmd
from turnlog.domain.match.authority import authority_of
from turnlog.domain.match.bot_seats import may_void
from turnlog.domain.match.rewinds import first_timeout
from turnlog.domain.match.settling import settling
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament.orders import OrderStep
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.appends import Append, salted_text
from turnlog.services.commands.matches import MatchBatch, MatchCommands
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.matches import Ruling


class ArbitrationCommands:
    def __init__(
        self, commands: MatchCommands, matches: MatchRepository, tournaments: TournamentRepository
    ) -> None:
        self._commands, self._matches, self._tournaments = commands, matches, tournaments

    async def dispute(
        self, match_id: str, by: str, version: int, reason: str, key: IdempotencyKey | None = None
    ) -> Match:
        """Raise a dispute. It is the last of the returned match's `disputes`."""

        async def prepare(match: Match) -> MatchBatch:
            text = salted_text(match.id, by, clean_reason(reason))
            return MatchBatch([cmd.Dispute(new_id("d"), version, text.id)], [text])

        return (await self._commands.execute(match_id, by, prepare, key, may_pause=True)).state

    async def rule(self, match_id: str, by: str, ruling: Ruling, key: IdempotencyKey | None = None) -> Match:
        prepare = partial(self._authorised_batch, by, ruling)
        return (
            await self._commands.execute(match_id, by, prepare, key, may_pause=ruling.type == "pause")
        ).state

    async def uncommitted_ruling(self, match_id: str, by: str, ruling: Ruling) -> Append | None:
        return await self._commands.uncommitted(match_id, by, partial(self._authorised_batch, by, ruling))

    async def _authorised_batch(self, by: str, ruling: Ruling, match: Match) -> MatchBatch:
        rule = ruling.command(*authority_of(match, by, await self._tournaments.role_at(match, by)))
        return await self._ruling_batch(match, by, rule, ruling.reason, ruling.disputes)

    async def call_off(self, match_id: str, by: str, key: IdempotencyKey | None = None) -> Match:
        """After the start, format 1 lets only the admin void a casual match, so the ruling is theirs."""
        if not may_void(await self._matches.head(match_id), by):
            return (await self._commands.execute(match_id, by, MatchBatch([cmd.CallOff()]), key)).state

        async def prepare(match: Match) -> MatchBatch:
            if match.ended:
                raise Conflict(f"The match is {match.status}.")
            ruling = Ruling("void", "Its creator called this match of bots off.")
            return await self._authorised_batch(ADMIN, ruling, match)

        return (await self._commands.execute(match_id, ADMIN, prepare, key)).state

    async def carry_out(self, match_id: str, step: OrderStep, key: IdempotencyKey) -> None:
        """Apply one step of a tournament's order. The tournament has checked the sender's role."""
        _, by, command, reason = step

        async def prepare(match: Match) -> MatchBatch:
            if isinstance(command, cmd.Rule):
                return await self._ruling_batch(match, by, command, reason)
            return MatchBatch([command])

        may_pause = isinstance(command, cmd.Rule) and command.ruling == "pause"
        await self._commands.execute(match_id, by, prepare, key, may_pause=may_pause)

    async def _ruling_batch(
        self, match: Match, by: str, rule: cmd.Rule, reason: str, disputes: Sequence[str] = ()
    ) -> MatchBatch:
        """The ruling with its reason and, for a pause as of an earlier time, the version to go back to."""
        text = salted_text(match.id, by, clean_reason(reason))
        if rule.as_of is not None:
            timeout = first_timeout(match, await self._matches.rare_events(match), rule.as_of)
            before = await self._matches.at(match.id, timeout - 1) if timeout else None
            rule = replace(rule, to_version=before.play_version if before else None)
        return MatchBatch(settling(match, replace(rule, reason_hash=text.id), disputes), [text])
