"""Parses a record and checks its lines, chains and signature, up to the first fault. It needs no rules."""

import re
from typing import TypeVar

import msgspec
from msgspec import Struct

from turnlog.domain.chain import GENESIS, Entry, next_hash, salted_hash
from turnlog.domain.record.chain_check import next_entry
from turnlog.domain.record.faults import BadEvent, Uncheckable, quoted
from turnlog.domain.record.format import (
    RECORD_FORMAT,
    SIGNED_AS,
    End,
    Header,
    Name,
    Text,
    kind_of,
    text_hashes,
)
from turnlog.domain.record.normalize import RepeatedField, as_exported, numbered_lines
from turnlog.domain.record.signing import is_valid_signature

MAX_BYTES = 256 * 1024 * 1024
MAX_LINES = 1_000_000
MAX_LINE_BYTES = 8 * 1024 * 1024

T = TypeVar("T")

_HASHED = re.compile(rb'\{"(header|name|text|event)":(\{.*\}),"hash":"([0-9a-f]{64})"\}')
_SIGNED = re.compile(rb'\{"(end)":(\{.*\}),"signature":"([0-9a-f]{128})"\}')
_SORTED = b'{"hash":'
"""How the header begins once a tool has sorted its fields."""
_LINE_NAMES = {
    "header": "the header",
    "name": "a name",
    "text": "a text",
    "event": "an event",
    "end": "the end",
}


class Fault(Struct, frozen=True):
    line: int
    """As an editor counts, blank lines included."""
    version: int | None
    """Of the event that is at fault, if one is."""
    why: str


class Record(Struct):
    """All of a file that comes before its first fault."""

    header: Header | None = None
    names: dict[str, str] = {}
    texts: dict[str, str] = {}
    """By salted hash."""
    entries: list[Entry] = []
    lines: list[int] = []
    """The line of each entry."""
    end: End | None = None
    last_line: int = 0
    respelled: int = 0
    """How many lines have other spacing or escapes than an export has."""
    fault: Fault | None = None

    def line_of(self, version: int) -> int:
        return self.lines[version - 1] if version <= len(self.lines) else self.last_line


class _BadLine(Exception):
    pass


class _Format(Struct):
    """The one field that the header of every format has."""

    format: int


def read_record(data: bytes) -> Record:
    """Raises `Uncheckable` for a file that is too large, or of a later format."""
    if len(data) > MAX_BYTES:
        raise Uncheckable(f"A record has {MAX_BYTES >> 20} MB at most, and this file is larger.")
    if max(data.count(b"\n"), data.count(b"\r")) > MAX_LINES:
        raise Uncheckable(f"A record has {MAX_LINES:,} lines at most, and this file has more.")
    reader = _Reader()
    record = reader.record
    try:
        for record.last_line, line in numbered_lines(data):
            reader.take(line)
        if record.end is None:
            record.last_line += 1
            raise _BadLine(reader.what_is_missing())
    except _BadLine as bad:
        record.fault = Fault(record.last_line, None, str(bad))
    except BadEvent as bad:
        record.fault = Fault(record.last_line, bad.version, bad.why)
    else:
        record.fault = reader.stray_text()
    return record


class _Reader:
    def __init__(self) -> None:
        self.record = Record()
        self._notes = 0
        self._notes_hash = GENESIS
        self._text_lines: dict[str, int] = {}

    def take(self, line: bytes) -> None:
        record, header = self.record, self.record.header
        if record.end:
            raise _BadLine("It comes after the signed end, so it was added or moved.")
        exported = _normalized(line)
        kind, body, proof = _split(exported or line, is_json=exported is not None, first=header is None)
        record.respelled += exported != line
        if header is None:
            self._expect(kind, "The header", "header")
            self._header(body, proof)
        elif self._notes < header.notes:
            self._expect(kind, "A name or a text", "name", "text")
            self._note(kind, body, proof)
        elif len(record.entries) < header.events:
            self._expect(kind, f"Version {len(record.entries) + 1}", "event")
            previous = record.entries[-1] if record.entries else None
            record.entries.append(next_entry(header.stream, previous, body, bytes.fromhex(proof)))
            record.lines.append(record.last_line)
        else:
            self._expect(kind, "The signed end", "end")
            self._end(header, body, proof)

    def _expect(self, kind: str, what: str, *kinds: str) -> None:
        if kind not in kinds:
            raise _BadLine(
                f"{what} belongs here, but this is {_LINE_NAMES[kind]}. A line was dropped, added or moved."
            )

    def _link(self, body: bytes, digest: str, why: str) -> None:
        self._notes_hash = next_hash(self._notes_hash, body)
        if self._notes_hash.hex() != digest:
            raise _BadLine(why)

    def _header(self, body: bytes, digest: str) -> None:
        self._link(body, digest, "The header does not match its hash, so one of the two was changed.")
        if (number := _decode(body, _Format).format) != RECORD_FORMAT:
            found = quoted(str(number))
            raise Uncheckable(
                f"The record has format {found}, and this Turnlog reads format {RECORD_FORMAT}."
            )
        header = _decode(body, Header)
        if kind_of(header.stream) != header.kind:
            raise _BadLine(f"{quoted(header.stream)} is not the id of a {header.kind}.")
        self.record.header = header

    def _note(self, kind: str, body: bytes, digest: str) -> None:
        why = "It does not match its hash: it was changed or moved, or a line before it was dropped."
        self._link(body, digest, why)
        self._notes += 1
        if kind == "name":
            name = _decode(body, Name)
            if name.player in self.record.names:
                raise _BadLine(f"It gives {quoted(name.player)} a second name.")
            self.record.names[name.player] = name.name
        else:
            text = _decode(body, Text)
            text_id = salted_hash(bytes.fromhex(text.salt), text.body)
            self.record.texts[text_id] = text.body
            self._text_lines.setdefault(text_id, self.record.last_line)

    def _end(self, header: Header, body: bytes, signature: str) -> None:
        end = _decode(body, End)
        if not is_valid_signature(end.key, SIGNED_AS + body, signature):
            raise _BadLine("The end does not match its signature, so one of the two was changed.")
        head = self.record.entries[-1].hash.hex()
        if (end.stream, end.version, end.hash) != (header.stream, header.events, head):
            raise _BadLine("The signature is for other events. Those above were changed and hashed again.")
        if end.notes_hash != self._notes_hash.hex():
            raise _BadLine("The signature is for another header, names or texts than those above.")
        self.record.end = end

    def what_is_missing(self) -> str:
        if (header := self.record.header) is None:
            return "The file is empty."
        there = len(self.record.entries)
        return f"The file is cut off: it has {there} of its {header.events} events, and no signed end."

    def stray_text(self) -> Fault | None:
        held = set(text_hashes(self.record.entries)) if self._text_lines else set()
        for text_id, line in self._text_lines.items():
            if text_id not in held:
                return Fault(
                    line, None, "No event holds this text's salted hash, so it is not what was said."
                )
        return None


def _normalized(line: bytes) -> bytes | None:
    if len(line) > MAX_LINE_BYTES:
        raise _BadLine(f"A line of a record has {MAX_LINE_BYTES >> 20} MB at most.")
    try:
        return as_exported(line)
    except RepeatedField as field:
        raise _BadLine(f"It has the field `{quoted(str(field))}` twice, so one was added.") from None


def _split(line: bytes, *, is_json: bool, first: bool) -> tuple[str, bytes, str]:
    """A line's kind, the bytes of its body, and its hash or signature."""
    if is_json and (parts := _HASHED.fullmatch(line) or _SIGNED.fullmatch(line)):
        return parts[1].decode(), parts[2], parts[3].decode()
    if first and line == b"{":
        raise _BadLine("A JSON tool has spread it over many lines. `jq -c .` puts each back on one.")
    if first and line.startswith(_SORTED):
        raise _BadLine("A JSON tool has sorted its fields, whose order the hashes cover. Export it again.")
    if first and not line.startswith(b'{"header":'):
        raise _BadLine('This is not a Turnlog record as it was exported. One begins with {"header":')
    raise _BadLine("It is not a whole line of a record: it was changed, added or cut off.")


def _decode(body: bytes, shape: type[T]) -> T:
    try:
        return msgspec.json.decode(body, type=shape)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise _BadLine(f"It is not well formed: {quoted(str(error))}.") from None
