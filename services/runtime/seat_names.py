"""What a match's seats are called: by their entrants' names in a tournament, else by their players'."""

from collections import defaultdict
from collections.abc import Sequence

from turnlog.domain.match.describe import seat_name
from turnlog.domain.match.terms import Scoresheet, Table
from turnlog.domain.tournament.describe import entrant_name
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.expiring_cache import ExpiringCache
from turnlog.services.runtime.players import CACHE_SIZE, ERASED, PlayerRepository
from turnlog.services.runtime.tournaments import TournamentRepository

CACHE_SECONDS = 5
"""It spares most moves a query. For this long, a match may still show an entrant's changed or erased name."""

Seating = tuple[Sequence[str | None], Table | None]
"""A match's players by seat, and its table."""


class SeatNames:
    def __init__(self, players: PlayerRepository, tournaments: TournamentRepository, log: Log) -> None:
        self._players, self._tournaments, self._log = players, tournaments, log
        self._by_hash: ExpiringCache[str, str] = ExpiringCache(CACHE_SIZE, CACHE_SECONDS)

    async def of_match(self, players: Sequence[str | None], table: Table | None) -> list[str | None]:
        """By seat. A reserved seat has its name before it is taken."""
        if table:
            return (await self.of_matches([(players, table)]))[0]
        found = await self._players.find(players)
        return [found[each].name if each in found else None for each in players]

    async def on_scoresheets(self, sheets: Sequence[Scoresheet]) -> list[list[str | None]]:
        """Never cached, so that an erased name is gone at once."""
        hashes = [name.name_hash for sheet in sheets for name in sheet.names]
        texts = (
            {digest: text.body for digest, text in (await self._log.texts(hashes)).items()} if hashes else {}
        )
        return [
            [texts.get(name.name_hash, seat_name(seat)) for seat, name in enumerate(sheet.names)]
            for sheet in sheets
        ]

    async def of_matches(self, seatings: Sequence[Seating]) -> list[list[str | None]]:
        found = await self._players.find({each for players, _ in seatings for each in players})
        wanted = defaultdict[str, set[str]](set)
        for _, table in seatings:
            if table:
                wanted[table.tournament_id].update(table.entrants)
        entrants = {each: await self._entrants(each, ids) for each, ids in wanted.items()}
        named = []
        for players, table in seatings:
            names = [found[each].name if each in found else None for each in players]
            if table:
                entered = entrants[table.tournament_id]
                seats = zip(names, table.entrants, strict=True)
                names = [name if name == ERASED else entered.get(entrant, name) for name, entrant in seats]
            named.append(names)
        return named

    async def _entrants(self, tournament_id: str, ids: set[str]) -> dict[str, str]:
        if state := self._tournaments.cached(tournament_id):
            hashes = _name_hashes(state, ids)
            names = {each: name for each, digest in hashes.items() if (name := self._by_hash.get(digest))}
            if len(names) == len(ids):
                return names
        state = await self._tournaments.head(tournament_id)
        hashes, names = _name_hashes(state, ids), {}
        texts = await self._log.texts(hashes.values())
        for each, digest in hashes.items():
            name = texts[digest].body if digest in texts else entrant_name(state.entrants[each].number)
            names[each] = self._by_hash[digest] = name
        return names


def _name_hashes(state: Tournament, ids: set[str]) -> dict[str, str]:
    return {each: state.entrants[each].name_hash for each in ids if each in state.entrants}
