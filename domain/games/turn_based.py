"""A base for games in which seats take turns in order and are placed by score.

It supplies turns, rounds, leaving, calling time and the ending. Its events are in the log of every game
that uses it, so what it decides can never change.
"""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.game import Game, parse
from turnlog.domain.refusals import Malformed


class TurnStarted(Event, frozen=True):
    """Turns go up through the seat numbers and round again."""

    type: ClassVar[str] = "turn-started"
    seat: int
    round: int


class PlayerLeft(Event, frozen=True):
    """A player who resigns or forfeits takes the lowest place that is still open."""

    type: ClassVar[str] = "player-left"
    seat: int


class TimeCalled(Event, frozen=True):
    """When time is called, the current round is the last."""

    type: ClassVar[str] = "time-called"
    last_round: int


class GameEnded(Event, frozen=True):
    """The game ends when somebody wins, one player is left, or the last round is over. Scores give places."""

    type: ClassVar[str] = "game-ended"
    places: tuple[int, ...]


TURN_EVENTS = (TurnStarted, PlayerLeft, TimeCalled, GameEnded)


class TurnState(Struct, frozen=True, kw_only=True):
    """The fields that `TurnBasedGame` keeps. A game's state subclasses it."""

    turn: int | None = None
    round: int = 1
    last_round: int | None = None
    """`initial` sets this to the option `max_rounds`."""
    out: tuple[int, ...] = ()
    """The seats that have left, earliest first."""
    places: tuple[int, ...] | None = None


S = TypeVar("S", bound=TurnState)


class TurnBasedGame(Game[S]):
    """Seat 0 starts, and `progress` gives the scores.

    A subclass lists `TURN_EVENTS` among its `events`, and passes them on to `evolve` and `describe` here.
    """

    def is_won(self, state: S) -> bool:
        """Whether the game ends with this turn, though rounds remain."""
        return False

    def playing(self, state: S) -> list[int]:
        """The seats that have not left."""
        return [seat for seat in range(len(self.progress(state))) if seat not in state.out]

    def end_turn(self, state: S, seat: int) -> Event:
        """The event that follows a seat's turn: the next turn, or the end of the game."""
        playing = self.playing(state)
        later = [other for other in playing if other > seat]
        if self.is_won(state) or (not later and state.round == state.last_round):
            return self.end_game(state)
        return TurnStarted(later[0], state.round) if later else TurnStarted(playing[0], state.round + 1)

    def end_game(self, state: S) -> GameEnded:
        """Equal scores share a place. Below come those who left, the earliest last."""
        scores, playing = self.progress(state), self.playing(state)
        places = [1 + sum(scores[rival] > score for rival in playing) for score in scores]
        for earlier, seat in enumerate(state.out):
            places[seat] = len(places) - earlier
        return GameEnded(tuple(places))

    def setup(self, state: S, chance: Chance) -> list[Event]:
        return [TurnStarted(0, 1)]

    def withdraw(self, state: S, seat: int, chance: Chance) -> list[Event]:
        left = PlayerLeft(seat)
        after = self.evolve(state, left)
        if len(self.playing(after)) == 1:
            return [left, self.end_game(after)]
        return [left, self.end_turn(after, seat)] if seat == state.turn else [left]

    def call_time(self, state: S) -> list[Event]:
        return [TimeCalled(state.round)]

    def evolve(self, state: S, event: Event) -> S:
        match event:
            case TurnStarted():
                return replace(state, turn=event.seat, round=event.round)
            case PlayerLeft():
                return replace(state, out=(*state.out, event.seat))
            case TimeCalled():
                return replace(state, last_round=event.last_round)
            case GameEnded():
                return replace(state, turn=None, places=event.places)
        raise TypeError(f"{self.name} does not apply the event {event.type}.")

    def to_act(self, state: S) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def describe(self, event: Event, names: Sequence[str]) -> str:
        match event:
            case TurnStarted():
                return f"It is {names[event.seat]}'s turn."
            case PlayerLeft():
                return f"{names[event.seat]} leaves."
            case TimeCalled():
                return f"Round {event.last_round} is the last."
            case GameEnded():
                first = [name for name, place in zip(names, event.places, strict=False) if place == 1]
                return f"{' and '.join(first)} {'is' if len(first) == 1 else 'are'} first."
        return super().describe(event, names)

    def from_position(self, position: Any, options: Mapping[str, Any]) -> S:
        """Reads the default view, which is the whole state, and counts rounds afresh."""
        state = parse(position, type(self.initial(self.options({}, self.min_seats), self.min_seats)))
        if faults := self.violations(state):
            raise Malformed(faults[0])
        return replace(
            state, round=1, last_round=self.options(options, len(self.progress(state)))["max_rounds"]
        )

    def violations(self, state: S) -> list[str]:
        seats = len(self.progress(state))
        invariants = {
            f"{self.name} is for {self.min_seats} to {self.max_seats} players.": (
                self.min_seats <= seats <= self.max_seats
            ),
            "Only a seat can have left, and only once.": len(state.out) + len(self.playing(state)) == seats,
            "Until the end, somebody who is playing has the turn.": (
                state.turn is None if state.places else state.turn in self.playing(state)
            ),
        }
        return [rule for rule, holds in invariants.items() if not holds]
