"""The one filter: what each viewer may see. Every query and feed asks here, and shows nothing more."""

from collections.abc import Callable
from typing import NamedTuple

from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.delay import LIVE, Delay
from turnlog.domain.match.state import Match
from turnlog.domain.tournament.state import Round, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.projections.lobby import Step, Summary
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.tournaments import TournamentRepository


class VisibleMatch(NamedTuple):
    match: Match
    """The newest state that the viewer may see. Nothing past its version may be shown."""
    delay: Delay
    """How long each later event is kept from them."""


class Visibility:
    def __init__(
        self,
        matches: MatchRepository,
        tournaments: TournamentRepository,
        log: Log,
        codes: Codes,
        now: Callable[[], int],
    ) -> None:
        self._matches, self._tournaments = matches, tournaments
        self._log, self._codes, self._now = log, codes, now

    async def match(self, match_id: str, viewer: Player | None, invite: str | None = None) -> VisibleMatch:
        return await self.filter(await self._matches.head(match_id), viewer, invite)

    async def filter(self, head: Match, viewer: Player | None, invite: str | None = None) -> VisibleMatch:
        """Seats and arbiters see live, others after the delay. Strangers find no private match."""
        if not self._codes.is_invited(head, viewer.id if viewer else None, invite):
            raise self._matches.missing(head.id)
        if not head.terms.spectator_delay_ms or (viewer and await self._is_insider(head, viewer)):
            return VisibleMatch(head, LIVE)
        return await self.for_outsiders(head)

    async def for_outsiders(self, head: Match) -> VisibleMatch:
        """As of the last command that is older than the delay. The creation shows at once, for joining."""
        delay, now = Delay(head.terms.spectator_delay_ms), self._now()
        if not delay.hides(head.at, now):
            return VisibleMatch(head, delay)
        version = max(1, await self._log.version_at(head.id, delay.latest_shown(now)))
        return VisibleMatch(await self._matches.at(head.id, version), delay)

    async def _is_insider(self, match: Match, viewer: Player) -> bool:
        if viewer.is_admin or viewer.id in match.players:
            return True
        return sees_live(match, await self._tournaments.role_at(match, viewer.id))


def sees_live(match: Match, role: TournamentRole) -> bool:
    """Whether a role in its tournament spares a viewer the match's delay."""
    return role.staff or role.reserved_seat(match) is not None


def lobby_step(summary: Summary, now: int) -> Step:
    """The lobby shows everyone what an outsider may see. It holds no private match."""
    return summary.as_of(now, Delay(summary.terms.spectator_delay_ms)).steps[0]


def tables_delay(state: Tournament, staff: bool) -> Delay:
    """For a feed of all of a tournament's tables, which only its staff see live."""
    return LIVE if staff else Delay(state.settings.spectator_delay_ms)


def is_staff(head: Tournament, viewer_id: str | None) -> bool:
    """Whether a viewer sees a tournament's codes, and its tables live."""
    return head.role_of(viewer_id) is not None


def sees_round_page(head: Tournament, round: Round, viewer_id: str | None) -> bool:
    """A draft may yet change, so the site does not show it to those who would go and sit by it."""
    return round.published or is_staff(head, viewer_id)


def sees_private_history(player_id: str, viewer: Player | None) -> bool:
    return viewer is not None and (viewer.id == player_id or viewer.is_admin)
