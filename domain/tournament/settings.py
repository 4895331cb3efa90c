"""A tournament's settings, and their validation."""

from itertools import pairwise
from typing import Annotated, Any, Literal

from msgspec import UNSET, Struct, UnsetType
from msgspec.structs import replace

from turnlog.domain.games.registry import find_game
from turnlog.domain.match.terms import Table, Terms, TimeControl
from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.rules import Rules
from turnlog.domain.tournament.seating import check_elimination
from turnlog.domain.tournament.seating.sizes import LARGEST_TABLE
from turnlog.domain.versions import Since

MAX_ENTRANTS = 10_000
MAX_ROUNDS = 200
MAX_STAGES = 8
MAX_GROUPS = 128
MAX_GAMES = 99
MAX_TABLE_SIZE = LARGEST_TABLE

Play = Literal["online", "table"]
Format = Literal["swiss", "round-robin", "elimination", "double-elimination"]


class Stage(Struct, frozen=True, kw_only=True):
    format: Format
    table_size: int
    rounds: int | None = None
    """Without it, the format decides."""
    cut: int | None = None
    """How many come through from the stage before."""
    advance: int = 1
    """How many go on from each table of a bracket."""
    groups: Annotated[int | UnsetType, Since(2)] = UNSET
    """How many groups play apart from each other, if more than one."""
    third_place: Annotated[bool | UnsetType, Since(2)] = UNSET

    @property
    def is_bracket(self) -> bool:
        return self.format in ("elimination", "double-elimination")


class Points(Struct, frozen=True, kw_only=True):
    """Each number is text, such as "5" or "0.5", since the log holds no floats."""

    by_place: dict[str, tuple[str, ...]] = {}
    """By table size."""
    bye: str | None = None
    """Without it, a bye scores as first place."""
    missed: str = "0"
    forfeit: str = "0"
    tiebreaks: tuple[str, ...] | None = None
    draw: Annotated[str | UnsetType, Since(2)] = UNSET
    """At a table of two. Without it, the mean of a win and a loss."""


class MatchSettings(Struct, frozen=True, kw_only=True):
    """The terms of an online tournament's matches."""

    rules_version: int
    options: dict[str, Any]
    clock: TimeControl
    join_ms: int
    rated: bool = True
    spectator_delay_ms: int = 0
    dispute_pause_ms: int = 0
    signed: Annotated[bool | UnsetType, Since(2)] = UNSET


class Description(Struct, frozen=True):
    name_hash: str
    """A record holds a text only under this key or `reason_hash`: released verifiers refuse any other."""


class Settings(Struct, frozen=True, kw_only=True):
    name_hash: str
    game: str
    """An installed game's id; at real tables, any game's name."""
    stages: tuple[Stage, ...]
    min_table_size: int = 2
    points: Points = Points()
    matches: MatchSettings | None = None
    """Null at real tables."""
    check_in: bool = False
    max_entrants: int | None = None
    signups_open: bool = True
    shuffle: bool = False
    """Whether entrants without a seed are put in a drawn order, and not in order of entry."""
    round_ms: int | None = None
    auto: bool = False
    break_ms: int = 0
    """With `auto`, the time between a round's last result and the next round."""
    best_of: Annotated[int | UnsetType, Since(2)] = UNSET
    low_score_wins: Annotated[bool | UnsetType, Since(2)] = UNSET
    preset: Annotated[str | UnsetType, Since(2)] = UNSET
    """The one that filled in the other settings."""
    unlisted: Annotated[bool | UnsetType, Since(2)] = UNSET
    starts_at: Annotated[int | UnsetType, Since(2)] = UNSET
    """As announced. Play begins when the director publishes round 1."""
    description: Annotated[Description | UnsetType, Since(2)] = UNSET

    @property
    def play(self) -> Play:
        return "online" if self.matches else "table"

    @property
    def spectator_delay_ms(self) -> int:
        return self.matches.spectator_delay_ms if self.matches else 0

    def keeping_game_rules(self, earlier: "Settings") -> "Settings":
        """With the earlier settings' version of the game's rules, unless the game has changed."""
        if not (self.matches and earlier.matches and self.game == earlier.game):
            return self
        return replace(self, matches=replace(self.matches, rules_version=earlier.matches.rules_version))

    def terms(self, table: Table) -> Terms:
        matches = self.matches
        if matches is None:
            raise ValueError("A tournament at real tables has no matches.")
        return Terms(
            game=self.game,
            rules_version=matches.rules_version,
            seats=len(table.entrants),
            options=matches.options,
            rated=matches.rated,
            spectator_delay_ms=matches.spectator_delay_ms,
            clock=matches.clock,
            join_ms=matches.join_ms,
            dispute_pause_ms=matches.dispute_pause_ms,
            table=table,
            signed=matches.signed,
        )


def check_settings(settings: Settings, rules: Rules) -> None:
    if not 1 <= len(settings.stages) <= MAX_STAGES:
        raise Malformed(f"A tournament has 1 to {MAX_STAGES} stages, not {len(settings.stages)}.")
    if settings.max_entrants is not None and not 2 <= settings.max_entrants <= MAX_ENTRANTS:
        raise Malformed(f"`max_entrants` is from 2 to {MAX_ENTRANTS}, not {settings.max_entrants}.")
    if settings.min_table_size < 2:
        raise Malformed(f"`min_table_size` is 2 at least, not {settings.min_table_size}.")
    for index, stage in enumerate(settings.stages):
        _check_stage(stage, first=index == 0)
        for name in rules.scoring(settings, stage).tiebreaks:
            if name not in rules.tiebreaks:
                raise Malformed(f"Version {rules.version} of the tournament rules has no tiebreak {name}.")
    if settings.min_table_size > settings.stages[0].table_size:
        raise Malformed("`min_table_size` cannot be more than `table_size`.")
    for earlier, later in pairwise(settings.stages):
        if earlier.groups and (later.cut or 0) % earlier.groups:
            raise Malformed(
                f"A cut takes equally from each group, so after {earlier.groups} groups "
                f"`cut` is a multiple of {earlier.groups}, not {later.cut}."
            )
    if settings.best_of is not UNSET and not 1 <= settings.best_of <= MAX_GAMES:
        raise Malformed(f"`best_of` is from 1 to {MAX_GAMES}, not {settings.best_of}.")
    if settings.matches:
        _check_matches(settings, settings.matches)


def _check_stage(stage: Stage, first: bool) -> None:
    if not 2 <= stage.table_size <= MAX_TABLE_SIZE:
        raise Malformed(f"`table_size` is from 2 to {MAX_TABLE_SIZE}, not {stage.table_size}.")
    if stage.rounds is not None and not 1 <= stage.rounds <= MAX_ROUNDS:
        raise Malformed(f"`rounds` is from 1 to {MAX_ROUNDS}, not {stage.rounds}.")
    if not first and (stage.cut is None or stage.cut < 2):
        raise Malformed("A later stage needs `cut`: how many come through to it, 2 at least.")
    if stage.is_bracket:
        check_elimination(stage.table_size, stage.advance, stage.format == "double-elimination")
    elif stage.advance != 1:
        raise Malformed(f"`advance` is for elimination, not for {stage.format}.")
    if stage.third_place and (stage.format, stage.table_size) != ("elimination", 2):
        raise Malformed("`third_place` is for single elimination in pairs.")
    if stage.groups is UNSET:
        return
    if stage.is_bracket:
        raise Malformed(f"`groups` is for a Swiss or a round robin, not for {stage.format}.")
    if not 2 <= stage.groups <= MAX_GROUPS:
        raise Malformed(f"`groups` is from 1 to {MAX_GROUPS}, not {stage.groups}.")
    if stage.cut is not None and stage.cut < 2 * stage.groups:
        raise Malformed(
            f"{stage.groups} groups need a `cut` of {2 * stage.groups} at least, not {stage.cut}."
        )


def _check_matches(settings: Settings, matches: MatchSettings) -> None:
    game = find_game(settings.game, matches.rules_version)
    if (settings.best_of or 1) > 1:
        raise Malformed("`best_of` is for real tables. Online, a table is one match.")
    sizes = [settings.min_table_size, *(stage.table_size for stage in settings.stages)]
    for size in range(min(sizes), max(sizes) + 1):
        if not game.min_seats <= size <= game.max_seats:
            raise Malformed(
                f"{game.name} is for {game.min_seats} to {game.max_seats} players, "
                f"so it cannot be played at tables of {size}."
            )
        game.options(matches.options, size)
    if matches.clock.move_ms + matches.clock.bank_ms <= 0:
        raise Malformed("A clock needs `move_seconds`, `bank_seconds` or both.")
