"""Every version of every game that this installation can referee."""

import warnings
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

import msgspec

from turnlog.domain.games.game import RESERVED_PREFIXES, Action, AnyGame, with_defaults
from turnlog.domain.refusals import Malformed

GROUP = "turnlog.games"

# A released rules version stays in this list for good: its matches are played and verified under it.
BUILT_IN = (
    "turnlog.domain.games.bump_it_up:GAME",
    "turnlog.domain.games.shape_up:GAME",
    "turnlog.domain.games.liars_dice:GAME",
    "turnlog.domain.games.goofspiel:GAME",
)


class UnknownGame(Malformed):
    """A game, or a version of its rules, that is not installed."""


@cache
def _versions() -> dict[str, dict[int, AnyGame]]:
    found: dict[str, dict[int, AnyGame]] = {}
    for point in (*(EntryPoint("", value, GROUP) for value in BUILT_IN), *entry_points(group=GROUP)):
        try:
            loaded = point.load()
        except Exception as error:
            if point.value in BUILT_IN:
                raise
            # One broken plug-in must not take every game with it. Its matches wait as if it were uninstalled.
            warnings.warn(
                f"The game {point.value} is left out, since it fails to load: {error!r}", stacklevel=1
            )
            continue
        game = with_defaults(loaded)
        if reserved := [event.type for event in game.events if event.type.startswith(RESERVED_PREFIXES)]:
            raise ValueError(f"{point.value} names its events {reserved} with a prefix of the engine's.")
        if game.rules_version in found.setdefault(game.id, {}):
            raise ValueError(f"{point.value} registers version {game.rules_version} of {game.id} again.")
        found[game.id][game.rules_version] = game
    return found


def games() -> list[AnyGame]:
    """The newest rules of each game."""
    return [find_game(game_id) for game_id in _versions()]


def game_called(name: str) -> AnyGame | None:
    """The installed game that somebody means by a name or an id, whatever its case and punctuation."""

    def letters(text: str) -> str:
        return "".join(filter(str.isalnum, text.casefold()))

    return next((game for game in games() if letters(name) in (letters(game.id), letters(game.name))), None)


def find_game(game_id: str, rules_version: int | None = None) -> AnyGame:
    """A game's newest rules, or the given version of them."""
    versions = _versions().get(game_id)
    if versions is None:
        raise UnknownGame(f"There is no game {game_id[:40]!r}. The games are {', '.join(_versions())}.")
    game = versions.get(max(versions) if rules_version is None else rules_version)
    if game is None:
        raise UnknownGame(f"Version {rules_version} of the rules of {game_id} is not installed.")
    return game


@cache
def _action_types(game_id: str, rules_version: int) -> dict[Any, type[Action]]:
    return {action.__struct_config__.tag: action for action in find_game(game_id, rules_version).actions}


def read_action(game: AnyGame, given: Any) -> Action:
    """A game's action from its JSON."""
    kinds = _action_types(game.id, game.rules_version)
    kind = given.get("type") if isinstance(given, dict) else None
    if not isinstance(kind, str) or kind not in kinds:
        known = ", ".join(map(str, kinds))
        raise Malformed(f"An action in {game.name} is an object whose `type` is one of: {known}.")
    try:
        action = msgspec.convert(given, kinds[kind])
    except msgspec.ValidationError as error:
        raise Malformed(f"That is not a well-formed `{given['type']}`: {error}.") from None
    return action
