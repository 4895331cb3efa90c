"""Validates and normalizes names and free text."""

import unicodedata

from turnlog.domain.refusals import Malformed

MAX_NAME = 80
MAX_REASON = 2000

# These reorder the text around them, so a name with one could disguise its neighbours in a list.
_DIRECTION_OVERRIDES = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(text: str, what: str = "A name", limit: int = MAX_NAME) -> str:
    """The name on one line, with single spaces and in Unicode's composed form."""
    name = " ".join(_checked(text, what, limit).replace("\ufeff", "").replace("\u200b", "").split())
    if not any(unicodedata.category(character)[0] in "LNPS" for character in name):
        raise Malformed(f"{what} cannot be empty.")
    return _within(name, what, limit)


def clean_reason(text: str, what: str = "A reason") -> str:
    reason = "\n".join(_checked(text, what, MAX_REASON).splitlines()).strip()
    if not reason:
        raise Malformed(f"{what} cannot be empty.")
    return _within(reason, what, MAX_REASON)


def _checked(text: str, what: str, limit: int) -> str:
    if len(text) > 4 * limit:
        _within(text, what, limit)
    for character in text:
        control = unicodedata.category(character) in ("Cc", "Cs") and character not in "\t\n\r"
        if control or character in _DIRECTION_OVERRIDES:
            raise Malformed(f"{what} cannot hold the character U+{ord(character):04X}.")
    return unicodedata.normalize("NFC", text)


def _within(text: str, what: str, limit: int) -> str:
    if len(text) > limit:
        raise Malformed(f"{what} has {limit} characters at most; this one has {len(text)}.")
    return text
