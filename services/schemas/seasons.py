"""A season and its members as callers send them."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType
from msgspec.structs import replace

from turnlog.domain.season.decide import MAX_PLACES, MAX_POINTS, MAX_TOURNAMENTS
from turnlog.services.runtime.seasons import WholeSeason
from turnlog.services.runtime.tournaments import TournamentRepository
from turnlog.services.schemas.fields import Name, Short
from turnlog.services.schemas.tournament_settings import SettingsRequest, settings_request

Best = Annotated[
    int, Meta(ge=1, le=MAX_TOURNAMENTS, description="Count each member's best so many. Without it, all.")
]
PlacePoints = Annotated[
    tuple[Annotated[float, Meta(ge=-MAX_POINTS, le=MAX_POINTS)], ...],
    Meta(
        max_length=MAX_PLACES,
        description="By finishing place; later places get the last. Without it, the points that were won.",
    ),
]


class NewSeason(Struct, frozen=True, forbid_unknown_fields=True):
    name: Annotated[Name, Meta(examples=["Winter League"])]
    best: Best | None = None
    place_points: PlacePoints | None = None


class SeasonChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    best: Best | UnsetType | None = UNSET
    place_points: PlacePoints | UnsetType | None = UNSET


class NewMember(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name


class MemberChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    on_roster: Annotated[bool, Meta(description="Off the roster, their results still count.")] | UnsetType = (
        UNSET
    )


class MemberMerge(Struct, frozen=True, forbid_unknown_fields=True):
    into: Annotated[Short, Meta(description="The member who stays.")]


async def next_settings(whole: WholeSeason, tournaments: TournamentRepository) -> SettingsRequest:
    """Those of the season's latest tournament, as they were before any cut that was made on the day."""
    last = next(reversed(whole.tournaments.values()))
    settings, names = last.settings, await tournaments.names(last, [])
    if stage := min(last.before_cuts, default=None):
        settings = replace(settings, stages=(*settings.stages[: stage - 1], *last.before_cuts[stage]))
    return replace(settings_request(settings, whole.next_title, names.description), starts_at=None)
