"""A board as data: the spaces of the track and the piles of cards. These names are the file format's."""

from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec import Meta, Struct

Shape = Literal["cylinder", "triangle", "cube", "trapezoid", "rhombus", "rectangle"]
SHAPES: tuple[Shape, ...] = get_args(Shape)

Token = Literal["defense", "attack", "2x"]
TOKENS: tuple[Token, ...] = get_args(Token)

Kind = Literal["start", "plain", "special", "shortcut", "bridge", "danger", "goal"]
Who = Literal["self", "others", "leader", "chosen"]

ZONE_NAMES = ("white", "orange", "yellow", "green", "teal", "dark blue", "light blue", "Danger Zone")
DANGER_ZONE = 7
MAX_AMOUNT = 1000

Amount = Annotated[int, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class _Strict(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Refuses unknown fields, since ignoring a misspelt one would silently change the game."""


class Move(_Strict, frozen=True, tag="move"):
    by: Amount
    who: Who = "self"


class Coins(_Strict, frozen=True, tag="coins"):
    by: Amount
    who: Who = "self"


class Gift(_Strict, frozen=True, tag="token"):
    token: Token
    who: Who = "self"


class Skip(_Strict, frozen=True, tag="skip"):
    who: Who = "self"


class Goto(_Strict, frozen=True, tag="goto"):
    special: Shape
    who: Who = "self"


Effect = Move | Coins | Gift | Skip | Goto


class Card(_Strict, frozen=True):
    id: str
    text: str
    effects: tuple[Effect, ...]


class Space(_Strict, frozen=True):
    zone: Annotated[int, Meta(ge=0, le=DANGER_ZONE)]
    kind: Kind = "plain"
    coins: Annotated[int, Meta(ge=0, le=MAX_AMOUNT)] = 0
    card: str | None = None
    to: int | None = None


class Board(_Strict, frozen=True):
    name: str
    spaces: tuple[Space, ...]
    piles: dict[str, tuple[Card, ...]]


def board_json(board: Board) -> dict[str, Any]:
    """The board as a match's options hold it. Fields at their default are left out."""
    plain: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(board))
    return plain
