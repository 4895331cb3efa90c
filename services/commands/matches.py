"""Creating a match, and taking a command to it: load, decide, append."""

import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import NamedTuple

from cachetools import LRUCache
from msgspec.structs import replace

from turnlog.domain.chain import Entry, encode
from turnlog.domain.chance import SEED_BYTES, commitment_to
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.actions import SentAction, command_for, versions_recalled
from turnlog.domain.match.deadlines import credit_before_new_seed, overdue_command
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import evolve, replay
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN, SERVER, Scoresheet, SeatName, Terms
from turnlog.domain.match.typed_chance import ChanceNeeded
from turnlog.domain.refusals import Conflict, Forbidden, Refusal, Temporary, Unavailable
from turnlog.domain.user_text import clean_name
from turnlog.infra import metrics
from turnlog.infra.postgres.appends import Append, Label, Seed, Text, salted_text
from turnlog.infra.postgres.database import RESTORED
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.refusals import Refusals, Refused
from turnlog.infra.postgres.writer import Writer
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.starts import starting_point
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.matches import CACHED_MATCHES, MatchRepository
from turnlog.services.runtime.outbox import UNLISTED, match_append, seat_label
from turnlog.services.runtime.quotas import MATCHES, Quotas
from turnlog.services.runtime.unit_of_work import Change, Committed, StreamWriter, UnitOfWork
from turnlog.services.schemas.matches import ActionRequest, NewMatch

_SMALL_OPTIONS_BYTES = 16 * 1024
_ACCEPTED = metrics.COMMANDS.labels("accepted")


class MatchBatch(NamedTuple):
    """Commands that are appended together, and the texts whose hashes they hold."""

    commands: Sequence[cmd.Command | SentAction] = ()
    texts: Sequence[Text] = ()


Prepare = Callable[[Match], Awaitable[MatchBatch]]
"""Makes commands that depend on the present state. It may be called more than once."""


def new_seed() -> Seed:
    seed = secrets.token_bytes(SEED_BYTES)
    return Seed(commitment_to(seed), seed)


class MatchCommands:
    def __init__(
        self, matches: MatchRepository, log: Log, writer: Writer, heartbeat: Heartbeat, quotas: Quotas
    ) -> None:
        self._matches, self._log, self._heartbeat = matches, log, heartbeat
        self.quotas = quotas
        self._refusals = Refusals(log.database)
        self._seeds: LRUCache[str, tuple[bytes, str]] = LRUCache(CACHED_MATCHES)
        self.writer = StreamWriter(matches, log, writer)

    def forget_seeds(self) -> None:
        self._seeds.clear()

    async def create(
        self, by: str, new: NewMatch, key: IdempotencyKey | None = None, played: Match | None = None
    ) -> Match:
        """`played` is the match that `from` names, as far as the caller may see it."""
        async with self.quotas.locked(by):
            try:
                await self.quotas.check(MATCHES, by)
                change = await self._requested(by, new, played)
            except Refusal as refusal:
                return (await self.writer.refuse(refusal, key)).state
            if not new.listed or new.scoresheet:
                change.append.labels.append(Label(UNLISTED, change.state.id, True))
            return (await self.writer.create(change, key)).state

    async def _requested(self, by: str, new: NewMatch, played: Match | None) -> Change[Match]:
        match_id, sheet = new_id("m"), new.scoresheet
        seats = new.seats or (len(sheet.names) if sheet else None)
        game, seats, options, start = await starting_point(self._matches, new, seats, played)
        terms = replace(new.terms(game, seats, options), start=start)
        names = [salted_text(match_id, by, clean_name(name)) for name in sheet.names] if sheet else []
        if sheet:
            terms = replace(
                terms, scoresheet=Scoresheet(sheet.chance, tuple(SeatName(each.id) for each in names))
            )
        change = await self.creation(terms, by, match_id)
        change.append.texts += names
        return change

    async def creation(
        self, terms: Terms, by: str, match_id: str | None = None, joins: Sequence[cmd.Join] = ()
    ) -> Change[Match]:
        """A new match, not yet appended. A tournament includes it in its own append."""
        if terms.start or len(encode(terms.options)) > _SMALL_OPTIONS_BYTES:
            return await in_thread(self._creation, terms, by, match_id, joins)
        return self._creation(terms, by, match_id, joins)

    def _creation(
        self, terms: Terms, by: str, match_id: str | None, joins: Sequence[cmd.Join]
    ) -> Change[Match]:
        seed = new_seed()
        entries = create(match_id or new_id("m"), terms, seed.commitment, by, self._heartbeat.now())
        match, past = replay(entries), dict[int, Match]().__getitem__
        for command in [cmd.Begin()] if terms.scoresheet else joins:
            for entry in decide(match, command, Context(by, match.at, seed.seed, past)):
                entries.append(entry)
                match = evolve(match, entry, past)
        append = match_append(None, entries, match)
        append.seeds.append(seed)
        return Change(append, match)

    async def act(
        self, match_id: str, by: str, request: ActionRequest, key: IdempotencyKey | None = None
    ) -> Committed[Match]:
        """Play a game's action, or resign."""
        began = time.perf_counter()
        try:
            batch = MatchBatch([request.sent()])
            committed = await self.execute(match_id, by, batch, key, at_least=request.expected_version or 0)
        except Refusal as refusal:
            metrics.COMMANDS.labels(refusal.slug).inc()
            if not isinstance(refusal, Temporary | ChanceNeeded):
                await self._note_for_arbiter(match_id, by, request, refusal)
            raise
        _ACCEPTED.inc()
        metrics.COMMAND_SECONDS.observe(time.perf_counter() - began)
        return committed

    async def erase_names(self, match_id: str, by: str, *, moderates: bool) -> None:
        match = await self._matches.head(match_id)
        if by != match.scorer and not moderates:
            raise Forbidden("Only whoever keeps a scoresheet, or a moderator, can erase its names.")
        if not (sheet := match.terms.scoresheet) or not sheet.names:
            raise Conflict("This match has no names of its own. They are its players', or its entrants'.")
        for name in sheet.names:
            await self._log.erase_text(name.name_hash)

    async def report_code(self, player_id: str) -> None:
        """Tell each table of format 2 that the player sits at, before the admin gets a code for them."""

        async def prepare(match: Match) -> MatchBatch:
            seat = match.seat_of(player_id)
            return MatchBatch(
                [cmd.ReportCode(seat)] if seat is not None and match.format > 1 and not match.ended else []
            )

        after = 0
        while seats := await self._log.labelled(seat_label(player_id), after):
            for match_id, _ in seats:
                await self.execute(match_id, ADMIN, prepare)
            after = seats[-1][1]

    async def execute(
        self,
        match_id: str,
        by: str,
        batch: MatchBatch | Prepare,
        key: IdempotencyKey | None = None,
        *,
        at_least: int = 0,
        may_pause: bool = False,
    ) -> Committed[Match]:
        """Commit any overdue server command, then the batch, which may be empty."""
        async with UnitOfWork(self.writer, match_id, key, at_least) as work:
            while True:
                match = await work.load()
                if overdue := await self._overdue(match, may_pause):
                    await work.commit_first(overdue)
                    continue
                try:
                    change = await self._decide(match, by, await batch(match) if callable(batch) else batch)
                except Refusal as refusal:
                    committed = await work.refuse(refusal)
                else:
                    committed = await work.commit(change)
                if committed:
                    return committed

    async def uncommitted(self, match_id: str, by: str, prepare: Prepare) -> Append | None:
        """What a batch would append, for a tournament to include in an append of its own."""
        match = (await self.execute(match_id, SERVER, MatchBatch())).state
        change = await self._decide(match, by, await prepare(match))
        return change.append if change else None

    async def _decide(
        self, match: Match, by: str, batch: MatchBatch, not_before: int = 0
    ) -> Change[Match] | None:
        """Decide the batch, loading the past state for a rewind and drawing any new seed."""
        after = match
        entries: list[Entry] = []
        seeds: list[Seed] = []
        past: dict[int, Match] = {}
        seed, _ = self._seeds.get(match.commitment) or await self._load_seed(match.commitment)
        earlier = []
        for commitment in match.earlier_commitments:
            earlier.append((self._seeds.get(commitment) or await self._load_seed(commitment))[0])
        for given in batch.commands:
            command = command_for(after, by, given) if isinstance(given, SentAction) else given
            for version in (recalled := versions_recalled(match, by, command)):
                past[version] = await self._matches.at(match.id, version)
            if recalled and match.revealed and isinstance(command, cmd.Rule | cmd.Undo):
                seeds.append(new_seed())
                command = replace(command, commitment=seeds[-1].commitment)
            elif isinstance(command, cmd.Reseed):
                seeds.append(new_seed())
                command = cmd.Reseed(seeds[-1].commitment)
            now = max(self._heartbeat.now(), after.at, not_before)
            for entry in decide(
                after, command, Context(by, now, seed, past.__getitem__, earlier_seeds=earlier)
            ):
                entries.append(entry)
                after = evolve(after, entry, past.__getitem__)
        if not entries:
            return None
        append = match_append(match, entries, after)
        append.texts += batch.texts
        append.seeds += seeds
        return Change(append, after)

    async def _overdue(self, match: Match, may_pause: bool) -> Change[Match] | None:
        """A new seed after a restore, an outage's credit, or a deadline."""
        heartbeat = self._heartbeat
        if not heartbeat.current:
            await heartbeat.catch_up()
        if match.ended:
            return None
        _, epoch = self._seeds.get(match.commitment) or await self._load_seed(match.commitment)
        if epoch != heartbeat.epoch:
            await heartbeat.beat()
            if epoch != heartbeat.epoch:
                if credit := credit_before_new_seed(match, heartbeat.outages):
                    return await self._decide(match, SERVER, MatchBatch([credit]), credit.ended)
                return await self._decide(match, SERVER, MatchBatch([cmd.Reseed("")]))
        if match.lacks_game:
            return None
        if due := overdue_command(match, heartbeat.now(), heartbeat.outages, may_pause=may_pause):
            command, not_before = due
            return await self._decide(match, SERVER, MatchBatch([command]), not_before)
        return None

    async def _load_seed(self, commitment: str) -> tuple[bytes, str]:
        found = await self._log.seed(commitment)
        if found is None:
            # The cache is ahead of a database that was restored.
            self._matches.forget()
            raise Unavailable(RESTORED)
        self._seeds[commitment] = found
        return found

    async def _note_for_arbiter(
        self, match_id: str, by: str, request: ActionRequest, refusal: Refusal
    ) -> None:
        """Keep a seat's refused command for the dossier."""
        with suppress(Unavailable):  # The caller needs the reason more than the arbiter does.
            match = self._matches.cached(match_id) or await self._matches.head(match_id)
            if by in (*match.players, match.scorer):
                # Without its link, which the seat may yet need, or its signature.
                sent = encode(
                    {"action": request.action, "expected_version": request.expected_version}
                ).decode()
                now = self._heartbeat.now()
                await self._refusals.add(
                    match_id, Refused(by, now, match.version, sent, refusal.slug, refusal.detail)
                )
