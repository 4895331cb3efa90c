"""Addresses that a phone can reach, and their QR codes."""

from itertools import groupby
from typing import Annotated

import segno
from litestar import post
from msgspec import Meta, Struct

from turnlog.domain.refusals import TooLarge
from turnlog.services.http.requests import HttpRequest

_QUIET_ZONE = 4


class QrCode(Struct, frozen=True):
    url: str
    size: int
    outline: str
    """The dark modules as an SVG path, in a square of `size`."""


class QrRequest(Struct, frozen=True):
    path: Annotated[str, Meta(pattern="^/", max_length=300)]


def public_address(request: HttpRequest, path: str) -> str:
    """The person who shows a code may be on loopback, where no phone can follow. So the setting wins."""
    origin = request.services.settings.public_url or f"{request.scope['scheme']}://{request.url.netloc}"
    return origin.rstrip("/") + path


def qr_code(request: HttpRequest, path: str) -> QrCode:
    url = public_address(request, path)
    try:
        rows = segno.make_qr(url, error="m", mask=2).matrix  # Trying all eight masks takes ten times as long.
    except segno.DataOverflowError:
        raise TooLarge("That address is too long for a QR code.") from None
    strokes = []
    for y, row in enumerate(rows, _QUIET_ZONE):
        x = _QUIET_ZONE
        for dark, modules in groupby(row):
            length = len(list(modules))
            if dark:
                strokes.append(f"M{x} {y}h{length}v1h-{length}z")
            x += length
    return QrCode(url, len(rows) + 2 * _QUIET_ZONE, "".join(strokes))


@post("/qr", status_code=200)
async def make_qr_code(request: HttpRequest, data: QrRequest) -> QrCode:
    """A POST, since the path may hold a sign-in code, which belongs in no proxy's log."""
    return qr_code(request, data.path)
