"""Whether a player's results are struck from the ratings, and why."""

from datetime import datetime

from msgspec import Struct

from turnlog.domain.results import MODERATION_EVENTS, ResultsStruck, is_struck, moderation_stream
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.players import PlayerRepository
from turnlog.services.runtime.times import moment


class StrikeDecision(Struct, frozen=True):
    struck: bool
    at: datetime
    reason: str | None
    """Null once it has been erased."""


class StrikeRecord(Struct, frozen=True):
    player_id: str
    struck: bool
    verdicts: list[StrikeDecision]
    """Oldest first."""


class StrikeQueries:
    def __init__(self, log: Log, players: PlayerRepository) -> None:
        self._log, self._players = log, players

    async def record(self, player_id: str) -> StrikeRecord:
        stream = moderation_stream((await self._players.get(player_id)).id)
        entries, texts = await self._log.read(stream), await self._log.texts_of(stream)
        decisions = []
        for envelope, _, _ in entries:
            event = MODERATION_EVENTS.read(envelope)
            reason = texts[event.reason_hash].body if event.reason_hash in texts else None
            decisions.append(StrikeDecision(isinstance(event, ResultsStruck), moment(envelope.at), reason))
        return StrikeRecord(player_id, is_struck(entries), decisions)
