"""What each legal action would do, so that a client needs no copy of the rules to show it."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct

from turnlog.domain.chance import NeedsChance, NoChance
from turnlog.domain.games.game import Action
from turnlog.domain.match.describe import seat_name
from turnlog.domain.match.state import Match
from turnlog.domain.match.typed_chance import ChanceNeeded, Need, with_typed_chance
from turnlog.domain.referee import Needs
from turnlog.domain.refusals import Conflict


class Foreseen(Struct, frozen=True):
    type: str
    data: Any
    text: str


class CardView(Struct, frozen=True):
    id: str
    text: str


class NeedView(Struct, frozen=True):
    """What a scorer must type next."""

    needs: Needs
    count: Annotated[int, Meta(description="2 for a pair of dice that is rolled together, and otherwise 1.")]
    seat: Annotated[int | None, Meta(description="Who rolls or draws.")]
    so_far: Annotated[list[str], Meta(description="What the action has brought up to here.")]
    cards: Annotated[list[CardView], Meta(description="Those left in the pile.")]


def need_view(match: Match, need: Need, names: Sequence[str | None]) -> NeedView:
    game, called = match.game, [name or seat_name(seat) for seat, name in enumerate(names)]
    texts = game.describe_cards(match.play, need.cards) if need.cards else ()
    so_far = [game.describe(event, called) for event in need.so_far]
    return NeedView(need.needs, need.count, need.seat, so_far, list(map(CardView, need.cards, texts)))


def _first_need(match: Match, seat: int, action: Action, names: Sequence[str | None]) -> NeedView | None:
    try:
        with_typed_chance(partial(match.game.decide, match.play, seat, action))
    except ChanceNeeded as needed:
        return need_view(match, needed.need, names)
    except Conflict:  # It is neither a die nor a card, as the command's own refusal will say.
        pass
    return None


class Preview(Struct, frozen=True, omit_defaults=True):
    action: Any
    events: list[Foreseen] | None
    """Null if the action rolls or draws. A preview never touches the match's seed."""
    need: NeedView | None = None
    """In a scoresheet with typed dice, what the action asks for first."""


class Previews(Struct, frozen=True):
    version: int
    previews: list[Preview]


def previews(match: Match, acting: int | None, names: Sequence[str | None]) -> Previews:
    """Of the actions of the seat `acting`."""
    if acting is None:
        return Previews(match.version, [])
    game, called = match.game, [name or seat_name(seat) for seat, name in enumerate(names)]

    def preview(seat: int, action: Action) -> Preview:
        try:
            events = game.decide(match.play, seat, action, NoChance())
        except NeedsChance:
            return Preview(
                action, None, _first_need(match, seat, action, names) if match.terms.typed_chance else None
            )
        return Preview(
            action, [Foreseen(event.type, event, game.describe(event, called)) for event in events]
        )

    return Previews(
        match.version, [preview(acting, action) for action in game.legal_actions(match.play, acting)]
    )
