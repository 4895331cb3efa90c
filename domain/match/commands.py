"""A match's commands. An accepted command is stored in the `cause` of its first event."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.match.terms import Terms
from turnlog.domain.versions import Since


class _Command(Struct, frozen=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    pass


class Create(_Command, frozen=True, tag="create"):
    """The terms are left out of the stored command, since the first event holds them."""

    commitment: str
    terms: Terms | None = None


class Join(_Command, frozen=True, tag="join"):
    player: str
    entropy_hash: str | None = None
    bot: str | None = None
    """A built-in bot's level, or `external` for somebody's own."""
    entrant: str | None = None
    key: Annotated[str | UnsetType, Since(2)] = UNSET
    chain: Annotated[str | UnsetType, Since(2)] = UNSET
    seat: Annotated[int | UnsetType, Since(2)] = UNSET
    """In a match with a start, where the seats are not alike."""


class CallOff(_Command, frozen=True, tag="call-off"):
    """The creator gives up on a casual match that has not started, or on a scoresheet."""


class AddEntropy(_Command, frozen=True, tag="add-entropy"):
    entropy_hash: str


class Act(_Command, frozen=True, tag="act"):
    action: Any
    """The game's action, as JSON."""
    expected_version: int
    link: Annotated[str | UnsetType, Since(2)] = UNSET
    signature: Annotated[str | UnsetType, Since(2)] = UNSET
    seat: Annotated[int | UnsetType, Since(2)] = UNSET
    """In a scoresheet, whose it is."""
    dice: Annotated[tuple[int, ...] | UnsetType, Since(2)] = UNSET
    cards: Annotated[tuple[str, ...] | UnsetType, Since(2)] = UNSET


class Resign(_Command, frozen=True, tag="resign"):
    """From a seat with no key."""

    seat: Annotated[int | UnsetType, Since(2)] = UNSET
    """In a scoresheet, whose it is."""
    dice: Annotated[tuple[int, ...] | UnsetType, Since(2)] = UNSET
    cards: Annotated[tuple[str, ...] | UnsetType, Since(2)] = UNSET


@Since(2)
class Begin(_Command, frozen=True, tag="start"):
    """Starts a scoresheet, which has no seats to take. It is appended with the creation."""


@Since(2)
class Undo(_Command, frozen=True, tag="undo"):
    """The scorer takes back the last move that stands."""

    expected_version: int | None = None
    commitment: str | None = None
    """The new seed's, if it reopens the match."""


@Since(2)
class SeatAct(_Command, frozen=True, tag="seat-act"):
    """An action of the engine's: a takeback's, or in a signed match `resign` and those of keys and chains."""

    action: Any
    expected_version: int | UnsetType = UNSET
    link: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET


@Since(2)
class Leave(_Command, frozen=True, tag="leave"):
    """The player of a seat with a key has left its tournament or the server. Unsigned, so it is a forfeit."""


@Since(2)
class ReportCode(_Command, frozen=True, tag="report-code"):
    """The admin has issued a sign-in code for a seat's player, which would show its hand."""

    seat: int


class Dispute(_Command, frozen=True, tag="dispute"):
    id: str
    version: int
    reason_hash: str


RulingType = Literal[
    "uphold", "rewind", "pause", "resume", "add-time", "forfeit", "set-result", "void", "call-time"
]
Authority = Literal["admin", "staff", "tournament"]
"""`tournament` marks what follows from an order to a whole tournament, such as a pause or a drop."""


class Rule(_Command, frozen=True, kw_only=True, tag="rule"):
    ruling: RulingType
    authority: Authority
    reason_hash: str
    approved: bool = False
    """Whether the admin had approved the tournament whose staff rules."""
    dispute_id: str | None = None
    to_version: int | None = None
    """For `rewind`; and for `pause`, when it takes back timeouts."""
    as_of: int | None = None
    """For `pause`: the earlier time at which the clocks count as stopped."""
    seat: int | None = None
    ms: int | None = None
    places: tuple[int, ...] | None = None
    commitment: str | None = None
    """The new seed's, for a rewind that reopens a match."""


class JudgeDeadline(_Command, frozen=True, tag="judge-deadline"):
    """The server acts on the deadline that has passed: to join, to move, or for a dispute's pause."""


class CreditOutage(_Command, frozen=True, tag="credit-outage"):
    began: int
    ended: int


class Reseed(_Command, frozen=True, tag="reseed"):
    """After a restore from a backup, when players may have seen the coming rolls."""

    commitment: str


ScorerCommand = Begin | Act | Resign | Undo | CallOff

Command = (
    Create
    | Join
    | CallOff
    | AddEntropy
    | Act
    | Resign
    | Begin
    | Undo
    | SeatAct
    | Leave
    | ReportCode
    | Dispute
    | Rule
    | JudgeDeadline
    | CreditOutage
    | Reseed
)

read_command = msgspec.json.Decoder(Command).decode
