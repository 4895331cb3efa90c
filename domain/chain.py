"""The log's format: how an event becomes bytes, and how each stream's bytes are chained by SHA-256.

These bytes are stored, hashed and exported as they are, so what it writes for a released format never
changes. `versions.py` says how to add to one.
"""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

import msgspec
from msgspec import UNSET, Raw, Struct, UnsetType

GENESIS = bytes(32)
"""The previous hash of a stream's first event."""


class Event(Struct, frozen=True):
    """Something that happened. Its fields are the `data` in the log: no floats, names or secrets."""

    type: ClassVar[str]
    """The name in the log, in the past tense, such as `die-moved`."""


class Cause(Struct, frozen=True, omit_defaults=True):
    """The accepted command, kept on the first of its events."""

    by: str
    """A player's id, `admin` or `server`."""
    command: Raw
    draws: tuple[tuple[int, int], ...] = ()
    """Each use of chance, in order, as (bound, outcome)."""


class Envelope(Struct, frozen=True, omit_defaults=True):
    """The JSON object whose bytes are hashed."""

    stream: str
    version: int
    at: int
    """Milliseconds since 1970, UTC. All of a command's events have the same."""
    type: str
    data: Raw
    cause: Cause | None = None
    last: bool = False
    """Whether this event ends its command."""
    salt: str | UnsetType = UNSET
    """In a match that hides things, so that a hash does not give a guessable event away."""


class Entry(NamedTuple):
    """A stored event: its envelope, the envelope's exact bytes, and its hash in the chain."""

    envelope: Envelope
    payload: bytes
    hash: bytes


encode = msgspec.json.Encoder().encode
_decode_envelope = msgspec.json.Decoder(Envelope).decode


def one_line(value: Any) -> bytes:
    """JSON on one line. U+0085, U+2028 and U+2029 are escaped, since some readers end a line at them."""
    text = encode(value)
    if not text.isascii():
        for character in "\x85\u2028\u2029":
            text = text.replace(character.encode(), b"\\u%04x" % ord(character))
    return text


def next_hash(previous: bytes, payload: bytes) -> bytes:
    return hashlib.sha256(previous + payload).digest()


def read_entry(payload: bytes, digest: bytes) -> Entry:
    return Entry(_decode_envelope(payload), payload, digest)


def chain_events(
    stream: str,
    version: int,
    previous: bytes,
    at: int,
    cause: Cause,
    events: Sequence[Event],
    salt: Callable[[int], str] | None = None,
) -> list[Entry]:
    """Chain one command's events onto a stream whose head is `version`, with the hash `previous`.

    `salt` gives the salt for a version.
    """
    entries = []
    for number, event in enumerate(events, 1):
        first, last = number == 1, number == len(events)
        data = Raw(encode(event))
        salted = salt(version + number) if salt else UNSET
        envelope = Envelope(
            stream, version + number, at, event.type, data, cause if first else None, last, salted
        )
        payload = one_line(envelope)
        previous = next_hash(previous, payload)
        entries.append(Entry(envelope, payload, previous))
    return entries


def salted_hash(salt: bytes, text: str) -> str:
    """The hash that an event holds in place of free text, so that the text can be erased."""
    return hashlib.sha256(salt + text.encode()).hexdigest()


E = TypeVar("E", bound=Event)


class EventDecoder(Generic[E]):
    """Decodes the events of one kind of stream, by their `type`."""

    def __init__(self, events: Iterable[type[E]]) -> None:
        self.types = tuple(events)
        self._decoders: dict[str, msgspec.json.Decoder[Any]] = {
            event.type: msgspec.json.Decoder(event) for event in self.types
        }

    def __contains__(self, name: str) -> bool:
        return name in self._decoders

    @property
    def names(self) -> list[str]:
        return list(self._decoders)

    def read(self, envelope: Envelope) -> E:
        """Raises `KeyError` for an unknown type and `msgspec.ValidationError` for data that does not fit."""
        event: E = self._decoders[envelope.type].decode(envelope.data)
        return event
