"""Reads a board from the bytes of a JSON or TOML file, however an editor saved it."""

import json
import re
import tomllib
from codecs import BOM_UTF8
from functools import cache
from importlib.resources import files
from typing import Any

from turnlog.domain.file_types import other_format, wide_encoding
from turnlog.domain.games.shape_up.board import Board
from turnlog.domain.games.shape_up.board_check import MAX_BYTES, Repeated, check_board, quoted
from turnlog.domain.refusals import Malformed, TooLarge

_TOO_DEEP = "The file is nested far deeper than a board is."
# TOML's parser takes memory by the square of the number of parts in a key such as a.b.c.
_DEEP_KEY = re.compile(
    r"""(?:^|[\[{,])(?:[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.){0,99}+"|'[^'\n]{0,99}+')[ \t]*+\.){50}""",
    re.MULTILINE,
)


def read_board(data: bytes) -> Board:
    """The checked board in a file. Raises `Malformed`, naming the line, space or card, or `TooLarge`."""
    if len(data) > MAX_BYTES:
        raise TooLarge(f"A board file may have {MAX_BYTES} bytes at most.")
    text = re.sub(r"(?<!\r)\r++\n|\r", "\n", _decoded(data)).lstrip("\ufeff").rstrip("\x1a\x00")
    if not text.strip():
        raise Malformed("The file is empty. `turnlog board show` prints a board to start from.")
    try:
        return check_board(_parsed(text))
    except RecursionError:
        raise Malformed(_TOO_DEEP) from None


def default_board_toml() -> str:
    return files("turnlog.domain.games.shape_up").joinpath("default_board.toml").read_text("utf-8")


@cache
def default_board() -> Board:
    return read_board(default_board_toml().encode())


def _decoded(data: bytes) -> str:
    if kind := other_format(data):
        raise Malformed(f"This file is {kind}. Save the board as plain text.")
    wide = wide_encoding(data)
    # A file with UTF-8's mark is not in a code page, so a bad byte in it is damage.
    narrow = ["utf-8"] if data.startswith(BOM_UTF8) else ["utf-8", "windows-1252"]
    for encoding in [wide] if wide else narrow:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise Malformed("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.")


def _parsed(text: str) -> Any:
    # No TOML document opens with a brace, so the content tells the format and the file's name need not.
    # A comment or code fence above the brace is a fault, but one to report as JSON's.
    is_json = re.match(r"\s*(?:(?://|/\*|```)[^\n]*\n\s*)*(\{|\[\s*[{\]])", text)
    if not is_json and _DEEP_KEY.search(text):
        raise Malformed(_TOO_DEEP)
    try:
        if is_json:
            return json.loads(text, object_pairs_hook=_object, parse_float=_number)
        return tomllib.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        reason = f"{error.msg} (at line {error.lineno}, column {error.colno})"
        raise Malformed(f"The file is not valid JSON: {reason}.{_hint(text, reason)}") from None
    except tomllib.TOMLDecodeError as error:
        reason = str(error)[-200:]
        raise Malformed(f"The file is not valid TOML: {reason}.{_hint(text, reason)}") from None
    except ValueError:
        raise Malformed("The file has a number with far too many digits.") from None


def _number(text: str) -> int | float:
    """Some programs write 2 as 2.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _hint(text: str, reason: str) -> str:
    """Name the usual causes that a parser's own message hides."""
    found = re.search(r"at line (\d+), column (\d+)", reason)
    if not found:
        return ""
    lines = text.split("\n")
    before = "\n".join([*lines[: int(found[1]) - 1], lines[int(found[1]) - 1][: int(found[2]) - 1]])
    rest = text[len(before) :]
    if rest.startswith(tuple("“”‘’„«»")):
        return ' Use straight quotes ("), not curly ones.'
    if rest.startswith(("//", "/*", "```")):
        return " Remove the comment or code fence there. Only TOML has comments, and they start with #."
    if rest.startswith("\xa0"):
        return " Use an ordinary space there, not a no-break space."
    if rest.startswith(tuple("–—−")):
        return " Use a hyphen (-) for a minus sign."
    if rest.startswith(("]", "}")) and before.rstrip().endswith(","):
        return " Remove the comma before that bracket."
    return f" The line starts {quoted(lines[int(found[1]) - 1].strip())}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON's parser would keep the last of two fields with one name, and say nothing."""
    found: dict[str, Any] = {}
    for name, value in pairs:
        if name in found:
            return Repeated(pairs, name)
        found[name] = value
    return found
