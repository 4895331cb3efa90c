"""Spending an Attack token to swap places."""

from turnlog.domain.games.shape_up.agenda import Land, OpenShop
from turnlog.domain.games.shape_up.bops import duel
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import AttackMade, PiecesSwapped, TokenSpent
from turnlog.domain.games.shape_up.questions import DefendAttack
from turnlog.domain.games.shape_up.state import State
from turnlog.domain.refusals import IllegalAction


def why_no_attack(state: State, seat: int, target: int) -> str | None:
    if state.attacked:
        return "You have already attacked this turn, and may do so only once."
    if not state.players[seat].attack:
        return "You have no Attack token."
    if not 0 <= target < len(state.players):
        return f"The target must be a seat from 0 to {len(state.players) - 1}."
    if target == seat:
        return "You cannot attack yourself."
    if target in state.left:
        return f"Seat {target} has left the game."
    if target == state.holder:
        return f"Seat {target} holds the Super Defense token and cannot be attacked."
    if state.players[target].space == state.players[seat].space:
        return f"Seat {target} is on your own space, so there is nothing to swap."
    return None


def attack(context: Context, seat: int, target: int) -> None:
    if reason := why_no_attack(context.state, seat, target):
        raise IllegalAction(reason)
    context.emit(AttackMade(seat, target))
    context.next(OpenShop())
    if seat != context.state.holder and context.state.can_defend(target):
        context.ask(target, DefendAttack(seat))
    else:
        swap(context, seat, target)


def defend_attack(context: Context, target: int, matter: DefendAttack, option: str) -> None:
    if option == "yes":
        context.emit(TokenSpent(target, "defense", "attack"))
    if option == "no" or duel(context, matter.rival, target):
        swap(context, matter.rival, target)


def swap(context: Context, attacker: int, target: int) -> None:
    context.emit(PiecesSwapped(attacker, context[attacker].space, context[target].space, target))
    context.next(Land(attacker))
