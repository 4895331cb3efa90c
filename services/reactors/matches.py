"""A match's jobs: judging its deadlines, moving for its bots, and publishing its result."""

import asyncio
import secrets
from collections.abc import Callable
from random import Random
from typing import Any
from weakref import WeakValueDictionary

import msgspec
from msgspec import Raw

from turnlog.domain.bots import choose
from turnlog.domain.chain import Cause, encode
from turnlog.domain.games.registry import find_game
from turnlog.domain.match import events as ev
from turnlog.domain.match.actions import SentAction
from turnlog.domain.match.bot_seats import bot_due, bot_to_act, has_player_waiting
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import SERVER
from turnlog.domain.results import RESULT_EVENTS, result_stream, result_to_publish
from turnlog.infra.postgres.appends import Append, Job, write_after
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Writer
from turnlog.services.commands.matches import MatchBatch, MatchCommands
from turnlog.services.queries.visibility import Viewpoint, Visibility
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import TOURNAMENT_RESULT
from turnlog.services.runtime.process_pool import ProcessPool
from turnlog.services.runtime.rating_rules import rating_rule

MISSING_GAME_MS = 10_000
"""A job for a game that is not installed is put off by this, and so kept for a process that has it."""
_BEARS_ON_RESULT = (ev.MatchFinished.type, ev.MatchVoided.type, ev.RulingMade.type)


def _choose_action(level: str, game_id: str, rules_version: int, play: Any, seat: int, salt: bytes) -> Any:
    """A bot gets the position as its seat sees it, and randomness of its own. It never gets the seed."""
    return msgspec.to_builtins(choose(level, find_game(game_id, rules_version), play, seat, Random(salt)))


class MatchReactors:
    def __init__(
        self,
        commands: MatchCommands,
        matches: MatchRepository,
        visibility: Visibility,
        log: Log,
        writer: Writer,
        heartbeat: Heartbeat,
        pool: ProcessPool,
        bots_only_pool: ProcessPool,
    ) -> None:
        self._commands, self._matches, self._visibility, self._log = commands, matches, visibility, log
        self._writer, self._heartbeat, self._pool = writer, heartbeat, pool
        self._bots_only_pool = bots_only_pool
        self._shares: WeakValueDictionary[tuple[str, bool], asyncio.Semaphore] = WeakValueDictionary()

    async def judge_deadline(self, match_id: str) -> int | None:
        match = (await self._commands.execute(match_id, SERVER, MatchBatch())).state
        if match.lacks_game and not match.ended:
            return self._heartbeat.now() + MISSING_GAME_MS
        return None if match.deadline is None else match.deadline + 1

    async def move_for_bot(self, match_id: str) -> int | None:
        seen = await self._matches.head(match_id)
        if seen.lacks_game and not seen.ended:
            return self._heartbeat.now() + MISSING_GAME_MS
        if (seat := bot_to_act(seen)) is None:
            return None
        if (due := bot_due(seen)) > self._heartbeat.now():
            return due  # A job that is set again while it is being done stays due.
        level, bot, terms = seen.bots[seat] or "", seen.players[seat] or "", seen.terms
        # From the public hash, anybody could work out a secret bid, or a hand from a move.
        salt = secrets.token_bytes(32) if terms.hidden else seen.hash
        play = Viewpoint(bot).play(seen)
        action = await self._in_pool(
            seen, _choose_action, level, terms.game, terms.rules_version, play, seat, salt
        )

        async def prepare(match: Match) -> MatchBatch:
            if match.asked_at(seat) != seen.asked_at(seat) or seat not in match.to_act:
                return MatchBatch()  # Whatever changed play has set the job again, if a bot is still to move.
            return MatchBatch([SentAction(action, seen.version)])

        await self._commands.execute(match_id, bot, prepare)
        return None

    async def _in_pool(self, match: Match, work: Callable[..., Any], *arguments: Any) -> Any:
        """One creator's matches queue among themselves, so the pool's own queue serves creators in turn."""
        waited_for = has_player_waiting(match)
        pool = self._pool if waited_for else self._bots_only_pool
        async with self._shares.setdefault((match.created_by, waited_for), asyncio.Semaphore(pool.size)):
            return await pool.run(work, *arguments)

    async def publish_result(self, match_id: str) -> int | None:
        head, stream = await self._matches.head(match_id), result_stream(match_id)
        (visible, delay), published = await self._visibility.for_outsiders(head), await self._log.read(stream)
        last = RESULT_EVENTS.read(published[-1].envelope) if published else None
        if event := result_to_publish(visible, last, await rating_rule(self._log, visible)):
            now = self._heartbeat.now()
            cause = Cause(SERVER, Raw(encode({"type": "publish", "match_hash": event.match_hash})))
            append = Append([write_after(stream, published, now, cause, event)])
            if event.table:
                append.jobs.append(Job(stream, TOURNAMENT_RESULT, now))
            if await self._writer.append(append) != "appended":
                return now
        hidden = await self._log.read(match_id, visible.version) if visible.version < head.version else []
        next_at = next((e.envelope.at for e in hidden if e.envelope.type in _BEARS_ON_RESULT), None)
        return None if next_at is None else delay.shown_from(next_at)
