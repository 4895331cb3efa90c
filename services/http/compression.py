"""Gzip for whole answers. A feed has no length, so it passes untouched.

Litestar's own compression would hold the event loop for as long as a large answer takes.
"""

import gzip
import re
import secrets
from typing import Any

from litestar.types import Message, Scope, Send

from turnlog.infra.scheduling import in_thread

LEAST_BYTES = 1024
IN_THREAD_BYTES = 32 * 1024
_LEVEL = 4
_MOST_PADDING = 100
_TEXT = re.compile(rb"text/|application/([\w.-]+\+)?(json|x-ndjson)")
_GZIP = re.compile(rb"\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))", re.IGNORECASE)
_HEADER_BYTES, _FLAGS_AT, _HAS_NAME = 10, 3, 0x08


def accepts_gzip(scope: Scope) -> bool:
    return any(name == b"accept-encoding" and _GZIP.search(value) for name, value in scope["headers"])


def compressing(scope: Scope, send: Send) -> Send:
    """The answer to a move is small and waited for, so it goes as it is."""
    if scope.get("method") in (None, "HEAD") or scope["path"].endswith("/commands"):
        return send
    start: Any = None

    async def sending(message: Message) -> None:
        nonlocal start
        if message["type"] == "http.response.start" and _is_worth_it(dict(message["headers"])):
            message["headers"] = [*message["headers"], (b"vary", b"accept-encoding")]
            if accepts_gzip(scope):
                start = message
                return
        if start:
            if message["type"] == "http.response.body" and not message.get("more_body"):
                body = message["body"]
                body = await in_thread(_gzip, body) if len(body) > IN_THREAD_BYTES else _gzip(body)
                kept = [header for header in start["headers"] if header[0] != b"content-length"]
                added = (b"content-encoding", b"gzip"), (b"content-length", b"%d" % len(body))
                start["headers"], message["body"] = [*kept, *added], body
            held, start = start, None
            await send(held)
        await send(message)

    return sending


def _is_worth_it(headers: dict[bytes, bytes]) -> bool:
    return (
        int(headers.get(b"content-length", 0)) >= LEAST_BYTES
        and b"content-encoding" not in headers
        and bool(_TEXT.match(headers.get(b"content-type", b"")))
    )


def _gzip(body: bytes) -> bytes:
    """With a file name of random length, to blur what the size tells of a secret in the page (BREACH)."""
    packed = gzip.compress(body, _LEVEL, mtime=0)
    header = bytearray(packed[:_HEADER_BYTES])
    header[_FLAGS_AT] = _HAS_NAME
    return b"%b%b\0%b" % (bytes(header), b"x" * secrets.randbelow(_MOST_PADDING), packed[_HEADER_BYTES:])
