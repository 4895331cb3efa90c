"""What one command adds to the database: events, and what is kept beside them, all or nothing."""

import secrets
from collections.abc import Collection, Sequence
from typing import Any

import msgspec
from msgspec import Struct, field

from turnlog.domain.chain import GENESIS, Cause, Entry, Event, chain_events, encode, salted_hash


class Write(Struct, frozen=True):
    """Entries for a stream, provided that its head still has this version and hash."""

    stream: str
    entries: Sequence[Entry]
    version: int = 0
    hash: bytes = GENESIS


def write_after(stream: str, past: Sequence[Entry], at: int, cause: Cause, event: Event) -> Write:
    """One more event for a short stream that has no aggregate, given all that it holds so far."""
    version, previous = len(past), past[-1].hash if past else GENESIS
    return Write(stream, chain_events(stream, version, previous, at, cause, [event]), version, previous)


class IdempotencyRecord(Struct, frozen=True):
    """What a request with an Idempotency-Key did. It is stored in the table `receipts`."""

    key: bytes
    fingerprint: bytes
    subject: str
    """The stream that was written to, or the id of what was made."""
    first_version: int = 0
    last_version: int = 0
    sealed: bytes | None = None


class Seed(Struct, frozen=True):
    commitment: str
    seed: bytes

    def __repr__(self) -> str:
        return f"Seed({self.commitment})"


class Text(Struct, frozen=True):
    """A name or a reason. Writing the same id again replaces it; erasing its owner deletes it."""

    id: str
    stream: str
    owner: str
    salt: bytes
    body: str


def salted_text(stream: str, owner: str, body: str) -> Text:
    """A reason or a name, under the salted hash that stands for it in the chain."""
    salt = secrets.token_bytes(16)
    return Text(salted_hash(salt, body), stream, owner, salt, body)


class Job(Struct, frozen=True):
    """Have the handler for `kind` look at a stream by `due_at`, or with None, never."""

    stream: str
    kind: str
    due_at: int | None


class Label(Struct, frozen=True):
    label: str
    stream: str
    holds: bool = True


class Append(Struct):
    writes: list[Write] = field(default_factory=list)
    seeds: list[Seed] = field(default_factory=list)
    texts: list[Text] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    idempotency: IdempotencyRecord | None = None

    def include(self, other: "Append") -> None:
        self.writes += other.writes
        self.seeds += other.seeds
        self.texts += other.texts
        self.jobs += other.jobs
        self.labels += other.labels


_TABLES = {"seeds": "seeds", "texts": "texts", "jobs": "duties", "labels": "labels"}
"""The table that each list of an `Append` goes into."""


def arguments(batch: Sequence[Append]) -> list[Any]:
    """A batch as the SQL function `append` takes it: column by column."""
    heads, events, keys = [], [], []
    beside: dict[str, list[dict[str, Any]]] = {}
    for number, append in enumerate(batch, 1):
        for write in append.writes:
            heads.append((number, write.stream, write.version, write.hash))
            for envelope, payload, digest in write.entries:
                events.append(
                    (number, write.stream, envelope.version, envelope.at, envelope.type, digest, payload)
                )
        if r := append.idempotency:
            keys.append((number, r.key, r.fingerprint, r.subject, r.first_version, r.last_version))
        for field_name, table in _TABLES.items():
            for item in getattr(append, field_name):
                beside.setdefault(table, []).append({"command": number, **msgspec.structs.asdict(item)})
    return [
        len(batch),
        *_columns(heads, 4, (0, 2)),
        *_columns(events, 7, (0, 2, 3)),
        *_columns(keys, 6, (0, 4, 5)),
        encode(beside).decode(),
    ]


def _columns(rows: Sequence[tuple[Any, ...]], width: int, integers: Collection[int]) -> list[Any]:
    """Columns of integers go as array literals, since asyncpg asks of each number whether it is an array."""
    columns = list(zip(*rows, strict=True)) or [()] * width
    return [
        f"{{{','.join(map(str, column))}}}" if number in integers else column
        for number, column in enumerate(columns)
    ]
