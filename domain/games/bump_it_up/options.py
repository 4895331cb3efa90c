"""A match's options: their checks and defaults."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.games.bump_it_up.cards import COLOURS, Card, Colour, has_each_colour, printed_cards
from turnlog.domain.games.bump_it_up.grid import GRIDS
from turnlog.domain.refusals import Malformed

MAX_ROUNDS = 1_000_000


class Options(Struct, frozen=True, forbid_unknown_fields=True):
    move_any_die: bool = True
    max_rounds: Annotated[int, Meta(ge=1, le=MAX_ROUNDS)] | None = None
    colours: tuple[Colour, ...] | None = None
    cards: tuple[Card, ...] | None = None


def check_colours(colours: Sequence[Colour], seats: int) -> None:
    if seats not in GRIDS:
        raise Malformed(f"Bump it Up! is for 2 to 4 players, not {seats}.")
    if not len(colours) == len(set(colours)) == seats:
        raise Malformed(f"`colours` gives each of the {seats} seats its own of: {', '.join(COLOURS)}.")


def normalise(given: Mapping[str, Any], seats: int) -> dict[str, Any]:
    try:
        options = msgspec.convert(given, Options)
    except (msgspec.ValidationError, UnicodeError) as error:
        known = ", ".join(Options.__struct_fields__)
        raise Malformed(f"Bad options: {str(error)[:200]}. Bump it Up! takes {known}.") from None
    colours = COLOURS[:seats] if options.colours is None else options.colours
    check_colours(colours, seats)
    cards = printed_cards(seats) if options.cards is None else options.cards
    if len(cards) != (needed := len(GRIDS[seats].cards)):
        raise Malformed(f"{seats} players need {needed} cards, not {len(cards)}.")
    for number, card in enumerate(cards):
        if not has_each_colour(card):
            raise Malformed(f"`cards[{number}]` must have one square of each of: {', '.join(COLOURS)}.")
    return {
        "move_any_die": options.move_any_die,
        "max_rounds": options.max_rounds,
        "colours": list(colours),
        "cards": [list(card) for card in cards],
    }


def is_standard(options: Mapping[str, Any]) -> bool:
    printed = printed_cards(len(options["colours"]))
    return bool(options["move_any_die"]) and sorted(map(tuple, options["cards"])) == sorted(printed)
