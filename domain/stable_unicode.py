"""Text operations for the rules, which give the same answer whichever Unicode tables a Python has."""

import unicodedata
from itertools import groupby

WHITESPACE = (
    "\t\n\v\f\r\x1c\x1d\x1e\x1f \x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009"
    "\u200a\u2028\u2029\u202f\u205f\u3000"
)
"""What `str.strip` removes in Unicode 14."""


def composed(text: str) -> str:
    """NFC, among the characters of Unicode 3.2 only. Any others are left as they are.

    Unicode never changes how characters that it has assigned compose, and every Python has the list for 3.2.
    Each part of a text in NFC is in NFC too, so whatever any version has composed stays the same here.
    """
    if text.isascii():
        return text
    runs = groupby(text, lambda character: unicodedata.ucd_3_2_0.category(character) != "Cn")
    return "".join(unicodedata.normalize("NFC", "".join(run)) if old else "".join(run) for old, run in runs)
