"""Loading and caching matches."""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match.events import ENGINE_EVENTS, MatchRewound
from turnlog.domain.match.evolve import begin, evolve, rewind_targets
from turnlog.domain.match.starts import fork_start
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Start
from turnlog.domain.refusals import Forbidden, NotFound
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread, paced
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.outbox import rematch_label
from turnlog.services.runtime.repository import Repository

CACHED_MATCHES = 20_000
MAX_REMATCH_OFFERS = 10
_LONG_START_BYTES = 64 * 1024
_CACHED_RARE_EVENTS = 200
"""In matches."""


class Rematch(NamedTuple):
    played: Match
    id: str | None
    """The id that the rematch has or would get. None once too many offers have lapsed."""
    match: Match | None


class MatchRepository(Repository[Match]):
    noun, prefix = "match", "m_"
    checkpoint_every, checkpoint_after = 64, MatchRewound.type

    def __init__(self, log: Log, codes: Codes) -> None:
        super().__init__(log, CACHED_MATCHES)
        self._codes = codes
        self._weights: LRUCache[str, int] = LRUCache(CACHED_MATCHES)
        self._rare: LRUCache[str, tuple[int, list[Entry]]] = LRUCache(_CACHED_RARE_EVENTS)

    def forget(self) -> None:
        super().forget()
        self._rare.clear()

    async def _fold(self, state: Match | None, entries: Sequence[Entry]) -> Match:
        async for entry in paced(entries):
            state = await self.after(state, entry)
        assert state
        return state

    async def after(self, match: Match | None, entry: Entry) -> Match:
        """The match after its next event. A rewind finds its past from a checkpoint."""
        if match is None:
            return await in_thread(begin, entry) if len(entry.payload) > _LONG_START_BYTES else begin(entry)
        past = {}
        if entry.envelope.type == MatchRewound.type:
            past = {version: await self._replay(match.id, version) for version in rewind_targets([entry])}
        return evolve(match, entry, past.__getitem__)

    async def fork(self, played: Match, version: int) -> Start:
        """The start that goes on from a version of a match."""
        if not 1 <= version <= played.version:
            raise NotFound(f"There is no version {version}: that match has 1 to {played.version}.")
        entries = await self._log.read(played.id, 0, version) if played.ended else []
        return await in_thread(fork_start, played, await self.at(played.id, version), entries)

    async def rare_events(self, head: Match) -> list[Entry]:
        """All but the game's own events: disputes, rulings, timeouts and so on. Each is read only once."""
        through, entries = self._rare.get(head.id, (0, []))
        if through < head.version:
            entries = entries + await self._log.of_types(head.id, ENGINE_EVENTS.names, through, head.version)
            self._rare[head.id] = head.version, entries
        return [entry for entry in entries if entry.envelope.version <= head.version]

    def _weight(self, match: Match) -> int:
        """Matches share a standard board, but one with its own board or start counts for their size."""
        if match.terms.rated:
            return 1
        if (weight := self._weights.get(match.id)) is None:
            options = match.terms.options
            shared = not match.terms.start and match.game.is_standard(options)
            weight = 1 if shared else 1 + len(encode(match.terms)) // 1000
            self._weights[match.id] = weight
        return weight

    async def rematched(self, match: Match) -> Match | None:
        """For a rematch that has not started, the match before it. Its seats are kept for those players."""
        if match.start_version or match.terms.table:
            return None
        found = await self._log.labelled(rematch_label(match.id))
        return await self.head(found[0][0]) if found else None

    async def rematch(self, match_id: str, player_id: str) -> Rematch:
        """For one of the match's players. An offer that was called off or has lapsed is passed over."""
        played = await self.head(match_id)
        if played.ended:
            # Whether they ask from the first match or from an offer that came to nothing, all meet in one.
            played = await self.rematched(played) or played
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
