"""The strong bot of Goofspiel. It spends its cards in step with the prizes, with some chance mixed in."""

from random import Random

from turnlog.domain.games.goofspiel.state import Bid, State

STEPS = (0, 0, 0, 1, 1, 2)
"""How many cards above the prize's own rank it may bid."""


def rank_of_prize(seen: State) -> int:
    """How many of the prizes to come are lower than this one."""
    return sum(prize < (seen.prize or 0) for prize in seen.prizes)


def suggest(seen: State, seat: int, random: Random) -> Bid:
    hand = seen.hands[seat]
    rank = min(rank_of_prize(seen), len(hand) - 1)
    if rank == 0:
        return Bid(hand[0])
    wanted = hand[min(rank + random.choice(STEPS), len(hand) - 1)]
    # A lower card that beats the same cards of the others is as good.
    theirs = {card for other in seen.playing if other != seat for card in seen.hands[other]}
    return Bid(next(card for card in hand if card == wanted or theirs.isdisjoint(range(card, wanted + 1))))
