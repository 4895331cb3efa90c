"""Loading and caching matches."""

from typing import NamedTuple

from cachetools import LRUCache

from turnlog.domain.chain import encode
from turnlog.domain.match.evolve import advance, replay
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Forbidden, NotFound
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.repository import Repository

CACHED_MATCHES = 20_000
MAX_REMATCH_OFFERS = 10


class Rematch(NamedTuple):
    played: Match
    id: str | None
    """The id that the rematch has or would get. None once too many offers have lapsed."""
    match: Match | None


class MatchRepository(Repository[Match]):
    def __init__(self, log: Log, codes: Codes) -> None:
        self._codes = codes
        self._weights: LRUCache[str, int] = LRUCache(CACHED_MATCHES)
        super().__init__(
            log,
            noun="match",
            prefix="m_",
            replay=replay,
            advance=advance,
            capacity=CACHED_MATCHES,
            weigh=self._weight,
        )

    def _weight(self, match: Match) -> int:
        """Matches share a standard board, but one with its own board counts for that board's size."""
        if match.terms.rated:
            return 1
        if (weight := self._weights.get(match.id)) is None:
            options = match.terms.options
            weight = 1 if match.game.is_standard(options) else 1 + len(encode(options)) // 1000
            self._weights[match.id] = weight
        return weight

    async def rematch(self, match_id: str, player_id: str) -> Rematch:
        """For one of the match's players. An offer that was called off or has lapsed is passed over."""
        played = await self.head(match_id)
        if not self._codes.is_invited(played, player_id, None):
            raise self.missing(match_id)
        if player_id not in played.players:
            raise Forbidden("A rematch is for those who sat in the match.")
        for offer in range(MAX_REMATCH_OFFERS):
            rematch_id = self._codes.rematch_id(played, offer)
            try:
                rematch = await self.head(rematch_id)
            except NotFound:
                return Rematch(played, rematch_id, None)
            if rematch.status != "void":
                return Rematch(played, rematch_id, rematch)
        return Rematch(played, None, None)
