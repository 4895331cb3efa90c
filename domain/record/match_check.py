"""Verifies a match by deciding each command again and comparing the events."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress

import msgspec

from turnlog.domain.chain import Entry
from turnlog.domain.chance import SEED_BYTES, Chance, commitment_to
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.decide import create, decide
from turnlog.domain.match.evolve import begin, evolve
from turnlog.domain.match.formats import check_format
from turnlog.domain.match.pending import Context
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Terms
from turnlog.domain.record.comparison import cause_of, errors_as_bad_event, require_same_bytes
from turnlog.domain.record.faults import BadEvent, quoted

_UNREADABLE = (msgspec.DecodeError, ValueError, RecursionError)
_HASH = re.compile(r"[0-9a-f]{64}")
_HASH_FIELDS = ("commitment", "entropy_hash", "reason_hash")
_UNKNOWN_SEED = bytes(SEED_BYTES)
"""Lets the rules reach a reveal whose seed is wrong or missing, so that the fault is put on that event."""


class _Versions(msgspec.Struct):
    """Read before the rest of the first event, whose shape may differ in a later format."""

    format: int


class _RecordedChance(Chance):
    """The draws that a command says it made. They stand in for a seed that is not revealed."""

    def __init__(self, entry: Entry) -> None:
        self._version = entry.envelope.version
        self._draws = iter(cause_of(entry).draws)

    def below(self, bound: int) -> int:
        noted, outcome = next(self._draws, (None, 0))
        if noted is None:
            raise BadEvent(self._version, "Its command needs more draws than it lists.")
        if noted != bound or not 0 <= outcome < bound:
            listed = quoted(f"[{noted},{outcome}]")
            raise BadEvent(
                self._version, f"The rules draw one of {bound} here, and {listed} is no such draw."
            )
        return outcome


def verify_match(entries: Sequence[Entry], kept_seeds: Mapping[str, bytes] | None = None) -> Iterator[Match]:
    """The match after each command that is sound. Then `BadEvent`, if one is not.

    The entries' chain must be good. `kept_seeds` go by commitment, and add to those that are revealed.
    """
    seeds = {commitment_to(seed): seed for entry in entries if (seed := _revealed_in(entry))}
    seeds.update(kept_seeds or {})
    wanted, pasts = _recalled_versions(entries), dict[int, Match]()
    match = _creation(entries)
    commitments, pasts[1] = {match.commitment}, match
    yield match

    def recorded_salt(version: int) -> str:
        return (entries[version - 1].envelope.salt or "") if version <= len(entries) else ""

    while match.version < len(entries):
        first = entries[match.version]
        with errors_as_bad_event(first):
            cause, seed = cause_of(first), seeds.get(match.commitment)
            command = cmd.read_command(cause.command)
            _check_hashes(first, command)
            context = Context(
                cause.by,
                first.envelope.at,
                seed or _UNKNOWN_SEED,
                pasts.__getitem__,
                chance=None if seed else _RecordedChance(first),
                earlier_seeds=[seeds.get(each, _UNKNOWN_SEED) for each in match.earlier_commitments],
                salt=None if seed else recorded_salt,
            )
            expected = decide(match, command, context)
            unrevealed = iter((*match.earlier_commitments, match.commitment))
            _check_draws(match, first, expected[0])
            for entry in expected:
                if entry.envelope.type == ev.SeedRevealed.type:
                    _check_reveal(match, next(unrevealed), entries)
                require_same_bytes(entries, entry)
                match = evolve(match, entry, pasts.__getitem__)
                if entry.envelope.type == ev.SeedCommitted.type:
                    if match.commitment in commitments:
                        raise BadEvent(match.version, "The new seed is one that was revealed already.")
                    commitments.add(match.commitment)
                if match.version in wanted:
                    pasts[match.version] = match
        yield match


def _creation(entries: Sequence[Entry]) -> Match:
    first = entries[0]
    envelope = first.envelope
    with errors_as_bad_event(first):
        if envelope.type != ev.MatchCreated.type:
            raise BadEvent(1, f"A match begins with `match-created`, not `{quoted(envelope.type)}`.")
        check_format(msgspec.json.decode(envelope.data, type=_Versions).format)
        created = msgspec.json.decode(envelope.data, type=ev.MatchCreated)
        _check_hashes(first, created)
        _check_times(created.terms)
        for entry in create(
            envelope.stream, created.terms, created.commitment, cause_of(first).by, envelope.at
        ):
            require_same_bytes(entries, entry)
        return begin(first)


def _check_hashes(entry: Entry, holder: object) -> None:
    """`decide` does not check the form of these, since the server makes them."""
    for field in _HASH_FIELDS:
        if (given := getattr(holder, field, None)) is not None and not _HASH.fullmatch(given):
            raise BadEvent(entry.envelope.version, f"Its `{field}` is not a hash of 64 hex digits.")


def _check_times(terms: Terms) -> None:
    """Refuses only impossible values, since a server's own limits may change between releases."""
    control = terms.time_control
    spans = (terms.spectator_delay_ms, terms.absence_ms, terms.join_ms, terms.dispute_pause_ms)
    if min(*spans, control.move_ms, control.bank_ms, control.increment_ms) < 0 or control.max_timeouts < 1:
        raise BadEvent(1, "Its terms have a time below zero, or allow fewer than one timeout.")


def _check_draws(match: Match, entry: Entry, expected: Entry) -> None:
    pairs = zip(cause_of(entry).draws, cause_of(expected).draws, strict=False)
    for counter, ((noted, outcome), (bound, fair)) in enumerate(pairs, match.counter):
        if noted == bound and outcome != fair:
            given = f"draw {counter} is given as {quoted(str(outcome + 1))} of {bound}"
            why = f"A roll or draw was changed: {given}, but the seed gives {fair + 1}."
            raise BadEvent(entry.envelope.version, why)


def _check_reveal(match: Match, commitment: str, entries: Sequence[Entry]) -> None:
    if match.version == len(entries):
        return
    entry = entries[match.version]
    if entry.envelope.type != ev.SeedRevealed.type:
        raise BadEvent(match.version + 1, "The server must reveal its seed here, and does not.")
    if (seed := _revealed_in(entry)) is None or commitment_to(seed) != commitment:
        raise BadEvent(match.version + 1, "This is not the seed that the server committed to.")


def _revealed_in(entry: Entry) -> bytes | None:
    if entry.envelope.type == ev.SeedRevealed.type:
        with suppress(*_UNREADABLE):
            seed = bytes.fromhex(msgspec.json.decode(entry.envelope.data, type=ev.SeedRevealed).seed)
            return seed if len(seed) == SEED_BYTES else None
    return None


def _recalled_versions(entries: Sequence[Entry]) -> set[object]:
    """Those that rewinds go to and that signatures cover. They are read from commands not yet checked."""
    versions: set[object] = set()
    signed = b'"signed":true' in entries[0].payload
    if b'"scoresheet":' in entries[0].payload:  # An undo goes to the version before some command.
        versions.update(entry.envelope.version - 1 for entry in entries if entry.envelope.cause)
    for entry in entries:
        if entry.envelope.type == ev.TakebackAsked.type:
            with suppress(*_UNREADABLE):
                versions.add(msgspec.json.decode(entry.envelope.data, type=ev.TakebackAsked).to_version)
        if (cause := entry.envelope.cause) and (signed or b"to_version" in entry.payload):
            with suppress(*_UNREADABLE):
                match cmd.read_command(cause.command):
                    case cmd.Rule(to_version=version):
                        versions.add(version)
                    case cmd.Act(_, seen) | cmd.SeatAct(_, seen) if seen != entry.envelope.version - 1:
                        versions.add(seen)
    return versions
