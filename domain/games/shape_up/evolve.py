"""How each recorded event changes the state. Nothing here validates, rolls or applies a rule."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.games.shape_up import events as e
from turnlog.domain.games.shape_up.state import State

_FIELDS = {"defense": "defense", "attack": "attack", "2x": "two_x"}


def evolve(state: State, event: Event) -> State:
    return _CHANGES[type(event)](state, event)


def _set(state: State, seat: int, **fields: Any) -> State:
    players = list(state.players)
    players[seat] = replace(players[seat], **fields)
    return replace(state, players=tuple(players))


def _add(state: State, seat: int, **amounts: int) -> State:
    player = state.players[seat]
    return _set(state, seat, **{name: getattr(player, name) + by for name, by in amounts.items()})


def _tokens(state: State, event: Any, by: int, coins: int = 0) -> State:
    return _add(state, event.seat, coins=coins, **{_FIELDS[event.token]: by})


def _unchanged(state: State, event: Event) -> State:
    return state


def _moved(state: State, event: e.Movement | e.Shift) -> State:
    return _set(state, event.seat, space=event.to)


def _shifted(state: State, event: e.PiecesShifted) -> State:
    for move in event.moves:
        state = _moved(state, move)
    return state


def _turn_began(state: State, event: e.TurnStarted) -> State:
    return replace(state, turn=event.seat, round=event.round, phase="roll", attacked=False, landings=0)


def _turn_skipped(state: State, event: e.TurnSkipped) -> State:
    return replace(_add(state, event.seat, skip=-1, skipped=1, turns=1), turn=event.seat, round=event.round)


def _attack_made(state: State, event: e.AttackMade) -> State:
    return replace(_add(state, event.seat, attack=-1), attacked=True, phase="resolving")


def _question_asked(state: State, event: e.QuestionAsked) -> State:
    turn = event.seat if state.phase == "setup" else state.turn
    return replace(state, question=event, landings=event.landings, turn=turn)


def _player_withdrew(state: State, event: e.PlayerLeft) -> State:
    holder = None if state.holder == event.seat else state.holder
    return replace(state, left=(*state.left, event.seat), holder=holder)


_CHANGES: dict[type[Event], Callable[[State, Any], State]] = {
    e.OrderRolled: _unchanged,
    e.OrderSettled: lambda state, event: replace(state, first=event.seat, turn=event.seat),
    e.ShapePicked: lambda state, event: _set(state, event.seat, shape=event.shape),
    e.SpecialPlaced: lambda state, event: replace(
        state, specials={**state.specials, event.special: event.space}
    ),
    e.SuperDefensePlaced: lambda state, event: replace(
        state, super_defense=True, super_defense_space=event.space
    ),
    e.TurnStarted: _turn_began,
    e.TurnSkipped: _turn_skipped,
    e.DiceRolled: lambda state, _: replace(state, phase="resolving"),
    e.DieRolled: _unchanged,
    e.PieceWalked: _moved,
    e.PieceJumped: _moved,
    e.PieceBopped: _moved,
    e.PiecesSwapped: lambda state, event: _set(_moved(state, event), event.target, space=event.origin),
    e.PiecesShifted: _shifted,
    e.MoveBlocked: _unchanged,
    e.CoinsGained: lambda state, event: _add(state, event.seat, coins=event.coins),
    e.CoinsPaid: lambda state, event: _add(state, event.seat, coins=-event.coins),
    e.TokenGained: lambda state, event: _tokens(state, event, 1),
    e.TokenForgone: _unchanged,
    e.TokenSpent: lambda state, event: _tokens(state, event, -1),
    e.TokenBought: lambda state, event: _tokens(state, event, 1, -event.coins),
    e.TokenSold: lambda state, event: _tokens(state, event, -1, event.coins),
    e.SkipGained: lambda state, event: _add(state, event.seat, skip=1),
    e.SuperDefenseTaken: lambda state, event: replace(state, holder=event.seat, super_defense_space=None),
    e.HarmIgnored: _unchanged,
    e.PileRefilled: lambda state, event: replace(
        state, drawn=frozenset(card for card in state.drawn if card[0] != event.pile)
    ),
    e.CardDrawn: lambda state, event: replace(state, drawn=state.drawn | {(event.pile, event.card)}),
    e.SpecialActivated: _unchanged,
    e.LandingIgnored: _unchanged,
    e.AttackMade: _attack_made,
    e.DuelWon: _unchanged,
    e.QuestionAsked: _question_asked,
    e.QuestionAnswered: lambda state, _: replace(state, question=None),
    e.QuestionLapsed: lambda state, _: replace(state, question=None),
    e.ShopOpened: lambda state, event: replace(state, phase="shop", landings=event.landings),
    e.TurnEnded: lambda state, event: replace(_add(state, event.seat, turns=1), phase="resolving"),
    e.PlayerLeft: _player_withdrew,
    e.TimeCalled: lambda state, event: replace(state, max_rounds=event.round),
    e.GameEnded: lambda state, event: replace(state, places=event.places, phase="over", question=None),
}

EVENTS = tuple(_CHANGES)
