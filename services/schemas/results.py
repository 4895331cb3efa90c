"""A table's result as callers send it."""

from typing import Annotated

from msgspec import Meta, Struct

from turnlog.services.schemas.fields import Reason, Short, Version

Places = Annotated[dict[Short, int], Meta(max_length=100, description="Entrant id to place, from 1.")]
Forfeits = Annotated[tuple[Short, ...], Meta(max_length=100, description="The entrants who did not play.")]
TableVersion = Annotated[Version, Meta(description="The table's `version`, so that a clash is refused.")]


class NewResult(Struct, frozen=True, forbid_unknown_fields=True):
    places: Places
    forfeits: Forfeits = ()
    reason: Annotated[Reason, Meta(description="A correction needs one.")] | None = None
    provisional: Annotated[bool, Meta(description="Play goes on, and the next round need not wait.")] = False
    discard_later_rounds: bool = False
    expected_version: TableVersion | None = None
