"""Striking a cheat's results from the ratings, and restoring them."""

from datetime import datetime

from msgspec import Raw, Struct

from turnlog.domain.chain import Cause, Entry, encode
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Unavailable
from turnlog.domain.results import MODERATION_EVENTS, ResultsRestored, ResultsStruck, moderation_stream
from turnlog.domain.user_text import clean_reason
from turnlog.infra.postgres.appends import Append, salted_text, write_after
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Writer
from turnlog.services.players import Players
from turnlog.services.times import moment

ATTEMPTS = 10


class Verdict(Struct, frozen=True):
    struck: bool
    at: datetime
    reason: str | None
    """Null once it has been erased."""


class ConductRecord(Struct, frozen=True):
    player_id: str
    struck: bool
    verdicts: list[Verdict]
    """Oldest first."""


def _is_struck(entries: list[Entry]) -> bool:
    return bool(entries) and entries[-1].envelope.type == ResultsStruck.type


class Conduct:
    def __init__(self, log: Log, writer: Writer, players: Players, heartbeat: Heartbeat) -> None:
        self._log, self._writer, self._players, self._heartbeat = log, writer, players, heartbeat

    async def is_struck(self, player_id: str) -> bool:
        return _is_struck(await self._log.read(moderation_stream(player_id)))

    async def record(self, player_id: str) -> ConductRecord:
        stream = moderation_stream((await self._players.get(player_id)).id)
        entries, texts = await self._log.read(stream), await self._log.texts_of(stream)
        verdicts = []
        for envelope, _, _ in entries:
            event = MODERATION_EVENTS.read(envelope)
            reason = texts[event.reason_hash].body if event.reason_hash in texts else None
            verdicts.append(Verdict(isinstance(event, ResultsStruck), moment(envelope.at), reason))
        return ConductRecord(player_id, _is_struck(entries), verdicts)

    async def judge(self, player_id: str, reason: str, *, struck: bool) -> ConductRecord:
        """For the admin. The same verdict twice running changes nothing."""
        stream = moderation_stream((await self._players.get(player_id)).id)
        # The reason is about the player, so erasing them erases it.
        text = salted_text(stream, player_id, clean_reason(reason))
        event = (ResultsStruck if struck else ResultsRestored)(player_id, text.id)
        cause = Cause(ADMIN, Raw(encode({"type": "strike" if struck else "restore", "reason_hash": text.id})))
        for _ in range(ATTEMPTS):
            past = await self._log.read(stream)
            append = Append([write_after(stream, past, self._heartbeat.now(), cause, event)], texts=[text])
            if _is_struck(past) == struck or await self._writer.append(append) == "appended":
                return await self.record(player_id)
        raise Unavailable("This player's standing is changing too quickly. Try again.")
