"""The state of a game of Shape Up, and queries on it."""

from typing import Literal

from msgspec import Struct

from turnlog.domain.games.shape_up.board import Shape, Token
from turnlog.domain.games.shape_up.events import QuestionAsked
from turnlog.domain.games.shape_up.track import START, Track

Phase = Literal["setup", "roll", "resolving", "shop", "over"]

MIN_SEATS, MAX_SEATS = 3, 6


class Player(Struct, frozen=True):
    shape: Shape | None = None
    space: int = START
    """For a player who has left, where their piece last stood."""
    coins: int = 0
    defense: int = 1
    attack: int = 0
    two_x: int = 0
    skip: int = 0
    turns: int = 0
    """Turns that are over, skipped ones included."""
    skipped: int = 0

    def holds(self, token: Token) -> int:
        return self.defense if token == "defense" else self.attack if token == "attack" else self.two_x

    def has_room_for(self, token: Token) -> bool:
        return token == "2x" or not self.holds(token)


class State(Struct, frozen=True):
    track: Track
    quick_setup: bool
    max_rounds: int | None
    players: tuple[Player, ...]
    specials: dict[Shape, int] = {}
    super_defense: bool = False
    """Whether the token is in this game at all."""
    super_defense_space: int | None = None
    holder: int | None = None
    first: int = 0
    turn: int = 0
    """The active player."""
    round: int = 0
    phase: Phase = "setup"
    attacked: bool = False
    landings: int = 0
    question: QuestionAsked | None = None
    drawn: frozenset[tuple[str, str]] = frozenset()
    """The pile and id of each card that is out of its pile."""
    left: tuple[int, ...] = ()
    """Who has left the game, earliest first."""
    places: tuple[int, ...] | None = None

    def in_turn_order(self, start: int | None = None) -> list[int]:
        """The seats still playing, from `start` or the first player on."""
        seats = len(self.players)
        start = self.first if start is None else start % seats
        return [seat for seat in (*range(start, seats), *range(start)) if seat not in self.left]

    def standing(self) -> list[int]:
        """Furthest first. The sort is stable, so turn order settles a shared space."""
        return sorted(self.in_turn_order(), key=lambda seat: -self.players[seat].space)

    def others_from_the_back(self) -> list[int]:
        return [seat for seat in reversed(self.standing()) if seat != self.turn]

    def can_defend(self, seat: int) -> bool:
        player = self.players[seat]
        return player.defense > 0 and not self.track.in_danger(player.space)
