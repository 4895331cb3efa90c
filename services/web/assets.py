"""Stylesheets, modules and pictures, served from memory under an address that changes when any of them does.

The digest is a folder and not a query, so that one module's relative import of another carries it too.
"""

import gzip
import hashlib
import posixpath
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from litestar import Response, get

from turnlog.domain.games.registry import games
from turnlog.domain.games.web_folder import web_folder
from turnlog.domain.refusals import NotFound
from turnlog.services.http.compression import accepts_gzip
from turnlog.services.http.requests import HttpRequest

_FOLDER = Path(__file__).parent / "static"
_MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".webp": "image/webp",
}
_ON_EVERY_PAGE = ("tokens", "layout", "components", "boards")
"""These sheets are sent as one, which saves a slow line some round trips."""
KIT_NAME, KIT = "turnlog/board", "js/boards/kit.js"
_STATIC_IMPORT = re.compile(rb"""^(?:import|export)\s(?:[^;"']*?\sfrom\s)?["']([^"']+)["'];""", re.MULTILINE)


class _Assets(NamedTuple):
    digest: str
    files: dict[str, bytes]


@cache
def _assets() -> _Assets:
    folders = {"": _FOLDER} | {f"games/{game.id}/": web_folder(game) for game in games()}
    files = {
        prefix + path.relative_to(folder).as_posix(): path.read_bytes()
        for prefix, folder in folders.items()
        if folder
        for path in sorted(folder.rglob("*"))
        if path.suffix in _MEDIA_TYPES
    }
    files["css/site.css"] = b"".join(files[f"css/{name}.css"] for name in _ON_EVERY_PAGE)
    for number, game in enumerate(games()):
        if (draws := f"games/{game.id}/draws.js") in files:
            lines = f'import draws{number} from "../../{draws}";\nDRAWS["{game.id}"] = draws{number};\n'
            files["js/signing/dice.js"] += lines.encode()
    return _Assets(hashlib.sha256(repr(files).encode()).hexdigest()[:12], files)


@cache
def _compressed(name: str) -> bytes:
    return gzip.compress(_assets().files[name])


def asset(name: str) -> str:
    """The address of a file under `static/`, or in a game's `web/` as `games/ID/NAME`."""
    return f"/static/{_assets().digest}/{name}"


def _resolved(module: str, target: str) -> str:
    return (
        KIT if target == KIT_NAME else posixpath.normpath(posixpath.join(posixpath.dirname(module), target))
    )


@cache
def imports_of(name: str) -> tuple[str, ...]:
    """Every module that must load before this one can run."""
    files, found = _assets().files, [name]
    for module in found:
        for target in map(bytes.decode, _STATIC_IMPORT.findall(files[module])):
            if (path := _resolved(module, target)) in files and path not in found:
                found.append(path)
    return tuple(found[1:])


def text_of(name: str) -> str:
    return _assets().files[name].decode()


@cache
def inline_import_map(name: str) -> dict[str, dict[str, str]]:
    """An import map that holds a module and all that it imports, for a page that is saved as one file."""

    def inline(module: str) -> str:
        # A `data:` address has no folder, so each import is by the name that the map gives.
        source = _STATIC_IMPORT.sub(
            lambda found: found[0].replace(found[1], _resolved(module, found[1].decode()).encode()),
            _assets().files[module],
        )
        return "data:text/javascript;charset=utf-8," + quote(source, safe=" !$&'()*+,/:;=@[]{}|")

    return {"imports": {module: inline(module) for module in (name, *imports_of(name))}}


def library_licences() -> dict[str, str]:
    """By the library's folder in `static/vendor`."""
    return {path.parent.name: path.read_text("utf-8") for path in sorted(_FOLDER.glob("vendor/*/LICENSE"))}


def has_asset(name: str) -> bool:
    return name in _assets().files


@get("/static/{digest:str}/{name:path}")
async def static_file(request: HttpRequest, digest: str, name: str) -> Response[bytes]:
    """A page from before an upgrade still gets its modules, but may not keep them."""
    name = name.lstrip("/")
    if not has_asset(name):
        raise NotFound("There is no such file.")
    keep = "public, max-age=31536000, immutable" if digest == _assets().digest else "no-store"
    headers, body = {"cache-control": keep, "vary": "accept-encoding"}, _assets().files[name]
    if accepts_gzip(request.scope):
        headers["content-encoding"], body = "gzip", _compressed(name)
    return Response(body, media_type=_MEDIA_TYPES[Path(name).suffix], headers=headers)
