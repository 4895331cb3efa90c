"""The strong bot of Liar's Dice. It works from its own hand and the odds of the dice that it cannot see."""

from math import comb
from random import Random

from turnlog.domain.games.game import Action
from turnlog.domain.games.liars_dice.rules import legal_actions
from turnlog.domain.games.liars_dice.state import Challenge, Raise, State

BLUFF = 0.15
"""The most that chance adds to a bid's worth, so that a bid does not give the hand away."""


def chance_holds(seen: State, seat: int, quantity: int, face: int) -> float:
    """How likely it is that the hands show at least `quantity` of `face`."""
    own = seen.hands[seat] or ()
    unseen, needed = sum(seen.counts) - len(own), quantity - sum(seen.counts_as(die, face) for die in own)
    each = (2 if seen.wild_ones else 1) / 6
    return sum(
        comb(unseen, n) * each**n * (1 - each) ** (unseen - n) for n in range(max(0, needed), unseen + 1)
    )


def suggest(seen: State, seat: int, random: Random) -> Action:
    """Challenge if the bid is likelier to be false than the safest raise is to be true."""
    raises = {
        action: chance_holds(seen, seat, action.quantity, action.face)
        for action in legal_actions(seen)
        if isinstance(action, Raise)
    }
    if seen.bid and 1 - chance_holds(seen, seat, seen.bid.quantity, seen.bid.face) >= max(
        raises.values(), default=0
    ):
        return Challenge()
    return max(raises, key=lambda action: raises[action] + BLUFF * random.random())
