"""The one filter: what each viewer may see. Every query and feed asks here, and shows nothing more."""

from collections.abc import Callable
from typing import Any, NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from turnlog.domain.chain import Cause, Event, encode
from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.commands import Act, read_command
from turnlog.domain.match.delay import LIVE, Delay
from turnlog.domain.match.events import ENGINE_EVENTS, MatchCreated
from turnlog.domain.match.starts import concealed
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, NotFound
from turnlog.domain.talk import Speaker, room_stream
from turnlog.domain.tournament.state import Round, Tournament
from turnlog.infra.postgres.log import Log
from turnlog.projections.lobby import Step, Summary
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.tournaments import TournamentRepository


class Viewpoint(NamedTuple):
    """Whose hand a viewer sees. The default is an outsider's, so what nobody has opened stays hidden."""

    player: str | None = None
    open: bool = False
    """Whether the viewer has seen the match end, which shows every hand, in earlier positions too."""

    def conceals(self, match: Match) -> bool:
        return bool(match.terms.hidden) and not self.open

    def play(self, match: Match) -> Any:
        """The game's state."""
        if not self.conceals(match):
            return match.play
        return match.game.state_seen_by(match.play, match.seat_of(self.player))

    def acting_seat(self, match: Match) -> int | None:
        """Whose legal actions are listed: the viewer's own, or in an open game the first seat's to act."""
        to_act = match.to_act
        if (seat := match.seat_of(self.player)) in to_act:
            return seat
        return to_act[0] if to_act and not match.terms.hidden else None

    def event(self, match: Match, event: Event) -> Event:
        if not self.conceals(match):
            return event
        if event.type in ENGINE_EVENTS:
            return replace(event, terms=concealed(event.terms)) if isinstance(event, MatchCreated) else event
        return match.game.event_seen_by(event, match.seat_of(self.player))

    def cause(self, match: Match, cause: Cause) -> Cause:
        """No draws, and of another seat's move neither the action nor the signature, which gives it away."""
        if not self.conceals(match):
            return cause
        command = read_command(cause.command)
        if not isinstance(command, Act) or cause.by == self.player:
            return Cause(cause.by, cause.command)
        shown = {"type": "act", "expected_version": command.expected_version}
        return Cause(cause.by, Raw(encode(shown | ({"link": command.link} if command.link else {}))))


OUTSIDER = Viewpoint()


def viewpoint_of(match: Match, player_id: str | None, as_seat: int | None = None) -> Viewpoint:
    """`match` is the newest state that the viewer may see. Arbiters and the admin see no more than others.

    With `as_seat`, a match that is open to the viewer is shown as that seat saw it.
    """
    if as_seat is None:
        return Viewpoint(player_id, match.ended)
    if not 0 <= as_seat < match.terms.seats:
        raise NotFound(f"There is no seat {as_seat}: this match has 0 to {match.terms.seats - 1}.")
    if as_seat != match.seat_of(player_id):
        require_open(match, "view from another seat")
    return Viewpoint(match.players[as_seat])


def require_open(match: Match, what: str) -> None:
    """For an answer that would show hands."""
    if viewpoint_of(match, None).conceals(match):
        raise Conflict(
            f"{match.game.name} has hidden hands, so there is no {what} until the match has ended."
        )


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

    async def feed_player(self, match: Match, viewer: Player | None, *, with_match: bool) -> str | None:
        """The viewer, if their feed may differ from an outsider's. All others share one."""
        if viewer is None or match.ended or not (match.terms.hidden or with_match):
            return None
        if viewer.id in match.players:
            return viewer.id
        if not match.terms.hidden or not match.empty_seats:
            return None
        # The command that seats them may deal their hand too.
        reserved = (await self._tournaments.role_at(match, viewer.id)).reserved_seat(match)
        return viewer.id if match.terms.table is None or reserved is not None else None

    async def _is_insider(self, match: Match, viewer: Player) -> bool:
        if viewer.is_admin or viewer.id in (*match.players, match.scorer):
            return True
        return sees_live(match, await self._tournaments.role_at(match, viewer.id))


def sees_live(match: Match, role: TournamentRole) -> bool:
    """Whether a role in its tournament spares a viewer the match's delay."""
    return role.staff or role.reserved_seat(match) is not None


def readable_rooms(visible: VisibleMatch, speaker: Speaker) -> dict[str, Delay]:
    """Each room's stream, and its delay. Spectators know nothing that the delay hides, so theirs has none."""
    match, delay = visible
    spectators = {room_stream("spectators", match.id): LIVE} if reads_spectators(match, speaker) else {}
    return {room_stream("players", match.id): delay} | spectators


def reads_spectators(match: Match, speaker: Speaker) -> bool:
    """No seat gets advice from them."""
    return match.ended or speaker.seat(match) is None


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
