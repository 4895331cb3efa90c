"""Striking a cheat's results from the ratings, and restoring them."""

from msgspec import Raw

from turnlog.domain.chain import Cause, encode
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Unavailable
from turnlog.domain.results import ResultsRestored, ResultsStruck, is_struck, moderation_stream
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.appends import Append, salted_text, write_after
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Writer
from turnlog.services.runtime.players import PlayerRepository

ATTEMPTS = 10


class StrikeCommands:
    def __init__(self, log: Log, writer: Writer, players: PlayerRepository, heartbeat: Heartbeat) -> None:
        self._log, self._writer, self._players, self._heartbeat = log, writer, players, heartbeat

    async def set_struck(self, player_id: str, reason: str, *, struck: bool) -> bool:
        """Strike or restore a player's results. False if that was the last decision too."""
        stream = moderation_stream((await self._players.get(player_id)).id)
        # The reason is about the player, so erasing them erases it.
        text = salted_text(stream, player_id, clean_reason(reason))
        event = (ResultsStruck if struck else ResultsRestored)(player_id, text.id)
        cause = Cause(ADMIN, Raw(encode({"type": "strike" if struck else "restore", "reason_hash": text.id})))
        for _ in range(ATTEMPTS):
            past = await self._log.read(stream)
            append = Append([write_after(stream, past, self._heartbeat.now(), cause, event)], texts=[text])
            if is_struck(past) == struck:
                return False
            if await self._writer.append(append) == "appended":
                return True
        raise Unavailable("This player's standing is changing too quickly. Try again.")
