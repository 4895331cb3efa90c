"""Dice and cards that a scorer types in, and finding out which the rules want next."""

from collections.abc import Callable, Sequence
from random import Random

from msgspec import Struct

from turnlog.domain.chain import Event, encode
from turnlog.domain.chance import Chance, SimulatedChance
from turnlog.domain.referee import ChanceExhausted, Needs, ScriptedChance
from turnlog.domain.refusals import Conflict, Malformed, Refusal

Step = Callable[[Chance], list[Event]]
"""One of a game's decisions, given all but its chance."""

_FACES = range(1, 7)


class Need(Struct, frozen=True):
    """What must be typed next."""

    needs: Needs
    count: int
    """2 for a pair of dice that is rolled together, and otherwise 1."""
    cards: Sequence[str]
    """Those left in the pile."""
    so_far: Sequence[Event]
    """What the action has brought up to this roll or draw."""
    seat: int | None
    """Who rolls or draws, if the game's event says."""


class ChanceNeeded(Refusal):
    slug = "chance-needed"

    def __init__(self, need: Need) -> None:
        wanted = "A die must be rolled" if need.needs == "die" else "A card must be drawn"
        field = "its face added to `dice`" if need.needs == "die" else "its id added to `cards`"
        super().__init__(f"{wanted}. Send the command again, with {field}.")
        self.need = need


def with_typed_chance(step: Step, dice: Sequence[int] = (), cards: Sequence[str] = ()) -> list[Event]:
    """The step's events, if it uses exactly these dice and cards."""
    if any(face not in _FACES for face in dice):
        raise Malformed("A die shows 1 to 6.")
    chance = ScriptedChance(dice, cards)
    try:
        events = step(chance)
    except ChanceExhausted as lack:
        if lack.needs is None:
            raise Conflict(f"{lack.detail} This game cannot be kept with typed dice.") from None
        raise ChanceNeeded(_need(step, dice, cards, lack.needs, lack.cards)) from None
    if spare := chance.left_over():
        raise Malformed(
            f"This action does not use all of `{spare}`. Give only what was rolled or drawn for it."
        )
    return events


class _Continued(ScriptedChance):
    """Goes on past the given dice and cards, in the same way each time."""

    def __init__(self, dice: Sequence[int], cards: Sequence[str]) -> None:
        super().__init__(dice, cards)
        self._rest = SimulatedChance(Random(0))

    def die(self) -> int:
        return next(self._dice, None) or self._rest.die()

    def card(self, left: Sequence[str]) -> str:
        return card if (card := next(self._cards, "")) in left else self._rest.card(left)

    def below(self, bound: int) -> int:
        return self._rest.below(bound)


def _need(step: Step, dice: Sequence[int], cards: Sequence[str], needs: Needs, left: Sequence[str]) -> Need:
    """A game does not say what a roll is for. The first event that changes with its outcome does."""

    def ending(more_dice: Sequence[int] = (), more_cards: Sequence[str] = ()) -> list[Event]:
        return step(_Continued((*dice, *more_dice), (*cards, *more_cards)))

    count = 1
    if needs == "die":
        events = ending([1])
        shown_at = _first_difference(events, ending([6]))
        pair = all(_wants_die(step, (*dice, face), cards) for face in _FACES)
        if pair and _first_difference(ending([1, 2]), ending([1, 6])) == shown_at:
            count = 2
    else:
        events = ending((), left[:1])
        shown_at = _first_difference(events, ending((), left[-1:]))
        if shown_at is None:  # The pile's last card.
            shown_at = next((at for at, event in enumerate(events) if encode(left[0]) in encode(event)), None)
    seat = None if shown_at is None else getattr(events[shown_at], "seat", None)
    return Need(needs, count, left, events[: shown_at or 0], seat if isinstance(seat, int) else None)


def _wants_die(step: Step, dice: Sequence[int], cards: Sequence[str]) -> bool:
    try:
        step(ScriptedChance(dice, cards))
    except ChanceExhausted as lack:
        return lack.needs == "die"
    return False


def _first_difference(one: Sequence[Event], other: Sequence[Event]) -> int | None:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), None)
