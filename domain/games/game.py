"""The interface between a game and the engine: `Rules` is required, and `Game` adds the optional parts.

Every method is pure, and every state is immutable.
"""

from collections.abc import Mapping, Sequence
from inspect import cleandoc
from random import Random
from typing import Annotated, Any, Protocol, TypeVar, cast

import msgspec
from msgspec import Meta, Struct

from turnlog.domain.chain import Event
from turnlog.domain.chance import Chance
from turnlog.domain.games.picture import Picture
from turnlog.domain.refusals import Malformed

RESERVED_PREFIXES = ("match-", "seat-", "seed-", "clock-", "dispute-", "ruling-", "result-")
"""The engine names its own events with these, so a game may not."""


_HIDING = ("state_seen_by", "event_seen_by", "imagine_state")


class Action(Struct, frozen=True, tag_field="type", forbid_unknown_fields=True):
    """What a seat asks to do. Each kind gives its name in JSON with `tag=`; `resign` is the engine's."""


S = TypeVar("S")
T = TypeVar("T")


class Rules(Protocol[S]):
    """What every game must define: one version of its rules, over states of type `S`."""

    id: str
    name: str
    rules_version: int
    min_seats: int
    max_seats: int
    actions: Sequence[type[Action]]
    events: Sequence[type[Event]]

    def initial(self, options: Mapping[str, Any], seats: int) -> S:
        """The state before `setup`. Nobody is to act in it."""

    def setup(self, state: S, chance: Chance) -> list[Event]:
        """What happens between the start and the first decision."""

    def decide(self, state: S, seat: int, action: Action, chance: Chance) -> list[Event]:
        """All that follows from an action by a seat in `to_act`, up to the next decision or the end.

        Gives at least one event, or raises `IllegalAction` with the reason.
        """

    def withdraw(self, state: S, seat: int, chance: Chance) -> list[Event]:
        """Take a seat that is still playing out of the game, at any decision, its own or another's."""

    def call_time(self, state: S) -> list[Event]:
        """End the game once the current round of turns is over, placing everyone as `max_rounds` does."""

    def evolve(self, state: S, event: Event) -> S:
        """Apply a recorded outcome. Never validates and never uses chance."""

    def to_act(self, state: S) -> tuple[int, ...]:
        """The seats that must act. Empty after the end."""

    def legal_actions(self, state: S, seat: int) -> Sequence[Action]:
        """Every action that `decide` accepts from a seat in `to_act`, once each."""

    def progress(self, state: S) -> tuple[int, ...]:
        """Each seat's score, or how far along it is. Higher is better."""


class Game(Rules[S], Protocol[S]):
    """The rules, and the optional parts with their defaults. Subclass it, and override what you need."""

    # These five defaults decide what is logged, so they belong to each released rules version that uses
    # them. They can never change.

    def options(self, given: Mapping[str, Any], seats: int) -> dict[str, Any]:
        """Check a match's options and fill in the defaults, or raise `Malformed`.

        The answer is JSON with no floats, and goes into the match's first event. So it holds the board or
        the cards, and passes through this method again unchanged. Every game takes `max_rounds`, and by
        default nothing else.
        """
        return {"max_rounds": parse(given, _DefaultOptions).max_rounds}

    def is_standard(self, options: Mapping[str, Any]) -> bool:
        """Whether a match with these options may be rated. Override it together with `options`."""
        return options.keys() <= {"max_rounds"}

    def default_action(self, state: S, seat: int) -> Action:
        """The legal action that is played for a seat whose time has run out. By default the first."""
        return self.legal_actions(state, seat)[0]

    def places(self, state: S) -> tuple[int, ...] | None:
        """Each seat's place, counting from 1, once the game is over. By default `state.places`."""
        places: tuple[int, ...] | None = cast(Any, state).places
        return places

    def withdrawn(self, state: S) -> Sequence[int]:
        """The seats that have left, earliest first, for a match that starts here. By default `state.out`."""
        return tuple(getattr(state, "out", ()))

    def scores(self, state: S) -> tuple[int, ...] | None:
        """Each seat's score at the end, for a tournament's tiebreaks. By default the game has none."""
        return None

    def view(self, state: S) -> Any:
        """The public position, as JSON or Structs. By default the whole state.

        Works on any state, between a command's events too.
        """
        return state

    def from_position(self, position: Any, options: Mapping[str, Any]) -> S:
        """The state that a `view` in JSON stands for, given options as a match takes them.

        Raises `Malformed` for an impossible position, and by default for every position.
        """
        raise Malformed(f"{self.name} cannot start from a given position.")

    def describe(self, event: Event, names: Sequence[str]) -> str:
        """One plain sentence. `names` has each seat's name. By default it lists the event's fields."""
        fields = [
            names[value] if name == "seat" and isinstance(value, int) else f"{name} {_json(value)}"
            for name, value in msgspec.structs.asdict(event).items()
            if value is not None
        ]
        title = event.type.replace("-", " ").capitalize()
        return f"{title}: {', '.join(fields)}." if fields else f"{title}."

    def describe_action(self, action: Action, names: Sequence[str]) -> str:
        """An action as a phrase, such as "buy a Defense token". By default its type and fields."""
        fields = msgspec.to_builtins(action)
        kind = fields.pop("type").replace("-", " ").replace("_", " ")
        details = [f"{name.replace('_', ' ')} {value}" for name, value in fields.items() if value is not None]
        return f"{kind}: {', '.join(details)}" if details else str(kind)

    def describe_cards(self, state: S, left: Sequence[str]) -> Sequence[str]:
        """What is printed on each card that is left in a pile, for a scorer to pick. By default its id."""
        return left

    def read_option_file(self, name: str, data: bytes) -> Any:
        """The JSON value of an option that a form takes as a file. Raises `Malformed` for a bad file."""
        raise Malformed(f"{self.name} takes no file.")

    def rule(self, event: Event) -> str:
        """The rule that brought an event about, for an arbiter. By default the event's docstring."""
        return cleandoc(type(event).__doc__ or f"See the rules of {self.name}.").replace("\n", " ")

    def draw(self, state: S, names: Sequence[str]) -> str:
        """The position as plain text for a terminal. By default the view as JSON."""
        return _json(self.view(state))

    def picture(self, state: S) -> Picture | None:
        """The position as shapes, for a link's preview. By default it shows `draw`, or the view's fields."""
        return None

    def evaluate(self, state: S, seat: int) -> float:
        """How good an unfinished state is for a seat, for bots. By default its lead in `progress`."""
        others = list(self.progress(state))
        return others.pop(seat) - max(others, default=0)

    def win_chances(self, state: S) -> Sequence[float] | None:
        """Each seat's chance of winning an unfinished game, adding up to 1, for `strong` and for analysis.

        None in the middle of a move, from where they search on. A game that does not define this, or that
        hides things, is judged by `evaluate`.
        """
        return None

    def suggest_action(self, seen: S, seat: int, random: Random) -> Action | None:
        """The `strong` bot's action, from the state as its seat sees it. With None, it searches by itself."""
        return None

    def knocked_out(self, state: S) -> Sequence[int]:
        """The seats that have lost and no longer play, for the shared suite. By default there are none."""
        return ()

    def traits(self, state: S) -> Sequence[str]:
        """What each seat plays as, such as its shape or colour, for simulation reports."""
        return ["player"] * len(self.progress(state))

    def violations(self, state: S) -> list[str]:
        """The invariants that a state at a decision breaks. Empty unless the rules have a fault."""
        return []

    # A game that hides things defines the next three. Whether it does is part of its rules version.
    # A `seat` of None is an outsider. `to_act` and `progress` must not depend on anything hidden.

    def state_seen_by(self, state: S, seat: int | None) -> S:
        """The state with what the seat may not know blanked out. `view`, `draw` and `picture` take it."""
        return state

    def event_seen_by(self, event: Event, seat: int | None) -> Event:
        """The event with all that the seat may not know blanked out. `describe` and `evolve` must take it."""
        return event

    def imagine_state(self, seen: S, seat: int | None, chance: Chance) -> S:
        """A whole state, chosen at random from those that look like `seen` to the seat."""
        return seen

    def shows_hands(self, event: Event) -> bool:
        """Whether an event shows something that was hidden, which no rewind may pass. By default all do."""
        return True


AnyGame = Game[Any]


class _DefaultOptions(Struct, forbid_unknown_fields=True):
    max_rounds: Annotated[int, Meta(ge=1, le=1000)] | None = None


def parse(given: Any, shape: type[T]) -> T:
    """Convert decoded JSON to a type, or raise `Malformed` with the reason."""
    try:
        return msgspec.convert(given, shape)
    except (msgspec.ValidationError, UnicodeError) as error:
        raise Malformed(f"{str(error)[:200]}.") from None


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def overrides(game: object, method: str) -> bool:
    """Whether a game defines this method itself, and does not take it from `Game`."""
    own = getattr(game, method, None)
    return own is not None and getattr(own, "__func__", own) is not getattr(Game, method)


def hides_things(game: object) -> bool:
    return overrides(game, "state_seen_by")


def estimates_chances(game: object) -> bool:
    return overrides(game, "win_chances") and not hides_things(game)


def _methods(interface: type) -> list[str]:
    return [name for name, value in vars(interface).items() if callable(value) and not name.startswith("_")]


def with_defaults(game: Any) -> AnyGame:
    """The game with every optional part, also if it does not subclass `Game`.

    Raises `TypeError` if a required part is missing.
    """
    missing = [name for name in Rules.__annotations__ if not hasattr(game, name)]
    missing += [name for name in _methods(Rules) if not overrides(game, name)]
    if any(overrides(game, name) for name in _HIDING):
        missing += [name for name in _HIDING if not overrides(game, name)]
    if missing:
        raise TypeError(f"The game {type(game).__name__} must define: {', '.join(missing)}.")
    if not all(hasattr(game, name) for name in _methods(Game)):
        # The module stays the game's own, because its other files are looked for beside it.
        completed = type(type(game).__name__, (Game,), {"__module__": type(game).__module__})()
        vars(completed).update({name: getattr(game, name) for name in dir(game) if not name.startswith("_")})
        game = completed
    return cast(AnyGame, game)
