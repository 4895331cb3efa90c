"""Drawing a card, applying its effects, and defending against harm."""

from turnlog.domain.games.shape_up.agenda import Affect, CarryOut
from turnlog.domain.games.shape_up.board import Coins, Effect, Gift, Goto, Move, Skip
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import (
    CardDrawn,
    CoinsGained,
    CoinsPaid,
    HarmIgnored,
    PileRefilled,
    SkipGained,
    TokenSpent,
)
from turnlog.domain.games.shape_up.moving import jump, walk, walk_back
from turnlog.domain.games.shape_up.questions import DefendHarm, HarmSource, WhichTarget
from turnlog.domain.games.shape_up.state import State


def draw_card(context: Context, seat: int, pile: str) -> None:
    cards = {card.id: card for card in context.track.board.piles[pile]}
    left = [card for card in cards if (pile, card) not in context.state.drawn]
    if not left:
        context.emit(PileRefilled(pile))
    card = cards[context.chance.card(left or list(cards))]
    context.emit(CardDrawn(seat, pile, card.id, card.text))
    context.next(*map(CarryOut, card.effects))


def carry_out(context: Context, step: CarryOut) -> None:
    state, effect = context.state, step.effect
    if effect.who == "self":
        context.next(Affect(state.turn, effect))
    elif effect.who == "others":
        context.next(*(Affect(seat, effect) for seat in state.others_from_the_back()))
    elif effect.who == "leader":
        context.next(Affect(state.standing()[0], effect))
    elif state.turn not in state.left:
        rivals = (str(seat) for seat in state.standing() if seat != state.turn)
        context.ask(state.turn, WhichTarget(effect), rivals)


def choose_target(context: Context, seat: int, matter: WhichTarget, option: str) -> None:
    context.next(Affect(int(option), matter.effect))


def affect(context: Context, step: Affect) -> None:
    apply_effect(context, step.seat, step.effect, "card")


def apply_effect(context: Context, seat: int, effect: Effect, source: HarmSource) -> None:
    """Carry out one effect on one player, unless they are immune to it or cancel it."""
    harmful = is_harm(context.state, seat, effect)
    if harmful and seat == context.state.holder:
        context.emit(HarmIgnored(seat, source))
    elif harmful and context.state.can_defend(seat):
        context.ask(seat, DefendHarm(effect, source))
    else:
        _apply(context, seat, effect, source)


def is_harm(state: State, seat: int, effect: Effect) -> bool:
    """An effect that would change nothing is not harm, so nobody is asked about it."""
    player = state.players[seat]
    match effect:
        case Move(by):
            return by < 0 and state.track.reach_back(player.space, -by) != player.space
        case Coins(by):
            return by < 0 < player.coins
        case Goto(special):
            return state.specials[special] < player.space
    return isinstance(effect, Skip)


def defend_harm(context: Context, seat: int, matter: DefendHarm, option: str) -> None:
    if option == "yes":
        context.emit(TokenSpent(seat, "defense", "harm"))
    else:
        _apply(context, seat, matter.effect, matter.source)


def _apply(context: Context, seat: int, effect: Effect, source: HarmSource) -> None:
    match effect:
        case Move(by) if by > 0:
            walk(context, seat, by)
        case Move(by) if by < 0:
            walk_back(context, seat, -by)
        case Coins(by) if by > 0:
            context.emit(CoinsGained(seat, by, "card"))
        case Coins(by) if lost := min(-by, context[seat].coins):
            context.emit(CoinsPaid(seat, lost, "card"))
        case Gift(token):
            context.give(seat, token, "card")
        case Skip():
            context.emit(SkipGained(seat, source))
        case Goto(special):
            jump(context, seat, context.state.specials[special], "card")
