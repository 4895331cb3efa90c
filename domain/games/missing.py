"""A stand-in for a game that is no longer installed, so that its matches can still be listed and voided."""

from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

from turnlog.domain.chain import Event
from turnlog.domain.games.game import Action, AnyGame, Game
from turnlog.domain.games.registry import UnknownGame, find_game
from turnlog.domain.refusals import Conflict


class UnreadableEvent(Event, frozen=True):
    """An event of a game that is not installed."""

    type = "unreadable"


class MissingGame(Game[int]):
    """Nobody is ever to act, and nothing can be decided. Its state is the number of seats."""

    min_seats = max_seats = 0
    actions: Sequence[type[Action]] = ()
    events: Sequence[type[Event]] = ()

    def __init__(self, game_id: str, rules_version: int) -> None:
        self.id = self.name = game_id
        self.rules_version = rules_version

    @property
    def missing_notice(self) -> str:
        return (
            f"Version {self.rules_version} of the rules of {self.id} is not installed on this server. "
            "The admin can install it again, or void the match."
        )

    def refuse(self, *_: object) -> NoReturn:
        raise Conflict(self.missing_notice)

    setup = decide = withdraw = call_time = refuse  # type: ignore[assignment, unused-ignore]

    def options(self, given: Mapping[str, Any], seats: int) -> dict[str, Any]:
        return dict(given)

    def initial(self, options: Mapping[str, Any], seats: int) -> int:
        return seats

    def evolve(self, state: int, event: Event) -> int:
        return state

    def to_act(self, state: int) -> tuple[int, ...]:
        return ()

    def legal_actions(self, state: int, seat: int) -> Sequence[Action]:
        return ()

    def progress(self, state: int) -> tuple[int, ...]:
        return (0,) * state

    def places(self, state: int) -> None:
        return None

    def view(self, state: int) -> dict[str, Any]:
        return {}

    def describe(self, event: Event, names: Sequence[str]) -> str:
        return f"An event of {self.id}, which is not installed."


def game_or_stand_in(game_id: str, rules_version: int) -> AnyGame:
    try:
        return find_game(game_id, rules_version)
    except UnknownGame:
        return MissingGame(game_id, rules_version)
