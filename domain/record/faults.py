"""The errors of verification, and escaping of untrusted text for their messages."""

import unicodedata

MAX_QUOTED = 80


class BadEvent(Exception):
    """The first event of a stream that cannot be what an honest server wrote."""

    def __init__(self, version: int, why: str) -> None:
        super().__init__(why)
        self.version, self.why = version, why


class Uncheckable(Exception):
    """The record cannot be verified here, as when its game is not installed. No fault was found."""


def printable(text: str) -> str:
    """The text on one line, without terminal control characters or direction overrides."""
    if text.isprintable():
        return text
    return "".join(" " if c.isspace() else c if _is_harmless(c) else "\ufffd" for c in text)


def _is_harmless(character: str) -> bool:
    joiners = "\u200c\u200d"  # Persian, the Indic scripts and emoji need these.
    return character in joiners or unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def quoted(text: str) -> str:
    return printable(text if len(text) <= MAX_QUOTED else f"{text[:MAX_QUOTED]}...")
