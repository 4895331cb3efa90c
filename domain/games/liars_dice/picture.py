"""The position as a picture: a row of dice for each seat, under the bid."""

from turnlog.domain.games.liars_dice.state import State
from turnlog.domain.games.picture import Label, Picture, Shape, die, seat_colour


def picture(state: State) -> Picture:
    width = 100 * max(5, *state.counts)
    shapes: list[Shape] = [Label((width / 2, 50), "Game over" if state.places else "No bid yet", 56)]
    if bid := state.bid:
        shapes = [Label((width / 2 - 55, 50), f"Bid: {bid.quantity} of", 56)]
        shapes += die((width / 2 + 115, 50), 72, bid.face, seat_colour(bid.seat))
    for seat, (hand, count) in enumerate(zip(state.hands, state.counts, strict=True)):
        for number, face in enumerate(hand[:count] if hand else (None,) * count):
            shapes += die((100 * number + 50, 100 * seat + 170), 80, face, seat_colour(seat))
    return Picture(width, 100 * len(state.counts) + 120, tuple(shapes))
