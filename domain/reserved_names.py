"""The names that the server itself shows, which no account may take, however it spells them."""

import re
import unicodedata
from string import ascii_letters, digits

from confusable_homoglyphs.utils import load  # type: ignore[import-untyped]

from turnlog.domain.bots import LEVELS
from turnlog.domain.refusals import Malformed
from turnlog.domain.user_text import clean_name

_PLAIN = ascii_letters + digits
_LATIN_LETTER = re.compile(r"LATIN (?:SMALL |CAPITAL )*LETTER (?:SMALL CAPITAL |DOTLESS )?([A-Z])\b")
_BLANK_LETTERS = "\u115f\u1160"
"""Hangul fillers, which are letters that show nothing."""
_ALIKE = str.maketrans("i10", "llo")


def _look_alikes() -> dict[str, str]:
    """The plain letter or digit that each other character looks like, by Unicode's confusables (UTS 39)."""
    listed = load("confusables.json")
    found = {each["c"].strip("\u200e"): plain for plain in _PLAIN for each in listed.get(plain, ())}
    found |= {each["c"].strip("\u200e"): "m" for each in listed["rn"]}
    return {character: plain for character, plain in found.items() if character not in _PLAIN}


_LOOK_ALIKES = _look_alikes()


def _read(character: str) -> str:
    """As plain letters if it looks like any. A mark, a space or a sign reads as nothing."""
    if character.isascii() or character in _BLANK_LETTERS:
        return character if character in _PLAIN else ""
    if character in _LOOK_ALIKES:
        return _LOOK_ALIKES[character]
    if (parts := unicodedata.normalize("NFKD", character)) != character:
        return "".join(map(_read, parts))
    if unicodedata.category(character)[0] == "M":
        return ""
    if latin := _LATIN_LETTER.search(unicodedata.name(character, "")):
        return latin[1]
    return _LOOK_ALIKES.get(character.swapcase(), character if character.isalnum() else "")


def _skeleton(name: str) -> str:
    return "".join(map(_read, name)).lower().translate(_ALIKE).replace("rn", "m")


_TITLES = ("admin", "administrator", "moderator", "server")
_RESERVED = {
    _skeleton(name): name
    for name in (
        "Erased player",
        "Turnlog",
        *(title.capitalize() for title in _TITLES),
        *(f"The {title}" for title in _TITLES),
        *(f"{level.capitalize()} bot {number}" for level in LEVELS for number in range(1, 100)),
    )
}


def account_name(text: str) -> str:
    """A clean name that a player may give themselves."""
    name = clean_name(text)
    for spelling in (name, name.replace("|", "l"), unicodedata.normalize("NFKC", name)):
        if reserved := _RESERVED.get(_skeleton(spelling)):
            raise Malformed(
                f"That name reads as “{reserved}”, which the server keeps for itself. Pick another."
            )
    return name
