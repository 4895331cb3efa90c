"""Answers about one match, as far as the viewer may see it."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from turnlog.domain.bots import LEVELS
from turnlog.domain.chain import Entry
from turnlog.domain.games.game import AnyGame
from turnlog.domain.match.authority import TournamentRole
from turnlog.domain.match.delay import Delay
from turnlog.domain.match.state import Match
from turnlog.domain.match.typed_chance import Need
from turnlog.domain.refusals import NotFound
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import LAST_POSITION, newest
from turnlog.infra.scheduling import paced
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.views.matches import Accepted, EventPage, EventView, MatchView
from turnlog.services.queries.views.previews import NeedView, Previews, need_view, previews
from turnlog.services.queries.visibility import Viewpoint, Visibility, require_open, viewpoint_of
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import scorer_label, seat_label
from turnlog.services.runtime.players import Player
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.fields import Json
from turnlog.services.schemas.matches import Fork

RECENT_EVENTS = 80
REPLAY_LEAD_IN = 60


class MatchPage(NamedTuple):
    """What a match's page starts from."""

    match: MatchView
    game: AnyGame
    options: Json
    recent: list[EventView]
    now: int
    delay: Delay
    reserved_seat: int | None
    arbiter: bool
    absence_ms: int
    kept_for: dict[str, str] | None
    """For a rematch that waits, the name of each person whose seat is kept, by their id."""


class ReplayStart(NamedTuple):
    """What a replay needs to show its first position without another request."""

    outline: str
    events: list[EventView]
    """The command to show, whose last event has its match, after some that led to it."""


class PublicPosition(NamedTuple):
    match: MatchView
    game: AnyGame
    play: Any
    """The game's state, as an outsider may see it."""


def check_version(match: Match, version: int) -> None:
    if not 1 <= version <= match.version:
        raise NotFound(f"There is no version {version}: this match has 1 to {match.version}.")


def version_of_move(match: Match, move: int) -> int:
    """The version at a move's end. Move 0 is the start of play."""
    if not 0 <= move <= (count := match.numbering.count):
        raise NotFound(f"There is no move {move}: this match has had {count}.")
    return match.numbering.end_of(move, match.version) if move else match.start_version or match.version


class MatchQueries:
    def __init__(
        self,
        matches: MatchRepository,
        tournaments: TournamentRepository,
        visibility: Visibility,
        renderer: MatchRenderer,
        log: Log,
        codes: Codes,
        now: Callable[[], int],
    ) -> None:
        self._matches, self._tournaments, self._visibility = matches, tournaments, visibility
        self._renderer, self._log, self._codes, self._now = renderer, log, codes, now

    async def view(self, match: Match, viewer: Player, invite: str | None = None) -> MatchView:
        """A match as a command left it, for the command's sender."""
        match = (await self._visibility.filter(match, viewer, invite)).match
        return await self._renderer.match(match, viewpoint_of(match, viewer.id))

    async def accepted(self, match: Match, entries: Sequence[Entry], player: Player) -> Accepted:
        """The answer to an action, for the seat that sent it."""
        match = (await self._visibility.filter(match, player)).match
        names, viewpoint = await self._renderer.names(match), viewpoint_of(match, player.id)
        view = await self._renderer.match(match, viewpoint, names)
        return Accepted(
            view.version, view.hash, await self._renderer.events(match, entries, viewpoint, names), view
        )

    async def show(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        at: int | None = None,
        as_seat: int | None = None,
    ) -> MatchView:
        return await self._renderer.match(*await self._state(match_id, viewer, invite, at, as_seat))

    async def public_position(self, match_id: str, at: int | None) -> PublicPosition:
        match, viewpoint = await self._state(match_id, None, None, at)
        return PublicPosition(await self._renderer.match(match, viewpoint), match.game, viewpoint.play(match))

    async def options(self, match_id: str, viewer: Player | None, invite: str | None) -> Json:
        return (await self._visibility.match(match_id, viewer, invite)).match.terms.options

    async def previews(
        self, match_id: str, viewer: Player | None, invite: str | None, at: int | None = None
    ) -> Previews:
        match, viewpoint = await self._state(match_id, viewer, invite, at)
        if not viewpoint.open:
            require_open(match, "preview")
        return previews(match, viewpoint.acting_seat(match), await self._renderer.names(match))

    async def need(self, match_id: str, need: Need) -> NeedView:
        """For a scorer whose command has just been refused for the lack of it."""
        match = self._matches.cached(match_id) or await self._matches.head(match_id)
        return need_view(match, need, await self._renderer.names(match))

    async def forked(self, fork: Fork | None, viewer: Player) -> Match | None:
        """The match that a new one is to go on from."""
        return (await self._visibility.match(fork.match, viewer, fork.invite)).match if fork else None

    async def events(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        after: int,
        limit: int,
        as_seat: int | None = None,
        *,
        with_body: bool = False,
    ) -> EventPage:
        match, viewpoint = await self._state(match_id, viewer, invite, as_seat=as_seat)
        end = min(after + limit, match.version)
        entries = await self._log.read(match_id, after, end)
        events = await self._renderer.events(match, entries, viewpoint)
        if with_body and not viewpoint.conceals(match):
            for view, entry in zip(events, entries, strict=True):
                view.body = entry.payload.decode()
        return EventPage(events, str(end) if end < match.version else None)

    async def replay(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        after: int,
        limit: int,
        as_seat: int | None = None,
    ) -> EventPage:
        """Like `events`, and the last event of each command has the match as that command left it."""
        match, viewpoint = await self._state(match_id, viewer, invite, as_seat=as_seat)
        end, names = min(after + limit, match.version), await self._renderer.names(match)
        entries = await self._log.read(match_id, after, end)
        events, state = await self._renderer.events(match, entries, viewpoint, names), None
        async for entry, view in paced(zip(entries, events, strict=True)):
            state = await (
                self._matches.after(state, entry) if state else self._matches.at(match_id, view.version)
            )
            view.match = await self._renderer.match(state, viewpoint, names) if view.last else None
        return EventPage(events, str(end) if end < match.version else None)

    async def page(self, match_id: str, viewer: Player | None, invite: str | None) -> MatchPage:
        match, delay = await self._visibility.match(match_id, viewer, invite)
        role = await self._tournaments.role_at(match, viewer.id) if viewer else TournamentRole()
        recent = await self._log.read(match.id, max(0, match.version - RECENT_EVENTS), match.version)
        viewpoint = viewpoint_of(match, viewer.id if viewer else None)
        return MatchPage(
            await self._renderer.match(match, viewpoint),
            match.game,
            match.terms.options,
            await self._renderer.events(match, recent, viewpoint),
            self._now(),
            delay,
            role.reserved_seat(match),
            role.staff or (viewer is not None and viewer.is_admin),
            match.terms.absence_ms,
            await self._kept_for(match),
        )

    async def _kept_for(self, match: Match) -> dict[str, str] | None:
        if (earlier := await self._matches.rematched(match)) is None:
            return None
        seats = zip(earlier.players, earlier.bots, await self._renderer.names(earlier), strict=True)
        return {player: name for player, bot, name in seats if player and name and bot not in LEVELS}

    async def replay_start(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        at: int,
        move: int | None,
        as_seat: int | None,
    ) -> ReplayStart:
        """At a move, or else at a version. A link past what the viewer may see leads to the end."""
        match, viewpoint = await self._state(match_id, viewer, invite, as_seat=as_seat)
        numbering, start = match.numbering, version_of_move(match, 0)
        if move is not None:
            at = version_of_move(match, move) if move <= numbering.count else match.version
        at = min(max(at, start), match.version)
        first = numbering.command_start(at) if at > start else 1
        last = numbering.command_end(at, match.version)
        entries = await self._log.read(match_id, max(0, first - 1 - REPLAY_LEAD_IN), last)
        events = await self._renderer.events(match, entries, viewpoint)
        events[-1].match = await self._renderer.match(await self._matches.at(match_id, last), viewpoint)
        return ReplayStart(numbering.outline(match.version), events)

    async def unfinished(self, player: Player, limit: int) -> list[MatchView]:
        """The unfinished matches that the player sits in, oldest first."""
        seats = await self._log.labelled(seat_label(player.id), limit=limit)
        return [await self.show(match_id, player, None) for match_id, _ in seats]

    async def scoresheets(self, player: Player, limit: int) -> list[MatchView]:
        """Those that the player has kept, newest first."""
        kept = await newest(self._log.database, scorer_label(player.id), LAST_POSITION, limit)
        return [await self.show(match_id, player, None) for match_id, _ in kept]

    async def rematch(self, match_id: str, player: Player) -> MatchView | None:
        rematch = (await self._matches.rematch(match_id, player.id)).match
        return await self.view(rematch, player, self._codes.invite(rematch)) if rematch else None

    async def _state(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        at: int | None = None,
        as_seat: int | None = None,
    ) -> tuple[Match, Viewpoint]:
        match = (await self._visibility.match(match_id, viewer, invite)).match
        viewpoint = viewpoint_of(match, viewer.id if viewer else None, as_seat)
        if at is None:
            return match, viewpoint
        check_version(match, at)
        return await self._matches.at(match_id, at), viewpoint
