"""Loading and caching tournaments, and the names that are kept beside them."""

import asyncio
from collections.abc import Callable, Iterable

from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Refusal, Temporary
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.roles import role_in
from turnlog.domain.tournament.state import STREAM_PREFIX, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.services.runtime.names import Names, entrants_in
from turnlog.services.runtime.repository import Repository

CACHED_ENTRANTS = 500_000
WAIT_SECONDS = 10


class TournamentRepository(Repository[Tournament]):
    def __init__(self, log: Log) -> None:
        super().__init__(
            log,
            noun="tournament",
            prefix=STREAM_PREFIX,
            replay=lambda entries: fold(None, entries),
            advance=fold,
            capacity=CACHED_ENTRANTS,
            weigh=lambda state: 50 + len(state.entrants),
        )

    async def role_at(self, match: Match, player_id: str) -> TournamentRole:
        """The player's role in the match's tournament. For a casual match it is empty."""
        table = match.terms.table
        return role_in(await self.head(table.tournament_id), player_id) if table else TournamentRole()

    async def names(self, state: Tournament, entrants: Iterable[str] | None = None) -> Names:
        """The tournament's name, and those of the given entrants or of all."""
        if entrants is None:
            texts = await self._log.texts_of(state.id)
        else:
            hashes = [state.entrants[each].name_hash for each in entrants if each in state.entrants]
            texts = await self._log.texts([state.settings.name_hash, *hashes])
        return Names(state, {digest: text.body for digest, text in texts.items()})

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
