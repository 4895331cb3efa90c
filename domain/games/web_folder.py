"""What a game's package brings for the site: `rules.md`, and a folder `web/` with a `game.toml` in it."""

import inspect
import tomllib
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from turnlog.domain.games.game import AnyGame


class OptionField(Struct, frozen=True, forbid_unknown_fields=True):
    """One of the game's options, as a form asks for it. `Game.options` gives its default and checks it."""

    name: str
    label: str
    kind: Literal["flag", "number", "choice", "file"] = "flag"
    hint: str = ""
    choices: dict[str, str] = {}
    """The label of each value."""


class Example(Struct, frozen=True, forbid_unknown_fields=True):
    """A picture for the rules page."""

    section: str
    caption: str
    changes: dict[str, Any] = {}
    """To the `position` that all the pictures start from."""
    action: dict[str, Any] | None = None
    dice: list[int] = []
    seat: int | None = None
    """Whose eyes it is seen through."""


class Examples(Struct, frozen=True, forbid_unknown_fields=True):
    seats: int
    position: dict[str, Any]
    figures: list[Example]
    nulls: list[str] = []
    """The position's fields that are null, which TOML cannot write."""


class Presentation(Struct, frozen=True, forbid_unknown_fields=True):
    """The contents of `game.toml`."""

    pitch: str = ""
    goal: str = ""
    how_to_play: list[str] = []
    quick_options: dict[str, Any] = {}
    """Those of a match that starts with one press."""
    options: list[OptionField] = []
    examples: Examples | None = None


def _beside(game: AnyGame, name: str) -> Path | None:
    """A later version of the rules, as a subclass in another package, keeps the files of the first."""
    classes = (each for each in type(game).__mro__ if each.__module__ != "builtins")
    paths = (Path(inspect.getfile(each)).parent / name for each in classes)
    return next((path for path in paths if path.is_file()), None)


def rules_file(game: AnyGame) -> Path | None:
    return _beside(game, "rules.md")


def web_folder(game: AnyGame) -> Path | None:
    """Without `game.toml`, a `web` beside a game that is one module would be some other package."""
    found = _beside(game, "web/game.toml")
    return found.parent if found else None


def read_presentation(game: AnyGame) -> Presentation:
    """Raises `ValueError`, naming the file and the fault."""
    if (folder := web_folder(game)) is None:
        return Presentation()
    source = folder / "game.toml"
    try:
        return msgspec.convert(tomllib.loads(source.read_text(encoding="utf-8")), Presentation)
    except (msgspec.ValidationError, ValueError) as error:
        raise ValueError(f"{source}: {error}.") from None
