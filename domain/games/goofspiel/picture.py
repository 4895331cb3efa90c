"""The position as a picture: the prize, each seat's bid beside it, and their cards below."""

from turnlog.domain.games.goofspiel.state import State
from turnlog.domain.games.picture import GOLD, INK, WHITE, Box, Label, Picture, Point, Shape, seat_colour

_WIDTH = 13 * 60


def _card(centre: Point, width: float, face: object, colour: str) -> list[Shape]:
    ink = INK if colour == GOLD else WHITE
    return [Box(centre, width, width * 1.4, colour, width / 7), Label(centre, str(face), width * 0.6, ink)]


def picture(state: State) -> Picture:
    prize, bids = state.prize, state.bids
    if state.places and state.previous:
        prize, bids = state.previous.prize, state.previous.bids
    top = [(prize or "", GOLD)]
    top += [("?" if bid is True else bid, seat_colour(seat)) for seat, bid in enumerate(bids) if bid]
    shapes: list[Shape] = []
    for number, (face, colour) in enumerate(top):
        shapes += _card((_WIDTH / 2 + 145 * (number - (len(top) - 1) / 2), 95), 130, face, colour)
    hands = [(seat, hand) for seat, hand in enumerate(state.hands) if hand]
    for row, (seat, hand) in enumerate(hands):
        for number, card in enumerate(hand):
            centre = _WIDTH / 2 + 60 * (number - (len(hand) - 1) / 2), 265 + 90 * row
            shapes += _card(centre, 54, card, seat_colour(seat))
    return Picture(_WIDTH, 220 + 90 * len(hands), tuple(shapes))
