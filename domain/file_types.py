"""Detects binary files, UTF-16 and UTF-32 from their first bytes."""

import codecs

_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or document (.xlsx, .ods, .numbers, .docx) or another zip file",
    b"\xd0\xcf\x11\xe0": "an Excel or Word file",
    b"%PDF-": "a PDF",
    b"{\\rtf": "rich text (.rtf)",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"\x1f\x8b": "compressed",
}

# UTF-32's mark begins with UTF-16's, so it comes first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}

# Two characters must agree, so that one stray NUL does not change how a whole file is read.
_ZEROS: dict[tuple[bool, ...], str] = {
    (True, False, True, False): "utf-16-be",
    (False, True, False, True): "utf-16-le",
}


def other_format(data: bytes) -> str | None:
    """What the file is if it is not plain text, in words that follow "This file is"."""
    return next((kind for start, kind in _NOT_TEXT.items() if data.startswith(start)), None)


def marked_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32, if a byte order mark says so."""
    return next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)


def wide_encoding(data: bytes) -> str | None:
    """UTF-16 or UTF-32 for JSON or TOML, even with no mark: they open in ASCII, so zero bytes show it."""
    return marked_encoding(data) or _ZEROS.get(tuple(byte == 0 for byte in data[:4]))
