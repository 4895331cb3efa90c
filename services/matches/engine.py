"""Takes a command to a match's stream, with the seed, the time and whatever was overdue before it."""

import secrets
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from cachetools import LRUCache
from msgspec.structs import replace

from turnlog.domain.chain import Entry, encode
from turnlog.domain.chance import SEED_BYTES, commitment_to
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.deadlines import time_lost
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import advance, evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import SERVER, Terms
from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.appends import Seed, Text
from turnlog.infra.postgres.database import RESTORED
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.writer import Writer
from turnlog.services.idempotency import Key
from turnlog.services.ids import new_id
from turnlog.services.matches.bookkeeping import append_for
from turnlog.services.streams import Change, Done, Repository

CACHED_MATCHES = 20_000


def new_seed() -> Seed:
    seed = secrets.token_bytes(SEED_BYTES)
    return Seed(commitment_to(seed), seed)


class Engine:
    def __init__(self, log: Log, writer: Writer, heartbeat: Heartbeat) -> None:
        self._log, self._heartbeat = log, heartbeat
        self._seeds: LRUCache[str, tuple[bytes, str]] = LRUCache(CACHED_MATCHES)
        self._weights: LRUCache[str, int] = LRUCache(CACHED_MATCHES)
        self.streams = Repository(
            log,
            writer,
            noun="match",
            prefix="m_",
            replay=replay,
            advance=advance,
            capacity=CACHED_MATCHES,
            weigh=self._weight,
        )

    def _weight(self, match: Match) -> int:
        """Matches share a standard board, but one with its own board counts for that board's size."""
        if match.terms.rated:
            return 1
        if (weight := self._weights.get(match.id)) is None:
            options = match.terms.options
            weight = 1 if match.game.is_standard(options) else 1 + len(encode(options)) // 1000
            self._weights[match.id] = weight
        return weight

    def forget(self) -> None:
        self.streams.forget()
        self._seeds.clear()

    def creation(self, terms: Terms, by: str, match_id: str | None = None) -> Change[Match]:
        """A new match, not yet appended. A tournament includes it in its own append."""
        seed = new_seed()
        entries = create(match_id or new_id("m"), terms, seed.commitment, by, self._heartbeat.now())
        match = replay(entries)
        append = append_for(None, entries, match)
        append.seeds.append(seed)
        return Change(append, match)

    async def send(
        self,
        match_id: str,
        plan: Callable[[Match], Awaitable[Change[Match] | None]],
        key: Key | None = None,
        at_least: int = 0,
        *,
        may_pause: bool = False,
    ) -> Done[Match]:
        """A pause closes the account of outages, so a command that `may_pause` has them credited first."""
        first = partial(self._overdue, may_pause=True) if may_pause else self._overdue
        return await self.streams.execute(match_id, plan, key, first=first, at_least=at_least)

    async def settle(self, match_id: str, key: Key | None = None) -> Match:
        """Do only what is overdue: a new seed after a restore, an outage's credit, a deadline."""

        async def nothing(_: Match) -> None:
            return None

        return (await self.send(match_id, nothing, key)).state

    async def change(
        self, match: Match, by: str, command: cmd.Command, texts: Sequence[Text] = (), not_before: int = 0
    ) -> Change[Match]:
        """Decide a command. A rewind gets its past here, and a command that needs a new seed gets one."""
        past: dict[int, Match] = {}
        fresh = None
        if isinstance(command, cmd.Rule) and command.to_version is not None:
            if 1 <= command.to_version <= match.version:
                past[command.to_version] = await self.streams.at(match.id, command.to_version)
            fresh = new_seed() if match.revealed else None
        elif isinstance(command, cmd.Reseed):
            fresh = new_seed()
        if fresh:
            command = replace(command, commitment=fresh.commitment)
        seed, _ = self._seeds.get(match.commitment) or await self._load_seed(match)
        now = max(self._heartbeat.now(), match.at, not_before)
        entries = decide(match, command, Context(by, now, seed, past.__getitem__))
        after = match
        for entry in entries:
            after = evolve(after, entry, past.__getitem__)
        append = append_for(match, entries, after)
        append.texts += texts
        if fresh:
            append.seeds.append(fresh)
        return Change(append, after)

    async def changes(self, match: Match, by: str, commands: Sequence[cmd.Command]) -> Change[Match]:
        """Several commands in one append. None of them may bring a text or a new seed."""
        after, entries = match, list[Entry]()
        for command in commands:
            append, after = await self.change(after, by, command)
            entries += append.writes[0].entries
        return Change(append_for(match, entries, after), after)

    async def _load_seed(self, match: Match) -> tuple[bytes, str]:
        found = await self._log.seed(match.commitment)
        if found is None:
            # The cache is ahead of a database that was restored.
            self.streams.forget()
            raise Unavailable(RESTORED)
        self._seeds[match.commitment] = found
        return found

    async def _overdue(self, match: Match, *, may_pause: bool = False) -> Change[Match] | None:
        heartbeat = self._heartbeat
        if not heartbeat.current:
            await heartbeat.catch_up()
        if match.ended:
            return None
        _, epoch = self._seeds.get(match.commitment) or await self._load_seed(match)
        if epoch != heartbeat.epoch:
            await heartbeat.beat()
            if epoch != heartbeat.epoch:
                return await self.change(match, SERVER, cmd.Reseed(""))
        if (deadline := match.deadline) is None:
            return None
        now, outages = heartbeat.now(), heartbeat.outages
        # With no clock to show, an outage is worth an event only when it would otherwise cost the match.
        costly = match.terms.clock or may_pause or now > deadline
        if costly and outages and outages[-1].ended > match.credited_until:
            outage = next(outage for outage in outages if time_lost(match, *outage))
            return await self.change(match, SERVER, cmd.CreditOutage(*outage), not_before=outage.ended)
        if now > deadline:
            return await self.change(match, SERVER, cmd.JudgeDeadline(), not_before=now)
        return None
