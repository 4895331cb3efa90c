"""One feed for a tournament and all of its tables, since a browser allows only six streams a host.

It reads in the log's order, so two numbers resume it however many tables there are. The hub only wakes it.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match.delay import LIVE, Delay
from turnlog.domain.refusals import StaleVersion
from turnlog.domain.talk import room_stream
from turnlog.domain.tournament.events import RoundPublished
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.tournaments import events_after, position_at
from turnlog.infra.scheduling import give_way
from turnlog.services.feeds.channel import LISTENERS_PER_YIELD, PAGE, Source, named_event, unrendered
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.matches import MatchFeeds
from turnlog.services.feeds.rights import RequiredRole
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.queries.tournaments import TournamentQueries
from turnlog.services.queries.visibility import is_staff, tables_delay
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.tournaments import TournamentRepository

GATHER_SECONDS = 0.01
"""Watchers who ask for the same page within this time share one reading of it."""


class Cursor(NamedTuple):
    version: int
    """Of the tournament."""
    position: int
    """In the whole log, of the last match event."""


class FeedOptions(NamedTuple):
    tournament_id: str
    tables: bool
    with_match: bool
    staff: bool


class _Page(NamedTuple):
    state: Tournament
    frames: bytes
    cursor: Cursor
    read: dict[str, int]
    """The last version of each stream that this reading met, sent or held back."""
    more: bool
    due_at: int | None
    own_tables: Mapping[str, bytes]
    """A frame for each player, with their table in the latest round, if the page publishes one."""


class _Matches(NamedTuple):
    tables: dict[str, tuple[int, int]]
    """The round and table of each."""
    live: set[str]
    """Those of the latest round, and any that are unfinished."""


def _matches_of(state: Tournament) -> _Matches:
    found = _Matches({}, set())
    for each in (rounds := state.played):
        for table in each.tables.values():
            if match_id := table.followed_match:
                found.tables[match_id] = each.number, table.number
                if each is rounds[-1] or not table.done:
                    found.live.add(match_id)
    return found


def _own_tables(state: Tournament) -> dict[str, bytes]:
    """A hall's phones get these at once, while their pages are rendered one after another."""
    round = state.played[-1]
    return {
        entrant.player: named_event(b"own-table", {"round": round.number, "table": table.number})
        for table in round.tables.values()
        if not table.done
        for entrant in (state.entrants[each] for each in table.entrants)
        if entrant.player and entrant.status == "active"
    }


class TournamentFeeds:
    def __init__(
        self,
        tournaments: TournamentRepository,
        queries: TournamentQueries,
        matches: MatchFeeds,
        calculator: Calculator,
        hub: Hub,
        log: Log,
        now: Callable[[], int],
    ) -> None:
        self._tournaments, self._queries, self._matches = tournaments, queries, matches
        self._calculator, self._hub, self._log, self._now = calculator, hub, log, now
        self._gathering: dict[tuple[FeedOptions, Cursor], asyncio.Task[_Page]] = {}

    async def admit(
        self,
        tournament_id: str,
        viewer_id: str | None,
        after: Cursor | int | None,
        *,
        tables: bool,
        with_match: bool,
    ) -> tuple[FeedOptions, Cursor]:
        """Start from where a feed left off, from the moment of a version, or with None, from now."""
        head = await self._tournaments.existing(tournament_id)
        watch = FeedOptions(head.id, tables, with_match, is_staff(head, viewer_id))
        return watch, await self._start(head, watch, after)

    def required_role(self, options: FeedOptions, viewer_id: str | None) -> RequiredRole | None:
        if not (options.staff and options.tables):
            return None
        return RequiredRole(options.tournament_id, lambda head: is_staff(head, viewer_id))

    async def _start(self, head: Tournament, watch: FeedOptions, after: Cursor | int | None) -> Cursor:
        version = after.version if isinstance(after, Cursor) else head.version if after is None else after
        if version > head.version:
            raise StaleVersion(
                f"You asked for events after {version}, but the tournament is at {head.version}."
            )
        if isinstance(after, Cursor):
            return after
        if version == 0:
            return Cursor(0, 0)
        time = self._now()
        if after is not None:
            time = (await self._log.read(head.id, version - 1, version))[0].envelope.at - 1
        shown = tables_delay(head, watch.staff).latest_shown(time)
        tables = (await self._calculator.view(head, (), _matches_of, head)).tables
        return Cursor(version, await position_at(self._log.database, tables, shown))

    async def frames(
        self, subscription: Subscription, watch: FeedOptions, cursor: Cursor, player: str | None = None
    ) -> AsyncIterator[bytes | None]:
        """Server-sent events, and None for a heartbeat. `player` is told their table in each new round."""
        yield b"id: %d.%d\n\n" % cursor
        read: dict[str, int] = {}
        followed_at, announcements = 0, room_stream("announcements", watch.tournament_id)
        while True:
            subscription.drop_queued(but=announcements)
            page = await self._read_shared(watch, cursor)
            cursor, read = page.cursor, read | page.read
            if page.frames:
                yield page.own_tables.get(player or "", b"") + page.frames
            if page.state.version != followed_at:
                followed_at = page.state.version
                if await self._follow(subscription, watch, page.state):
                    continue  # Something may have come before the hub was asked to tell of it.
            if page.more:
                continue
            wait = None if page.due_at is None else (page.due_at - self._now()) / 1000
            timer = (
                asyncio.get_running_loop().call_later(wait, subscription.wake) if wait is not None else None
            )
            try:
                while (burst := await subscription.next()) and burst.last <= read.get(burst.stream, 0):
                    pass
            finally:
                if timer:
                    timer.cancel()
            if burst and burst.stream == announcements:
                yield b"".join(burst.lines)
            elif burst is None and (page.due_at is None or self._now() < page.due_at - 100):
                yield None

    async def _follow(self, subscription: Subscription, watch: FeedOptions, state: Tournament) -> bool:
        """Whether there is a new stream to follow. A ruling on an old match is noticed at a heartbeat."""
        wanted = {state.id}
        if watch.tables:
            wanted |= (await self._calculator.view(state, (), _matches_of, state)).live
        for stream in subscription.following.keys() - wanted - {room_stream("announcements", state.id)}:
            self._hub.unfollow(subscription, stream)
        new = wanted - subscription.following.keys()
        versions = await self._log.versions(new) if new else {}
        for number, (stream, version) in enumerate(versions.items(), 1):
            if number % LISTENERS_PER_YIELD == 0:
                await give_way()
            self._hub.follow(subscription, Source(stream, LIVE, "wake", unrendered), version, version)
        return bool(new)

    async def _read_shared(self, watch: FeedOptions, cursor: Cursor) -> _Page:
        async def gather_then_read() -> _Page:
            await asyncio.sleep(GATHER_SECONDS)
            # Whoever comes from here on may have been woken by a commit that this reading misses.
            del self._gathering[watch, cursor]
            return await self._read(watch, cursor)

        if (task := self._gathering.get((watch, cursor))) is None:
            task = self._gathering[watch, cursor] = asyncio.create_task(gather_then_read())
        page = await asyncio.shield(task)
        await give_way()
        return page

    async def _read(self, watch: FeedOptions, cursor: Cursor) -> _Page:
        state = await self._tournaments.head(watch.tournament_id)
        tables = (await self._calculator.view(state, (), _matches_of, state)).tables if watch.tables else {}
        found = await events_after(
            self._log.database, state.id, cursor.version, tables, cursor.position, PAGE
        )
        delay = tables_delay(state, watch.staff)
        now, due_at, more = self._now(), None, False
        due: list[tuple[int, Entry]] = []
        read: dict[str, int] = {}
        for position, entry in found:
            envelope = entry.envelope
            own = envelope.stream == state.id
            # An event that `state` lacks may have opened matches that were not asked about.
            if more := len(due) == PAGE or (own and envelope.version > state.version):
                break
            read[envelope.stream] = envelope.version
            if not own and (due_at or delay.hides(envelope.at, now)):
                due_at = due_at or delay.shown_from(envelope.at) + 1
            else:
                due.append((position, entry))
        frames = []
        await self._tournaments.wait_for_tables(state)
        for stream, group in groupby(due, lambda each: each[1].envelope.stream):
            positions, entries = zip(*group, strict=True)
            lines = await self._render(state, watch, delay, tables.get(stream), entries)
            for position, entry, line in zip(positions, entries, lines, strict=True):
                own = stream == state.id
                cursor = (
                    Cursor(entry.envelope.version, cursor.position)
                    if own
                    else Cursor(cursor.version, position)
                )
                frames.append(b"id: %d.%d\ndata: %b\n\n" % (*cursor, line))
        own_tables: Mapping[str, bytes] = {}
        if state.played and any(entry.envelope.type == RoundPublished.type for _, entry in due):
            own_tables = await self._calculator.view(state, (), _own_tables, state)
        return _Page(state, b"".join(frames), cursor, read, more or len(due) == PAGE, due_at, own_tables)

    async def _render(
        self,
        state: Tournament,
        watch: FeedOptions,
        delay: Delay,
        table: tuple[int, int] | None,
        entries: Sequence[Entry],
    ) -> list[bytes]:
        if table is None:
            lines = [encode(view) for view in await self._queries.render_events(state, entries)]
            return [b'{"match_id":null,' + line[1:] for line in lines]
        match_id = entries[0].envelope.stream
        lines = await self._matches.source(match_id, delay, with_match=watch.with_match).render(
            entries, False
        )
        where = encode({"match_id": match_id, "round": table[0], "table": table[1]})[:-1]
        return [where + b"," + line[1:] for line in lines]
