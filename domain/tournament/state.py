"""The state of a tournament. Only `evolve` changes one, and only a copy that it owns."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Conflict, NotFound
from turnlog.domain.tournament.commands import ApartLabel, Role
from turnlog.domain.tournament.events import OrderGiven, Result, Seated, Source
from turnlog.domain.tournament.rules import Rules, find_rules
from turnlog.domain.tournament.settings import Settings, Stage

STREAM_PREFIX = "t_"
"""A tournament's id starts with this, and is the name of its stream."""

Status = Literal["open", "running", "paused", "finished"]
EntrantStatus = Literal["active", "registered", "waiting", "dropped", "disqualified", "removed"]
RoundStatus = Literal["draft", "published", "finished"]
TableStatus = Literal["draft", "playing", "reported", "provisional", "finished"]


class Adjustment(Struct, frozen=True):
    """A penalty or a bonus."""

    number: int
    """The version of the event that made it."""
    stage: int
    points: str
    reason_hash: str


class Entrant(Struct, frozen=True, kw_only=True):
    """Each fact is a flag of its own, so that undoing one leaves the others as they were."""

    id: str
    number: int
    """Its place in the order of entry, from 1."""
    name_hash: str
    seed: int | None
    checked_in: bool
    waiting: bool = False
    placed_by_hand: bool = False
    """Staff put it on or off the waiting list, so the cap leaves it there."""
    dropped: bool = False
    disqualified: bool = False
    removed: bool = False
    player: str | None = None
    code_issue: int = 1
    code_used: bool = False
    apart: tuple[ApartLabel, ...] = ()
    fixed_table: int | None = None
    bot: str | None = None
    byes: dict[int, str] = {}
    """The points of each requested or awarded bye, by round."""
    adjustments: tuple[Adjustment, ...] = ()
    annulled_in: int | None = None
    """The stage in which their games count for nobody."""

    @property
    def out(self) -> bool:
        return self.dropped or self.disqualified or self.removed

    @property
    def active(self) -> bool:
        return self.checked_in and not self.waiting and not self.out

    @property
    def status(self) -> EntrantStatus:
        if self.out:
            return "removed" if self.removed else "disqualified" if self.disqualified else "dropped"
        return "waiting" if self.waiting else "active" if self.checked_in else "registered"


class Report(Struct, frozen=True):
    result: Result
    reporter: str
    """The entrant and not the player, or a reissued code would let one person confirm their own report."""
    reason_hash: str | None
    contested: bool
    """Somebody else at the table reported something different."""
    scoresheet: bool = False
    """Whether it is the end of the table's scoresheet."""


class KeptScoresheet(Struct, frozen=True):
    match_id: str
    entrants: tuple[str, ...]
    reporter: str
    """The scorer's entrant if they sit at the table, and otherwise their player."""
    match_version: int = 0
    """The version of the match that was last reported."""


class Table(Struct, frozen=True, kw_only=True):
    number: int
    entrants: tuple[str, ...]
    slot: str | None = None
    match_id: str | None = None
    match_version: int = 0
    """The version of the match that the table's result was taken from."""
    result: Result | None = None
    source: Source | None = None
    corrections: int = 0
    report: Report | None = None
    scoresheet: KeptScoresheet | None = None
    time_called: bool = False
    version: int = 0
    """The event that last changed its seats, its result or its report."""

    @property
    def seated(self) -> Seated:
        return Seated(self.number, self.entrants, self.slot)

    @property
    def current_scoresheet(self) -> KeptScoresheet | None:
        """None once others sit here than those that it was kept for."""
        sheet = self.scoresheet
        return sheet if sheet and set(sheet.entrants) == set(self.entrants) else None

    @property
    def followed_match(self) -> str | None:
        """The online match or the scoresheet."""
        return self.match_id or (sheet.match_id if (sheet := self.current_scoresheet) else None)

    @property
    def done(self) -> bool:
        return self.result is not None and not self.result.provisional

    @property
    def status(self) -> TableStatus:
        if self.result:
            return "provisional" if self.result.provisional else "finished"
        return "reported" if self.report else "playing"


class Round(Struct, kw_only=True):
    number: int
    stage: int
    """Counting from 1."""
    tables: dict[int, Table]
    byes: tuple[str, ...]
    field: tuple[str, ...] | None
    drawn: tuple[Seated, ...]
    """The tables as the draw gave them, before any swap."""
    version: int
    """The event that last changed its seating."""
    last_table: int
    table_size: int
    """Of a full table, when it was drawn."""
    groups: tuple[tuple[str, ...], ...] = ()
    group_numbers: dict[str, int] = {}
    given_byes: dict[str, str] = {}
    """Once it is published, the points of each requested or awarded bye. `byes` has those of the draw."""
    constraints_changed: bool = False
    """Whether somebody's labels or fixed table have changed since it was drawn."""
    last_swap: frozenset[str] | None = None
    outdated: bool = False
    """Whether entrants, results or settings have changed since it was drawn."""
    published_at: int | None = None
    ends_at: int | None = None
    clock_set_at: int = 0

    @property
    def published(self) -> bool:
        return self.published_at is not None

    @property
    def status(self) -> RoundStatus:
        if not self.published:
            return "draft"
        return "finished" if all(table.done for table in self.tables.values()) else "published"

    def everyone(self) -> set[str]:
        return {entrant for table in self.tables.values() for entrant in table.entrants} | set(self.byes)

    def table(self, number: int) -> Table:
        if (table := self.tables.get(number)) is None:
            raise NotFound(f"Round {self.number} has no table {number}.")
        return table

    def table_of(self, entrant: str) -> Table | None:
        return next((table for table in self.tables.values() if entrant in table.entrants), None)


class Order(Struct, frozen=True):
    """A ruling that the server has yet to pass on to the tournament's matches."""

    version: int
    by: str
    given: OrderGiven
    at: int


class Tournament(Struct, kw_only=True):
    id: str
    version: int
    hash: bytes
    at: int
    created_at: int
    rules_version: int
    seed: str
    settings: Settings
    director: str
    """Whoever created it."""
    staff: dict[str, Role]
    approved: bool = False
    code_issue: int = 1
    entrants: dict[str, Entrant] = {}
    """In order of entry."""
    by_player: dict[str, str] = {}
    rounds: list[Round] = []
    """Only the last can be a draft."""
    paused_as_of: int | None = None
    finished: bool = False
    deleted: bool = False
    ever_published: bool = False
    before_cuts: dict[int, tuple[Stage, ...]] = {}
    """For each stage that a cut has ended: it and the stages after it, as they were."""
    last_result_at: int = 0
    orders: tuple[Order, ...] = ()
    """Those that have yet to reach their matches."""

    @property
    def rules(self) -> Rules:
        return find_rules(self.rules_version)

    @property
    def status(self) -> Status:
        if self.finished:
            return "finished"
        return "paused" if self.paused_as_of is not None else "running" if self.played else "open"

    @property
    def has_bots(self) -> bool:
        """Whether a built-in bot was ever entered."""
        return any(entrant.bot for entrant in self.entrants.values())

    @property
    def played(self) -> list[Round]:
        """The published rounds."""
        return self.rounds[:-1] if self.draft else self.rounds

    @property
    def draft(self) -> Round | None:
        return self.rounds[-1] if self.rounds and not self.rounds[-1].published else None

    def round(self, number: int) -> Round:
        if not 1 <= number <= len(self.rounds):
            raise NotFound(f"There is no round {number}: {len(self.rounds)} have been seated so far.")
        return self.rounds[number - 1]

    def published(self, number: int) -> Round:
        round = self.round(number)
        if not round.published:
            raise Conflict(f"Round {number} is a draft. Publish it first.")
        return round

    def entrant(self, entrant_id: str) -> Entrant:
        entrant = self.entrants.get(entrant_id)
        if entrant is None or entrant.removed:
            raise NotFound(f"This tournament has no entrant {entrant_id[:40]!r}.")
        return entrant

    def role_of(self, caller: str | None) -> Role | None:
        return "director" if caller == ADMIN else self.staff.get(caller or "")

    def sits_at(self, player: str, table: Table) -> bool:
        return self.by_player.get(player) in table.entrants

    def unfinished(self) -> Iterator[tuple[Round, Table]]:
        """Every published table without a final result."""
        return ((each, table) for each in self.played for table in each.tables.values() if not table.done)

    def is_walkover(self, table: Table) -> bool:
        """Whether a real table needs no result typed in: one entrant at most is left, who is not staff."""
        if table.match_id or table.result or table.report:
            return False
        left = [self.entrants[each] for each in table.entrants if not self.entrants[each].out]
        return len(left) <= 1 and not any(entrant.player in self.staff for entrant in left)

    def awaits_results(self) -> bool:
        """Whether some table holds up the next round."""
        return any(table.result is None and not self.is_walkover(table) for _, table in self.unfinished())

    def clock_time(self, now: int) -> int:
        """The time on a round's clock, which stands still during a pause."""
        return now if self.paused_as_of is None else self.paused_as_of

    def time_left(self, round: Round, now: int) -> int | None:
        if round.ends_at is None:
            return None
        return round.ends_at - max(self.clock_time(now), round.clock_set_at)
