"""The game's events. Each can be described and animated without the state."""

from typing import Literal

from msgspec import Struct, field

from turnlog.domain.chain import Event
from turnlog.domain.games.shape_up.agenda import Step
from turnlog.domain.games.shape_up.board import Shape, Token
from turnlog.domain.games.shape_up.questions import Matter

CoinSource = Literal["double", "space", "card", "triangle", "cube", "trapezoid"]
TokenSource = Literal["card", "cylinder", "trapezoid"]
JumpReason = Literal["shortcut", "toll", "card", "rectangle"]
BopReason = Literal["super-defense", "undefended", "uncontested", "duel"]
Ending = Literal["goal", "rounds", "last-player"]


class SeatEvent(Event, frozen=True):
    seat: int


class Movement(SeatEvent, frozen=True):
    origin: int = field(name="from")
    to: int


class OrderRolled(SeatEvent, frozen=True):
    type = "order-rolled"
    dice: tuple[int, ...]


class OrderSettled(SeatEvent, frozen=True):
    """`seat` is the first player."""

    type = "order-settled"


class ShapePicked(SeatEvent, frozen=True):
    type = "shape-picked"
    shape: Shape


class SpecialPlaced(Event, frozen=True):
    type = "special-placed"
    seat: int | None
    """Nobody, under quick setup."""
    special: Shape
    space: int


class SuperDefensePlaced(SeatEvent, frozen=True):
    type = "super-defense-placed"
    face: int
    space: int


class TurnStarted(SeatEvent, frozen=True):
    type = "turn-started"
    round: int


class TurnSkipped(SeatEvent, frozen=True):
    type = "turn-skipped"
    round: int


class DiceRolled(SeatEvent, frozen=True):
    type = "dice-rolled"
    dice: tuple[int, ...]


class DieRolled(SeatEvent, frozen=True):
    type = "die-rolled"
    face: int
    reason: Literal["duel", "cube", "rectangle"]


class PieceWalked(Movement, frozen=True):
    type = "piece-walked"
    stopped_by: Literal["bridge", "safe-space", "shortcut"] | None


class PieceJumped(Movement, frozen=True):
    type = "piece-jumped"
    reason: JumpReason


class PieceBopped(Movement, frozen=True):
    type = "piece-bopped"
    by: int
    reason: BopReason


class PiecesSwapped(Movement, frozen=True):
    """`target` goes the other way."""

    type = "pieces-swapped"
    target: int


class Shift(Struct, frozen=True):
    seat: int
    origin: int = field(name="from")
    to: int


class PiecesShifted(SeatEvent, frozen=True):
    type = "pieces-shifted"
    moves: tuple[Shift, ...]


class MoveBlocked(SeatEvent, frozen=True):
    type = "move-blocked"
    space: int
    steps: int
    reason: Literal["bridge", "overshoot", "safe-space"]


class CoinsGained(SeatEvent, frozen=True):
    type = "coins-gained"
    coins: int
    reason: CoinSource


class CoinsPaid(SeatEvent, frozen=True):
    type = "coins-paid"
    coins: int
    reason: Literal["shortcut", "toll", "card"]


class TokenGained(SeatEvent, frozen=True):
    type = "token-gained"
    token: Token
    reason: TokenSource


class TokenForgone(SeatEvent, frozen=True):
    type = "token-forgone"
    token: Token


class TokenSpent(SeatEvent, frozen=True):
    type = "token-spent"
    token: Token
    reason: Literal["roll", "bop", "attack", "harm"]


class TokenBought(SeatEvent, frozen=True):
    type = "token-bought"
    token: Token
    coins: int


class TokenSold(SeatEvent, frozen=True):
    type = "token-sold"
    token: Token
    coins: int


class SkipGained(SeatEvent, frozen=True):
    type = "skip-gained"
    reason: Literal["card", "rectangle"]


class SuperDefenseTaken(SeatEvent, frozen=True):
    type = "super-defense-taken"
    holder: int | None
    """Who had it before."""
    reason: Literal["reached", "double-ones"]


class HarmIgnored(SeatEvent, frozen=True):
    type = "harm-ignored"
    source: Literal["card", "triangle", "rhombus", "rectangle"]


class PileRefilled(Event, frozen=True):
    type = "pile-refilled"
    pile: str


class CardDrawn(SeatEvent, frozen=True):
    type = "card-drawn"
    pile: str
    card: str
    text: str


class SpecialActivated(SeatEvent, frozen=True):
    type = "special-activated"
    special: Shape
    own: bool


class LandingIgnored(SeatEvent, frozen=True):
    type = "landing-ignored"
    space: int


class AttackMade(SeatEvent, frozen=True):
    """It spends the Attack token."""

    type = "attack-made"
    target: int


class DuelWon(SeatEvent, frozen=True):
    type = "duel-won"
    loser: int


class QuestionAsked(SeatEvent, frozen=True):
    """Play waits here. The event holds all that is needed to go on, so the wait survives a restart."""

    type = "question-asked"
    prompt: str
    options: tuple[str, ...]
    matter: Matter
    agenda: tuple[Step, ...]
    """What is left once the answer has been dealt with, next step first."""
    landings: int


class QuestionAnswered(SeatEvent, frozen=True):
    type = "question-answered"
    prompt: str
    option: str


class QuestionLapsed(SeatEvent, frozen=True):
    type = "question-lapsed"
    prompt: str


class ShopOpened(SeatEvent, frozen=True):
    type = "shop-opened"
    landings: int
    """How many of this turn's landings count towards the limit. An attack may add more."""


class TurnEnded(SeatEvent, frozen=True):
    type = "turn-ended"
    reason: Literal["done", "bridge"]


class PlayerLeft(SeatEvent, frozen=True):
    type = "player-left"
    place: int


class TimeCalled(Event, frozen=True):
    type = "time-called"
    round: int


class GameEnded(Event, frozen=True):
    type = "game-ended"
    places: tuple[int, ...]
    reason: Ending
