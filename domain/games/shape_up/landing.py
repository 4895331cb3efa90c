"""A landing, in its order: Super Defense, goal, shortcut, toll, bop, and what the space does."""

from turnlog.domain.games.shape_up.agenda import Activate, Land
from turnlog.domain.games.shape_up.bops import bop
from turnlog.domain.games.shape_up.cards import draw_card
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.ending import end_game
from turnlog.domain.games.shape_up.events import CoinsGained, CoinsPaid, LandingIgnored, SuperDefenseTaken
from turnlog.domain.games.shape_up.moving import jump, may_take_shortcut, take_shortcut
from turnlog.domain.games.shape_up.questions import ShortcutOnLanding, Toll
from turnlog.domain.games.shape_up.specials import activate_special
from turnlog.domain.games.shape_up.track import Track

MAX_LANDINGS = 32
FIRST_TOLL, LAST_TOLL = 10, 15


def land(context: Context, step: Land) -> None:
    seat, state, track = step.seat, context.state, context.track
    space, active = context[seat].space, seat == state.turn
    if active and state.super_defense_space is not None and space >= state.super_defense_space:
        context.emit(SuperDefenseTaken(seat, None, "reached"))
    if space == track.goal:
        end_game(context, "goal")
    elif space in track.shortcuts and may_take_shortcut(context, seat):
        context.ask(seat, ShortcutOnLanding(track.shortcuts[space]))
    elif track.in_danger(space) and active and seat != context.state.holder:
        due = toll_on(track, space)
        if context[seat].coins >= due.coins:
            context.ask(seat, due)
        else:
            toll(context, seat, due, "no")
    else:
        bop(context, seat)


def shortcut_on_landing(context: Context, seat: int, matter: ShortcutOnLanding, option: str) -> None:
    if option == "yes":
        take_shortcut(context, seat, matter.to)
        context.next(Land(seat))
    else:
        bop(context, seat)


def toll_on(track: Track, space: int) -> Toll:
    in_zone_1, in_zone_2 = track.special_spaces[:2]
    return Toll(LAST_TOLL, in_zone_1) if space == track.goal - 1 else Toll(FIRST_TOLL, in_zone_2)


def toll(context: Context, seat: int, matter: Toll, option: str) -> None:
    if option == "yes":
        context.emit(CoinsPaid(seat, matter.coins, "toll"))
        bop(context, seat)
    else:
        jump(context, seat, matter.back_to, "toll")


def activate(context: Context, step: Activate) -> None:
    seat = step.seat
    number = context[seat].space
    space = context.track.board.spaces[number]
    context.landings += 1
    if context.landings > MAX_LANDINGS:
        context.emit(LandingIgnored(seat, number))
        return
    if space.coins:
        context.emit(CoinsGained(seat, space.coins, "space"))
    if space.card is not None:
        draw_card(context, seat, space.card)
    elif space.kind == "special":
        activate_special(
            context, seat, next(name for name, at in context.state.specials.items() if at == number)
        )
