"""The offline referee: plays given actions from a given position, with given dice and cards."""

from collections.abc import Sequence
from operator import length_hint
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.chain import Event, encode
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import AnyGame
from turnlog.domain.games.registry import find_game, read_action
from turnlog.domain.playout import fold
from turnlog.domain.refusals import IllegalAction, Malformed, Refusal

MAX_DETAIL = 500
"""Characters in an error's reason, which may quote the input."""


class Question(Struct, frozen=True):
    game: str
    position: Any
    actions: list[Any]
    options: dict[str, Any] | None = None
    dice: list[Annotated[int, Meta(ge=1, le=6)]] | None = None
    cards: list[str] | None = None
    rules_version: int | None = None
    explain: bool = False


Needs = Literal["die", "card"]


class ChanceExhausted(Refusal):
    slug = "chance-exhausted"

    def __init__(self, detail: str, needs: Needs | None = None, cards: Sequence[str] = ()) -> None:
        super().__init__(detail)
        self.needs, self.cards = needs, tuple(cards)


class ScriptedChance(Chance):
    """Gives the listed dice and cards, in order."""

    def __init__(self, dice: Sequence[int] = (), cards: Sequence[str] = ()) -> None:
        self._dice = iter(dice)
        self._cards = iter(cards)

    def left_over(self) -> str | None:
        """The name of a list that was not used up."""
        rest = {"dice": self._dice, "cards": self._cards}
        return next((name for name, items in rest.items() if length_hint(items)), None)

    def die(self) -> int:
        face = next(self._dice, None)
        if face is None:
            raise ChanceExhausted("A die must be rolled, and `dice` has no face left.", "die")
        return face

    def card(self, left: Sequence[str]) -> str:
        card = next(self._cards, None)
        if card is None:
            raise ChanceExhausted("A card must be drawn, and `cards` has no id left.", "card", left)
        if card not in left:
            raise Malformed(f"The card {card[:40]!r} is not left in the pile, which has: {', '.join(left)}.")
        return card

    def below(self, bound: int) -> int:
        raise ChanceExhausted(
            "The rules need chance that is neither a die nor a card, which cannot be given."
        )


def answer(line: str) -> bytes:
    """The answer to one line of JSON. A bad question gets an error object, and nothing is raised."""
    try:
        question = msgspec.json.decode(line, type=Question)
    except msgspec.ValidationError as error:
        return refuse(Malformed(f"That is not a question for the referee: {error}."))
    except (msgspec.DecodeError, UnicodeError) as error:
        return refuse(Malformed(f"Each line is one JSON object, and this one is not: {error}."))
    except RecursionError:
        return refuse(Malformed("The line is nested too deeply."))
    try:
        game = find_game(question.game, question.rules_version)
        state = game.from_position(question.position, question.options or {})
    except Refusal as refusal:
        return refuse(Malformed(refusal.detail))
    return _play(game, state, question)


def refuse(refusal: Refusal, index: int | None = None) -> bytes:
    return encode({"error": {"type": refusal.slug, "index": index, "detail": refusal.detail[:MAX_DETAIL]}})


def _play(game: AnyGame, state: Any, question: Question) -> bytes:
    chance = ScriptedChance(question.dice or (), question.cards or ())
    played: list[Event] = []
    for index, given in enumerate(question.actions):
        try:
            if given == {"type": "resign"}:
                raise IllegalAction("Resigning belongs to a match, so the referee does not take it.")
            action = read_action(game, given)
            if not (seats := game.to_act(state)):
                raise IllegalAction("The game is over.")
            events = game.decide(state, seats[0], action, chance)
        except Refusal as refusal:
            return refuse(refusal, index)
        state = fold(game, state, events)
        played += events
    seats, places = game.to_act(state), game.places(state)
    reply = {
        "position": game.view(state),
        "to_act": seats,
        "legal": game.legal_actions(state, seats[0]) if seats else (),
        "result": None if places is None else {"places": places},
    }
    if question.explain:
        names = [f"Seat {seat}" for seat in range(len(game.progress(state)))]
        reply["events"] = [
            {"type": event.type, "data": event, "text": game.describe(event, names), "rule": game.rule(event)}
            for event in played
        ]
    return encode(reply)
