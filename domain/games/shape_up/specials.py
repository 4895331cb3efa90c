"""The six Specials, each with its advantage for the player of that shape."""

from collections.abc import Callable
from typing import cast

from turnlog.domain.games.shape_up.agenda import Land, TrianglePush
from turnlog.domain.games.shape_up.board import SHAPES, Shape, Skip, Token
from turnlog.domain.games.shape_up.cards import apply_effect
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import (
    CoinsGained,
    DieRolled,
    HarmIgnored,
    PiecesShifted,
    Shift,
    SpecialActivated,
)
from turnlog.domain.games.shape_up.moving import jump, walk, walk_back
from turnlog.domain.games.shape_up.questions import (
    CylinderDistance,
    CylinderToken,
    RectangleReroll,
    RhombusStay,
)
from turnlog.domain.games.shape_up.state import State


def activate_special(context: Context, seat: int, special: Shape) -> None:
    own = context[seat].shape == special
    context.emit(SpecialActivated(seat, special, own))
    _SPECIALS[special](context, seat, own)


def cylinder(context: Context, seat: int, own: bool) -> None:
    player = context[seat]
    if not player.defense and not player.attack:
        context.ask(seat, CylinderToken(), ("defense", "attack"))
    else:
        cylinder_token(context, seat, CylinderToken(), "attack" if player.defense else "defense")


def cylinder_token(context: Context, seat: int, matter: CylinderToken, option: str) -> None:
    context.give(seat, cast(Token, option), "cylinder")
    if context[seat].shape == "cylinder":
        context.ask(seat, CylinderDistance(), map(str, range(1, 9)))
    else:
        walk(context, seat, 3)


def cylinder_distance(context: Context, seat: int, matter: CylinderDistance, option: str) -> None:
    walk(context, seat, int(option))


def triangle(context: Context, seat: int, own: bool) -> None:
    context.emit(CoinsGained(seat, 6 if own else 2, "triangle"))
    context.next(*map(TrianglePush, context.state.others_from_the_back()))


def triangle_push(context: Context, step: TrianglePush) -> None:
    if step.seat == context.state.holder:
        context.emit(HarmIgnored(step.seat, "triangle"))
    else:
        walk_back(context, step.seat, 3)


def cube(context: Context, seat: int, own: bool) -> None:
    face = context.chance.die()
    context.emit(DieRolled(seat, face, "cube"))
    if own or face <= 3:
        context.emit(CoinsGained(seat, face, "cube"))
    if own or face >= 4:
        walk(context, seat, face)


def trapezoid(context: Context, seat: int, own: bool) -> None:
    context.give(seat, "2x", "trapezoid")
    if own:
        context.emit(CoinsGained(seat, 4, "trapezoid"))
    walk(context, seat, 6 if own else 2)


def rhombus(context: Context, seat: int, own: bool) -> None:
    taking_part, holder = _taking_part(context.state), context.state.holder
    if holder is not None and holder not in taking_part:
        context.emit(HarmIgnored(holder, "rhombus"))
    if own and seat in taking_part:
        context.ask(seat, RhombusStay())
    else:
        _shift(context, seat, taking_part)


def rhombus_stay(context: Context, seat: int, matter: RhombusStay, option: str) -> None:
    _shift(context, seat, [each for each in _taking_part(context.state) if each != seat or option == "no"])


def _taking_part(state: State) -> list[int]:
    standing = state.standing()
    return [seat for seat in standing if seat != state.holder or seat == standing[-1]]


def _shift(context: Context, active: int, seats: list[int]) -> None:
    spaces = [context[seat].space for seat in seats]
    shifts = map(Shift, seats, spaces, spaces[1:] + spaces[:1])
    moves = tuple(move for move in shifts if move.origin != move.to)
    context.emit(PiecesShifted(active, moves))
    if any(move.seat == active for move in moves):
        context.next(Land(active))


def rectangle(context: Context, seat: int, own: bool) -> None:
    face = context.chance.die()
    context.emit(DieRolled(seat, face, "rectangle"))
    if own:
        context.ask(seat, RectangleReroll(face))
    else:
        _rectangle_outcome(context, seat, face)


def rectangle_reroll(context: Context, seat: int, matter: RectangleReroll, option: str) -> None:
    if option == "yes":
        rectangle(context, seat, own=False)
    else:
        _rectangle_outcome(context, seat, matter.face)


def rectangle_target(face: int) -> Shape:
    """The Special that a roll of 2 to 6 leads to."""
    return SHAPES[face - 2]


def _rectangle_outcome(context: Context, seat: int, face: int) -> None:
    if face == 1:
        apply_effect(context, seat, Skip(), "rectangle")
        return
    to = context.state.specials[rectangle_target(face)]
    if to < context[seat].space and seat == context.state.holder:
        context.emit(HarmIgnored(seat, "rectangle"))
    else:
        jump(context, seat, to, "rectangle")


_SPECIALS: dict[Shape, Callable[[Context, int, bool], None]] = {
    "cylinder": cylinder,
    "triangle": triangle,
    "cube": cube,
    "trapezoid": trapezoid,
    "rhombus": rhombus,
    "rectangle": rectangle,
}
