"""All of one process's feeds. Events reach it from its own commits, through Redis, and by polling the log."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from turnlog.domain.chain import Entry, read_entry
from turnlog.domain.match.delay import Delay
from turnlog.domain.refusals import RateLimited, Unavailable
from turnlog.infra import metrics
from turnlog.infra.postgres.appends import Append
from turnlog.infra.postgres.log import Log
from turnlog.infra.relay import Commit, Relay
from turnlog.services.feeds.channel import LISTENERS_PER_YIELD, Channel, Source
from turnlog.services.feeds.rights import Access, RightsChecker
from turnlog.services.feeds.subscription import Subscription

HEARTBEAT_SECONDS = 15
POLL_SECONDS = 1.0
POLL_SECONDS_WITHOUT_REDIS = 0.25


class Hub:
    def __init__(
        self,
        log: Log,
        relay: Relay,
        rights: RightsChecker,
        now: Callable[[], int],
        most: int,
        most_per_address: int,
    ) -> None:
        self._log, self._relay, self.rights, self._now = log, relay, rights, now
        self._most, self._most_per_address = most, most_per_address
        self._channels: dict[str, dict[tuple[Delay, str], Channel]] = {}
        self._subscriptions: dict[Subscription, Sequence[str]] = {}
        self._by_label: defaultdict[str, set[Subscription]] = defaultdict(set)
        self._by_address: Counter[str] = Counter()
        self._unused: list[Channel] = []
        self.draining = False
        self.on_drain: list[Callable[[], None]] = []

    def open(self, address: str, access: Access | None = None, labels: Sequence[str] = ()) -> Subscription:
        """Count one more feed, to be given back with `release`. It is woken when a stream gains a label."""
        if self.draining:
            raise Unavailable("This server is shutting down. Connect again.")
        if len(self._subscriptions) >= self._most:
            raise Unavailable(f"This server has its limit of {self._most} open feeds.", retry_after=5)
        if self._by_address[address] >= self._most_per_address:
            raise RateLimited(f"One address may have {self._most_per_address} open feeds.", retry_after=5)
        subscription = Subscription(self._log, address)
        self._subscriptions[subscription] = labels
        self._by_address[address] += 1
        for label in labels:
            self._by_label[label].add(subscription)
        if access:
            self.rights.add(subscription, access)
        metrics.WATCHERS.inc()
        return subscription

    def release(self, subscription: Subscription) -> None:
        for stream in list(subscription.following):
            self.unfollow(subscription, stream)
        self.rights.remove(subscription)
        for label in self._subscriptions.pop(subscription):
            self._by_label[label].discard(subscription)
            if not self._by_label[label]:
                del self._by_label[label]
        self._by_address[subscription.address] -= 1
        if not self._by_address[subscription.address]:
            del self._by_address[subscription.address]
        metrics.WATCHERS.dec()

    def follow(self, subscription: Subscription, source: Source, after: int, visible: int) -> None:
        """Hand out a stream's events past `after`. `visible` ends a command that the watcher may see now."""
        self.unfollow(subscription, source.stream)
        channels = self._channels.setdefault(source.stream, {})
        kind = source.delay, source.variant
        if kind not in channels:
            channels[kind] = Channel(source, visible, self._log, self._now)
        channels[kind].exists(visible)
        subscription.attach(channels[kind], after)

    def unfollow(self, subscription: Subscription, stream: str) -> None:
        if followed := subscription.following.pop(stream, None):
            channel = followed[0]
            channel.listeners.discard(subscription)
            if not channel.listeners:
                self._stop(channel)
                del self._channels[stream][channel.source.delay, channel.source.variant]
                if not self._channels[stream]:
                    del self._channels[stream]

    def _stop(self, channel: Channel) -> None:
        """Ending a task takes a turn of the loop, and one feed may have thousands of channels."""
        self._unused.append(channel)
        if len(self._unused) == 1:
            asyncio.get_running_loop().call_soon(self._stop_some)

    def _stop_some(self) -> None:
        for channel in self._unused[-LISTENERS_PER_YIELD:]:
            channel.task.cancel()
        del self._unused[-LISTENERS_PER_YIELD:]
        if self._unused:
            asyncio.get_running_loop().call_soon(self._stop_some)

    def close_all(self) -> None:
        for subscription in list(self._subscriptions):
            subscription.close()

    def drain(self) -> None:
        self.draining = True
        for listener in self.on_drain:
            listener()
        self.close_all()

    def committed(self, appends: Sequence[Append]) -> None:
        relayed, wanted = [], self._relay.wanted
        for append in appends:
            for write in append.writes:
                labels = [
                    label.label for label in append.labels if label.holds and label.stream == write.stream
                ]
                self._dispatch(write.stream, write.entries, labels)
                if wanted:
                    relayed.append(Commit(write.stream, [entry[1:] for entry in write.entries], labels))
        if relayed:
            self._relay.publish(relayed)

    def relayed(self, commit: Commit) -> None:
        watched = commit.stream in self._channels
        self._dispatch(
            commit.stream, [read_entry(*event) for event in commit.events if watched], commit.labels
        )

    def _dispatch(self, stream: str, entries: Sequence[Entry], labels: Sequence[str]) -> None:
        self.rights.changed(stream)
        if entries and stream in self._channels:
            for channel in self._channels[stream].values():
                channel.offer(entries)
        for label in labels:
            for subscription in self._by_label.get(label, ()):
                subscription.wake()

    async def poll(self) -> None:
        while True:
            await asyncio.sleep(POLL_SECONDS if self._relay.listening else POLL_SECONDS_WITHOUT_REDIS)
            seen = [
                (channel, channel.version) for each in self._channels.values() for channel in each.values()
            ]
            versions = await self._log.versions(self._channels) if seen else {}
            for channel, version in seen:
                channel.exists(head := versions[channel.source.stream])
                if head < version:  # The database was restored to an earlier point.
                    for listener in list(channel.listeners):
                        listener.close()
            if not self._relay.listening:
                await _wake([each for group in self._by_label.values() for each in group])

    async def keep_alive(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT_SECONDS)
            await _wake(list(self._subscriptions))


async def _wake(subscriptions: Sequence[Subscription]) -> None:
    for number, subscription in enumerate(subscriptions, 1):
        subscription.wake()
        if number % LISTENERS_PER_YIELD == 0:
            await asyncio.sleep(0)
