"""Decodes a file by detecting its encoding."""

import codecs
import re
import unicodedata
from contextlib import suppress

from turnlog.domain.file_types import marked_encoding, other_format
from turnlog.domain.refusals import Malformed

_ADVICE = 'Save it as "CSV UTF-8" (in Excel, File > Save As), or paste the names, one on each line.'

# In order of preference, where two read equally well.
_CODE_PAGES = ("cp1252", "mac_roman", "cp1250", "cp850", "cp1251")

# Byte order marks, padding with zeros, DOS's closing Ctrl-Z, a terminal's colours and a chat's code fences.
_PACKAGING = re.compile(r"\ufeff|\x00+|\x1a\s*\Z|\x1b\[[\d;]*m|^```\w*(?=\s)|^```\Z", re.MULTILINE)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MARKUP = re.compile(r'\s*(<(!doctype|html|\?xml|table)|\[\s*[{"]|\{\s*")', re.IGNORECASE)
_HIGH_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_PUNCTUATION = "’‘“”„–—…•€£°«»\xa0"


def decode(data: bytes) -> str:
    """The text, with every line ending in a line feed."""
    if kind := other_format(data):
        raise Malformed(f"This file is {kind}, not a list in plain text. {_ADVICE}")
    text = _PACKAGING.sub("", _text(data))
    if _CONTROL.search(text):
        raise Malformed(f"This file is not plain text. {_ADVICE}")
    if _MARKUP.match(text):
        raise Malformed(f"This file is a web page, XML or JSON, not a list in plain text. {_ADVICE}")
    lines = text.replace("\r\r\n", "\n").replace("\x85", "\n").splitlines()
    return "\n".join(map(_undo_mojibake, lines)) + "\n"


def _text(data: bytes) -> str:
    wide = marked_encoding(data)
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if wide is None and abs(odd - even) > max(1, len(data) // 12):
        wide = "utf-16-le" if odd > even else "utf-16-be"
    if wide:
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise Malformed(f"This file is not plain text, or it was cut short. {_ADVICE}") from None
    with suppress(UnicodeDecodeError):
        return data.decode()
    # Line by line, as a list that two programs have added to can be in two encodings.
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    legacy = [line for line in lines if _utf8(line) is None]
    page = _code_page(b"\n".join(legacy))
    try:
        return "\n".join(_utf8(line) or line.decode(page) for line in lines)
    except UnicodeDecodeError:
        raise Malformed(f"The encoding of this file cannot be told. {_ADVICE}") from None


def _utf8(line: bytes) -> str | None:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return None


def _code_page(data: bytes) -> str:
    """Choose the code page in which the words with accents look most like words."""
    words = [word for word in dict.fromkeys(_HIGH_WORD.findall(data)) if not word.isascii()][:2000]
    oddities = {
        page: sum(_is_odd(word[:100].decode(page, "replace")) for word in words) for page in _CODE_PAGES
    }
    best = min(_CODE_PAGES, key=oddities.__getitem__)
    if oddities[best] > max(1, len(words) // 3):
        raise Malformed(f"The encoding of this file cannot be told. {_ADVICE}")
    return best


def _is_odd(word: str) -> bool:
    if re.search(r"\w[‘“”„…•€£°«»]\w|\w[–—][a-z]|[a-z][‘“„•«]$|[ƒªºµˆˇ]\w|[a-z][ƒµˆˇ]", word):
        return True
    for part in re.split(f"[{_PUNCTUATION}]", word):
        if part.isascii():
            continue
        if not part.isalpha():
            return True
        scripts = {unicodedata.name(letter, "").split()[0] for letter in part if letter not in "ªº"}
        accents = sum(not letter.isascii() for letter in part)
        if len(scripts) > 1 or (scripts == {"LATIN"} and accents == len(part) > 2):
            return True
        shouted = len(part) > 2 and part.replace("ß", "").isupper()
        if not shouted and any(letter.isupper() and not letter.isascii() for letter in part[1:]):
            return True
    return False


def _undo_mojibake(line: str) -> str:
    """Undo UTF-8 that a spreadsheet opened as Windows-1252 and saved again, as in "ZoÃ«"."""
    if re.search("[ÃÄÅÐÑ][^\x00-\x7f]|â€", line):
        with suppress(UnicodeError):
            return line.encode("cp1252").decode()
    return line
