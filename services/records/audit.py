"""Checks a whole database in one snapshot, holding one stream at a time. Servers may go on meanwhile."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct

from turnlog.domain.chain import Entry, salted_hash
from turnlog.domain.chance import commitment_to
from turnlog.domain.match import events as ev
from turnlog.domain.match.state import Match
from turnlog.domain.record.chain_check import next_entry
from turnlog.domain.record.faults import BadEvent, Uncheckable, printable
from turnlog.domain.record.format import kind_of
from turnlog.domain.record.match_check import verify_match
from turnlog.domain.record.result_check import check_results, read_results
from turnlog.domain.record.season_check import verify_season
from turnlog.domain.record.signing import KEY_BYTES, SigningKey
from turnlog.domain.record.tournament_check import verify_tournament
from turnlog.domain.results import Result, result_stream, result_to_publish
from turnlog.domain.season.state import STREAM_PREFIX as SEASON_PREFIX
from turnlog.domain.tournament import commands as tournament_commands
from turnlog.domain.tournament.match_results import take_result_command
from turnlog.infra.postgres.snapshot import Row, Snapshot, snapshot
from turnlog.services.runtime import outbox

_RESULTS = result_stream("")


class Finding(Struct, frozen=True):
    where: str
    version: int | None
    why: str
    uncheckable: bool = False
    """No fault is known, but the game or its rules are not installed."""

    def __str__(self) -> str:
        return printable(f"{self.where}{f', version {self.version}' if self.version else ''}: {self.why}")


class Tally(Struct):
    total: int = 0
    events: int = 0
    matches: int = 0
    tournaments: int = 0
    results: int = 0
    texts: int = 0


class _WithCommitment(Struct):
    commitment: str


async def audit(
    url: str, tally: Tally | None = None, on_progress: Callable[[], None] | None = None
) -> AsyncIterator[Finding]:
    """Every fault in the database, the first of each stream. `tally` is kept up to date on the way."""
    tally = tally or Tally()
    async with snapshot(url) as database:
        tally.total = await database.position()
        async for first, last in database.gaps():
            missing = f"position {first}" if first == last else f"positions {first} to {last}"
            yield Finding("The log", None, f"It has no event at {missing}.")
        async for position, stream, version in database.strays():
            yield Finding(
                stream, version, f"Its position, {position}, is outside the log's 1 to {tally.total}."
            )
        async for stream in database.streams():
            if finding := await _stream(database, stream, tally):
                yield finding
            if on_progress:
                on_progress()
        async for text_id, stream, salt, body in database.texts():
            tally.texts += 1
            if salted_hash(salt, body) != text_id:
                yield Finding(stream, None, f"The text {text_id} does not match its salted hash.")
        async for public, secret in database.secret_keys():
            if len(secret) != KEY_BYTES or SigningKey(secret).public != public:
                yield Finding("The signing key", None, f"Its secret half is not that of {public}.")


async def _stream(database: Snapshot, stream: str, tally: Tally) -> Finding | None:
    rows = await database.rows(stream)
    tally.events += len(rows)
    try:
        entries = _checked_chain(stream, rows)
        if kind_of(stream) == "match":
            tally.matches += 1
            return await _match(database, stream, entries)
        if kind_of(stream) == "tournament":
            tally.tournaments += 1
            await _tournament(database, entries)
        elif stream.startswith(SEASON_PREFIX):
            for tournament_id in verify_season(entries).tournaments:
                if not await database.hash_at(tournament_id, 1):
                    return Finding(stream, None, f"It counts {tournament_id}, which is not in the log.")
        elif stream.startswith(_RESULTS):
            tally.results += len(read_results(entries))
            if not await database.hash_at(stream.removeprefix(_RESULTS), 1):
                raise BadEvent(1, "It is the result of a match that is not in the log.")
    except BadEvent as bad:
        return Finding(stream, bad.version, bad.why)
    except Uncheckable as obstacle:
        return Finding(stream, None, str(obstacle), uncheckable=True)
    return None


def _checked_chain(stream: str, rows: Sequence[Row]) -> list[Entry]:
    entries: list[Entry] = []
    earlier = 0
    for position, version, at, event_type, payload, digest in rows:
        entry = next_entry(stream, entries[-1] if entries else None, payload, digest)
        envelope = entry.envelope
        if (version, at, event_type) != (envelope.version, envelope.at, envelope.type):
            raise BadEvent(
                envelope.version, "Its row's version, time or type is not the one that was hashed."
            )
        if entries and position < earlier:
            raise BadEvent(version, "It lies earlier in the log than the version before it.")
        entries.append(entry)
        earlier = position
    if not entries[-1].envelope.last:
        raise BadEvent(len(entries) + 1, "The events stop inside a command.")
    return entries


async def _match(database: Snapshot, stream: str, entries: Sequence[Entry]) -> Finding | None:
    commitments = _commitments(entries)
    kept = await database.seeds(commitments)
    seeds = {commitment: seed for commitment, seed in kept.items() if commitment_to(seed) == commitment}
    published, results = await _published(database, stream)
    wanted, pasts = {result.match_version for result in results or ()}, dict[int, Match]()
    for match in verify_match(entries, seeds):
        if match.version in wanted:
            pasts[match.version] = match
    for commitment, version in commitments.items():
        if commitment not in seeds:
            raise BadEvent(
                version, f"The seed committed to here is {'altered' if commitment in kept else 'lost'}."
            )
    if results is None:
        return None
    try:
        check_results(published, results, pasts)
    except BadEvent as bad:
        return Finding(result_stream(stream), bad.version, bad.why)
    why = await _missing_job_or_label(database, match, results[-1] if results else None)
    return Finding(stream, None, why) if why else None


async def _published(database: Snapshot, match_id: str) -> tuple[list[Entry], list[Result] | None]:
    """None if the result's stream is damaged, which is told when its own turn comes."""
    rows = await database.rows(result_stream(match_id))
    try:
        entries = _checked_chain(result_stream(match_id), rows) if rows else []
        return entries, read_results(entries)
    except BadEvent:
        return [], None


def _commitments(entries: Sequence[Entry]) -> dict[str, int]:
    """The version at which each was made."""
    found = {}
    for envelope, _, _ in entries:
        if envelope.type in (ev.MatchCreated.type, ev.SeedCommitted.type):
            with suppress(msgspec.DecodeError):  # Deciding the match again names what is wrong.
                found[msgspec.json.decode(envelope.data, type=_WithCommitment).commitment] = envelope.version
    return found


async def _missing_job_or_label(database: Snapshot, match: Match, published: Result | None) -> str | None:
    """A sentence on a job or label that the match should have and lacks, if there is one."""
    jobs, labelled = await database.beside(match.id, outbox.UNFINISHED)
    if result_to_publish(match, published) and outbox.PUBLISH not in jobs:
        return "Its result is not what was published last, and nothing is due to publish it."
    if match.deadline is not None and not {outbox.CLOCK, outbox.ABSENCE} & set(jobs):
        return "It has a deadline, and nothing is due to judge it."
    if labelled == match.ended:
        return f"It is {match.status}, but is {'' if labelled else 'not '}listed as unfinished."
    return None


async def _tournament(database: Snapshot, entries: Sequence[Entry]) -> None:
    (rules_version,) = {state.rules_version for state in verify_tournament(entries)}
    for envelope, _payload, _hash in entries:
        command = envelope.cause and tournament_commands.read_command(envelope.cause.command)
        if isinstance(command, tournament_commands.TakeMatchResult):
            version = command.match_version
            digest = await database.hash_at(command.match_id, version) if 0 < version < 2**31 else None
            if digest is None or digest.hex() != command.match_hash:
                why = f"It takes a result from version {version} of {command.match_id}, which the log lacks."
                raise BadEvent(envelope.version, why)
            _, results = await _published(database, command.match_id)
            told = [
                take_result_command(result, result.table, rules_version)
                for result in results or ()
                if result.table
            ]
            if results is not None and command not in told:
                raise BadEvent(
                    envelope.version, f"It takes a result that {command.match_id} never published."
                )
