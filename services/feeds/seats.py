"""What `/v1/turns?include=seats` adds: the seats that tournaments reserve for a player, and their ends."""

from collections.abc import AsyncIterator, Sequence
from contextlib import suppress

from cachetools import LRUCache
from msgspec import Struct

from turnlog.domain.chain import Entry
from turnlog.domain.match.delay import LIVE
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import LAST_POSITION, newest
from turnlog.services.feeds.channel import Source, unrendered
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.views.matches import MatchView
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import member_label
from turnlog.services.runtime.tournaments import TournamentRepository

MAX_TOURNAMENTS = 100
"""A feed follows this many of a player's newest tournaments."""
OPENING_SECONDS = 5

Notice = tuple[str, Struct]
"""A server-sent event's name, and its data."""


class ReservedSeat(Struct, frozen=True):
    tournament_id: str
    tournament_name: str
    seat: int
    match: MatchView


class SeatClosed(Struct, frozen=True):
    tournament_id: str
    match_id: str


class TournamentEnded(Struct, frozen=True):
    tournament_id: str
    tournament_name: str


class SeatNotices(Struct):
    """What one feed has said of one tournament."""

    finished: bool
    waiting: dict[str, tuple[str, int | None]] = {}
    """The status and deadline of each match whose seat was announced."""
    closed: set[str] = set()


def _is_waiting(match: Match, seat: int) -> bool:
    return not (match.ended or match.start_version or match.players[seat] or seat in match.out)


class SeatFeeds:
    def __init__(
        self,
        tournaments: TournamentRepository,
        matches: MatchRepository,
        renderer: MatchRenderer,
        hub: Hub,
        log: Log,
    ) -> None:
        self._tournaments, self._matches, self._renderer = tournaments, matches, renderer
        self._hub, self._log = hub, log
        self._seatings: LRUCache[bytes, dict[str, dict[str, int]]] = LRUCache(64)

    async def of_all(
        self, subscription: Subscription, player_id: str, told: dict[str, SeatNotices]
    ) -> AsyncIterator[Notice]:
        """Follow any tournament that is new to the feed, and look again at every seat that waits."""
        found = await newest(self._log.database, member_label(player_id), LAST_POSITION, MAX_TOURNAMENTS)
        versions = await self._log.versions([each for each, _ in found]) if found else {}
        for tournament_id in told.keys() - versions.keys():
            self._hub.unfollow(subscription, tournament_id)
            for match_id in told.pop(tournament_id).waiting:
                yield "seat-closed", SeatClosed(tournament_id, match_id)
        for tournament_id, version in versions.items():
            state = await self._at_least(tournament_id, version)
            if tournament_id not in told:
                told[tournament_id] = SeatNotices(state.finished)
                source = Source(tournament_id, LIVE, "seats", self._load_once)
                self._hub.follow(subscription, source, state.version, state.version)
            async for notice in self._notices(state, player_id, told[tournament_id], reread=True):
                yield notice

    async def of_one(
        self, tournament_id: str, version: int, player_id: str, told: SeatNotices
    ) -> AsyncIterator[Notice]:
        """After a tournament's event. Unless the player has a new table, it reads nothing."""
        state = await self._at_least(tournament_id, version)
        async for notice in self._notices(state, player_id, told, reread=False):
            yield notice

    async def _load_once(self, entries: Sequence[Entry], live: bool) -> list[bytes]:
        """The channel brings the cache up to date, or each entrant's feed would."""
        await self._at_least(entries[-1].envelope.stream, entries[-1].envelope.version)
        return await unrendered(entries, live)

    async def _at_least(self, tournament_id: str, version: int) -> Tournament:
        cached = self._tournaments.cached(tournament_id)
        state = (
            cached if cached and cached.version >= version else await self._tournaments.head(tournament_id)
        )
        await self._tournaments.wait_for_tables(state)
        return state

    def _seats_of(self, state: Tournament, player_id: str) -> dict[str, int]:
        """The player's seat in each match that has no result yet."""
        if state.finished or player_id not in state.by_player:
            return {}
        if (seating := self._seatings.get(state.hash)) is None:
            seating = self._seatings[state.hash] = {}
            for _, table in state.unfinished():
                for seat, entrant in enumerate(table.entrants):
                    if table.match_id:
                        seating.setdefault(entrant, {})[table.match_id] = seat
        return seating.get(state.by_player[player_id], {})

    async def _notices(
        self, state: Tournament, player_id: str, told: SeatNotices, *, reread: bool
    ) -> AsyncIterator[Notice]:
        seats = self._seats_of(state, player_id)
        for match_id, seat in seats.items():
            if match_id in told.closed or (match_id in told.waiting and not reread):
                continue
            if (match := await self._once_opened(state, match_id)) is None:
                continue
            if not _is_waiting(match, seat):
                told.closed.add(match_id)
            elif told.waiting.get(match_id) != (match.status, match.deadline):
                told.waiting[match_id] = match.status, match.deadline
                view = await self._renderer.match(match)
                yield "seat", ReservedSeat(state.id, await self._name(state), seat, view)
        for match_id in [each for each in told.waiting if each not in seats or each in told.closed]:
            del told.waiting[match_id]
            yield "seat-closed", SeatClosed(state.id, match_id)
        was_finished, told.finished = told.finished, state.finished
        if state.finished and not was_finished and player_id in state.by_player:
            yield "tournament-ended", TournamentEnded(state.id, await self._name(state))

    async def _once_opened(self, state: Tournament, match_id: str) -> Match | None:
        """A large round's matches follow it by a job. All feeds share one wait, for the last of them."""
        with suppress(NotFound):
            return await self._matches.head(match_id)
        last = next(reversed(state.played[-1].tables.values())).match_id
        await self._tournaments.wait_for_match(last or match_id, OPENING_SECONDS)
        with suppress(NotFound):
            return await self._matches.head(match_id)
        return None  # The next heartbeat looks again.

    async def _name(self, state: Tournament) -> str:
        return (await self._tournaments.names(state, [])).tournament
