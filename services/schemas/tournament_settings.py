"""A tournament's settings as callers give and get them, with their defaults."""

from datetime import datetime
from typing import TYPE_CHECKING, Annotated, Any, cast

import msgspec
from msgspec import UNSET, Meta, Struct, UnsetType

from turnlog.domain.games.registry import UnknownGame, find_game
from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.presets import PRESETS, PresetName
from turnlog.domain.tournament.settings import (
    MAX_STAGES,
    Description,
    Format,
    MatchSettings,
    Play,
    Points,
    Settings,
    Stage,
)
from turnlog.domain.user_text import MAX_REASON, clean_name
from turnlog.services.runtime.times import milliseconds, moment
from turnlog.services.schemas.fields import Count, Name, Seconds, Short, Wait, number_text
from turnlog.services.schemas.matches import Clock

DEFAULT_CLOCK = Clock(move_seconds=30, bank_seconds=300)
DEFAULT_JOIN_SECONDS = 300
DEFAULT_MAX_ROUNDS = 100


_ONLINE_ONLY = ("options", "clock", "join_seconds", "spectator_delay_seconds", "dispute_pause_seconds")
_FROM_A_PRESET = ("points", "draw_points", "best_of", "tiebreaks")
_YEARS = range(1971, 3000)

Groups = Annotated[Count, Meta(description="How many groups play apart. A `cut` takes equally from each.")]
ThirdPlace = Annotated[bool, Meta(description="The losers of the semi-finals play, beside the final.")]


class LaterStage(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    cut: Annotated[Count, Meta(description="How many come through from the stage before.", examples=[4])]
    format: Format = "elimination"
    table_size: Annotated[Count, Meta(description="Without it, as in the first stage.")] | None = None
    rounds: Count | None = None
    advance: Count = 1
    groups: Groups | None = None
    third_place: ThirdPlace = False

    def stage(self, first_size: int) -> Stage:
        size = self.table_size
        if size is None:
            size = 2 if self.format == "double-elimination" else first_size
        return Stage(
            format=self.format,
            table_size=size,
            rounds=self.rounds,
            cut=self.cut,
            advance=self.advance,
            groups=_groups(self.groups),
            third_place=self.third_place or UNSET,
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
    signed: Annotated[bool, Meta(description="Online, whether its matches are signed.")] = False
    spectator_delay_seconds: Seconds = 0
    dispute_pause_seconds: Annotated[float, Meta(ge=0, le=24 * 3600)] = 0
    preset: (
        Annotated[PresetName, Meta(description="Fills in the settings that are absent or null.")] | None
    ) = None
    draw_points: Annotated[float, Meta(description="For a draw at a table of two.")] | None = None
    best_of: Annotated[Count, Meta(description="The games in a match of two, at real tables.")] | None = None
    low_score_wins: bool = False
    groups: Groups | None = None
    third_place: ThirdPlace = False
    listed: Annotated[bool, Meta(description="If false, only its address or its code leads to it.")] = True
    starts_at: Annotated[datetime, Meta(tz=True, description="As announced. It starts nothing.")] | None = (
        None
    )
    description: Annotated[str, Meta(max_length=MAX_REASON)] | None = None

    def settings(self, name_hash: str, description_hash: str | None = None) -> Settings:
        """What is off is left out, so that a tournament under version 1 of the rules takes these too."""
        if self.starts_at and self.starts_at.year not in _YEARS:
            raise Malformed(f"`starts_at` is in a year from {_YEARS[0]} to {_YEARS[-1]}.")
        first = Stage(
            format=self.format,
            table_size=self.table_size,
            rounds=self.rounds,
            advance=self.advance,
            groups=_groups(self.groups),
            third_place=self.third_place or UNSET,
        )
        return Settings(
            name_hash=name_hash,
            game=clean_name(self.game, "`game`"),
            stages=(first, *(later.stage(self.table_size) for later in self.later_stages)),
            min_table_size=self._smallest_table() if self.min_table_size is None else self.min_table_size,
            points=Points(
                by_place={size: tuple(map(number_text, row)) for size, row in (self.points or {}).items()},
                bye=None if self.bye_points is None else number_text(self.bye_points),
                missed=number_text(self.missed_points),
                forfeit=number_text(self.forfeit_points),
                tiebreaks=self.tiebreaks,
                draw=UNSET if self.draw_points is None else number_text(self.draw_points),
            ),
            matches=self._matches(),
            check_in=self.check_in,
            max_entrants=self.max_entrants,
            signups_open=self.signups_open,
            shuffle=self.shuffle,
            round_ms=None if self.round_seconds is None else milliseconds(self.round_seconds),
            auto=self.auto,
            break_ms=milliseconds(self.break_seconds),
            best_of=UNSET if self.best_of is None else self.best_of,
            low_score_wins=self.low_score_wins or UNSET,
            preset=self.preset or UNSET,
            unlisted=not self.listed or UNSET,
            starts_at=milliseconds(self.starts_at.timestamp()) if self.starts_at else UNSET,
            description=Description(description_hash) if description_hash else UNSET,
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
            signed=self.signed or UNSET,
            spectator_delay_ms=milliseconds(self.spectator_delay_seconds),
            dispute_pause_ms=milliseconds(self.dispute_pause_seconds),
        )


class NewTournament(SettingsRequest, frozen=True, kw_only=True):
    seed: Annotated[Short | int | None, Meta(description="With the entrants' ids, it fixes each lot.")] = None
    game: Annotated[
        Name | UnsetType, Meta(description="An installed game's id; at real tables, any name.")
    ] = UNSET  # type: ignore[assignment]
    format: Format | UnsetType = UNSET  # type: ignore[assignment]
    table_size: Annotated[Count, Meta(examples=[4])] | UnsetType = UNSET  # type: ignore[assignment]

    def completed(self) -> SettingsRequest:
        """With its preset's settings. Only a preset lets `game`, `format` and `table_size` be left out."""
        given = {name: value for name, value in msgspec.structs.asdict(self).items() if value is not UNSET}
        if self.preset:
            given = _with_preset({"format": "swiss"} | given, tuple(PRESETS[self.preset]))
        if missing := [name for name in ("game", "format", "table_size") if name not in given]:
            raise Malformed(f"A tournament needs `{missing[0]}`, unless it has a `preset`.")
        return msgspec.structs.replace(self, **given)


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


def with_changes(request: SettingsRequest, changes: Changes, begun: bool = False) -> SettingsRequest:
    """A preset replaces the scoring, and until play has `begun` the size of the tables too."""
    given = {field: value for field, value in msgspec.structs.asdict(changes).items() if value is not UNSET}
    if given.get("play") == "table":
        given = {field: _default(field) for field in _ONLINE_ONLY} | given
    if given.get("preset"):
        sizes = () if begun else ("table_size", "min_table_size")
        reset = dict.fromkeys((*_FROM_A_PRESET, *sizes))
        given = _with_preset({"play": request.play} | reset | given, tuple(reset))
    if "min_table_size" not in given and request.min_table_size and given.get("table_size", 0) >= 2:
        given["min_table_size"] = min(request.min_table_size, given["table_size"])
    return msgspec.structs.replace(request, **given)


def _with_preset(given: dict[str, Any], fields: tuple[str, ...]) -> dict[str, Any]:
    preset = PRESETS[given["preset"]]
    filled = {name: preset[name] for name in fields if name in preset and given.get(name) is None}
    if given["play"] == "online":
        filled.pop("best_of", None)
    if "min_table_size" in filled:
        filled["min_table_size"] = min(filled["min_table_size"], (given | filled)["table_size"])
    return given | filled


def _groups(count: int | None) -> int | UnsetType:
    return UNSET if count is None or count == 1 else count


def _default(name: str) -> Any:
    return next(field.default for field in msgspec.structs.fields(SettingsRequest) if field.name == name)


def settings_request(settings: Settings, name: str, description: str | None = None) -> SettingsRequest:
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
        later_stages=tuple(map(_later_stage, later)),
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
        preset=cast("PresetName | None", settings.preset or None),
        draw_points=_number(points.draw) if points.draw else None,
        best_of=settings.best_of or None,
        low_score_wins=bool(settings.low_score_wins),
        groups=first.groups or None,
        third_place=bool(first.third_place),
        listed=not settings.unlisted,
        starts_at=moment(settings.starts_at) if settings.starts_at else None,
        description=description,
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
        signed=bool(matches.signed),
        spectator_delay_seconds=matches.spectator_delay_ms / 1000,
        dispute_pause_seconds=matches.dispute_pause_ms / 1000,
    )


def _later_stage(stage: Stage) -> LaterStage:
    return LaterStage(
        **{name: value for name, value in msgspec.structs.asdict(stage).items() if value is not UNSET}
    )


def _number(text: str) -> float:
    return float(text) if "." in text else int(text)
