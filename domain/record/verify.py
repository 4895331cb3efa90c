"""Verifies a whole record, and checks it against any keys, receipts and entropy that the reader has."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct

from turnlog.domain.chance import entropy_hash
from turnlog.domain.match import events as ev
from turnlog.domain.match.state import Match
from turnlog.domain.record.faults import BadEvent, Uncheckable, quoted
from turnlog.domain.record.findings import engine_events, report_match, report_tournament
from turnlog.domain.record.format import End, text_hashes
from turnlog.domain.record.match_check import verify_match
from turnlog.domain.record.reading import Fault, Record, read_record
from turnlog.domain.record.receipt import Receipt
from turnlog.domain.record.seats import seat_reports
from turnlog.domain.record.tournament_check import verify_tournament
from turnlog.domain.record.verdict import Caveat, Verdict
from turnlog.domain.text import counted
from turnlog.domain.tournament.state import Tournament


class Evidence(Struct, frozen=True):
    """The reader's own evidence, from outside the record."""

    keys: Sequence[str] = ()
    receipts: Sequence[Receipt] = ()
    entropy: Sequence[str] = ()
    seat_keys: Sequence[str] = ()


class Verification(NamedTuple):
    verdict: Verdict
    record: Record


def cannot_check(why: str) -> Verdict:
    return Verdict(outcome="uncheckable", summary=f"Cannot check this record. {why}")


def fault_summary(fault: Fault) -> str:
    version = f" (version {fault.version})" if fault.version else ""
    return f"Not sound: line {fault.line}{version}. {fault.why}"


def verify(
    data: bytes, evidence: Evidence | None = None, watch: Callable[[Match], None] | None = None
) -> Verification:
    """Raises nothing, whatever the data. `watch` gets a match after each command that is sound."""
    evidence, record = evidence or Evidence(), Record()
    verdict = Verdict(outcome="sound", summary="")
    try:
        record = read_record(data)
        state, faults = _decide_again(record, verdict, watch)
        faults = [*filter(None, [record.fault]), *faults, *_check_evidence(evidence, record)]
        faults = faults or [*_unused_entropy(evidence, record), *_not_signed_by_seat(evidence, record, state)]
    except Uncheckable as obstacle:
        # A file that was tampered with is unsound, whatever game it claims to be of.
        state, faults = None, [*filter(None, [record.fault]), *_check_evidence(evidence, record)]
        if not faults:
            return Verification(cannot_check(str(obstacle)), record)
    if header := record.header:
        verdict.kind, verdict.stream, verdict.exported_at = header.kind, header.stream, header.exported_at
    if end := record.end:
        verdict.key, verdict.pinned = end.key, end.key in evidence.keys
    if faults:
        fault = verdict.fault = min(faults, key=lambda fault: fault.line)
        verdict.outcome, verdict.summary = "unsound", fault_summary(fault)
    elif state and end:
        _report(verdict, record, end, state, evidence)
    return Verification(verdict, record)


def _decide_again(
    record: Record, verdict: Verdict, watch: Callable[[Match], None] | None
) -> tuple[Match | Tournament | None, list[Fault]]:
    state: Match | Tournament | None = None
    if record.header is None or not record.entries:
        return state, []
    check = verify_match if record.header.kind == "match" else verify_tournament
    try:
        for state in check(record.entries):
            verdict.version, verdict.hash = state.version, state.hash.hex()
            if watch and isinstance(state, Match):
                watch(state)
    except BadEvent as bad:
        return state, [Fault(record.line_of(bad.version), bad.version, bad.why)]
    return state, []


def _check_evidence(evidence: Evidence, record: Record) -> list[Fault]:
    """Faults against the reader's keys and receipts. Finding them needs no game's rules."""
    if (end := record.end) is None:
        return []
    faults = []
    if evidence.keys and end.key not in evidence.keys:
        why = f"It is signed by {end.key}, which is not a key you gave. Ask the host if it has a new one."
        faults.append(Fault(record.last_line, None, why))
    for receipt in evidence.receipts:
        version, doubt = receipt.version, ""
        if receipt.key not in (
            end.key,
            *evidence.keys,
        ):  # Or anyone could sign one, and blame an honest host.
            doubt = f" That holds only if the receipt's key, {receipt.key}, is the host's too."
        if receipt.stream != end.stream:
            why = f"This is the record of {end.stream}, and your receipt is for {receipt.stream}."
            faults.append(Fault(record.last_line, None, why))
        elif version > end.version:
            why = (
                f"The record ends at version {end.version}, and your receipt is for version {version}. "
                f"If a new export ends there too, the host has dropped events.{doubt}"
            )
            faults.append(Fault(record.last_line, None, why))
        elif record.entries[version - 1].hash.hex() != receipt.hash:
            why = "Your receipt has another hash for this version, so history up to here was rewritten."
            faults.append(Fault(record.line_of(version), version, why + doubt))
    return faults


def _unused_entropy(evidence: Evidence, record: Record) -> list[Fault]:
    faults = []
    for entropy in evidence.entropy:
        if not _entropy_uses(entropy, record):
            why = f"No seat's entropy is {quoted(entropy)!r}. Unless it is mistyped, the host left it out."
            faults.append(Fault(record.last_line, None, why))
    return faults


def _not_signed_by_seat(
    evidence: Evidence, record: Record, state: Match | Tournament | None
) -> Iterator[Fault]:
    reports = seat_reports(record.entries) if evidence.seat_keys and isinstance(state, Match) else []
    for key in evidence.seat_keys:
        own = next((report for report in reports if report.key == key), None)
        if own is None:
            yield Fault(
                record.last_line,
                None,
                f"No seat joined with the key {key}. Unless it is mistyped, the host left it out.",
            )
        elif own.unsigned:
            version = own.unsigned[0]
            why = (
                f"Seat {own.seat}'s key was replaced here without your key's signature, "
                f"so {counted(len(own.unsigned), 'action')} may not be yours."
            )
            yield Fault(record.line_of(version), version, why)


def _report(
    verdict: Verdict, record: Record, end: End, state: Match | Tournament, evidence: Evidence
) -> None:
    verdict.summary = f"Sound as of version {state.version}: {verdict.kind} {state.id}, {state.status}."
    verdict.checked.append(
        f"The chain of {counted(state.version, 'event')} is whole, and nothing in it was changed."
    )
    if record.respelled:
        verdict.checked.append(
            f"A JSON tool gave {counted(record.respelled, 'line')} other spacing or escapes. "
            "Every field, value and their order are as they were signed."
        )
    if verdict.pinned:
        verdict.checked.append(f"It is signed by the key that you gave, {end.key}.")
    else:
        text = f"Whose signature it is. No key was pinned, and anyone can make one. It is by {end.key}."
        verdict.unchecked.append(Caveat("key", text))
    if isinstance(state, Match):
        report_match(verdict, state, record.entries)
    else:
        report_tournament(verdict, state)
    if record.texts:
        verdict.checked.append(f"Every text matches its salted hash ({len(record.texts)} given).")
    if absent := len(text_hashes(record.entries)) - len(record.texts):
        text = f"The words of {counted(absent, 'text')}, which the host has erased or left out."
        verdict.unchecked.append(Caveat("texts", text))
    if record.names:
        verdict.unchecked.append(Caveat("names", "Who the players are. Their names are the host's word."))
    for receipt in evidence.receipts:
        verdict.checked.append(f"It holds all that your receipt for version {receipt.version} stands for.")
        if receipt.key not in (end.key, *evidence.keys):
            text = f"Whose receipt that is. It is signed by another key, {receipt.key}."
            verdict.unchecked.append(Caveat("receipt", text))
    for entropy in evidence.entropy:
        verdict.checked += _entropy_uses(entropy, record)
    for report in verdict.seats:
        if report.key in evidence.seat_keys:
            verdict.checked.append(
                f"Seat {report.seat} is yours, and every action that was sent for it has your signature."
            )


def _entropy_uses(entropy: str, record: Record) -> list[str]:
    given: list[tuple[int, ev.SeatTaken | ev.EntropyAdded]] = [
        *engine_events(record.entries, ev.SeatTaken),
        *engine_events(record.entries, ev.EntropyAdded),
    ]
    uses = []
    for version, event in given:
        if event.entropy_hash == entropy_hash(entropy):
            replaced = next((at for at, other in given if other.seat == event.seat and at > version), None)
            until = f"until other entropy took its place in version {replaced}" if replaced else "on"
            uses.append(f"Your entropy is seat {event.seat}'s, and counts from version {version} {until}.")
    return uses
