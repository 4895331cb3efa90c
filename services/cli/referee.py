"""`turnlog referee`: answers rules questions, one JSON line for each."""

import io
import os
import sys
from collections.abc import Iterator
from typing import TextIO, cast

from turnlog.domain.file_types import wide_encoding
from turnlog.domain.referee import answer, refuse
from turnlog.domain.refusals import Malformed

LONGEST_LINE = 4 * 1024 * 1024


def referee() -> None:
    """Answer rules questions offline: JSON Lines on standard input, and one line out for each.

    A question has `game`, `position` and `actions`, and may have `options`, `dice`, `cards`,
    `rules_version` and `explain`.
    """
    try:
        for line in answers(cast(io.BufferedReader, sys.stdin.buffer)):
            sys.stdout.buffer.write(line + b"\n")
            sys.stdout.buffer.flush()
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Without this, Python complains as it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def answers(source: io.BufferedReader) -> Iterator[bytes]:
    text = _as_text(source)
    while line := text.readline(LONGEST_LINE + 1):
        if len(line.removesuffix("\n")) > LONGEST_LINE:
            while line and not line.endswith("\n"):
                line = text.readline(LONGEST_LINE)
            yield refuse(Malformed(f"A line may have {LONGEST_LINE:,} characters at most."))
        # Files that were joined end to end may have a byte order mark, or DOS's Ctrl-Z, on any line.
        elif question := line.lstrip("\ufeff").strip().removesuffix("\x1a"):
            yield answer(question)


def _as_text(source: io.BufferedReader) -> TextIO:
    """UTF-8, or the UTF-16 that Windows PowerShell writes. A bad byte spoils its own line alone."""
    if wide := wide_encoding(source.peek(4)):
        return io.TextIOWrapper(source, wide, "replace")
    return io.TextIOWrapper(source, "utf-8", "surrogateescape")
