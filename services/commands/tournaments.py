"""Creating a tournament, and taking a command to it: load, decide, append."""

import hashlib
import secrets
from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple, TypeVar, TypeVarTuple

from msgspec.structs import replace

from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Refusal
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import create, decide
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.rules import newest_rules
from turnlog.domain.tournament.state import STREAM_PREFIX, Tournament
from turnlog.domain.user_text import clean_name, clean_reason
from turnlog.infra.postgres.appends import Append, Label, Text, Write, salted_text
from turnlog.infra.scheduling import in_thread
from turnlog.services.commands.tables import TableOpener
from turnlog.services.runtime.calculations import LARGE_FIELD, Calculator
from turnlog.services.runtime.codes import Codes
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.outbox import EVERY_TOURNAMENT, member_label, tournament_append
from turnlog.services.runtime.quotas import BOT_TOURNAMENTS, TOURNAMENTS, Quotas
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.runtime.unit_of_work import Change, Committed, StreamWriter, UnitOfWork
from turnlog.services.schemas.tournament_settings import NewTournament, SettingsRequest

_SEATING = (cmd.Draft, cmd.Publish, cmd.Reseat)
_OPENING_SECONDS = 120

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class WithTexts(NamedTuple):
    """A command, and the names or reasons whose hashes it holds."""

    command: cmd.Command
    texts: Sequence[Text] = ()
    also: Append | None = None
    """A change to a match that commits with the command, or not at all."""


Instruction = cmd.Command | WithTexts | Callable[[Tournament], Awaitable[WithTexts | cmd.Command]]
"""A command, or a function that makes one from the present state and may be called more than once."""


def with_reason(tournament_id: str, by: str, command: cmd.Command, reason: str | None) -> WithTexts:
    """For a command that has a `reason_hash`."""
    if reason is None:
        return WithTexts(command)
    text = salted_text(tournament_id, by, clean_reason(reason))
    return WithTexts(replace(command, reason_hash=text.id), [text])


def description_text(tournament_id: str, request: SettingsRequest) -> Text | None:
    if not request.description or request.description.isspace():
        return None
    return salted_text(tournament_id, tournament_id, clean_reason(request.description, "`description`"))


async def _sized(
    state: Tournament, texts: Sequence[Text], work: Callable[[*Arguments], T], *arguments: *Arguments
) -> T:
    """In a thread if the field is large, or the command may make it so."""
    large = len(state.entrants) + len(texts) > LARGE_FIELD
    return await in_thread(work, *arguments) if large else work(*arguments)


class TournamentCommands:
    def __init__(
        self,
        writer: StreamWriter[Tournament],
        tournaments: TournamentRepository,
        tables: TableOpener,
        calculator: Calculator,
        codes: Codes,
        quotas: Quotas,
        now: Callable[[], int],
    ) -> None:
        self._writer, self._tournaments, self._tables = writer, tournaments, tables
        self._calculator, self._codes, self._quotas, self.now = calculator, codes, quotas, now

    async def create(self, by: str, new: NewTournament, key: IdempotencyKey | None = None) -> Tournament:
        async with self._quotas.locked(by):
            try:
                await self._quotas.check(TOURNAMENTS, by)
                change = await in_thread(self._creation, by, new)
            except Refusal as refusal:
                return (await self._writer.refuse(refusal, key)).state
            return (await self._writer.create(change, key)).state

    def _creation(self, by: str, new: NewTournament) -> Change[Tournament]:
        tournament_id = new_id(STREAM_PREFIX.rstrip("_"))
        name = salted_text(tournament_id, tournament_id, clean_name(new.name))
        chosen = secrets.token_bytes(32) if new.seed is None else str(new.seed).encode()
        request = new.completed()
        description = description_text(tournament_id, request)
        command = cmd.Create(
            request.settings(name.id, description.id if description else None),
            hashlib.sha256(chosen).hexdigest(),
            newest_rules().version,
        )
        entries = create(tournament_id, by, command, self.now())
        labels = [EVERY_TOURNAMENT] if request.listed else []
        labels += [member_label(by), TOURNAMENTS.label(by), self._codes.label(tournament_id)]
        append = Append([Write(tournament_id, entries)], texts=[name, *filter(None, [description])])
        append.labels += [Label(label, tournament_id) for label in labels]
        return Change(append, fold(None, entries))

    async def execute(
        self, tournament_id: str, by: str, instruction: Instruction, key: IdempotencyKey | None = None
    ) -> Committed[Tournament]:
        async with UnitOfWork(self._writer, tournament_id, key) as work:
            while True:
                state = await work.load()
                try:
                    change = await self._decide(state, by, instruction)
                except Refusal as refusal:
                    committed = await work.refuse(await self._tournaments.with_names(state.id, refusal))
                else:
                    committed = await work.commit(change)
                if committed:
                    break
        await self._tables.wait(committed.entries, _OPENING_SECONDS)
        return committed

    async def execute_and_wait(
        self, tournament_id: str, by: str, instruction: Instruction, key: IdempotencyKey | None = None
    ) -> Tournament:
        """Like `execute`, and waits a while for the command's orders to reach their matches."""
        state, entries = await self.execute(tournament_id, by, instruction, key)
        if entries and state.orders:
            await self._tournaments.wait_until(
                tournament_id, lambda now: all(order.version > state.version for order in now.orders)
            )
        return state

    async def relabel(self, labels: list[Label]) -> None:
        """Change labels with no event."""
        await self._writer.append(Append(labels=labels))

    async def _decide(
        self, state: Tournament, by: str, instruction: Instruction
    ) -> Change[Tournament] | None:
        if by != SERVER and await self._tournaments.is_deleted(state):
            raise self._tournaments.missing(state.id)
        made = await instruction(state) if callable(instruction) else instruction
        command, texts, also = made if isinstance(made, WithTexts) else WithTexts(made)
        now = max(self.now(), state.at)
        if isinstance(command, _SEATING):
            entries = await self._calculator.run(state, decide, state, by, command, now)
        elif isinstance(command, cmd.ChangeSettings):  # It may bring a board to check.
            entries = await in_thread(decide, state, by, command, now)
        else:
            entries = await _sized(state, texts, decide, state, by, command, now)
        if not entries and also is None:
            return None
        after = await _sized(state, texts, fold, state, entries)
        if isinstance(command, cmd.AddEntrants) and after.has_bots and not state.has_bots:
            await self._quotas.check(BOT_TOURNAMENTS, state.director)
        append = tournament_append(state, command, entries, after)
        append.texts += texts if entries else ()
        if also:
            append.include(also)
        await self._tables.include(append, after, entries)
        return Change(append, after)
