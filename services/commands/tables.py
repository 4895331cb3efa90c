"""Opening the matches of an online round's tables."""

from collections.abc import Iterator, Sequence
from itertools import islice

from turnlog.domain.chain import Entry, encode
from turnlog.domain.match.terms import Table, Terms
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.bot_entrants import entrant_joins
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.appends import Append, Job
from turnlog.infra.postgres.log import Log
from turnlog.infra.scheduling import paced
from turnlog.services.commands.matches import MatchCommands
from turnlog.services.runtime.outbox import OPEN_TABLES
from turnlog.services.runtime.tournaments import TournamentRepository

MATCHES_A_COMMIT = 64
BYTES_A_COMMIT = 512 * 1024
"""Every move waits for the commit before it, so none may be large."""
MATCHES_A_JOBS_COMMIT = 8
"""A job commits again and again, so that most moves meet one of its commits."""

_OPENING = (ev.RoundPublished.type, ev.TablesReseated.type, ev.TablesRestarted.type)


class TableOpener:
    def __init__(self, matches: MatchCommands, tournaments: TournamentRepository, log: Log) -> None:
        self._matches, self._tournaments, self._log = matches, tournaments, log

    async def include(self, append: Append, state: Tournament, entries: Sequence[Entry]) -> None:
        """A few matches go in the command's own transaction. For more, that holds a job which opens them."""
        if not any(entry.envelope.type in _OPENING for entry in entries):
            return
        most = _a_commit(state)
        if len(tables := list(islice(_tables(state, entries), most + 1))) > most:
            versions = f"{entries[0].envelope.version}-{state.version}"
            append.jobs.append(Job(f"{state.id}@{versions}", OPEN_TABLES, state.at))
            return
        async for match_id, terms in paced(tables):
            append.include(await self._opening(state, terms, _sender(entries), match_id))

    async def open_tables(self, subject: str) -> None:
        """The job. It opens them in order, on the terms that held when the command was given."""
        tournament_id, _, versions = subject.partition("@")
        first, last = map(int, versions.split("-"))
        state = await self._tournaments.at(tournament_id, last)
        entries = await self._log.read(tournament_id, first - 1, last)
        tables, by, most = (
            _tables(state, entries),
            _sender(entries),
            min(_a_commit(state), MATCHES_A_JOBS_COMMIT),
        )
        while batch := dict(islice(tables, most)):
            while missing := [each for each, at in (await self._log.versions(batch)).items() if not at]:
                append = Append()
                async for match_id in paced(missing):
                    append.include(await self._opening(state, batch[match_id], by, match_id))
                if await self._matches.writer.append(append) == "appended":
                    break

    async def _opening(self, state: Tournament, terms: Terms, by: str, match_id: str) -> Append:
        return (await self._matches.creation(terms, by, match_id, entrant_joins(state, terms))).append

    async def wait(self, entries: Sequence[Entry], seconds: float) -> None:
        """Until the matches that a command has named exist."""
        for event in _openings(entries):
            if event.matches:
                await self._tournaments.wait_for_match(event.matches[-1], seconds)


def _a_commit(state: Tournament) -> int:
    """Each match's first event holds the options, with any board."""
    return max(1, min(MATCHES_A_COMMIT, BYTES_A_COMMIT // len(encode(state.settings.matches))))


def _sender(entries: Sequence[Entry]) -> str:
    cause = entries[0].envelope.cause
    assert cause
    return cause.by


def _openings(
    entries: Sequence[Entry],
) -> Iterator[ev.RoundPublished | ev.TablesReseated | ev.TablesRestarted]:
    for entry in entries:
        if entry.envelope.type in _OPENING:
            event = ev.TOURNAMENT_EVENTS.read(entry.envelope)
            assert isinstance(event, ev.RoundPublished | ev.TablesReseated | ev.TablesRestarted)
            yield event


def _tables(state: Tournament, entries: Sequence[Entry]) -> Iterator[tuple[str, Terms]]:
    for event in _openings(entries):
        tables = {table.match_id: table for table in state.round(event.round).tables.values()}
        for match_id in event.matches:
            if table := tables.get(match_id):
                yield (
                    match_id,
                    state.settings.terms(Table(state.id, event.round, table.number, table.entrants)),
                )
