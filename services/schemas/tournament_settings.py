"""A tournament's settings as callers give and get them, with their defaults."""

from typing import TYPE_CHECKING, Annotated, Any

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from turnlog.domain.games.registry import UnknownGame, find_game
from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.settings import (
    MAX_STAGES,
    Format,
    MatchSettings,
    Play,
    Points,
    Settings,
    Stage,
)
from turnlog.domain.user_text import clean_name
from turnlog.services.runtime.times import milliseconds
from turnlog.services.schemas.fields import Count, Name, Seconds, Short, Wait
from turnlog.services.schemas.matches import Clock

DEFAULT_CLOCK = Clock(move_seconds=30, bank_seconds=300)
DEFAULT_JOIN_SECONDS = 300
DEFAULT_MAX_ROUNDS = 100


_ONLINE_ONLY = ("options", "clock", "join_seconds", "spectator_delay_seconds", "dispute_pause_seconds")


class LaterStage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cut: Annotated[Count, Meta(description="How many come through from the stage before.", examples=[4])]
    format: Format = "elimination"
    table_size: Annotated[Count, Meta(description="Without it, as in the first stage.")] | None = None
    rounds: Count | None = None
    advance: Count = 1

    def stage(self, first_size: int) -> Stage:
        size = self.table_size
        if size is None:
            size = 2 if self.format == "double-elimination" else first_size
        return Stage(
            format=self.format, table_size=size, rounds=self.rounds, cut=self.cut, advance=self.advance
        )


class SettingsRequest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    name: Annotated[Name, Meta(examples=["Spring Open"])]
    game: Annotated[Name, Meta(description="An installed game's id; at real tables, any game's name.")]
    play: Play
    format: Format
    table_size: Annotated[Count, Meta(examples=[4])]
    rounds: Count | None = None
    advance: Annotated[Count, Meta(description="How many go on from each table of an elimination.")] = 1
    later_stages: Annotated[tuple[LaterStage, ...], Meta(max_length=MAX_STAGES)] = ()
    min_table_size: Count | None = None
    points: Annotated[dict[Short, list[float]], Meta(description="By table size, then by place.")] | None = (
        None
    )
    bye_points: float | None = None
    missed_points: float = 0
    forfeit_points: float = 0
    tiebreaks: Annotated[tuple[Short, ...], Meta(max_length=20)] | None = None
    check_in: bool = False
    max_entrants: Count | None = None
    signups_open: bool = True
    shuffle: bool = False
    round_seconds: Wait | None = None
    auto: bool = False
    break_seconds: Seconds = 0
    options: dict[str, Any] | None = None
    clock: Clock | None = None
    join_seconds: Wait | None = None
    rated: bool = True
    spectator_delay_seconds: Seconds = 0
    dispute_pause_seconds: Annotated[float, Meta(ge=0, le=24 * 3600)] = 0

    def settings(self, name_hash: str) -> Settings:
        first = Stage(
            format=self.format, table_size=self.table_size, rounds=self.rounds, advance=self.advance
        )
        return Settings(
            name_hash=name_hash,
            game=clean_name(self.game, "`game`"),
            stages=(first, *(later.stage(self.table_size) for later in self.later_stages)),
            min_table_size=self._smallest_table() if self.min_table_size is None else self.min_table_size,
            points=Points(
                by_place={size: tuple(map(_text, row)) for size, row in (self.points or {}).items()},
                bye=None if self.bye_points is None else _text(self.bye_points),
                missed=_text(self.missed_points),
                forfeit=_text(self.forfeit_points),
                tiebreaks=self.tiebreaks,
            ),
            matches=self._matches(),
            check_in=self.check_in,
            max_entrants=self.max_entrants,
            signups_open=self.signups_open,
            shuffle=self.shuffle,
            round_ms=None if self.round_seconds is None else milliseconds(self.round_seconds),
            auto=self.auto,
            break_ms=milliseconds(self.break_seconds),
        )

    def _smallest_table(self) -> int:
        try:
            return max(2, min(find_game(self.game).min_seats, self.table_size))
        except UnknownGame:
            return 2

    def _matches(self) -> MatchSettings | None:
        if self.play == "table":
            if given := next((field for field in _ONLINE_ONLY if getattr(self, field)), None):
                raise Malformed(f"`{given}` is for online play. A round at real tables has `round_seconds`.")
            return None
        return MatchSettings(
            rules_version=find_game(self.game).rules_version,
            options={"max_rounds": DEFAULT_MAX_ROUNDS} | (self.options or {}),
            clock=(self.clock or DEFAULT_CLOCK).control(),
            join_ms=milliseconds(self.join_seconds or DEFAULT_JOIN_SECONDS),
            rated=self.rated,
            spectator_delay_ms=milliseconds(self.spectator_delay_seconds),
            dispute_pause_ms=milliseconds(self.dispute_pause_seconds),
        )


class NewTournament(SettingsRequest, frozen=True, kw_only=True):
    seed: Annotated[Short | int | None, Meta(description="With the entrants' ids, it fixes each lot.")] = None


if TYPE_CHECKING:
    Changes = Struct
else:
    Changes = msgspec.defstruct(
        "Changes",
        [(field.name, field.type | UnsetType, UNSET) for field in msgspec.structs.fields(SettingsRequest)],
        namespace={"__doc__": "Any of a tournament's settings. Those left out stay as they are."},
        frozen=True,
        forbid_unknown_fields=True,
    )


def with_changes(request: SettingsRequest, changes: Changes) -> SettingsRequest:
    given = {field: value for field, value in msgspec.structs.asdict(changes).items() if value is not UNSET}
    if given.get("play") == "table":
        given = {field: _default(field) for field in _ONLINE_ONLY} | given
    return msgspec.structs.replace(request, **given)


def _default(name: str) -> Any:
    return next(field.default for field in msgspec.structs.fields(SettingsRequest) if field.name == name)


def settings_request(settings: Settings, name: str) -> SettingsRequest:
    first, *later = settings.stages
    points = settings.points
    request = SettingsRequest(
        name=name,
        game=settings.game,
        play=settings.play,
        format=first.format,
        table_size=first.table_size,
        rounds=first.rounds,
        advance=first.advance,
        later_stages=tuple(LaterStage(**msgspec.structs.asdict(stage)) for stage in later),
        min_table_size=settings.min_table_size,
        points={size: [*map(_number, row)] for size, row in points.by_place.items()} or None,
        bye_points=None if points.bye is None else _number(points.bye),
        missed_points=_number(points.missed),
        forfeit_points=_number(points.forfeit),
        tiebreaks=points.tiebreaks,
        check_in=settings.check_in,
        max_entrants=settings.max_entrants,
        signups_open=settings.signups_open,
        shuffle=settings.shuffle,
        round_seconds=settings.round_ms and settings.round_ms / 1000,
        auto=settings.auto,
        break_seconds=settings.break_ms / 1000,
    )
    if (matches := settings.matches) is None:
        return request
    clock = matches.clock
    return msgspec.structs.replace(
        request,
        options=matches.options,
        clock=Clock(
            clock.move_ms / 1000, clock.bank_ms / 1000, clock.increment_ms / 1000, clock.max_timeouts
        ),
        join_seconds=matches.join_ms / 1000,
        rated=matches.rated,
        spectator_delay_seconds=matches.spectator_delay_ms / 1000,
        dispute_pause_seconds=matches.dispute_pause_ms / 1000,
    )


def _text(number: float) -> str:
    return repr(number).removesuffix(".0")


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)
