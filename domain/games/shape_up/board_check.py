"""Checks that a board is one that the rules can be played on, and names each space or card at fault."""

import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import chain, islice
from typing import Any, get_args

import msgspec
from msgspec import Struct

from turnlog.domain.games.shape_up.board import (
    DANGER_ZONE,
    SHAPES,
    TOKENS,
    Board,
    Card,
    Effect,
    Kind,
    Space,
    Who,
)
from turnlog.domain.refusals import Malformed, TooLarge
from turnlog.domain.stable_unicode import WHITESPACE, composed

MIN_SPACES = 10
MAX_SPACES = 500
MAX_PILES = 16
MAX_CARDS = 400
MAX_EFFECTS = 8
MAX_NAME = 80
MAX_TEXT = 400
MAX_BYTES = 128 * 1024
"""For a file, and for a board as compact JSON. It leaves room in a request that carries one."""
FAULTS_SHOWN = 10
FAULTS_COUNTED = 100
"""Finding more would hold a server up, since each unknown field is compared with the known ones."""

_EFFECTS: dict[str, type[Struct]] = {effect.__struct_config__.tag: effect for effect in get_args(Effect)}
_CHOICES = {"kind": get_args(Kind), "who": get_args(Who), "token": TOKENS, "special": SHAPES}
# Control characters, line and paragraph separators, text-direction overrides and half surrogates.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


class Repeated(dict[str, Any]):
    """An object in which the file gives a field twice. Only the check knows which space or card it is."""

    def __init__(self, pairs: list[tuple[str, Any]], name: str) -> None:
        super().__init__(pairs)
        self.name = name


def check_board(given: Any) -> Board:
    """The board that parsed JSON or TOML stands for. Raises `Malformed` with its faults, or `TooLarge`."""
    _refuse(_outline_faults(given))
    _refuse(chain(_spaces_faults(given["spaces"]), _piles_faults(given["piles"])))
    board = msgspec.convert(_composed(given), Board)
    _refuse(chain(_track_faults(board), _repeated_ids(board)))
    if (size := len(msgspec.json.encode(board))) > MAX_BYTES:
        raise TooLarge(f"The board takes {size} bytes as compact JSON, and the limit is {MAX_BYTES}.")
    return board


def quoted(value: Any) -> str:
    """A user's value, shortened to one line for an error message."""
    if isinstance(value, str):
        return repr(value[:40]) + "…" * (len(value) > 40)
    if isinstance(value, int) and abs(value) < 10**12:
        return str(value).lower()
    kinds = {type(None): "null", list: "a list", dict: "an object", int: "a huge number", float: "a decimal"}
    return kinds.get(type(value), "that kind of value")


def _some(faults: Iterable[str]) -> list[str]:
    return list(islice(faults, FAULTS_COUNTED))


def _refuse(found: Iterable[str]) -> None:
    if faults := _some(found):
        at_least = "at least " * (len(faults) == FAULTS_COUNTED)
        more = [f"And {at_least}{len(faults) - FAULTS_SHOWN} more."] if len(faults) > FAULTS_SHOWN else []
        raise Malformed("\n".join(faults[:FAULTS_SHOWN] + more))


def _composed(given: Any) -> Any:
    """Some editors save an accent apart from its letter. Both spellings are the same board."""
    if isinstance(given, dict):
        return {_composed(key): _composed(value) for key, value in given.items()}
    if isinstance(given, list | tuple):
        return [_composed(item) for item in given]
    if not isinstance(given, str) or len(given) > MAX_TEXT:
        return given
    # A few letters come apart instead. A text must not outgrow its limit, since a verifier checks it again.
    text = composed(given)
    return text if len(text) <= max(len(given), MAX_NAME) else given


def _field_faults(where: str, given: Any, model: type[Struct], tag: tuple[str, ...] = ()) -> Iterator[str]:
    """Fields that are unknown, missing or not among their choices."""
    known = (*tag, *model.__struct_fields__)
    if not isinstance(given, dict):
        yield f"{where} must be an object with the fields {', '.join(known)}, not {quoted(given)}."
        return
    if isinstance(given, Repeated):
        yield f"{where} has the field {quoted(given.name)} twice. Keep one."
    for name, value in given.items():
        if name not in known:
            close = get_close_matches(str(name)[:40].lower(), known, 1)
            hint = f"Did you mean `{close[0]}`?" if close else f"The fields are {', '.join(known)}."
            yield f"{where} has an unknown field {quoted(name)}. {hint}"
        elif name in _CHOICES and value not in _CHOICES[name]:
            yield f"{where}: `{name}` is {quoted(value)}, and must be one of {', '.join(_CHOICES[name])}."
        elif isinstance(value, str) and (found := _UNPRINTABLE.search(value)):
            yield f"{where}: `{name}` has the character U+{ord(found[0]):04X}. Use one line of plain text."
    required = len(model.__struct_fields__) - len(model.__struct_defaults__)
    yield from (
        f"{where} has no `{name}`." for name in model.__struct_fields__[:required] if name not in given
    )


def _value_faults(where: str, given: Any, model: type[Struct], tag: tuple[str, ...] = ()) -> list[str]:
    faults = _some(_field_faults(where, given, model, tag))
    if not faults:
        try:
            msgspec.convert(given, model)
        except msgspec.ValidationError as error:
            reason, _, path = str(error).partition(" - at `$.")
            faults.append(f"{where}: `{path} is wrong. {reason}.")
    return faults


def _text_faults(what: str, given: Any, shortest: int, longest: int) -> Iterator[str]:
    if not isinstance(given, str) or len(given.strip(WHITESPACE)) < shortest or len(given) > longest:
        yield f"{what} must be a text of {shortest} to {longest} characters, not {quoted(given)}."


def _outline_faults(given: Any) -> Iterator[str]:
    if faults := _some(_field_faults("The board", given, Board)):
        yield from faults
        return
    yield from _text_faults("The board's `name`", given["name"], 1, MAX_NAME)
    spaces, piles = given["spaces"], given["piles"]
    if not isinstance(spaces, list | tuple) or len(spaces) < MIN_SPACES:
        yield f"`spaces` must be a list of {MIN_SPACES} to {MAX_SPACES} spaces, from the start to the goal."
    elif len(spaces) > MAX_SPACES:
        raise TooLarge(f"The board has {len(spaces)} spaces, and the limit is {MAX_SPACES}.")
    if not isinstance(piles, dict):
        yield "`piles` must be an object that gives each pile's name a list of cards."
    elif isinstance(piles, Repeated):
        yield f"There are two piles named {quoted(piles.name)}. Join them, or rename one."
    elif len(piles) > MAX_PILES:
        raise TooLarge(f"The board has {len(piles)} piles, and the limit is {MAX_PILES}.")
    elif (cards := sum(len(pile) for pile in piles.values() if isinstance(pile, list | tuple))) > MAX_CARDS:
        raise TooLarge(f"The board has {cards} cards, and the limit is {MAX_CARDS}.")


def _spaces_faults(spaces: list[Any]) -> Iterator[str]:
    for number, space in enumerate(spaces):
        yield from _value_faults(f"Space {number}", space, Space)


def _piles_faults(piles: dict[str, Any]) -> Iterator[str]:
    names = [_composed(name) for name in piles]
    for name, cards in piles.items():
        yield from _text_faults("A pile's name", name, 1, MAX_NAME)
        if _UNPRINTABLE.search(str(name)) or names.count(_composed(name)) > 1:
            yield f"Pile {quoted(name)} needs a name of its own, in one line of plain text."
        if not isinstance(cards, list | tuple) or not cards:
            yield f"Pile {quoted(name)} must be a list of at least one card."
            continue
        for number, card in enumerate(cards, 1):
            named = isinstance(card, dict) and isinstance(card.get("id"), str) and card["id"]
            label = quoted(card["id"]) if named else f"number {number}"
            yield from _card_faults(f"Card {label} of pile {quoted(name)}", card)


def _card_faults(where: str, card: Any) -> Iterator[str]:
    if faults := _some(_field_faults(where, card, Card)):
        yield from faults
        return
    yield from _text_faults(f"{where}: `id`", card["id"], 1, MAX_NAME)
    yield from _text_faults(f"{where}: `text`", card["text"], 0, MAX_TEXT)
    if not isinstance(card["effects"], list | tuple) or len(card["effects"]) > MAX_EFFECTS:
        yield f"{where}: `effects` must be a list of at most {MAX_EFFECTS} effects."
        return
    for number, effect in enumerate(card["effects"], 1):
        kind = effect.get("type") if isinstance(effect, dict) else None
        if isinstance(kind, str) and kind in _EFFECTS:
            yield from _value_faults(f"{where}, effect {number}", effect, _EFFECTS[kind], ("type",))
        else:
            found = "" if kind is None else f", not {quoted(kind)}"
            yield f"{where}, effect {number} needs a `type` that is one of {', '.join(_EFFECTS)}{found}."


def _repeated_ids(board: Board) -> Iterator[str]:
    for name, cards in board.piles.items():
        ids = [card.id for card in cards]
        for repeated in dict.fromkeys(each for each in ids if ids.count(each) > 1):
            yield f"Card {quoted(repeated)} is in pile {quoted(name)} more than once. Give each its own `id`."


def _track_faults(board: Board) -> Iterator[str]:
    goal = len(board.spaces) - 1
    fixed = {
        0: ("start", 0),
        goal - 2: ("danger", DANGER_ZONE),
        goal - 1: ("danger", DANGER_ZONE),
        goal: ("goal", DANGER_ZONE),
    }
    layout = "A track opens with `start`, and closes with `danger`, `danger` and `goal`"
    specials: dict[int, int] = {}
    for number, space in enumerate(board.spaces):
        where = f"Space {number}"
        if number in fixed:
            kind, zone = fixed[number]
            if (space.kind, space.zone) != (kind, zone):
                yield f"{where} must be of kind `{kind}` in zone {zone}. {layout}."
        elif space.kind in ("start", "danger", "goal"):
            yield f"{where} cannot be of kind `{space.kind}`. {layout}."
        elif space.zone == DANGER_ZONE:
            yield f"{where} cannot be in zone {DANGER_ZONE}, which is only the last three spaces."
        if number and space.zone < (before := board.spaces[number - 1].zone):
            yield f"{where} is in zone {space.zone}, after a space in zone {before}. Zones never fall."
        if space.kind == "special":
            if space.zone == 0:
                yield f"{where} is `special` in zone 0. Only zones 1 to 6 have one."
            elif (earlier := specials.setdefault(space.zone, number)) != number:
                yield f"{where} is a second `special` in zone {space.zone}, which has one on space {earlier}."
            if space.card is not None:
                yield f"{where} is `special`, so it cannot have a `card`."
        elif space.card is not None and space.card not in board.piles:
            piles = ", ".join(map(quoted, board.piles)) or "none"
            yield f"{where} draws from {quoted(space.card)}, which is not a pile. The piles are: {piles}."
        yield from _shortcut_faults(board, number)
    for zone in range(1, DANGER_ZONE):
        if zone not in specials:
            yield f"Zone {zone} has no `special` space. Each of zones 1 to 6 needs one."


def _shortcut_faults(board: Board, number: int) -> Iterator[str]:
    space = board.spaces[number]
    if space.kind != "shortcut":
        if space.to is not None:
            yield f"Space {number} has a `to`, which only a `shortcut` may have."
        return
    ahead = [at for at, other in enumerate(board.spaces) if other.zone == space.zone + 1 and at > number]
    if space.to is None or space.to not in ahead:
        span = f" (spaces {ahead[0]} to {ahead[-1]})" if ahead else ""
        found = "" if space.to is None else f", not {quoted(space.to)}"
        yield f"Space {number} is a shortcut, so its `to` must be in zone {space.zone + 1}{span}{found}."
    elif bridges := [at for at in range(number, space.to) if board.spaces[at].kind == "bridge"]:
        yield f"Space {number} is a shortcut past the bridge on space {bridges[0]}. It must end before that."
