"""An entrant, a bye and an adjustment as callers send them."""

from typing import Annotated

from msgspec import UNSET, Meta, Struct, UnsetType

from turnlog.domain.tournament.entrants import MAX_LABELS
from turnlog.domain.tournament.settings import MAX_ENTRANTS
from turnlog.services.schemas.fields import Name, Reason, Short

Seed = Annotated[int, Meta(ge=0, le=1_000_000, description="Lower is stronger.")]
Apart = Annotated[
    tuple[Name, ...],
    Meta(max_length=MAX_LABELS, description="Labels. Entrants who share one are kept apart."),
]
FixedTable = Annotated[
    int, Meta(ge=1, le=MAX_ENTRANTS, description="The number of their table in every round.")
]


class NewEntrant(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    seed: Seed | None = None
    apart: Apart | None = None
    fixed_table: FixedTable | None = None
    bot: (
        Annotated[Short, Meta(description="Online, the level of a built-in bot that plays for it.")] | None
    ) = None


class EntrantChanges(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | UnsetType = UNSET
    seed: Seed | UnsetType | None = UNSET
    apart: Apart | UnsetType | None = UNSET
    fixed_table: FixedTable | UnsetType | None = UNSET


class NewBye(Struct, frozen=True, forbid_unknown_fields=True):
    points: Annotated[float, Meta(description="With less than a win's, it is a requested bye.")]


class NewAdjustment(Struct, frozen=True, forbid_unknown_fields=True):
    points: Annotated[float, Meta(description="Below 0 for a penalty.")]
    reason: Reason


class Merge(Struct, frozen=True, forbid_unknown_fields=True):
    into: Annotated[Short, Meta(description="The entrant that stays.")]
