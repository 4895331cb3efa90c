"""Carrying out a tournament's orders as rulings on its matches. Any of it may be done twice."""

import asyncio
from contextlib import suppress
from functools import partial

from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.orders import (
    OrderStep,
    needs_restart,
    order_steps,
    restart_candidates,
    walkover,
)
from turnlog.domain.tournament.state import Order, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.arbitration import ArbitrationCommands
from turnlog.services.commands.tournaments import TournamentCommands
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.matches import MatchRepository

_MATCHES_AT_ONCE = 16


class MatchRulings:
    def __init__(
        self,
        commands: TournamentCommands,
        arbitration: ArbitrationCommands,
        matches: MatchRepository,
        log: Log,
    ) -> None:
        self._commands, self._arbitration, self._matches, self._log = commands, arbitration, matches, log

    async def carry_out(self, state: Tournament, order: Order) -> None:
        given = order.given
        texts = await self._log.texts([given.reason_hash] if given.reason_hash else [])
        reason = next((text.body for text in texts.values()), None)
        for start in range(0, len(given.matches), _MATCHES_AT_ONCE):
            batch = given.matches[start : start + _MATCHES_AT_ONCE]
            rulings = (self._rule(state, order, match_id, reason) for match_id in batch)
            for outcome in await asyncio.gather(*rulings, return_exceptions=True):
                if outcome is not None:
                    raise outcome
        if given.ruling == "forfeit":
            for match_id in given.matches:
                if step := walkover(state, await self._matches.head(match_id)):
                    await self._apply_step(order, match_id, step)
        if due := [each for each in restart_candidates(state, given) if await self._lost_seat(each, order)]:
            with suppress(Conflict):  # The tournament has moved on meanwhile.
                await self._commands.execute(
                    state.id, SERVER, cmd.RestartMatches(tuple(due), given.reason_hash)
                )

    async def _rule(self, state: Tournament, order: Order, match_id: str, reason: str | None) -> None:
        match = await self._matches.head(match_id)
        entries = await self._log.read(match_id) if order.given.ruling == "unforfeit" else []
        steps = partial(order_steps, state, order, reason, match, entries)
        for step in await in_thread(steps) if entries else steps():
            with suppress(Conflict):  # The match is like that already, or has ended.
                await self._apply_step(order, match_id, step)

    async def _apply_step(self, order: Order, match_id: str, step: OrderStep) -> None:
        key = IdempotencyKey(SERVER, f"order {order.version} {match_id} {step.name}", b"")
        await self._arbitration.carry_out(match_id, step, key)

    async def _lost_seat(self, match_id: str, order: Order) -> bool:
        if not (await self._matches.head(match_id)).forfeited:
            return False
        return await in_thread(needs_restart, order, await self._log.read(match_id))
