"""Decodes a file, in the encoding that the director chose or else the one that is detected."""

import codecs
import re
from contextlib import suppress
from typing import NamedTuple

from turnlog.domain.file_types import marked_encoding, other_format
from turnlog.domain.refusals import Malformed
from turnlog.domain.tournament.signups.code_pages import CODE_PAGES, guess_code_page

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16-le": "Unicode (UTF-16)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    **{name: page.label for name, page in CODE_PAGES.items()},
}
_SAME_AS = {
    "utf-8-sig": "utf-8",
    "utf-16": "utf-16-le",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "euc_jp": "euc_jis_2004",
    "gbk": "gb18030",
    "gb2312": "gb18030",
    "big5": "cp950",
    "euc_kr": "cp949",
    "tis-620": "cp874",
}
_ALSO_ACCEPTED = re.compile(r"iso8859-\d+|cp\d+|koi8-u|mac-\w+|big5hkscs|iso2022_jp|utf-32")

ADVICE = 'Save it as .xlsx or "CSV UTF-8" (in Excel, File > Save As), or paste the names, one on each line.'

# Byte order marks, padding with zeros, DOS's closing Ctrl-Z, a terminal's colours and a chat's code fences.
_PACKAGING = re.compile(r"\ufeff|\x00+|\x1a\s*+\Z|\x1b\[[\d;]*m|^```\w*(?=\s)|^```\Z", re.MULTILINE)
# Chats and address books put these around names, to steer line breaks and the direction of text.
_INVISIBLE = re.compile("[\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069]")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_MARKUP = re.compile(r'\s*(<(!doctype|html|\?xml|table)|\[\s*[{"]|\{\s*")', re.IGNORECASE)
_MOJIBAKE = re.compile("[ÃÄÅÈÎÏÐÑ×ØÙ][^\x00-\x7f]|[à-í][^\x00-\x7f]{2}")


class Decoded(NamedTuple):
    text: str
    encoding: str
    guessed: bool = False


def decode(data: bytes, chosen: str | None = None) -> Decoded:
    """Every line of the text ends in a line feed."""
    if kind := other_format(data):
        raise Malformed(f"This file is {kind}, not a list. {ADVICE}")
    decoded = _as_chosen(data, chosen) if chosen else _detected(data)
    text = _PACKAGING.sub("", decoded.text)
    if _CONTROL.search(text):
        raise Malformed(f"This file is not plain text. {ADVICE}")
    if _MARKUP.match(text):
        raise Malformed(f"This file is a web page, XML or JSON, not a list. {ADVICE}")
    lines = text.replace("\r\r\n", "\n").replace("\x85", "\n").splitlines()
    return decoded._replace(text="\n".join(map(mended, lines)) + "\n")


def mended(text: str) -> str:
    """Without invisible marks, and without the damage that UTF-8 takes when it is opened as Windows-1252."""
    if _MOJIBAKE.search(text):
        with suppress(UnicodeError):
            # Windows passes the five bytes that the code page lacks through as they are.
            text = b"".join(each.encode("latin-1" if each < "\xa0" else "cp1252") for each in text).decode()
    return _INVISIBLE.sub("", text)


def _as_chosen(data: bytes, chosen: str) -> Decoded:
    try:
        name = codecs.lookup(chosen.strip().lower().replace("windows-", "cp")).name
    except (LookupError, ValueError):
        name = ""
    if chosen.strip().lower() == "utf-16" and marked_encoding(data):
        return _detected(data)
    name = _SAME_AS.get(name, name)
    if name not in ENCODINGS and not _ALSO_ACCEPTED.fullmatch(name):
        raise Malformed(f'There is no encoding "{chosen[:40]}". The usual ones are {", ".join(ENCODINGS)}.')
    try:
        return Decoded(data.removeprefix(codecs.BOM_UTF8).decode(name), name)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Malformed(
            f"Line {line} is not in {ENCODINGS.get(name, name)}. Choose another encoding."
        ) from None


def _detected(data: bytes) -> Decoded:
    wide = marked_encoding(data)
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if wide is None and abs(odd - even) > max(1, len(data) // 12):
        wide = "utf-16-le" if odd > even else "utf-16-be"
    if wide is None and b"\x1b$B" in data:
        wide = "iso2022_jp"
    if wide:
        try:
            return Decoded(data.decode(wide), wide)
        except UnicodeDecodeError:
            raise Malformed(f"This file is not plain text, or it was cut short. {ADVICE}") from None
    if (text := _utf8(data)) is not None:
        return Decoded(text, "utf-8")
    lines = data.removeprefix(codecs.BOM_UTF8).splitlines()
    legacy = [line for line in lines if _utf8(line) is None]
    if (guess := guess_code_page(legacy)) is None:
        raise Malformed(f"The encoding of this file cannot be told. Choose one. Or: {ADVICE}")
    # A list that two programs have added to can be in two encodings. In the other scripts, a short line that
    # passes for UTF-8 does so by chance.
    mixed = bool(CODE_PAGES[guess.page].alphabets)
    text = "\n".join(_line(line, guess.page, mixed or len(line) > 7) for line in lines)
    return Decoded(text, guess.page, not guess.sure)


def _line(line: bytes, page: str, may_be_utf8: bool) -> str:
    with suppress(UnicodeDecodeError):
        return (may_be_utf8 and _utf8(line)) or line.decode(page)
    return line.decode()


def _utf8(data: bytes) -> str | None:
    try:
        return data.decode()
    except UnicodeDecodeError:
        return None
