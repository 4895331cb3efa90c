"""A backup's file. Its first line gives the format and the SHA-256 of the rest, which is gzip.

In the gzip are a line of JSON, the `Manifest`, and then each of its tables in COPY's text form, up to a
line with a backslash and a dot.
"""

import gzip
import hashlib
import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

import msgspec
from msgspec import Struct

from turnlog.domain.refusals import Malformed

MAGIC = b"turnlog-backup "
FORMAT = 1
END_OF_TABLE = b"\\.\n"
CHUNK_BYTES = 1 << 20

_FIRST_LINE = re.compile(MAGIC + rb"([1-9]\d{0,5}) ([0-9a-f]{64})\n")


class Table(Struct, frozen=True):
    name: str
    columns: list[str]


class Manifest(Struct, frozen=True):
    taken_at: int
    events: int
    migrations: list[int]
    tables: list[Table]
    """Each comes after those that it refers to."""
    sequences: dict[str, int]


def _first_line(digest: str) -> bytes:
    return MAGIC + f"{FORMAT} {digest}\n".encode()


def _digest_of_rest(file: BinaryIO) -> str:
    digest = hashlib.sha256()
    while chunk := file.read(CHUNK_BYTES):
        digest.update(chunk)
    return digest.hexdigest()


@contextmanager
def writing(path: Path) -> Iterator[gzip.GzipFile]:
    """The file appears whole and on disk or not at all, and only its owner can read it."""
    descriptor, draft = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name[:100]}.")
    try:
        with open(descriptor, "w+b") as file:
            start = file.write(_first_line("0" * 64))
            with gzip.GzipFile("", "wb", compresslevel=3, fileobj=file, mtime=0) as content:
                yield content
            file.seek(start)
            digest = _digest_of_rest(file)
            file.seek(0)
            file.write(_first_line(digest))
            file.flush()
            os.fsync(descriptor)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class Archive:
    """A backup that has been checked against its hash. Its tables are read once, in order."""

    def __init__(self, file: BinaryIO) -> None:
        first = _FIRST_LINE.fullmatch(file.readline(100))
        if first is None:
            raise Malformed("That is not a Turnlog backup, or its first line is damaged.")
        if (found := int(first[1])) != FORMAT:
            raise Malformed(f"The backup has format {found}, and this Turnlog reads format {FORMAT}.")
        if _digest_of_rest(file) != first[2].decode():
            raise Malformed("The backup does not match its hash: it was cut off or altered.")
        file.seek(first.end())
        self._content = gzip.GzipFile(fileobj=file)
        try:
            self.manifest = msgspec.json.decode(self._content.readline(CHUNK_BYTES), type=Manifest)
        except (msgspec.DecodeError, gzip.BadGzipFile, EOFError) as error:
            raise Malformed(f"The backup's list of contents cannot be read: {error}.") from None

    def next_table(self) -> Iterator[bytes]:
        rows, size = list[bytes](), 0
        while (row := self._content.readline()) != END_OF_TABLE:
            if not row:
                raise Malformed("The backup ends in the middle of a table.")
            rows.append(row)
            if (size := size + len(row)) >= CHUNK_BYTES:
                yield b"".join(rows)
                rows, size = [], 0
        yield b"".join(rows)
