"""The working state that the rules share while one command is decided."""

from collections.abc import Iterable

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.shape_up.agenda import Step
from turnlog.domain.games.shape_up.board import Token
from turnlog.domain.games.shape_up.events import QuestionAsked, TokenForgone, TokenGained, TokenSource
from turnlog.domain.games.shape_up.evolve import evolve
from turnlog.domain.games.shape_up.questions import YES_OR_NO, Matter
from turnlog.domain.games.shape_up.state import Player, State


class Context:
    """The state and events so far, and the agenda of steps still to be resolved.

    Rules call each other directly only within one landing. Anything that could recurse goes on the
    agenda, so the call stack stays shallow and a question can stop play anywhere.
    """

    def __init__(self, state: State, chance: Chance) -> None:
        self.state = state
        self.track = state.track
        self.chance = chance
        self.events: list[Event] = []
        self.landings = state.landings
        self.agenda: list[Step] = list(reversed(state.question.agenda)) if state.question else []
        """The next step is last."""

    def __getitem__(self, seat: int) -> Player:
        return self.state.players[seat]

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)

    def next(self, *steps: Step) -> None:
        """Resolve these in order, before anything that is already waiting: depth first."""
        self.agenda.extend(reversed(steps))

    def ask(self, seat: int, matter: Matter, options: Iterable[str] = YES_OR_NO) -> None:
        """Stop for an answer. This is the last thing that its caller does."""
        agenda = tuple(reversed(self.agenda))
        self.emit(QuestionAsked(seat, matter.prompt, tuple(options), matter, agenda, self.landings))

    def give(self, seat: int, token: Token, reason: TokenSource) -> None:
        fits = self[seat].has_room_for(token)
        self.emit(TokenGained(seat, token, reason) if fits else TokenForgone(seat, token))
