"""What each legal action would do, so that a client needs no copy of the rules to show it."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from turnlog.domain.chance import NeedsChance, NoChance
from turnlog.domain.games.game import Action
from turnlog.domain.match.describe import seat_name
from turnlog.domain.match.state import Match


class Foreseen(Struct, frozen=True):
    type: str
    data: Any
    text: str


class Preview(Struct, frozen=True):
    action: Any
    events: list[Foreseen] | None
    """Null if the action rolls or draws. A preview never touches the match's seed."""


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
            return Preview(action, None)
        return Preview(
            action, [Foreseen(event.type, event, game.describe(event, called)) for event in events]
        )

    return Previews(
        match.version, [preview(acting, action) for action in game.legal_actions(match.play, acting)]
    )
