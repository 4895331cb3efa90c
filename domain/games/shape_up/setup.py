"""Setup: the order of play, the shapes, the Specials and the Super Defense token."""

from typing import cast

from turnlog.domain.games.shape_up.agenda import BeginPlay, PickShape, PlaceLeftovers
from turnlog.domain.games.shape_up.board import SHAPES, Shape
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import (
    OrderRolled,
    OrderSettled,
    ShapePicked,
    SpecialPlaced,
    SuperDefensePlaced,
)
from turnlog.domain.games.shape_up.questions import WhichShape, WhichSpace, WhichSpecial
from turnlog.domain.games.shape_up.turn import begin_turn

SEATS_FOR_SUPER_DEFENSE = 5


def set_up(context: Context) -> None:
    roll_for_order(context)
    if context.state.quick_setup:
        for special, space in zip(SHAPES, context.track.special_spaces, strict=True):
            context.emit(SpecialPlaced(None, special, space))
    context.next(*map(PickShape, context.state.in_turn_order()), PlaceLeftovers(), BeginPlay())


def roll_for_order(context: Context) -> None:
    tied = context.state.in_turn_order()
    while len(tied) > 1:
        totals = {}
        for seat in tied:
            dice = (context.chance.die(), context.chance.die())
            context.emit(OrderRolled(seat, dice))
            totals[seat] = sum(dice)
        tied = [seat for seat in tied if totals[seat] == max(totals.values())]
    context.emit(OrderSettled(tied[0]))


def offer_shapes(context: Context, step: PickShape) -> None:
    taken = {player.shape for player in context.state.players}
    context.ask(step.seat, WhichShape(), (shape for shape in SHAPES if shape not in taken))


def pick_shape(context: Context, seat: int, matter: WhichShape, option: str) -> None:
    shape = cast(Shape, option)
    context.emit(ShapePicked(seat, shape))
    if shape not in context.state.specials:
        _offer_spaces(context, seat, shape)


def offer_leftovers(context: Context, step: PlaceLeftovers) -> None:
    leftovers = [shape for shape in SHAPES if shape not in context.state.specials]
    if not leftovers:
        return
    order = context.state.in_turn_order(None if step.after is None else step.after + 1)
    context.next(PlaceLeftovers(after=order[0]))
    if len(leftovers) == 1:
        _offer_spaces(context, order[0], leftovers[0])
    else:
        context.ask(order[0], WhichSpecial(), leftovers)


def pick_leftover(context: Context, seat: int, matter: WhichSpecial, option: str) -> None:
    _offer_spaces(context, seat, cast(Shape, option))


def _offer_spaces(context: Context, seat: int, special: Shape) -> None:
    free = [space for space in context.track.special_spaces if space not in context.state.specials.values()]
    if len(free) == 1:
        context.emit(SpecialPlaced(seat, special, free[0]))
    else:
        context.ask(seat, WhichSpace(special), map(str, free))


def place_special(context: Context, seat: int, matter: WhichSpace, option: str) -> None:
    context.emit(SpecialPlaced(seat, matter.special, int(option)))


def begin_play(context: Context, step: BeginPlay) -> None:
    if len(context.state.players) >= SEATS_FOR_SUPER_DEFENSE:
        zone = context.chance.die()
        last_space = context.track.zone_starts[zone + 1] - 1
        context.emit(SuperDefensePlaced(context.state.in_turn_order()[-1], zone, last_space))
    begin_turn(context, context.state.first)
