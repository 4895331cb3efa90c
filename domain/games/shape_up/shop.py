"""Buying and selling tokens."""

from turnlog.domain.games.shape_up.actions import AnyToken
from turnlog.domain.games.shape_up.board import Token
from turnlog.domain.games.shape_up.context import Context
from turnlog.domain.games.shape_up.events import TokenBought, TokenSold
from turnlog.domain.games.shape_up.state import Player
from turnlog.domain.refusals import IllegalAction

PRICES: dict[Token, int] = {"defense": 4, "2x": 5, "attack": 6}
SALE_PRICE = 2
TOKEN_NAMES: dict[Token, str] = {
    "defense": "a Defense token",
    "attack": "an Attack token",
    "2x": "a 2x token",
}


def can_buy(player: Player, token: Token) -> bool:
    return player.has_room_for(token) and player.coins >= PRICES[token]


def _traded(token: AnyToken) -> Token:
    if token == "skip" or token == "super_defense":
        raise IllegalAction("The shop trades only Defense, Attack and 2x tokens.")
    return token


def buy(context: Context, seat: int, wanted: AnyToken) -> None:
    token = _traded(wanted)
    player, name = context[seat], TOKEN_NAMES[token]
    if not player.has_room_for(token):
        raise IllegalAction(f"You already have {name}, and may hold only one.")
    if not can_buy(player, token):
        raise IllegalAction(f"It takes {PRICES[token]} coins to buy {name}, and you have {player.coins}.")
    context.emit(TokenBought(seat, token, PRICES[token]))


def sell(context: Context, seat: int, offered: AnyToken) -> None:
    token = _traded(offered)
    if not context[seat].holds(token):
        raise IllegalAction(f"You do not have {TOKEN_NAMES[token]} to sell.")
    context.emit(TokenSold(seat, token, SALE_PRICE))
