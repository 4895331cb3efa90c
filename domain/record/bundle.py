"""A bundle: a tournament's record, then those of its matches. Each table's result is held to its match."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from turnlog.domain.chain import Entry
from turnlog.domain.chance import entropy_hash
from turnlog.domain.match.state import Match
from turnlog.domain.record.faults import Uncheckable
from turnlog.domain.record.normalize import as_utf8
from turnlog.domain.record.reading import MAX_BYTES, Fault
from turnlog.domain.record.verdict import Caveat, Verdict
from turnlog.domain.record.verify import Evidence, Verification, fault_summary, verify
from turnlog.domain.results import result_to_publish
from turnlog.domain.text import counted
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.evolve import fold
from turnlog.domain.tournament.match_results import take_result_command
from turnlog.domain.tournament.state import Tournament

_HEADER = re.compile(rb'^[ \t]*\{\s*"header"\s*:', re.MULTILINE)
_OF_TOURNAMENT = re.compile(rb'[^\n]*"kind"\s*:\s*"tournament"')
_STREAM = re.compile(rb'[^\n]*"stream"\s*:\s*"(\w+)"')


def _taken(entries: Sequence[Entry]) -> Iterator[tuple[int, cmd.TakeMatchResult]]:
    for envelope, payload, _ in entries:
        if envelope.cause and b"take-match-result" in payload:
            command = cmd.read_command(envelope.cause.command)
            if isinstance(command, cmd.TakeMatchResult):
                yield envelope.version, command


def matches_in(state: Tournament, entries: Sequence[Entry]) -> list[str]:
    """Those at its tables, and any that gave a result before they were replaced."""
    seated = [
        match for each in state.played for table in each.tables.values() if (match := table.followed_match)
    ]
    return list(dict.fromkeys([*seated, *(command.match_id for _, command in _taken(entries))]))


def verify_file(
    data: bytes, evidence: Evidence | None = None, watch: Callable[[Match], None] | None = None
) -> Verification:
    """A record or a bundle. `watch` is for a match's own record alone."""
    parts = _split(data)
    return _verify_bundle(parts, evidence or Evidence()) if parts else verify(data, evidence, watch)


def _split(data: bytes) -> list[bytes]:
    """Empty unless it is a bundle."""
    try:
        text = as_utf8(data) if len(data) <= MAX_BYTES else b""
    except (UnicodeError, Uncheckable):
        return []
    starts = [found.start() for found in _HEADER.finditer(text)]
    if len(starts) < 2 or not _OF_TOURNAMENT.match(text, starts[0]):
        return []
    return [text[start:end] for start, end in pairwise([0, *starts[1:], len(text)])]


def _verify_bundle(parts: Sequence[bytes], evidence: Evidence) -> Verification:
    streams = [found[1].decode() if (found := _STREAM.match(part.lstrip())) else "" for part in parts]
    # Evidence that fits no match goes to the tournament's record, where it is a fault.
    shares = [_share(evidence, stream, part) for stream, part in zip(streams[1:], parts[1:], strict=True)]
    whole = verify(parts[0], _rest(evidence, shares))
    verdict, record = whole
    if verdict.outcome != "sound":
        return whole
    state, taken = fold(None, record.entries), defaultdict[str, list[tuple[int, cmd.TakeMatchResult]]](list)
    for version, command in _taken(record.entries):
        taken[command.match_id].append((version, command))
    known, results = set(matches_in(state, record.entries)), sum(map(len, taken.values()))
    if state.settings.matches:
        verdict.unchecked = [caveat for caveat in verdict.unchecked if caveat.topic != "results"]
    lines = parts[0].count(b"\n")
    for stream, part, share in zip(streams[1:], parts[1:], shares, strict=True):
        if stream not in known:
            return _unsound(
                whole, Fault(lines + 1, None, "This is no match of the tournament, or it comes twice.")
            )
        known.remove(stream)
        if failed := _check_match(whole, state, part, share, lines, taken.pop(stream, [])):
            return failed
        lines += part.count(b"\n")
    for match_id, ((version, _), *_) in taken.items():
        why = f"It takes a result from {match_id}, whose record the bundle lacks."
        return _unsound(whole, Fault(record.line_of(version), version, why))
    verdict.checked.append(
        f"The records of {counted(len(parts) - 1, 'match', 'matches')} are sound, and each of "
        f"{counted(results, 'result')} that a table took is its match's own."
    )
    text = "What each match's own verdict lists, such as its rulings and who signed. Verify its record too."
    verdict.unchecked.append(Caveat("results", text))
    if known:
        verdict.unchecked.append(
            Caveat("results", f"{counted(len(known), 'match', 'matches')} with no result and no record yet.")
        )
    return whole


def _share(evidence: Evidence, stream: str, part: bytes) -> Evidence:
    """The evidence that concerns one match."""
    return Evidence(
        evidence.keys,
        [receipt for receipt in evidence.receipts if receipt.stream == stream],
        [text for text in evidence.entropy if f'"{entropy_hash(text)}"'.encode() in part],
        [key for key in evidence.seat_keys if f'"{key}"'.encode() in part],
    )


def _rest(evidence: Evidence, shares: Sequence[Evidence]) -> Evidence:
    return Evidence(
        evidence.keys,
        [each for each in evidence.receipts if not any(each in share.receipts for share in shares)],
        [each for each in evidence.entropy if not any(each in share.entropy for share in shares)],
        [each for each in evidence.seat_keys if not any(each in share.seat_keys for share in shares)],
    )


def _check_match(
    whole: Verification,
    state: Tournament,
    part: bytes,
    evidence: Evidence,
    lines_before: int,
    taken: Sequence[tuple[int, cmd.TakeMatchResult]],
) -> Verification | None:
    wanted, pasts, latest = {command.match_version for _, command in taken}, dict[int, Match](), list[Match]()

    def keep(match: Match) -> None:
        latest[:] = [match]
        if match.version in wanted:
            pasts[match.version] = match

    own = verify(part, evidence, keep).verdict
    if own.fault:
        fault = replace(
            own.fault,
            line=lines_before + own.fault.line,
            why=f"In {own.stream or 'a match'}: {own.fault.why}",
        )
        return _unsound(whole, fault)
    if own.outcome != "sound":
        return Verification(own, whole.record)
    for version, command in taken:
        if not _is_result_of(pasts.get(command.match_version), command, state):
            table = f"Table {command.table} of round {command.round}"
            why = f"{table} takes a result that {command.match_id} does not have."
            return _unsound(whole, Fault(whole.record.line_of(version), version, why))
    match = latest[0]
    if (match.places or ()) != (taken[-1][1].places if taken else ()):
        text = f"Why the tournament has not taken the present result of {match.id}. Export the bundle again."
        whole.verdict.unchecked.append(Caveat("results", text))
    whole.verdict.checked += [f"In {match.id}: {line}" for line in own.checked if "your" in line.lower()]
    return None


def _is_result_of(match: Match | None, command: cmd.TakeMatchResult, state: Tournament) -> bool:
    if match is None or (table := match.terms.table) is None or table.tournament_id != state.id:
        return False
    seated = (
        each.entrants for round in state.played for each in round.tables.values() if each.match_id == match.id
    )
    # A real table's game is whatever the director calls it.
    other_game = state.settings.matches and match.terms.game != state.settings.game
    if next(seated, table.entrants) != table.entrants or other_game:
        return False
    if command.outcome == "withdrawn":
        return not match.ended and match.hash.hex() == command.match_hash
    result = result_to_publish(match, None)
    if result is None:
        return False
    right = take_result_command(result, table, state.rules_version)
    # A result that was published before games had scores has none.
    return command == (right if command.scores else replace(right, scores=command.scores))


def _unsound(whole: Verification, fault: Fault) -> Verification:
    first = whole.verdict
    verdict = Verdict(
        outcome="unsound",
        summary=fault_summary(fault),
        fault=fault,
        kind=first.kind,
        stream=first.stream,
        key=first.key,
    )
    return Verification(verdict, whole.record)
