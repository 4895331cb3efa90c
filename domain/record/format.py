"""Format 1 of a record, as docs/record-format.md sets it out. Nothing here may change for that format.

A record has two chains. Its events carry the log's own. Its header, names and texts carry a second, made
at export, so that an erased name changes no event's hash. The end line signs the heads of both.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from turnlog.domain.chain import GENESIS, Entry, next_hash, one_line
from turnlog.domain.record.signing import SigningKey

RECORD_FORMAT = 1
"""Of the lines around the events. The stream's own format is in its first event, and may be a later one."""
SIGNED_AS = b"turnlog-record-1\n"
LAST_MOMENT = 253_402_300_799_000
"""The last second of the year 9999."""

Kind = Literal["match", "tournament"]
KINDS: dict[str, Kind] = {"m_": "match", "t_": "tournament"}

Hex32 = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}$", max_length=64)]
Id = Annotated[str, Meta(pattern=r"^[!-~]+$", max_length=100)]
Moment = Annotated[int, Meta(ge=0, le=LAST_MOMENT)]
Version = Annotated[int, Meta(ge=1, lt=2**31)]

_TEXT_HASH = re.compile(rb'"(?:name|reason)_hash":"([0-9a-f]{64})"')


class _Body(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Header(_Body, frozen=True):
    record: Literal["turnlog"]
    format: int
    kind: Kind
    stream: Id
    notes: Annotated[int, Meta(ge=0)]
    """How many name and text lines follow."""
    events: Version
    exported_at: Moment


class Name(_Body, frozen=True):
    player: Id
    name: Annotated[str, Meta(max_length=1000)]


class Text(_Body, frozen=True):
    """A reason or an entrant's name. Events hold its salted hash."""

    salt: Annotated[str, Meta(pattern=r"^([0-9a-f]{2})+$", max_length=128)]
    body: str


class End(_Body, frozen=True):
    stream: Id
    version: Version
    hash: Hex32
    notes_hash: Hex32
    key: Hex32


def kind_of(stream: str) -> Kind | None:
    return KINDS.get(stream[:2])


def text_hashes(entries: Iterable[Entry]) -> list[str]:
    """The salted hashes that some events hold, once each and in order."""
    found = (digest for entry in entries for digest in _TEXT_HASH.findall(entry.payload))
    return [digest.decode() for digest in dict.fromkeys(found)]


def write_record(
    entries: Sequence[Entry], names: Mapping[str, str], texts: Sequence[Text], key: SigningKey, now: int
) -> bytes:
    """`entries` are a stream from its start to the end of a command. `names` go by players' ids."""
    head = entries[-1]
    stream = head.envelope.stream
    header = Header(
        "turnlog", RECORD_FORMAT, KINDS[stream[:2]], stream, len(names) + len(texts), len(entries), now
    )
    notes: list[tuple[bytes, _Body]] = [(b"header", header)]
    notes += [(b"name", Name(player, name)) for player, name in names.items()]
    notes += [(b"text", text) for text in texts]
    lines, notes_hash = [], GENESIS
    for kind, note in notes:
        notes_hash = next_hash(notes_hash, body := one_line(note))
        lines.append(_line(kind, body, notes_hash))
    lines += [_line(b"event", entry.payload, entry.hash) for entry in entries]
    end = one_line(End(stream, len(entries), head.hash.hex(), notes_hash.hex(), key.public))
    lines.append(b'{"end":%b,"signature":"%b"}\n' % (end, key.sign(SIGNED_AS + end).encode()))
    return b"".join(lines)


def _line(kind: bytes, body: bytes, digest: bytes) -> bytes:
    return b'{"%b":%b,"hash":"%b"}\n' % (kind, body, digest.hex().encode())
