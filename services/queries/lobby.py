"""The list of public matches, as an outsider may see each of them now."""

from collections.abc import Awaitable, Callable, Collection, Sequence
from datetime import datetime
from functools import partial

from msgspec import Struct

from turnlog.domain.games.registry import find_game, games
from turnlog.domain.match.state import Status
from turnlog.domain.match.terms import Table
from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tail import Tail
from turnlog.projections import lobby
from turnlog.projections.generation import Span
from turnlog.projections.lobby import Summary
from turnlog.projections.reader import Reader
from turnlog.services.queries.cursors import checked, newest_first
from turnlog.services.queries.views.matches import Result, present_names, seats_shown
from turnlog.services.queries.visibility import lobby_step
from turnlog.services.runtime.outbox import PUBLISH, UNFINISHED, UNLISTED
from turnlog.services.runtime.seat_names import SeatNames
from turnlog.services.runtime.times import moment

UNDER_WAY: tuple[Status, ...] = ("open", "running", "paused")
MORE_AT_ONCE = 200
"""How many are read at a time once some have turned out not to belong on the page."""

Candidate = tuple[str, Summary]
"""A match under one of its orders. One whose end is still behind its delay has two."""
Source = Callable[[str | None, int], Awaitable[tuple[list[Candidate], str | None]]]
"""From an order and a count: the candidates after it, newest first, and the order to read on from."""


class ClockTerms(Struct, frozen=True):
    move_seconds: float
    bank_seconds: float
    increment_seconds: float
    max_timeouts: int


class ScoresheetTerms(Struct, frozen=True):
    chance: str


class MatchSummary(Struct, frozen=True, kw_only=True):
    id: str
    game: str
    status: Status
    seats: int
    players: Sequence[str | None]
    names: Sequence[str | None]
    entrant_names: Sequence[str | None] | None
    bots: Sequence[str | None]
    result: Result | None
    clock: ClockTerms | None
    rated: bool
    spectator_delay_seconds: float
    table: Table | None
    scoresheet: ScoresheetTerms | None
    created_at: datetime
    ended_at: datetime | None


class MatchList(Struct, frozen=True):
    matches: list[MatchSummary]
    next: str | None


def _view(summary: Summary, now: int, names: Sequence[str | None]) -> MatchSummary:
    terms, step, clock = summary.terms, lobby_step(summary, now), summary.terms.clock
    shown = terms.seats if terms.table or step.started else seats_shown(step.players)
    return MatchSummary(
        id=summary.id,
        game=terms.game,
        status=step.status,
        seats=terms.seats,
        players=step.players[:shown],
        names=names if terms.scoresheet else present_names(step.players, names)[:shown],
        entrant_names=names if terms.table else None,
        bots=step.bots[:shown],
        result=Result(step.places) if step.places else None,
        clock=ClockTerms(
            clock.move_ms / 1000, clock.bank_ms / 1000, clock.increment_ms / 1000, clock.max_timeouts
        )
        if clock
        else None,
        rated=summary.is_rated_at(step),
        spectator_delay_seconds=terms.spectator_delay_ms / 1000,
        table=terms.table,
        scoresheet=ScoresheetTerms(terms.scoresheet.chance) if terms.scoresheet else None,
        created_at=moment(summary.created_at),
        ended_at=moment(step.ended_at) if step.ended_at else None,
    )


class LobbyQueries:
    def __init__(self, reader: Reader, names: SeatNames, tail: Tail, heartbeat: Heartbeat, log: Log) -> None:
        self._log = log
        self._reader, self._names, self._tail, self._heartbeat = reader, names, tail, heartbeat

    async def page(
        self,
        statuses: Collection[Status] = UNDER_WAY,
        *,
        game: str | None = None,
        limit: int = 100,
        cursor: str | None = None,
    ) -> MatchList:
        """Newest first: by its end if a match has ended, and else by its creation.

        While Redis is down or behind, matches that are under way come from Postgres.
        """
        game, cursor = find_game(game).id if game else None, checked(cursor, 12)
        lists = {lobby.list_name(status, game or lobby.ANY_GAME) for status in statuses}
        only_in_redis = not set(statuses) <= set(UNDER_WAY)
        try:
            source = partial(self._from_redis, lists, only_in_redis)
            return await self._page(source, statuses, game, limit, cursor)
        except Unavailable:
            if only_in_redis:
                raise
        return await self._page(self._from_postgres, statuses, game, limit, cursor)

    async def _page(
        self, source: Source, statuses: Collection[Status], game: str | None, limit: int, after: str | None
    ) -> MatchList:
        """Read on until the page is full, so that its length and `next` reveal no hidden match."""
        listed: list[Summary] = []
        now, count = self._heartbeat.now(), limit + 1
        wanted = {game} if game else {each.id for each in games()}
        while len(listed) <= limit:
            candidates, after = await source(after, count)
            waiting = [each.id for _, each in candidates if lobby_step(each, now).status == "open"]
            unlisted = await self._log.with_label(UNLISTED, waiting)
            listed += [
                summary
                for order, summary in candidates
                if (step := lobby_step(summary, now)).status in statuses
                and summary.id not in unlisted
                and order == summary.order_at(step)
                and summary.terms.game in wanted
            ]
            if after is None:
                break
            count = max(count, MORE_AT_ONCE)
        page = listed[:limit]
        names = await self._names.of_matches(
            [(lobby_step(each, now).players, each.terms.table) for each in page]
        )
        sheets = {
            at: sheet for at, each in enumerate(page) if (sheet := each.terms.scoresheet) and sheet.names
        }
        for at, written in zip(sheets, await self._names.on_scoresheets([*sheets.values()]), strict=True):
            names[at] = written
        following = page[-1].order_at(lobby_step(page[-1], now)) if len(listed) > limit else None
        return MatchList(
            [_view(each, now, called) for each, called in zip(page, names, strict=True)], following
        )

    async def _from_redis(
        self, lists: Collection[str], or_older: bool, after: str | None, count: int
    ) -> tuple[list[Candidate], str | None]:
        spans = [Span(name, after, count, backwards=True) for name in lists]
        found = await self._reader.read(spans=spans, or_older=or_older)
        rows = newest_first(found.pages, count)
        candidates = [(order, lobby.read_summary(value)) for order, value in rows]
        return candidates, rows[-1][0] if len(rows) == count else None

    async def _from_postgres(self, after: str | None, count: int) -> tuple[list[Candidate], str | None]:
        """A match whose end is still behind its delay has lost its label, but has its result to publish."""
        before = lobby.read_order(after) if after else (2**62, "")
        created = await self._tail.created(UNFINISHED, PUBLISH, before, count)
        summaries: dict[str, Summary] = {}
        lobby.fold(
            summaries, await self._tail.of_streams([match_id for _, match_id in created], lobby.MATCH_TYPES)
        )
        public = [(lobby.order(at, each), summaries[each]) for at, each in created if each in summaries]
        return public, lobby.order(*created[-1]) if len(created) == count else None
