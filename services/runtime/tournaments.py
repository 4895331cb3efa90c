"""Loading and caching tournaments, and the names that are kept beside them."""

import asyncio
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from turnlog.domain.chain import Entry
from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Refusal, Temporary
from turnlog.domain.talk import room_stream
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.roles import role_in
from turnlog.domain.tournament.state import STREAM_PREFIX, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.runtime.names import Names, entrants_in
from turnlog.services.runtime.outbox import DELETED, EVERY_TOURNAMENT
from turnlog.services.runtime.repository import Repository
from turnlog.services.runtime.shared_reads import SharedReads

CACHED_ENTRANTS = 500_000
WAIT_SECONDS = 10
_FOLDED_ON_THE_LOOP = 32 * 1024
"""Bytes of events."""


class _Texts(NamedTuple):
    checksum: str
    bodies: dict[str, str]


class TournamentRepository(Repository[Tournament]):
    noun, prefix = "tournament", STREAM_PREFIX
    checkpoint_every = 512

    def __init__(self, log: Log) -> None:
        super().__init__(log, CACHED_ENTRANTS)
        self._texts: LRUCache[str, _Texts] = LRUCache(
            CACHED_ENTRANTS, lambda texts: min(50 + len(texts.bodies), CACHED_ENTRANTS)
        )
        self._text_reads, self._match_waits = SharedReads[_Texts](), SharedReads[None]()
        self._opened: LRUCache[str, bool] = LRUCache(10_000)

    def forget(self) -> None:
        super().forget()
        self._opened.clear()

    def _weight(self, state: Tournament) -> int:
        return 50 + len(state.entrants)

    async def _fold(self, state: Tournament | None, entries: Sequence[Entry]) -> Tournament:
        if sum(len(entry.payload) for entry in entries) < _FOLDED_ON_THE_LOOP:
            return fold(state, entries)
        return await in_thread(fold, state, entries)

    async def existing(self, tournament_id: str) -> Tournament:
        """Like `head`, but a tournament that has been deleted is not found."""
        if await self.is_deleted(state := await self.head(tournament_id)):
            raise self.missing(tournament_id)
        return state

    async def is_deleted(self, state: Tournament) -> bool:
        return await self._log.has_label(DELETED, state.id) if state.rules_version == 1 else state.deleted

    async def is_listed(self, state: Tournament) -> bool:
        if state.rules_version == 1:
            return await self._log.has_label(EVERY_TOURNAMENT, state.id)
        return not state.settings.unlisted

    async def role_at(self, match: Match, player_id: str) -> TournamentRole:
        """The player's role in the match's tournament. For a casual match it is empty."""
        table = match.terms.table
        return role_in(await self.head(table.tournament_id), player_id) if table else TournamentRole()

    async def names(self, state: Tournament, entrants: Iterable[str] | None = None) -> Names:
        """The tournament's name, and those of the given entrants or of all."""
        if entrants is None:
            checksum, bodies = await self._text_reads.get(state.id, lambda: self._all_texts(state.id))
            return Names(state, bodies, checksum)
        hashes = [state.settings.description.name_hash] if state.settings.description else []
        for entrant in (state.entrants[each] for each in entrants if each in state.entrants):
            hashes += [entrant.name_hash, *(label.name_hash for label in entrant.apart)]
            hashes += [adjustment.reason_hash for adjustment in entrant.adjustments]
        texts = await self._log.texts([state.settings.name_hash, *hashes])
        return Names(state, {digest: text.body for digest, text in texts.items()})

    async def texts(self, stream: str) -> Mapping[str, str]:
        """All that are kept beside a stream, by their hashes."""
        return (await self._all_texts(stream)).bodies

    async def _all_texts(self, tournament_id: str) -> _Texts:
        """An erasure leaves no event, so the database is asked each time whether the cache still holds."""
        checksum = (await self._log.texts_checksums([tournament_id]))[tournament_id]
        texts = self._texts.get(tournament_id)
        if texts is None or texts.checksum != checksum:
            found = await self._log.texts_of(tournament_id)
            bodies = {digest: text.body for digest, text in found.items()}
            texts = self._texts[tournament_id] = _Texts(checksum, bodies)
        return texts

    async def erase_texts(self, tournament_id: str) -> None:
        for stream in (tournament_id, room_stream("announcements", tournament_id)):
            await self._log.erase_texts_of(stream)

    async def with_names(self, tournament_id: str, refusal: Refusal) -> Refusal:
        """The refusal, with names in place of the entrants' ids."""
        if isinstance(refusal, Temporary) or not (entrants := entrants_in(refusal.detail)):
            return refusal
        names = await self.names(await self.head(tournament_id), entrants)
        return type(refusal)(names.within(refusal.detail))

    async def wait_until(self, tournament_id: str, holds: Callable[[Tournament], bool]) -> Tournament:
        """Poll until `holds`, or return the state as it is after `WAIT_SECONDS`."""
        loop = asyncio.get_running_loop()
        deadline, pause = loop.time() + WAIT_SECONDS, 0.01
        while not holds(state := await self.head(tournament_id)) and loop.time() < deadline:
            await asyncio.sleep(pause)
            pause = min(0.2, pause * 1.5)
        return state

    async def wait_for_tables(self, state: Tournament) -> None:
        """A large round's matches are opened just after it, in order. Nobody is sent to one before that."""
        if (
            state.played
            and (last := next(reversed(state.played[-1].tables.values()), None))
            and last.match_id
        ):
            await self.wait_for_match(last.match_id, WAIT_SECONDS)

    async def wait_for_match(self, match_id: str, seconds: float) -> None:
        """Gives up quietly, as `wait_until` does."""

        async def wait() -> None:
            while match_id not in self._opened:
                if (await self._log.versions([match_id]))[match_id]:
                    self._opened[match_id] = True
                elif time.monotonic() > deadline:
                    return
                else:
                    await asyncio.sleep(0.05)

        if match_id not in self._opened:
            deadline = time.monotonic() + seconds
            await self._match_waits.get(match_id, wait)
