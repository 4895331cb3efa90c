"""`turnlog verify`: check a record with no server, no database and no trust."""

import json as stdlib_json
import sys
from collections.abc import Iterator
from itertools import groupby
from os.path import exists
from pathlib import Path
from typing import Annotated

import msgspec
from cyclopts import Parameter

from turnlog.domain.record.faults import printable
from turnlog.domain.record.normalize import as_utf8
from turnlog.domain.record.receipt import Receipt, read_receipt
from turnlog.domain.record.signing import read_key, read_keys
from turnlog.domain.record.verdict import Rewind, Verdict
from turnlog.domain.record.verify import Evidence
from turnlog.domain.refusals import Malformed
from turnlog.services.cli.sources import (
    DEFAULT_SECONDS,
    EXIT,
    MaxSeconds,
    Source,
    configure_stdout,
    read_file,
    usage_error,
)
from turnlog.services.records.time_limit import verify_within

MAX_SMALL_FILE = 1024 * 1024

Repeated = Parameter(negative="", allow_leading_hyphen=True, json_list=False)


def verify(
    file: Source,
    /,
    *,
    key: Annotated[list[str] | None, Repeated] = None,
    receipt: Annotated[list[Path] | None, Repeated] = None,
    entropy: Annotated[list[str] | None, Repeated] = None,
    seat_key: Annotated[list[str] | None, Repeated] = None,
    json: Annotated[bool, Parameter(negative="")] = False,
    max_seconds: MaxSeconds = DEFAULT_SECONDS,
) -> None:
    """Check a record offline. Exits with 0 if it is sound, 1 if it is not, and 2 if it cannot be checked.

    Parameters
    ----------
    file
        The record of a match or a tournament, a tournament's bundle, or - for standard input.
    key
        The server's public key, as hex or base64, or a file with the answer of /v1/keys. May be repeated.
    receipt
        A file with a receipt that you were given. The record must hold what it stands for. May be repeated.
    entropy
        The entropy that you gave. The record must have used it. May be repeated.
    seat_key
        The public key that you joined with. It must have signed every action of that seat. May be repeated.
    json
        Print the verdict as JSON.
    max_seconds
        Give up after this much processor time.
    """
    configure_stdout()
    keys = [found for given in key or () for found in _keys(given)]
    texts = [text.encode(errors="replace").decode() for text in entropy or ()]
    known = Evidence(
        keys,
        [_receipt(path) for path in receipt or ()],
        texts,
        [_seat_key(given) for given in seat_key or ()],
    )
    verdict = verify_within(max_seconds, read_file(file), known).verdict
    if json:
        print(stdlib_json.dumps(msgspec.to_builtins(verdict), indent=2))
    else:
        print("\n".join("  " * depth + printable(line) for depth, line in _in_words(verdict)))
    sys.exit(EXIT[verdict.outcome])


def _keys(given: str) -> list[str]:
    try:
        if exists(given):
            return read_keys(as_utf8(read_file(given, MAX_SMALL_FILE)).decode(errors="replace"))
        return [read_key(given)]
    except Malformed as refusal:
        usage_error(f"--key: {refusal.detail}")


def _seat_key(given: str) -> str:
    try:
        return read_key(given)
    except Malformed as refusal:
        usage_error(f"--seat-key: {refusal.detail}")


def _receipt(path: Path) -> Receipt:
    try:
        return read_receipt(read_file(path, MAX_SMALL_FILE))
    except Malformed as refusal:
        usage_error(f"{path}: {refusal.detail}")


def _in_words(verdict: Verdict) -> Iterator[tuple[int, str]]:
    yield 0, verdict.summary
    if verdict.outcome != "sound":
        return
    yield from ((0, ""), (0, "Checked:"))
    yield from ((1, f"- {sentence}") for sentence in verdict.checked)
    if verdict.rewinds:
        yield from ((0, ""), (0, "Rewinds:"))
        for rewind in verdict.rewinds:
            yield from _rewind(rewind)
    yield from ((0, ""), (0, "Not checked:"))
    yield from ((1, f"- {caveat.text}") for caveat in verdict.unchecked)


def _rewind(rewind: Rewind) -> Iterator[tuple[int, str]]:
    by = {
        "admin": "the admin",
        "scorer": "the scorer",
        "players": f"{rewind.by}, with the consent of every other person,",
    }.get(rewind.authority, f"{rewind.by} of the tournament's staff")
    voided = "It voided these rolls and draws:" if rewind.voided_draws else "It voided no roll."
    yield 1, f"- In version {rewind.version}, {by} went back to version {rewind.to_version}. {voided}"
    for version, draws in groupby(rewind.voided_draws, lambda draw: draw.version):
        yield 3, f"version {version}: {', '.join(f'{draw.outcome + 1} of {draw.bound}' for draw in draws)}"
