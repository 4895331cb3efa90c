"""Recovery phrases: eight words from BIP 39's English list, which is 88 bits."""

import re
import unicodedata

from mnemonic import Mnemonic

from turnlog.domain.refusals import NotFound

WORDS = tuple(Mnemonic("english").wordlist)
LENGTH = 8
_KNOWN = frozenset(WORDS)


def typed_phrase(text: str) -> str:
    """A phrase as it was issued, however a person spaced or cased it. A refusal quotes none of it."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).casefold())
    if len(words) != LENGTH:
        raise NotFound(f"A recovery phrase has {LENGTH} words, and that has {len(words)}.")
    for number, word in enumerate(words, 1):
        if word not in _KNOWN:
            raise NotFound(f"Word {number} of that recovery phrase is misspelt.")
    return " ".join(words)
