"""Entering and correcting a table's result, with a preview of what follows from it."""

from typing import Annotated, NamedTuple

from msgspec import Meta, Struct

from turnlog.domain.refusals import Forbidden, Malformed, Refusal
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.effects import Effects, effects
from turnlog.domain.tournament.events import Result
from turnlog.domain.tournament.results import proposed_result
from turnlog.domain.tournament.state import Tournament
from turnlog.services.matches.arbiters import Arbiters, Reason, Ruling
from turnlog.services.matches.engine import Engine
from turnlog.services.players import Player
from turnlog.services.tournaments.choices import Short
from turnlog.services.tournaments.desk import Desk, Request, reason_for

Places = Annotated[dict[Short, int], Meta(max_length=100, description="Entrant id to place, from 1.")]
Forfeits = Annotated[tuple[Short, ...], Meta(max_length=100, description="The entrants who did not play.")]


class NewResult(Struct, frozen=True, forbid_unknown_fields=True):
    places: Places
    forfeits: Forfeits = ()
    reason: Annotated[Reason, Meta(description="A correction needs one.")] | None = None
    provisional: Annotated[bool, Meta(description="Play goes on, and the next round need not wait.")] = False
    discard_later_rounds: bool = False


class Scored(NamedTuple):
    state: Tournament
    effects: Effects | None
    """For a preview and for a correction."""


class Scorer:
    def __init__(self, desk: Desk, engine: Engine, arbiters: Arbiters) -> None:
        self._desk, self._engine, self._arbiters = desk, engine, arbiters

    async def enter(
        self,
        tournament_id: str,
        player: Player,
        round: int,
        number: int,
        new: NewResult,
        preview: bool = False,
    ) -> Scored:
        desk = self._desk
        state = await desk.streams.head(tournament_id)
        reason_hash, texts = reason_for(state.id, player.id, new.reason)
        command = cmd.RecordResult(
            round, number, new.places, new.forfeits, new.provisional, reason_hash, new.discard_later_rounds
        )
        try:
            table, result = proposed_result(state, player.id, command)
        except Refusal as refusal:
            raise await desk.with_names(state.id, refusal) from None
        shown = None
        if preview or (table.done and result != table.result):
            shown = await desk.compute(state, effects, state, round, number, result, new.discard_later_rounds)
        if preview:
            return Scored(state, shown)
        if table.match_id is None or new.provisional:
            return Scored((await desk.order(state.id, player.id, Request(command, texts))).state, shown)
        await self._rule(state, table.match_id, player, result, new)
        if new.discard_later_rounds:
            await desk.order(state.id, player.id, Request(cmd.Discard(round + 1, reason_hash), texts))

        def arrived(now: Tournament) -> bool:
            taken = now.round(round).table(number)
            return taken.done and taken.result is not None and taken.result.places == result.places

        return Scored(
            await desk.until(state.id, lambda now: bool(now.settings.spectator_delay_ms) or arrived(now)),
            shown,
        )

    async def _rule(
        self, state: Tournament, match_id: str, player: Player, result: Result, new: NewResult
    ) -> None:
        """An online table's result is set in its match, and comes back as any other does."""
        match = await self._engine.streams.head(match_id)
        if new.forfeits:
            raise Malformed(
                "Online, a seat is forfeited by a ruling on its match. Give everyone a place here."
            )
        if new.discard_later_rounds and state.role_of(player.id) != "director":
            raise Forbidden("Only a director of this tournament can discard later rounds.")
        if match.places == result.places:
            return
        if new.reason is None and (match.ended or new.discard_later_rounds):
            raise Malformed("The match has ended, and a correction needs a `reason`.")
        reason = new.reason or "The result was entered by the tournament's staff."
        await self._arbiters.rule(match_id, player, Ruling("set-result", reason, places=list(result.places)))
