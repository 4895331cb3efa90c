"""Normalizes the encoding, line ends and JSON spacing that an editor or a tool may have changed."""

import codecs
import io
import json
from collections.abc import Iterator

import msgspec

from turnlog.domain.chain import one_line
from turnlog.domain.file_types import wide_encoding

_END_OF_FILE = b"\x1a"
"""Some DOS tools still add one."""


def as_utf8(data: bytes) -> bytes:
    """UTF-8 with no byte order mark. What cannot be decoded is left to spoil the line that it is in."""
    if encoding := wide_encoding(data):
        data = data.decode(encoding, "replace").encode()
    return data.removeprefix(codecs.BOM_UTF8).removeprefix(codecs.BOM_UTF8).removesuffix(_END_OF_FILE)


def numbered_lines(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The lines that hold something, each with the number that an editor shows for it."""
    text = as_utf8(data)
    for number, line in enumerate(io.BytesIO(text if b"\n" in text else text.replace(b"\r", b"\n")), 1):
        if content := line.strip(b" \t\r\n"):
            yield number, content


class RepeatedField(Exception):
    """A JSON key occurs twice. Parsers differ on which counts, so the line could mislead a reader."""


def as_exported(line: bytes) -> bytes | None:
    """The line with the spacing and escapes of an export, or None if it is not JSON."""
    try:
        exported = one_line(msgspec.json.decode(line))
        if exported != line:
            json.loads(line.decode(), object_pairs_hook=_refuse_repeats)
    except (msgspec.DecodeError, ValueError, RecursionError):
        return None
    return exported


def _refuse_repeats(fields: list[tuple[str, object]]) -> None:
    seen = set()
    for name, _ in fields:
        if name in seen:
            raise RepeatedField(name)
        seen.add(name)
