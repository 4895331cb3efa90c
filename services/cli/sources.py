"""Reading a record for `verify` and `replay`, and their exit codes."""

import io
import os
import re
import signal
import sys
from pathlib import Path
from typing import Annotated, NoReturn
from urllib.parse import parse_qs, urlsplit

import msgspec
from cyclopts import Parameter
from cyclopts.validators import Number

from turnlog.domain.record.faults import printable, quoted
from turnlog.domain.record.reading import MAX_BYTES
from turnlog.domain.record.verdict import Outcome

EXIT: dict[Outcome, int] = {"sound": 0, "unsound": 1, "uncheckable": 2}
DEFAULT_SECONDS = 600

Source = Annotated[str, Parameter(allow_leading_hyphen=True)]
MaxSeconds = Annotated[int, Parameter(validator=Number(gte=1, lte=10**6))]

_STREAM_IN_PATH = re.compile(r"(.*?)(?:/v1)?/[a-z]+/([mt]_\w+)(?:/.*)?")
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


def usage_error(why: str) -> NoReturn:
    print(f"turnlog: {printable(why)}", file=sys.stderr)
    sys.exit(2)


def configure_stdout() -> None:
    """Escape what the terminal cannot encode, and exit quietly on a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if hasattr(signal, "SIGPIPE"):
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)


def read_file(path: str | Path, limit: int = MAX_BYTES) -> bytes:
    """One byte past the limit at most, so that the reader can tell that there was more."""
    try:
        if path == "-":
            return sys.stdin.buffer.read(limit + 1)
        with open(path, "rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        usage_error(f"Cannot read {path}: {error.strerror}.")


def read_source(source: str) -> bytes:
    """A file, standard input, or the address of a match or a tournament: its page, or any of its routes."""
    return _download(source) if source.lower().startswith(("http://", "https://")) else read_file(source)


def _download(address: str) -> bytes:
    import httpx  # Slow to import, and a file needs none of it.

    try:
        parts = urlsplit(address)
        if not (found := _STREAM_IN_PATH.fullmatch(parts.path)):
            usage_error("The address names no match. Give one like http://HOST/v1/matches/ID.")
        kind = "matches" if found[2].startswith("m_") else "tournaments"
        url = f"{parts.scheme}://{parts.netloc}{found[1]}/v1/{kind}/{found[2]}/record"
        token, invite = os.environ.get("TURNLOG_TOKEN", "").strip(), parse_qs(parts.query).get("invite")
        with httpx.stream(
            "GET",
            url,
            params={"invite": invite[0]} if invite else None,
            headers={"Authorization": f"Bearer {token}"} if token else None,
            timeout=60,
            trust_env=parts.hostname not in _LOOPBACK,
        ) as response:
            data = bytearray()
            for chunk in response.iter_bytes():
                data += chunk
                if len(data) > MAX_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL, ValueError) as error:
        usage_error(f"Cannot fetch the record ({type(error).__name__}). Check the address and TURNLOG_TOKEN.")
    if response.status_code != 200:
        usage_error(f"The server answered {response.status_code}. {_detail(data)}")
    return bytes(data)


class _Problem(msgspec.Struct):
    detail: str


def _detail(body: bytearray) -> str:
    try:
        return quoted(msgspec.json.decode(body, type=_Problem).detail)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return "It may not be a Turnlog server."
