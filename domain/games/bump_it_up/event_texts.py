"""Events as sentences, and the rule behind each."""

from collections.abc import Sequence

from turnlog.domain.chain import Event
from turnlog.domain.games.bump_it_up.actions import Move, Rotate, Spawn
from turnlog.domain.games.bump_it_up.events import (
    CardRotated,
    CardsLaid,
    DieMoved,
    DieSpawned,
    Ending,
    GameEnded,
    PlayerLeft,
    Shift,
    StartRolled,
    TimeCalled,
    TurnStarted,
)
from turnlog.domain.games.bump_it_up.grid import Square, corners
from turnlog.domain.games.game import Action
from turnlog.domain.text import listed

_PLACES = ("first", "second", "third", "fourth")
_CARRYING = (
    "",
    ", with one die on it",
    *(f", with {count} dice on it" for count in ("two", "three", "four")),
)


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case TurnStarted():
            return f"It is {names[event.seat]}'s turn, in round {event.round}."
        case DieMoved():
            moved = f"{names[event.seat]} moves {_die(event.die, event.seat, names)} {event.direction}"
            moved += f" from {event.die.start.name} {_arrival(event.die)}"
            if not event.pushed:
                return f"{moved}."
            pushed = [f"{_die(shift, event.seat, names)} {_arrival(shift)}" for shift in event.pushed]
            return f"{moved}, pushing {listed(pushed)}."
        case CardRotated():
            card = _card(event.card_row, event.card_col)
            return f"{names[event.seat]} turns {card} {event.direction}{_CARRYING[len(event.carried)]}."
        case DieSpawned():
            return f"{names[event.seat]} puts a die on {event.square.name}."
        case CardsLaid():
            rows, cols = len(event.squares) // 2, len(event.squares[0]) // 2
            return f"The cards are shuffled, turned at random and laid in {rows} rows of {cols}."
        case StartRolled():
            rolls = listed([f"{names[roll.seat]} rolls {roll.face}" for roll in event.rolls])
            outcome = "the highest roll again" if event.first is None else f"{names[event.first]} starts"
            return f"{rolls}, so {outcome}."
        case PlayerLeft():
            return f"{names[event.seat]} leaves the game and is placed {_PLACES[event.place - 1]}."
        case TimeCalled():
            return f"Time is called: round {event.last_round} is the last."
        case GameEnded():
            return _ending(event, names)
    raise TypeError(f"{event.type} is not an event of Bump it Up!")


def describe_action(action: Action, names: Sequence[str]) -> str:
    match action:
        case Spawn(row, col):
            return f"put a die on {Square(row, col).name}"
        case Move(row, col, direction):
            return f"move the die on {Square(row, col).name} {direction}"
        case Rotate(card_row, card_col, direction):
            return f"turn {_card(card_row, card_col)} {direction}"
    raise TypeError(f"{action} is not an action of Bump it Up!")


def _card(row: int, col: int) -> str:
    squares = corners(row, col)
    return f"the card {squares[0].name}–{squares[2].name}"


def _die(shift: Shift, mover: int, names: Sequence[str]) -> str:
    owner = "their" if shift.seat == mover else f"{names[shift.seat]}'s"
    return f"{owner} {shift.level - shift.levelled_up}"


def _arrival(shift: Shift) -> str:
    return f"to {shift.end.name}" + (f" (up to {shift.level})" if shift.levelled_up else "")


def _ending(event: GameEnded, names: Sequence[str]) -> str:
    winners = [name for name, place in zip(names, event.places, strict=True) if place == 1]
    win = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share first place'}"
    if event.reason == "three-sixes":
        return f"{win} with all three dice at 6."
    if event.reason == "last-player":
        return f"{win} as the last player left."
    return (
        f"The last round is over, and {win} with levels that add up to {event.sums[event.places.index(1)]}."
    )


_RULES: dict[type[Event], str] = {
    CardsLaid: "Rule: the cards in play are shuffled, and each is laid in the grid facing a random way.",
    StartRolled: "Rule: whoever rolls highest on one die starts. Ruling: those tied for highest roll again.",
    TurnStarted: "Rule: a turn is two actions, and nobody may pass. Ruling: turns go by rising seat number.",
    DieSpawned: "Rule: a die enters on an empty square of its owner's colour. Ruling: it stays at level 1.",
    CardRotated: "Rule: any card may get a quarter turn, dice and all. Ruling: no die gains a level by it.",
    PlayerLeft: "Ruling: who leaves takes the lowest place still open. Their dice stay, but cannot win.",
    TimeCalled: "Ruling: when time is called the round is played out, so that all have had as many turns.",
}
_ENDINGS: dict[Ending, str] = {
    "three-sixes": "Rule: three dice at 6 win at once. Ruling: the others are placed by their summed levels.",
    "round-limit": "Ruling: after the last round all are placed by summed levels; equal sums share a place.",
    "last-player": "Ruling: when all the others have left, the remaining player wins.",
}


def rule(event: Event) -> str:
    if isinstance(event, GameEnded):
        return _ENDINGS[event.reason]
    if not isinstance(event, DieMoved):
        return _RULES[type(event)]
    rules = ["a die moves one square along an arrow of its square"]
    rulings = []
    if event.die.seat != event.seat:
        rulings.append("a player may move another's die")
    if event.pushed:
        rules.append("it pushes a line of dice if none is larger and the square beyond is free")
        rulings.append("each is compared with the moving die, before any gains a level")
    if any(shift.levelled_up for shift in (event.die, *event.pushed)):
        rules.append("a die that enters its owner's colour gains a level")
    if any(shift.levelled_up for shift in event.pushed):
        rulings.append("a pushed die gains one too")
    return f"Rule: {'; '.join(rules)}." + (f" Ruling: {'; '.join(rulings)}." if rulings else "")
