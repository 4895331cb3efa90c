"""Takes a command to a tournament's stream, with the matches, texts, labels and duties that go with it."""

import asyncio
import hashlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple, TypeVar, TypeVarTuple

from cachetools import LRUCache

from turnlog.domain.chain import Entry
from turnlog.domain.match.terms import Table
from turnlog.domain.refusals import Refusal, Temporary
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.decide import create, decide
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.rules import newest_rules
from turnlog.domain.tournament.state import STREAM_PREFIX, Tournament
from turnlog.domain.user_text import clean_name, clean_reason
from turnlog.infra.postgres.appends import Append, Duty, Label, Text, Write, salted_text
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.log import Log
from turnlog.infra.postgres.webhooks import ANNOUNCE
from turnlog.infra.postgres.writer import Writer
from turnlog.services.idempotency import Key
from turnlog.services.ids import new_id
from turnlog.services.matches.access import Role
from turnlog.services.matches.engine import Engine
from turnlog.services.streams import Change, Done, Repository
from turnlog.services.thinking import Thinkers
from turnlog.services.tournaments.choices import NewTournament
from turnlog.services.tournaments.codes import Codes
from turnlog.services.tournaments.names import entrants_in, read_names

CONDUCT = "tournament"
"""The duty of passing orders on to matches, and of running on automatically."""
EVERY_TOURNAMENT = "tournaments"

CACHED_ENTRANTS = 500_000
REMEMBERED_ANSWERS = 64
LARGE_FIELD = 100
"""Above this, seating and ranking go to another process. A thread would share the event loop's GIL."""
WAIT_SECONDS = 10

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_SEATING = (cmd.Draft, cmd.Publish, cmd.Reseat)
_OPEN_MATCHES = (ev.RoundPublished.type, ev.TablesReseated.type, ev.TablesRestarted.type)


class Request(NamedTuple):
    command: cmd.Command
    texts: Sequence[Text] = ()


Plan = Callable[[Tournament], Awaitable[Request | cmd.Command]]


def member_label(player_id: str) -> str:
    """On the tournaments that a player runs or plays in."""
    return f"tournament-member:{player_id}"


def reason_for(tournament_id: str, by: str, reason: str | None) -> tuple[str | None, list[Text]]:
    """The hash for a command, and the texts for its request."""
    if reason is None:
        return None, []
    text = salted_text(tournament_id, by, clean_reason(reason))
    return text.id, [text]


class Desk:
    def __init__(
        self,
        log: Log,
        writer: Writer,
        heartbeat: Heartbeat,
        engine: Engine,
        thinkers: Thinkers,
        secret: bytes,
    ) -> None:
        self.log, self.now, self.codes = log, heartbeat.now, Codes(secret)
        self._engine, self._thinkers = engine, thinkers
        self._worked: LRUCache[object, asyncio.Future[Any]] = LRUCache(REMEMBERED_ANSWERS)
        self.streams: Repository[Tournament] = Repository(
            log,
            writer,
            noun="tournament",
            prefix=STREAM_PREFIX,
            replay=lambda entries: fold(None, entries),
            advance=fold,
            capacity=CACHED_ENTRANTS,
            weigh=lambda state: 50 + len(state.entrants),
        )

    async def role_in(self, tournament_id: str, player_id: str) -> Role:
        state = await self.streams.head(tournament_id)
        return Role(state.by_player.get(player_id), state.role_of(player_id) is not None, state.approved)

    async def compute(self, state: Tournament, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """Run work whose cost grows with the field, off the event loop."""
        return await self.offload(len(state.entrants) > LARGE_FIELD, work, *arguments)

    async def recall(
        self, work: Callable[[Tournament, *Arguments], T], state: Tournament, *more: *Arguments
    ) -> T:
        """Like `compute`, but done once for a version, however many phones in the hall ask at once."""
        key = work, state.hash, more
        task = self._worked.get(key)
        if task is None or (task.done() and (task.cancelled() or task.exception())):
            task = self._worked[key] = asyncio.ensure_future(self.compute(state, work, state, *more))
        answer: T = await asyncio.shield(task)
        return answer

    async def offload(self, large: bool, work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        if large:
            return await self._thinkers.run(work, *arguments)
        return await asyncio.to_thread(work, *arguments)

    async def create(self, by: str, new: NewTournament, key: Key | None = None) -> Tournament:
        async def plan() -> Change[Tournament]:
            tournament_id = new_id(STREAM_PREFIX.rstrip("_"))
            name = salted_text(tournament_id, tournament_id, clean_name(new.name))
            chosen = secrets.token_bytes(32) if new.seed is None else str(new.seed).encode()
            command = cmd.Create(
                new.settings(name.id), hashlib.sha256(chosen).hexdigest(), newest_rules().version
            )
            entries = create(tournament_id, by, command, self.now())
            labels = (EVERY_TOURNAMENT, member_label(by), self.codes.label(tournament_id))
            append = Append([Write(tournament_id, entries)], texts=[name])
            append.labels += [Label(label, tournament_id) for label in labels]
            return Change(append, fold(None, entries))

        return (await self.streams.create(plan, key)).state

    async def send(
        self, tournament_id: str, by: str, command: cmd.Command | Request | Plan, key: Key | None = None
    ) -> Done[Tournament]:
        """A plan makes its request from the present state, and may be asked more than once."""

        async def plan(state: Tournament) -> Change[Tournament] | None:
            asked = await command(state) if callable(command) else command
            return await self._change(state, by, asked if isinstance(asked, Request) else Request(asked))

        try:
            return await self.streams.execute(tournament_id, plan, key)
        except Refusal as refusal:
            raise await self.with_names(tournament_id, refusal) from None

    async def order(
        self, tournament_id: str, by: str, command: cmd.Command | Request | Plan, key: Key | None = None
    ) -> Done[Tournament]:
        """Like `send`, and waits a while for the command's rulings to reach their matches."""
        done = await self.send(tournament_id, by, command, key)
        if done.entries and done.state.orders:
            given = done.state.version
            await self.until(tournament_id, lambda state: all(o.version > given for o in state.orders))
        return done

    async def until(self, tournament_id: str, holds: Callable[[Tournament], bool]) -> Tournament:
        """Gives up quietly: what it waits for is a duty, and is done whether or not anyone waits."""
        loop = asyncio.get_running_loop()
        deadline, pause = loop.time() + WAIT_SECONDS, 0.01
        while not holds(state := await self.streams.head(tournament_id)) and loop.time() < deadline:
            await asyncio.sleep(pause)
            pause = min(0.2, pause * 1.5)
        return state

    async def with_names(self, tournament_id: str, refusal: Refusal) -> Refusal:
        if isinstance(refusal, Temporary) or not (entrants := entrants_in(refusal.detail)):
            return refusal
        names = await read_names(self.log, await self.streams.head(tournament_id), entrants)
        return type(refusal)(names.within(refusal.detail))

    async def _change(self, state: Tournament, by: str, request: Request) -> Change[Tournament] | None:
        command, now = request.command, max(self.now(), state.at)
        if isinstance(command, _SEATING):
            entries = await self.compute(state, decide, state, by, command, now)
        else:
            entries = decide(state, by, command, now)
        if not entries:
            return None
        after = fold(state, entries)
        append = Append([Write(state.id, entries, state.version, state.hash)], texts=list(request.texts))
        append.duties.append(Duty(state.id, ANNOUNCE, now))
        if after.orders or after.settings.auto:
            append.duties.append(Duty(state.id, CONDUCT, now))
        if isinstance(command, cmd.SignUp | cmd.Claim | cmd.SetRole | cmd.MoveEntrants):
            old, new = ({*each.staff, *each.by_player} for each in (state, after))
            append.labels += [Label(member_label(player), state.id, player in new) for player in old ^ new]
        await self._open_matches(append, after, by, entries)
        return Change(append, after)

    async def _open_matches(
        self, append: Append, state: Tournament, by: str, entries: Sequence[Entry]
    ) -> None:
        """In the same transaction as their round, so that neither exists without the other."""
        for entry in entries:
            if entry.envelope.type not in _OPEN_MATCHES:
                continue
            event = ev.TOURNAMENT_EVENTS.read(entry.envelope)
            assert isinstance(event, ev.RoundPublished | ev.TablesReseated | ev.TablesRestarted)
            opened = set(event.matches)
            for table in state.round(event.round).tables.values():
                if table.match_id in opened:
                    terms = state.settings.terms(Table(state.id, event.round, table.number, table.entrants))
                    append.include(self._engine.creation(terms, by, table.match_id).append)
                    await asyncio.sleep(0)
