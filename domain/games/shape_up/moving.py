"""Walking forward and back, the bridge, the exact finish, the shortcut in passing, and jumps."""

from turnlog.domain.games.shape_up.agenda import Land
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import CoinsPaid, JumpReason, MoveBlocked, PieceJumped, PieceWalked
from turnlog.domain.games.shape_up.questions import ShortcutInPassing
from turnlog.domain.games.shape_up.track import BRIDGE_STEPS, START

SHORTCUT_PRICE = 2


def walk(context: Context, seat: int, steps: int) -> None:
    here = context[seat].space
    end = context.track.reach(here, steps)
    # A shortcut only ever leads further, so it cannot rescue a walk that overshoots.
    if end > context.track.goal:
        context.emit(MoveBlocked(seat, here, steps, "overshoot"))
    elif end == here:
        context.emit(MoveBlocked(seat, here, steps, "bridge"))
    else:
        _walk_on(context, seat, steps)


def _walk_on(context: Context, seat: int, steps: int, declined: int | None = None) -> None:
    track = context.track
    origin = here = context[seat].space
    while steps:
        to = track.shortcuts.get(here)
        offered = to is not None and here != declined and may_take_shortcut(context, seat)
        if to is not None and offered and track.reach(to, steps - 1) <= track.goal:
            if here != origin:
                context.emit(PieceWalked(seat, origin, here, "shortcut"))
            context.ask(seat, ShortcutInPassing(to, steps))
            return
        cost = BRIDGE_STEPS if here in track.bridges else 1
        if steps < cost:
            break
        here, steps = here + 1, steps - cost
    if here != origin:
        context.emit(PieceWalked(seat, origin, here, "bridge" if steps else None))
    context.next(Land(seat))


def may_take_shortcut(context: Context, seat: int) -> bool:
    return seat == context.state.turn and context[seat].coins >= SHORTCUT_PRICE


def take_shortcut(context: Context, seat: int, to: int) -> None:
    context.emit(CoinsPaid(seat, SHORTCUT_PRICE, "shortcut"))
    context.emit(PieceJumped(seat, context[seat].space, to, "shortcut"))


def shortcut_in_passing(context: Context, seat: int, matter: ShortcutInPassing, option: str) -> None:
    if option == "yes":
        take_shortcut(context, seat, matter.to)
        _walk_on(context, seat, matter.steps - 1)
    else:
        _walk_on(context, seat, matter.steps, declined=context[seat].space)


def walk_back(context: Context, seat: int, steps: int) -> None:
    here = context[seat].space
    end = context.track.reach_back(here, steps)
    if end == here:
        context.emit(MoveBlocked(seat, here, -steps, "safe-space"))
        return
    early = end > max(START, here - steps)
    context.emit(PieceWalked(seat, here, end, "safe-space" if early else None))
    context.next(Land(seat))


def jump(context: Context, seat: int, to: int, reason: JumpReason) -> None:
    if to != context[seat].space:
        context.emit(PieceJumped(seat, context[seat].space, to, reason))
        context.next(Land(seat))
