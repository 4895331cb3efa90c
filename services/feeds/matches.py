"""A match's feed, and a player's feed of turns."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match.delay import LIVE, Delay
from turnlog.domain.refusals import StaleVersion
from turnlog.domain.tournament.roles import role_in
from turnlog.infra.postgres.log import Log
from turnlog.services.feeds.channel import Source, unrendered
from turnlog.services.feeds.hub import Hub
from turnlog.services.feeds.rights import RequiredRole
from turnlog.services.feeds.seats import Notice, SeatFeeds, SeatNotices
from turnlog.services.feeds.subscription import Subscription
from turnlog.services.queries.match_renderer import MatchRenderer
from turnlog.services.queries.visibility import Visibility, VisibleMatch, sees_live, viewpoint_of
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.runtime.outbox import seat_label
from turnlog.services.runtime.players import Player

MAX_FOLLOWED = 5000


class Watcher(NamedTuple):
    visible: VisibleMatch
    player: str | None
    """None for all whose feed is an outsider's."""
    with_match: bool


class MatchFeeds:
    def __init__(
        self,
        matches: MatchRepository,
        visibility: Visibility,
        renderer: MatchRenderer,
        seats: SeatFeeds,
        hub: Hub,
        log: Log,
    ) -> None:
        self._matches, self._visibility, self._renderer = matches, visibility, renderer
        self._seats, self._hub, self._log = seats, hub, log

    async def admit(
        self,
        match_id: str,
        viewer: Player | None,
        invite: str | None,
        after: int,
        *,
        with_match: bool = False,
    ) -> Watcher:
        """What a new watcher may see. It refuses one who has seen more than the match holds."""
        visible = await self._visibility.match(match_id, viewer, invite)
        if after > visible.match.version and not visible.delay:
            raise StaleVersion(
                f"You asked for events after {after}, but the match is at {visible.match.version}."
            )
        player = await self._visibility.feed_player(visible.match, viewer, with_match=with_match)
        return Watcher(visible, player, with_match)

    def required_role(self, visible: VisibleMatch, viewer: Player | None) -> RequiredRole | None:
        """For a watcher who is spared the delay only as staff, or for a seat that is reserved for them."""
        match, table = visible.match, visible.match.terms.table
        if not (viewer and table and match.terms.spectator_delay_ms) or visible.delay:
            return None
        if viewer.id in (*match.players, match.scorer):
            return None
        return RequiredRole(table.tournament_id, lambda head: sees_live(match, role_in(head, viewer.id)))

    def source(
        self, match_id: str, delay: Delay, player: str | None = None, *, with_match: bool = False
    ) -> Source:
        """With `with_match`, the last event of each burst carries the match, which saves asking for it."""

        async def render(entries: Sequence[Entry], live: bool) -> list[bytes]:
            last = entries[-1].envelope
            if live:
                seen_from = await self._matches.at(match_id, last.version)
            else:
                head = await self._matches.head(match_id)
                seen_from = (await self._visibility.for_outsiders(head)).match if delay else head
            viewpoint = viewpoint_of(seen_from, player)
            views = await self._renderer.events(seen_from, entries, viewpoint)
            if with_match and last.last:
                after = seen_from if live else await self._matches.at(match_id, last.version)
                views[-1].match = await self._renderer.match(after, viewpoint)
            return [encode(view) for view in views]

        return Source(match_id, delay, f"{'with-match' if with_match else 'events'} {player or ''}", render)

    def follow(self, subscription: Subscription, watcher: Watcher, after: int) -> None:
        (match, delay), player, with_match = watcher
        self._hub.follow(
            subscription, self.source(match.id, delay, player, with_match=with_match), after, match.version
        )

    async def turns(
        self, subscription: Subscription, player_id: str, *, with_seats: bool = False
    ) -> AsyncIterator[Notice | None]:
        """`turn` when the player must act, `ended` when a match of theirs ends, and None for a heartbeat.

        It tells of the present, so on connecting it repeats every turn that is still waiting.
        """
        told: dict[str, tuple[int, int]] = {}
        tournaments: dict[str, SeatNotices] = {}
        burst = None
        while True:
            if burst and (notices := tournaments.get(burst.stream)):
                changed = []
                async for notice in self._seats.of_one(burst.stream, burst.last, player_id, notices):
                    yield notice
            elif burst:
                changed = [await self._matches.at(burst.stream, burst.last)]
            else:
                seats = await self._log.labelled(seat_label(player_id), limit=MAX_FOLLOWED)
                changed = [
                    await self._matches.head(id) for id, _ in seats if id not in subscription.following
                ]
                for match in changed:
                    self._hub.follow(
                        subscription,
                        Source(match.id, LIVE, "turns", unrendered),
                        match.version,
                        match.version,
                    )
                if with_seats:
                    async for notice in self._seats.of_all(subscription, player_id, tournaments):
                        yield notice
                yield None
            for match in changed:
                if match.ended:
                    self._hub.unfollow(subscription, match.id)
                    told.pop(match.id, None)
                    yield "ended", await self._renderer.match(match, viewpoint_of(match, player_id))
                elif match.seat_of(player_id) not in (*match.to_act, *match.to_get_ready):
                    told.pop(match.id, None)
                # The second part changes at a resumption. One burst can hold a whole pause, in which the
                # player's move was refused.
                elif told.get(match.id) != (
                    turn := (match.play_version if match.to_act else match.version, match.credited_until)
                ):
                    told[match.id] = turn
                    yield "turn", await self._renderer.match(match, viewpoint_of(match, player_id))
            burst = await subscription.next()
