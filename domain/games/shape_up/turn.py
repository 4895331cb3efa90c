"""A turn: Skips, the roll and its doubles, and passing play on."""

from typing import Literal

from turnlog.domain.games.shape_up.agenda import OpenShop
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.ending import end_game, out_of_rounds
from turnlog.domain.games.shape_up.events import (
    CoinsGained,
    DiceRolled,
    ShopOpened,
    SuperDefenseTaken,
    TokenSpent,
    TurnEnded,
    TurnSkipped,
    TurnStarted,
)
from turnlog.domain.games.shape_up.moving import walk
from turnlog.domain.games.shape_up.track import BRIDGE_STEPS
from turnlog.domain.refusals import IllegalAction


def begin_turn(context: Context, seat: int) -> None:
    """Give the turn to `seat`, or to the next who is still playing and has no Skip to serve."""
    while not out_of_rounds(context.state):
        seat = context.state.in_turn_order(seat)[0]
        if not context[seat].skip:
            context.emit(TurnStarted(seat, context[seat].turns + 1))
            return
        context.emit(TurnSkipped(seat, context[seat].turns + 1))
        seat += 1
    end_game(context, "rounds")


def roll(context: Context, seat: int, use_2x: bool) -> None:
    if use_2x:
        if not context[seat].two_x:
            raise IllegalAction("You have no 2x token. Roll without one.")
        context.emit(TokenSpent(seat, "2x", "roll"))
    total = sum(_throw(context, seat) for _ in range(2 if use_2x else 1))
    stuck = context[seat].space in context.track.bridges and total < BRIDGE_STEPS
    if not stuck:
        context.next(OpenShop())
    walk(context, seat, total)
    if stuck:
        end_turn(context, seat, "bridge")


def _throw(context: Context, seat: int) -> int:
    die = context.chance.die
    dice = (die(),) if context.track.in_danger(context[seat].space) else (die(), die())
    context.emit(DiceRolled(seat, dice))
    if len(dice) == 2 and dice[0] == dice[-1]:
        double(context, seat, dice[0])
    return sum(dice)


def double(context: Context, seat: int, face: int) -> None:
    context.emit(CoinsGained(seat, face, "double"))
    if face == 1 and context.state.super_defense and context.state.holder != seat:
        context.emit(SuperDefenseTaken(seat, context.state.holder, "double-ones"))


def open_shop(context: Context, step: OpenShop) -> None:
    seat = context.state.turn
    if seat in context.state.left:
        begin_turn(context, seat + 1)
    else:
        context.emit(ShopOpened(seat, context.landings))


def end_turn(context: Context, seat: int, reason: Literal["done", "bridge"]) -> None:
    context.emit(TurnEnded(seat, reason))
    begin_turn(context, seat + 1)
