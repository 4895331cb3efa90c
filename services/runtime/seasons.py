"""Loading and caching seasons, together with their tournaments and who is who in them."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from cachetools import LRUCache

from turnlog.domain.chain import Entry
from turnlog.domain.season.members import Membership, SeasonEntry, entries_of, match_members
from turnlog.domain.season.outcomes import MAX_SIZE, date_of, size_of
from turnlog.domain.season.state import STREAM_PREFIX, Season, fold
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.domain.user_text import MAX_NAME
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.runtime.names import UNNAMED
from turnlog.services.runtime.outbox import DELETED, own_season_label
from turnlog.services.runtime.repository import Repository
from turnlog.services.runtime.shared_reads import SharedReads
from turnlog.services.runtime.tournaments import TournamentRepository

UNNAMED_SEASON = "A season"
_CAPACITY = 3 * MAX_SIZE
_OF_ONE_TOURNAMENT = 10
"""How many of its own seasons a tournament shows."""


class WholeSeason(NamedTuple):
    state: Season
    name: str
    tournaments: dict[str, Tournament]
    """Earliest first, without the deleted."""
    titles: dict[str, str]
    too_large: set[str]
    """Those that have grown past what a season may hold, and do not count."""
    membership: Membership
    size: int
    edition: Hashable
    """Changes with any event or name of the season or of its tournaments."""

    @property
    def next_title(self) -> str:
        ending = f", evening {len(self.tournaments) + 1}"
        return self.name[: MAX_NAME - len(ending)] + ending


class SeasonRepository(Repository[Season]):
    noun, prefix = "season", STREAM_PREFIX
    checkpoint_every = 2048

    def __init__(self, log: Log, tournaments: TournamentRepository) -> None:
        super().__init__(log, _CAPACITY)
        self._tournaments, self._reads = tournaments, SharedReads[WholeSeason]()
        self._label_reads = SharedReads[list[tuple[str, int]]]()
        self._wholes: LRUCache[str, WholeSeason] = LRUCache(
            _CAPACITY, lambda whole: 100 + whole.size + len(whole.state.members)
        )
        self._entries: LRUCache[str, tuple[Hashable, str, list[SeasonEntry]]] = LRUCache(
            _CAPACITY, lambda kept: 50 + len(kept[2])
        )

    def forget(self) -> None:
        super().forget()
        self._wholes.clear()

    def _weight(self, state: Season) -> int:
        return 50 + len(state.members) + len(state.links)

    async def _fold(self, state: Season | None, entries: Sequence[Entry]) -> Season:
        return await in_thread(fold, state, entries)

    async def existing(self, season_id: str) -> Season:
        if (state := await self.head(season_id)).deleted:
            raise self.missing(season_id)
        return state

    async def name(self, state: Season) -> str:
        text = (await self._log.texts([state.settings.name_hash])).get(state.settings.name_hash)
        return text.body if text else UNNAMED_SEASON

    async def own_seasons(self, tournament_id: str) -> list[Season]:
        """Those to which one of the tournament's directors has added it."""
        label = own_season_label(tournament_id)
        found = await self._label_reads.get(
            label, lambda: self._log.labelled(label, limit=_OF_ONE_TOURNAMENT)
        )
        return [await self.head(season_id) for season_id, _ in found]

    async def ticked_entrant(self, tournament: Tournament, player_id: str) -> Entrant | None:
        """The entrant who was ticked off as this player's member, if nobody has become them yet."""
        for state in () if player_id in tournament.by_player else await self.own_seasons(tournament.id):
            for member in await in_thread((await self.whole(state)).membership.of_player, player_id):
                if (entry := member.entries.get(tournament.id)) and entry.entrant in state.links:
                    entrant = tournament.entrants.get(entry.entrant)
                    if entrant and not entrant.player:
                        return entrant
        return None

    async def whole(self, state: Season) -> WholeSeason:
        return await self._reads.get(state.hash, lambda: self._whole(state))

    async def _whole(self, state: Season) -> WholeSeason:
        """A correction or an erasure leaves no event here, so each use asks the database what has changed."""
        versions = await self._log.versions(state.tournaments)
        deleted = await self._log.with_label(DELETED, state.tournaments)
        checksums = await self._log.texts_checksums([state.id, *state.tournaments])
        edition = state.hash, frozenset(versions.items()), frozenset(deleted), frozenset(checksums.items())
        if (known := self._wholes.get(state.id)) and known.edition == edition:
            return known
        heads = [await self._head(id, versions[id]) for id in state.tournaments if id not in deleted]
        heads = [each for each in heads if not each.deleted]
        too_large, size = set(), 0
        for each in heads:
            if size + size_of(each) > MAX_SIZE:
                too_large.add(each.id)
            else:
                size += size_of(each)
        heads.sort(key=date_of)
        titles, entries = {}, []
        for each in heads:
            if each.id in too_large:
                titles[each.id] = (await self._tournaments.names(each, [])).tournament
            else:
                titles[each.id], entered = await self._entered(each, checksums[each.id])
                entries += entered
        own = await self._tournaments.texts(state.id)
        whole = self._wholes[state.id] = WholeSeason(
            state,
            own.get(state.settings.name_hash, UNNAMED_SEASON),
            {each.id: each for each in heads},
            titles,
            too_large,
            await in_thread(match_members, state, own, entries),
            size,
            edition,
        )
        return whole

    async def _entered(self, tournament: Tournament, checksum: str) -> tuple[str, list[SeasonEntry]]:
        """Its title and its entries. A result tonight changes those of no other evening."""
        key = tournament.hash, checksum
        if (known := self._entries.get(tournament.id)) is None or known[0] != key:
            texts = await self._tournaments.texts(tournament.id)
            title = texts.get(tournament.settings.name_hash, UNNAMED)
            known = self._entries[tournament.id] = key, title, await in_thread(entries_of, tournament, texts)
        return known[1:]

    async def _head(self, tournament_id: str, version: int) -> Tournament:
        cached = self._tournaments.cached(tournament_id)
        return cached if cached and cached.version == version else await self._tournaments.head(tournament_id)
