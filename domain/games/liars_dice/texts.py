"""Liar's Dice in words."""

from collections.abc import Sequence

from turnlog.domain.chain import Event
from turnlog.domain.games.liars_dice import events as ev
from turnlog.domain.games.liars_dice.state import Hands, State
from turnlog.domain.text import counted

_FACES = ("one", "two", "three", "four", "five", "six")


def claim(quantity: int, face: int) -> str:
    """Such as "3 fours"."""
    word = _FACES[face - 1] if 1 <= face <= 6 else str(face)
    return f"{quantity} {word}{'' if quantity == 1 else 'es' if face == 6 else 's'}"


def _hands(hands: Hands, names: Sequence[str]) -> str:
    return "; ".join(f"{names[seat]} {' '.join(map(str, hand))}" for seat, hand in enumerate(hands) if hand)


def describe(event: Event, names: Sequence[str]) -> str:
    match event:
        case ev.DiceRolled(round, hands, opener):
            seen = f" ({_hands(hands, names)})" if any(hands) else ""
            return f"Round {round}: the dice are rolled{seen}, and {names[opener]} opens."
        case ev.BidMade(seat, quantity, face):
            return f"{names[seat]} bids {claim(quantity, face)}."
        case ev.BidChallenged(seat, _, quantity, face, hands, found, loser, left):
            loss = "loses a die" if left else "loses their last die"
            there = f"there {'is' if found == 1 else 'are'} {found or 'none'}"
            shown = f"{there} ({_hands(hands, names)})"
            return f"{names[seat]} challenges {claim(quantity, face)}: {shown}, so {names[loser]} {loss}."
        case ev.PlayerLeft(seat, hands):
            shown = f", and the hands are shown ({_hands(hands, names)})" if hands else ""
            return f"{names[seat]} leaves{shown}."
        case ev.TimeCalled(last_round):
            return f"Round {last_round} is the last."
        case ev.GameEnded(places):
            first = [name for name, place in zip(names, places, strict=False) if place == 1]
            return f"{' and '.join(first)} {'wins' if len(first) == 1 else 'share the win'}."
    raise TypeError(f"Liar's Dice has no event {event.type}.")


def draw(state: State, names: Sequence[str]) -> str:
    lines = [f"Round {state.round}"]
    for seat, (hand, count) in enumerate(zip(state.hands, state.counts, strict=True)):
        dice = " ".join(map(str, hand)) if hand is not None else " ".join("?" * count)
        lines.append(f"{'>' if seat == state.turn else ' '} {names[seat]}: {dice if count else 'out'}")
    bid, total = state.bid, counted(sum(state.counts), "die", "dice")
    lines.append(
        f"{names[bid.seat]} bids {claim(bid.quantity, bid.face)} among {total}" if bid else "No bid yet"
    )
    return "\n".join(lines)
