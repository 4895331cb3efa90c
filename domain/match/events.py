"""The engine's own events. A match's stream holds these among its game's."""

from typing import Annotated, Literal

from msgspec import UNSET, UnsetType

from turnlog.domain.chain import Event, EventDecoder
from turnlog.domain.match.commands import Authority, RulingType
from turnlog.domain.match.terms import Terms
from turnlog.domain.versions import Since


class MatchCreated(Event, frozen=True):
    type = "match-created"
    format: int
    terms: Terms
    commitment: str
    """The SHA-256 of the server's seed."""


class SeatTaken(Event, frozen=True):
    type = "seat-taken"
    seat: int
    player: str
    entropy_hash: str | None
    bot: str | None
    key: Annotated[str | UnsetType, Since(2)] = UNSET
    chain: Annotated[str | UnsetType, Since(2)] = UNSET


@Since(2)
class SeatReady(Event, frozen=True):
    """The seat has given the first link of its chain, which is in the command."""

    type = "seat-ready"
    seat: int


@Since(2)
class KeyReplaced(Event, frozen=True):
    """It also ends the seat's chain."""

    type = "seat-key-replaced"
    seat: int
    key: str
    vouched: bool
    """Whether the old key signed for the new one."""


@Since(2)
class ChainCommitted(Event, frozen=True):
    type = "seat-chain-committed"
    seat: int
    chain: str


@Since(2)
class ChainLapsed(Event, frozen=True):
    """After a new seed, the seat gave no chain or no first link in time. It goes on with no chain."""

    type = "seat-chain-lapsed"
    seat: int


@Since(2)
class CodeIssued(Event, frozen=True):
    type = "seat-code-issued"
    seat: int


@Since(2)
class TakebackAsked(Event, frozen=True):
    type = "seat-takeback-asked"
    seat: int
    to_version: int
    awaited: tuple[int, ...]
    """The seats whose consent it needs."""


@Since(2)
class TakebackAccepted(Event, frozen=True):
    type = "seat-takeback-accepted"
    seat: int


@Since(2)
class TakebackDeclined(Event, frozen=True):
    type = "seat-takeback-declined"
    seat: int
    withdrawn: bool
    """Whether this is the seat that asked."""


class MatchStarted(Event, frozen=True):
    type = "match-started"


class SeatResigned(Event, frozen=True):
    type = "seat-resigned"
    seat: int


class SeatForfeited(Event, frozen=True):
    type = "seat-forfeited"
    seat: int
    why: Literal["no-show", "absence", "timeouts", "ruling", "left"]
    """`left` is of format 2."""


class MatchFinished(Event, frozen=True):
    type = "match-finished"
    places: tuple[int, ...]
    by_ruling: bool = False


class MatchVoided(Event, frozen=True):
    type = "match-voided"
    why: Literal["unfilled", "called-off", "ruling"]


class MatchPaused(Event, frozen=True):
    type = "match-paused"
    until: int | None = None
    """When a dispute's pause ends by itself. An arbiter's has no end."""
    as_of: int | None = None


class MatchResumed(Event, frozen=True):
    type = "match-resumed"


class MatchRewound(Event, frozen=True):
    """Play goes on from `to_version`. The moves since are voided, and stay in the log."""

    type = "match-rewound"
    to_version: int


class SeedRevealed(Event, frozen=True):
    type = "seed-revealed"
    seed: str


class SeedCommitted(Event, frozen=True):
    type = "seed-committed"
    commitment: str
    why: Literal["reopened", "restored"]


class EntropyAdded(Event, frozen=True):
    type = "seed-entropy-added"
    seat: int
    entropy_hash: str


class ClockExpired(Event, frozen=True):
    type = "clock-expired"
    seat: int
    count: int


class ClockCredited(Event, frozen=True):
    """The part of an outage that ran against the match's deadline is given back."""

    type = "clock-credited"
    ms: int
    began: int
    ended: int


class ClockExtended(Event, frozen=True):
    type = "clock-extended"
    seat: int
    ms: int


class DisputeRaised(Event, frozen=True):
    type = "dispute-raised"
    id: str
    seat: int
    version: int
    reason_hash: str


class RulingMade(Event, frozen=True):
    """Who ruled and why. The events after it, in the same command, are its effects."""

    type = "ruling-made"
    ruling: RulingType
    author: str
    authority: Authority
    approved: bool
    reason_hash: str
    closes: tuple[str, ...]
    """The disputes that it settles."""


ENGINE_EVENTS: EventDecoder[Event] = EventDecoder(
    (
        MatchCreated,
        SeatTaken,
        SeatReady,
        KeyReplaced,
        ChainCommitted,
        ChainLapsed,
        CodeIssued,
        TakebackAsked,
        TakebackAccepted,
        TakebackDeclined,
        MatchStarted,
        SeatResigned,
        SeatForfeited,
        MatchFinished,
        MatchVoided,
        MatchPaused,
        MatchResumed,
        MatchRewound,
        SeedRevealed,
        SeedCommitted,
        EntropyAdded,
        ClockExpired,
        ClockCredited,
        ClockExtended,
        DisputeRaised,
        RulingMade,
    )
)
