"""Dispatches an action to its rule, then resolves the agenda up to the next decision."""

from collections.abc import Callable
from typing import Any

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Action
from turnlog.domain.games.shape_up import (
    agenda,
    attacks,
    bops,
    cards,
    landing,
    moving,
    questions,
    shop,
    specials,
    turn,
)
from turnlog.domain.games.shape_up import setup as setup_rules
from turnlog.domain.games.shape_up.actions import Attack, Buy, Choose, EndTurn, Roll, Sell
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.ending import end_game
from turnlog.domain.games.shape_up.events import (
    PlayerLeft,
    QuestionAnswered,
    QuestionAsked,
    QuestionLapsed,
)
from turnlog.domain.games.shape_up.legal import to_act
from turnlog.domain.games.shape_up.state import State
from turnlog.domain.refusals import IllegalAction

_STEPS: dict[type[agenda.Step], Callable[[Context, Any], None]] = {
    agenda.PickShape: setup_rules.offer_shapes,
    agenda.PlaceLeftovers: setup_rules.offer_leftovers,
    agenda.BeginPlay: setup_rules.begin_play,
    agenda.Land: landing.land,
    agenda.Activate: landing.activate,
    agenda.CarryOut: cards.carry_out,
    agenda.Affect: cards.affect,
    agenda.TrianglePush: specials.triangle_push,
    agenda.OpenShop: turn.open_shop,
}

_ANSWERS: dict[type[questions.Matter], Callable[[Context, int, Any, str], None]] = {
    questions.WhichShape: setup_rules.pick_shape,
    questions.WhichSpecial: setup_rules.pick_leftover,
    questions.WhichSpace: setup_rules.place_special,
    questions.ShortcutInPassing: moving.shortcut_in_passing,
    questions.ShortcutOnLanding: landing.shortcut_on_landing,
    questions.Toll: landing.toll,
    questions.DefendSpace: bops.defend_space,
    questions.ContestSpace: bops.contest_space,
    questions.DefendAttack: attacks.defend_attack,
    questions.DefendHarm: cards.defend_harm,
    questions.WhichTarget: cards.choose_target,
    questions.CylinderToken: specials.cylinder_token,
    questions.CylinderDistance: specials.cylinder_distance,
    questions.RhombusStay: specials.rhombus_stay,
    questions.RectangleReroll: specials.rectangle_reroll,
}


def setup(state: State, chance: Chance) -> list[Event]:
    context = Context(state, chance)
    setup_rules.set_up(context)
    return _resolve(context)


def decide(state: State, seat: int, action: Action, chance: Chance) -> list[Event]:
    if seat not in to_act(state):
        raise IllegalAction(
            "The game is over." if state.places else f"Seat {seat} has nothing to decide now."
        )
    context = Context(state, chance)
    if state.question:
        _answer(context, state.question, action)
    elif isinstance(action, Choose):
        raise IllegalAction("No question is open, so there is nothing to choose.")
    elif state.phase == "roll":
        if not isinstance(action, Roll):
            raise IllegalAction("Roll first. Buying, selling, attacking and ending the turn come after.")
        turn.roll(context, seat, action.use_2x)
    else:
        _shop(context, seat, action)
    return _resolve(context)


def _answer(context: Context, question: QuestionAsked, action: Action) -> None:
    if not (
        isinstance(action, Choose) and action.prompt == question.prompt and action.option in question.options
    ):
        options = ", ".join(question.options)
        raise IllegalAction(f"The open question is `{question.prompt}`. Choose one of: {options}.")
    context.emit(QuestionAnswered(question.seat, question.prompt, action.option))
    _ANSWERS[type(question.matter)](context, question.seat, question.matter, action.option)


def _shop(context: Context, seat: int, action: Action) -> None:
    match action:
        case Buy(token):
            shop.buy(context, seat, token)
        case Sell(token):
            shop.sell(context, seat, token)
        case Attack(target):
            attacks.attack(context, seat, target)
        case EndTurn():
            turn.end_turn(context, seat, "done")
        case _:
            raise IllegalAction("You have already rolled. Buy, sell, attack, or end your turn.")


def withdraw(state: State, seat: int, chance: Chance) -> list[Event]:
    """Drops the leaver's steps from the agenda. The other players' steps are still resolved."""
    if state.places or seat not in state.in_turn_order():
        raise IllegalAction(f"Seat {seat} is no longer playing.")
    context = Context(state, chance)
    context.emit(PlayerLeft(seat, len(state.in_turn_order())))
    if len(context.state.in_turn_order()) == 1:
        end_game(context, "last-player")
    elif state.question:
        _lapse_if_involved(context, state.question, seat)
    elif seat == state.turn:
        turn.begin_turn(context, seat + 1)
    return _resolve(context)


def _lapse_if_involved(context: Context, question: QuestionAsked, leaver: int) -> None:
    matter = question.matter
    against_leaver = isinstance(matter, questions.TwoPlayerMatter) and matter.rival == leaver
    if leaver != question.seat and not against_leaver and not isinstance(matter, questions.WhichTarget):
        return
    context.emit(QuestionLapsed(question.seat, question.prompt))
    match matter:
        case questions.DefendSpace(arriver):
            bops.keep_space(context, arriver)
        case questions.ContestSpace():
            bops.keep_space(context, question.seat)
        case questions.WhichTarget(effect):
            context.next(agenda.CarryOut(effect))


def _resolve(context: Context) -> list[Event]:
    while context.agenda and context.state.question is None and context.state.places is None:
        step = context.agenda.pop()
        if not (isinstance(step, agenda.SeatStep) and step.seat in context.state.left):
            _STEPS[type(step)](context, step)
    return context.events
