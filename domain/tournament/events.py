"""A tournament's events. Entrants and players are ids; names and reasons are salted hashes."""

from typing import Annotated, Literal

from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.chain import Event, EventDecoder
from turnlog.domain.tournament.commands import EntrantDetails, Role, Step
from turnlog.domain.tournament.settings import Settings, Stage
from turnlog.domain.versions import Since

Source = Literal["staff", "players", "match", "walkover"]
Ruling = Literal["pause", "resume", "call-time", "forfeit", "unforfeit", "void"]


class Result(Struct, frozen=True, omit_defaults=True):
    places: tuple[int, ...]
    """By seat. Tied seats have the same place, and the next place is skipped."""
    forfeits: tuple[str, ...] = ()
    """The entrants who score as a forfeit. After a void match, that is everyone."""
    provisional: bool = False
    scores: Annotated[tuple[str | None, ...] | UnsetType, Since(2)] = UNSET
    """By seat, each as text, since the log holds no floats. Null for a forfeit."""
    games: Annotated[tuple[int, ...] | UnsetType, Since(2)] = UNSET
    """The games that each seat won."""
    drawn_games: Annotated[int | UnsetType, Since(2)] = UNSET


class Seated(Struct, frozen=True, omit_defaults=True):
    number: int
    entrants: tuple[str, ...]
    slot: str | None = None
    """Its place in a bracket."""


class TournamentCreated(Event, frozen=True):
    type = "tournament-created"
    format: int
    rules_version: int
    director: str
    seed: str
    settings: Settings


class SettingsChanged(Event, frozen=True):
    type = "tournament-settings-changed"
    settings: Settings


@Since(2)
class CutMade(Event, frozen=True):
    """It follows the change of settings, and keeps what an undo needs."""

    type = "tournament-cut-made"
    stage: int
    replaced: tuple[Stage, ...]
    """That stage and those after it, as they were."""


@Since(2)
class TournamentDeleted(Event, frozen=True):
    type = "tournament-deleted"


class RoleSet(Event, frozen=True):
    type = "tournament-role-set"
    player: str
    role: Role | None


class ApprovalSet(Event, frozen=True):
    type = "tournament-approval-set"
    approved: bool


class JoinCodeReissued(Event, frozen=True):
    type = "tournament-code-reissued"


class TournamentPaused(Event, frozen=True):
    type = "tournament-paused"
    as_of: int
    reason_hash: str | None


class TournamentResumed(Event, frozen=True):
    type = "tournament-resumed"


class TournamentFinished(Event, frozen=True):
    type = "tournament-finished"


class TournamentReopened(Event, frozen=True):
    type = "tournament-reopened"


class EntrantsAdded(Event, frozen=True):
    type = "entrants-added"
    entries: tuple[EntrantDetails, ...]
    checked_in: bool


class EntrantsMoved(Event, frozen=True):
    type = "entrants-moved"
    step: Step
    entrants: tuple[str, ...]
    reason_hash: str | None = None
    by_cap: bool = False
    """Whether the cap moved them on or off the waiting list, and not a person."""


class EntrantClaimed(Event, frozen=True):
    type = "entrant-claimed"
    entrant: str
    player: str


class EntrantCodeReissued(Event, frozen=True):
    type = "entrant-code-reissued"
    entrant: str


class EntrantEdited(Event, frozen=True):
    type = "entrant-edited"
    entry: EntrantDetails


@Since(2)
class ByeSet(Event, frozen=True):
    type = "entrant-bye-set"
    entrant: str
    round: int
    points: str | None


@Since(2)
class PointsAdjusted(Event, frozen=True):
    type = "entrant-points-adjusted"
    entrant: str
    stage: int
    points: str
    reason_hash: str


@Since(2)
class AdjustmentRemoved(Event, frozen=True):
    type = "entrant-adjustment-removed"
    entrant: str
    number: int


@Since(2)
class AnnulmentSet(Event, frozen=True):
    type = "entrant-annulment-set"
    entrant: str
    stage: int | None
    """The round robin in which their games are annulled. Null counts them again."""
    reason_hash: str | None = None


@Since(2)
class EntrantMerged(Event, frozen=True):
    type = "entrant-merged"
    entrant: str
    into: str
    rounds: tuple[int, ...]
    """Those in which the two change places."""


class RoundDrafted(Event, frozen=True):
    """It replaces any earlier draft of the round."""

    type = "round-drafted"
    round: int
    stage: int
    tables: tuple[Seated, ...]
    byes: tuple[str, ...]
    field: tuple[str, ...] | None
    """In the first round of a bracket or of a later stage: who plays in it, best seed first."""
    groups: Annotated[tuple[tuple[str, ...], ...] | UnsetType, Since(2)] = UNSET
    """The members of each group."""


class SeatsSwapped(Event, frozen=True):
    type = "round-seats-swapped"
    round: int
    entrants: tuple[str, str]


class RoundPublished(Event, frozen=True):
    type = "round-published"
    round: int
    matches: tuple[str, ...]
    """Online, each table's match."""
    ends_at: int | None
    given_byes: Annotated[dict[str, str] | UnsetType, Since(2)] = UNSET
    """The points of those who asked for a bye in it, or were awarded one."""


class RoundUnpublished(Event, frozen=True):
    type = "round-unpublished"
    round: int


class RoundsDiscarded(Event, frozen=True):
    type = "rounds-discarded"
    from_round: int
    reason_hash: str | None


class TablesReseated(Event, frozen=True):
    type = "round-reseated"
    round: int
    closed: tuple[int, ...]
    tables: tuple[Seated, ...]
    matches: tuple[str, ...]
    byes: tuple[str, ...]


class TablesRestarted(Event, frozen=True):
    """The same entrants in the same seats, with a fresh match and no result."""

    type = "round-tables-restarted"
    round: int
    tables: tuple[int, ...]
    matches: tuple[str, ...]
    reason_hash: str | None


class ClockSet(Event, frozen=True):
    type = "round-clock-set"
    round: int
    ends_at: int | None


class TimeCalled(Event, frozen=True):
    type = "round-time-called"
    round: int
    tables: tuple[int, ...]


class ResultReported(Event, frozen=True):
    """It counts for nothing until somebody else confirms it."""

    type = "table-reported"
    round: int
    table: int
    result: Result
    reporter: str
    reason_hash: str | None


@Since(2)
class ScoresheetOpened(Event, frozen=True):
    type = "table-scoresheet-opened"
    round: int
    table: int
    match_id: str
    entrants: tuple[str, ...]
    scorer: str


@Since(2)
class ScoresheetReported(Event, frozen=True):
    """The scoresheet's end is its scorer's report. With no result, that report is taken back."""

    type = "table-scoresheet-reported"
    round: int
    table: int
    result: Result | None
    match_version: int
    match_hash: str


class ResultRecorded(Event, frozen=True, kw_only=True):
    type = "table-result-recorded"
    round: int
    table: int
    result: Result
    source: Source
    corrects: Result | None = None
    reason_hash: str | None = None
    match_version: int | None = None
    match_hash: str | None = None
    """With `match_version`, the head of the match's own record that gave this result."""


class ResultCleared(Event, frozen=True, kw_only=True):
    type = "table-result-cleared"
    round: int
    table: int
    reason_hash: str | None = None
    match_version: int | None = None


class OrderGiven(Event, frozen=True, kw_only=True):
    """A ruling that the server must pass on to matches."""

    type = "order-given"
    ruling: Ruling
    matches: tuple[str, ...]
    seat: int | None = None
    as_of: int | None = None
    reason_hash: str | None = None


class OrdersClosed(Event, frozen=True):
    """Every order up to this version has reached its matches."""

    type = "orders-carried-out"
    through: int


TOURNAMENT_EVENTS: EventDecoder[Event] = EventDecoder(
    (
        TournamentCreated,
        SettingsChanged,
        RoleSet,
        ApprovalSet,
        JoinCodeReissued,
        TournamentPaused,
        TournamentResumed,
        TournamentFinished,
        TournamentReopened,
        EntrantsAdded,
        EntrantsMoved,
        EntrantClaimed,
        EntrantCodeReissued,
        EntrantEdited,
        RoundDrafted,
        SeatsSwapped,
        RoundPublished,
        RoundUnpublished,
        RoundsDiscarded,
        TablesReseated,
        TablesRestarted,
        ClockSet,
        TimeCalled,
        ResultReported,
        ScoresheetOpened,
        ScoresheetReported,
        ResultRecorded,
        ResultCleared,
        OrderGiven,
        OrdersClosed,
        CutMade,
        TournamentDeleted,
        ByeSet,
        PointsAdjusted,
        AdjustmentRemoved,
        AnnulmentSet,
        EntrantMerged,
    )
)
