"""The steps of the agenda, which is the stack of effects still to be resolved.

A `question-asked` event holds the agenda, so the steps' tags and fields are in the log.
"""

from msgspec import Struct

from turnlog.domain.games.shape_up.board import Effect


class _Step(Struct, frozen=True, tag_field="step"):
    pass


class SeatStep(_Step, frozen=True):
    """A step for one player. It is skipped if they have left by then."""

    seat: int


class PickShape(SeatStep, frozen=True, tag="pick-shape"):
    pass


class PlaceLeftovers(_Step, frozen=True, tag="place-leftovers"):
    after: int | None = None
    """Who placed the one before. Without it, the first player is next."""


class BeginPlay(_Step, frozen=True, tag="begin-play"):
    pass


class Land(SeatStep, frozen=True, tag="land"):
    pass


class Activate(SeatStep, frozen=True, tag="activate"):
    pass


class CarryOut(_Step, frozen=True, tag="carry-out"):
    """A card's effect that has not begun, so whom it reaches is not yet fixed."""

    effect: Effect


class Affect(SeatStep, frozen=True, tag="affect"):
    effect: Effect


class TrianglePush(SeatStep, frozen=True, tag="triangle-push"):
    pass


class OpenShop(_Step, frozen=True, tag="open-shop"):
    pass


Step = PickShape | PlaceLeftovers | BeginPlay | Land | Activate | CarryOut | Affect | TrianglePush | OpenShop
