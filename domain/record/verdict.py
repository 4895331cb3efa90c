"""The result of verifying a record. `turnlog verify --json` prints it, and the server answers with it."""

from typing import Literal

from msgspec import Struct

from turnlog.domain.record.format import Kind
from turnlog.domain.record.reading import Fault

Outcome = Literal["sound", "unsound", "uncheckable"]
Topic = Literal[
    "key",
    "seed",
    "dice",
    "start",
    "entropy",
    "senders",
    "rulings",
    "staff",
    "later",
    "time",
    "outages",
    "restores",
    "names",
    "texts",
    "receipt",
    "results",
    "hands",
]


class Caveat(Struct, frozen=True):
    """Something that the record cannot show."""

    topic: Topic
    text: str


class Draw(Struct, frozen=True):
    version: int
    counter: int
    bound: int
    outcome: int
    """From 0, so a die's face is one more."""


class Rewind(Struct, frozen=True):
    version: int
    to_version: int
    by: str
    authority: str
    voided_draws: tuple[Draw, ...]


class SeatReport(Struct, kw_only=True):
    """Each list holds versions."""

    seat: int
    player: str
    key: str | None
    """The one that it joined with."""
    signed: int = 0
    """How many of its actions that key signed, or a key that it vouched for."""
    unsigned: list[int] = []
    key_lost_in: int | None = None
    """Where its key was first replaced without the old one's signature."""
    chain_ended_in: list[int] = []
    timeouts: list[int] = []
    forfeits: list[int] = []
    codes_issued: list[int] = []


class Verdict(Struct, kw_only=True):
    outcome: Outcome
    summary: str
    fault: Fault | None = None
    kind: Kind | None = None
    stream: str | None = None
    version: int = 0
    """The end of the last command that was found sound."""
    hash: str | None = None
    key: str | None = None
    pinned: bool = False
    exported_at: int | None = None
    checked: list[str] = []
    unchecked: list[Caveat] = []
    rewinds: list[Rewind] = []
    seats: list[SeatReport] = []
