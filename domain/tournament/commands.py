"""A tournament's commands. An accepted command is stored in the `cause` of its first event."""

from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.tournament.settings import Settings, Stage
from turnlog.domain.versions import Since

Role = Literal["director", "arbiter"]
Step = Literal[
    "check-in", "check-out", "drop", "undrop", "disqualify", "reinstate", "admit", "waitlist", "remove"
]
"""What can happen to an entrant. They come in pairs, each the other's undo, but for `remove`."""


class _Command(Struct, frozen=True, tag_field="type", omit_defaults=True, forbid_unknown_fields=True):
    pass


class ApartLabel(Struct, frozen=True):
    """Entrants whose labels have the same number are kept apart. Each has their own copy of its text."""

    number: int
    name_hash: str


class EntrantDetails(Struct, frozen=True, omit_defaults=True):
    """An entrant as they are added or edited."""

    id: str
    name_hash: str
    seed: int | None = None
    apart: Annotated[tuple[ApartLabel, ...] | UnsetType, Since(2)] = UNSET
    fixed_table: Annotated[int | UnsetType, Since(2)] = UNSET
    bot: Annotated[str | UnsetType, Since(2)] = UNSET
    """The level of the built-in bot that plays for it. An edit leaves this as it is."""


class Create(_Command, frozen=True, tag="create"):
    settings: Settings
    seed: str
    """Every draw of the tournament follows from it."""
    rules_version: int


class ChangeSettings(_Command, frozen=True, tag="change-settings"):
    settings: Settings


class Cut(_Command, frozen=True, tag="cut"):
    """End the stage that is being played, and go on to this one."""

    stage: Stage


@Since(2)
class UndoCut(_Command, frozen=True, tag="undo-cut"):
    pass


class SetRole(_Command, frozen=True, tag="set-role"):
    player: str
    role: Role | None


class Approve(_Command, frozen=True, tag="approve"):
    approved: bool


class AddEntrants(_Command, frozen=True, tag="add-entrants"):
    entries: tuple[EntrantDetails, ...]


class SignUp(_Command, frozen=True, tag="sign-up"):
    """A player who has shown the tournament's join code enters."""

    entry: EntrantDetails


class Claim(_Command, frozen=True, tag="claim"):
    """A player who has shown an entrant's code becomes that entrant."""

    entrant: str
    issue: int


class ReissueCode(_Command, frozen=True, tag="reissue-code"):
    entrant: str | None
    """Null for the tournament's join code."""


class EditEntrant(_Command, frozen=True, tag="edit-entrant"):
    entry: EntrantDetails


class MoveEntrants(_Command, frozen=True, tag="move-entrants"):
    step: Step
    entrants: tuple[str, ...]
    reason_hash: str | None = None


@Since(2)
class SetBye(_Command, frozen=True, tag="set-bye"):
    entrant: str
    round: int
    points: str | None
    """Null takes the bye away."""


@Since(2)
class AdjustPoints(_Command, frozen=True, tag="adjust-points"):
    entrant: str
    points: str
    reason_hash: str | None = None


@Since(2)
class RemoveAdjustment(_Command, frozen=True, tag="remove-adjustment"):
    entrant: str
    number: int


@Since(2)
class AnnulGames(_Command, frozen=True, tag="annul-games"):
    """Drop an entrant and annul their round-robin games; or with `annulled` false, count them again."""

    entrant: str
    annulled: bool
    reason_hash: str | None = None


@Since(2)
class MergeEntrant(_Command, frozen=True, tag="merge-entrant"):
    """Remove a duplicate, and give the rounds that it played to the entrant that stays."""

    entrant: str
    into: str


class Draft(_Command, frozen=True, tag="draft"):
    round: int
    afresh: bool = False


class Swap(_Command, frozen=True, tag="swap"):
    round: int
    entrants: tuple[str, str]
    expected_version: int | None = None


class Publish(_Command, frozen=True, tag="publish"):
    round: int
    expected_version: int | None = None


class Unpublish(_Command, frozen=True, tag="unpublish"):
    round: int
    started: tuple[int, ...] = ()
    """The tables whose matches the server saw had started."""


class Discard(_Command, frozen=True, tag="discard"):
    """Throw away this round and all after it."""

    round: int
    reason_hash: str | None = None


class Reseat(_Command, frozen=True, tag="reseat"):
    round: int
    tables: tuple[int, ...]
    started: tuple[int, ...] = ()


class RestartMatches(_Command, frozen=True, tag="restart-matches"):
    """Give each of these matches' tables a fresh one. It names matches, so that a repeat finds none."""

    matches: tuple[str, ...]
    reason_hash: str | None = None


class RecordResult(_Command, frozen=True, tag="record-result"):
    round: int
    table: int
    places: dict[str, int]
    forfeits: tuple[str, ...] = ()
    provisional: bool = False
    reason_hash: str | None = None
    discard_later: bool = False
    scores: Annotated[dict[str, str] | UnsetType, Since(2)] = UNSET
    games: Annotated[dict[str, int] | UnsetType, Since(2)] = UNSET
    drawn_games: Annotated[int | UnsetType, Since(2)] = UNSET


class ClearResult(_Command, frozen=True, tag="clear-result"):
    round: int
    table: int
    reason_hash: str | None = None


class ReportResult(_Command, frozen=True, tag="report-result"):
    round: int
    table: int
    places: dict[str, int]
    forfeits: tuple[str, ...] = ()
    scores: Annotated[dict[str, str] | UnsetType, Since(2)] = UNSET
    games: Annotated[dict[str, int] | UnsetType, Since(2)] = UNSET
    drawn_games: Annotated[int | UnsetType, Since(2)] = UNSET


class ConfirmResult(_Command, frozen=True, tag="confirm-result"):
    round: int
    table: int
    places: dict[str, int] | None = None
    """What the caller was shown, in case the report has changed since."""


@Since(2)
class OpenScoresheet(_Command, frozen=True, tag="open-scoresheet"):
    round: int
    table: int
    match_id: str
    entrants: tuple[str, ...]
    """By the match's seats, which follow the order of play at the real table."""


class TakeMatchResult(_Command, frozen=True, kw_only=True, tag="take-match-result"):
    """The server passes on the newest event of a match's result stream."""

    round: int
    table: int
    match_id: str
    match_version: int
    match_hash: str
    outcome: Literal["finished", "void", "withdrawn"]
    places: tuple[int, ...] = ()
    forfeited: tuple[int, ...] = ()
    scores: Annotated[tuple[int, ...] | UnsetType, Since(2)] = UNSET


class Pause(_Command, frozen=True, tag="pause"):
    as_of: int | None = None
    reason_hash: str | None = None


class Resume(_Command, frozen=True, tag="resume"):
    pass


class SetClock(_Command, frozen=True, tag="set-clock"):
    round: int
    left_ms: int | None


class CallTime(_Command, frozen=True, tag="call-time"):
    round: int
    table: int | None = None


class CloseOrders(_Command, frozen=True, tag="close-orders"):
    through: int


class Finish(_Command, frozen=True, tag="finish"):
    pass


class Reopen(_Command, frozen=True, tag="reopen"):
    pass


@Since(2)
class Delete(_Command, frozen=True, tag="delete"):
    pass


Command = (
    Create
    | ChangeSettings
    | Cut
    | SetRole
    | Approve
    | AddEntrants
    | SignUp
    | Claim
    | ReissueCode
    | EditEntrant
    | MoveEntrants
    | Draft
    | Swap
    | Publish
    | Unpublish
    | Discard
    | Reseat
    | RestartMatches
    | RecordResult
    | ClearResult
    | ReportResult
    | ConfirmResult
    | OpenScoresheet
    | TakeMatchResult
    | Pause
    | Resume
    | SetClock
    | CallTime
    | CloseOrders
    | Finish
    | Reopen
    | UndoCut
    | SetBye
    | AdjustPoints
    | RemoveAdjustment
    | AnnulGames
    | MergeEntrant
    | Delete
)

read_command = msgspec.json.Decoder(Command).decode
