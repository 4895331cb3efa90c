"""Finding the tournament or the entrant that a typed code belongs to."""

from typing import NamedTuple

from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.state import Entrant, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import in_thread
from turnlog.services.runtime.codes import Codes, is_entrants, label_of
from turnlog.services.runtime.limits import WRONG_CODES, RateLimits
from turnlog.services.runtime.tournaments import TournamentRepository


class Invitation(NamedTuple):
    """The tournament that a code belongs to, and the entrant if it is an entrant's code."""

    state: Tournament
    entrant: Entrant | None
    """None for the tournament's join code."""


class Invitations:
    def __init__(self, log: Log, tournaments: TournamentRepository, codes: Codes, limits: RateLimits) -> None:
        self._log, self._tournaments, self._codes, self._limits = log, tournaments, codes, limits

    async def look_up(self, code: str, address: str, tournament_id: str | None = None) -> Invitation:
        """A wrong code counts against the address, so that none can be guessed."""
        found = (
            [tournament_id] if tournament_id else [id for id, _ in await self._log.labelled(label_of(code))]
        )
        states = [await self._tournaments.head(each) for each in found]
        states = [each for each in states if not await self._tournaments.is_deleted(each)]
        self._limits.spend(WRONG_CODES, address, 0)
        # An entrant's code takes an HMAC for each entrant. The join code, which a crowd sends, takes none.
        entrants = [
            await in_thread(self._codes.entrant_with, state, code) if is_entrants(code) else None
            for state in states
        ]
        # Nothing is awaited from here on, so guesses that are sent all at once are counted one by one.
        self._limits.spend(WRONG_CODES, address, 0)
        for state, entrant in zip(states, entrants, strict=True):
            if entrant or self._codes.opens(state, code):
                return Invitation(state, entrant)
        self._limits.spend(WRONG_CODES, address)
        raise NotFound("That code is wrong, or has been replaced. Ask the staff for yours.")
