"""Turns a template into a page, with the headers that every page has."""

from base64 import b64encode
from collections.abc import MutableMapping
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Any

import msgspec
from jinja2 import Environment, FileSystemLoader, StrictUndefined
from litestar import Response
from markupsafe import Markup

from turnlog.domain.games.registry import games
from turnlog.domain.moderation import AccountStatus
from turnlog.domain.text import ordinal
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.requests import COOKIE, HttpRequest, csrf_token
from turnlog.services.runtime.players import Player
from turnlog.services.web.assets import KIT, KIT_NAME, asset, imports_of
from turnlog.services.web.games import boards, default_options, presentation
from turnlog.services.web.qr import public_address, qr_code

Page = Response[str]

_POLICY = (
    "default-src 'none'; script-src 'self' '{import_map}'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = {
    "cache-control": "no-store",
    "referrer-policy": "same-origin",
    "x-frame-options": "DENY",
    "permissions-policy": "camera=(), microphone=(), geolocation=()",
}


def _json_block(value: Any) -> Markup:
    """JSON for a script element, which no text inside it can close."""
    return Markup(msgspec.json.encode(value).decode().replace("<", "\\u003c"))


@cache
def _import_map() -> Markup:
    """Lets a board in any package import the site's modules by one name."""
    return _json_block({"imports": {KIT_NAME: asset(KIT)}})


@cache
def _preload(name: str) -> Markup:
    """Without it, a browser finds a module's imports one round trip at a time."""
    link = Markup('<link rel="modulepreload" href="{}">')
    return Markup().join(link.format(asset(each)) for each in imports_of(name))


@cache
def _headers() -> dict[str, str]:
    """An import map can only be inline, so the policy allows it by its hash."""
    digest = b64encode(sha256(_import_map().encode()).digest()).decode()
    return _HEADERS | {"content-security-policy": _POLICY.format(import_map=f"sha256-{digest}")}


class _Templates(Environment):
    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        """A copy, since none changes. Jinja's own chain is slow, and is searched whole at each import."""
        return {**self.globals, **(d or {})}


TEMPLATES = _Templates(
    loader=FileSystemLoader(Path(__file__).parent / "templates"),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
TEMPLATES.globals.update(
    asset=asset,
    preload=_preload,
    games=games,
    game_names=lambda: {game.id: game.name for game in games()},
)
TEMPLATES.globals.update(
    boards=boards, default_options=default_options, presentation=presentation, import_map=_import_map
)
TEMPLATES.filters.update(json_block=_json_block, ordinal=ordinal)
_compiled: set[str] = set()


def session_of(viewer: Player | None, token: str | None) -> dict[str, Any]:
    """What a page's modules know of who is looking."""
    return {"player": viewer, "csrf": csrf_token(token) if token else None}


def _about_viewer(request: HttpRequest, viewer: Player | None, status: AccountStatus) -> dict[str, Any]:
    """A notice is read on each device apart, so that whoever got in by the admin's code cannot hide it."""
    cookies, settings = request.cookies, request.services.settings
    latest = f"{status.last_notice_at.timestamp():.6f}" if status.last_notice_at else None
    settled = status.recoverable or (viewer is not None and cookies.get("recovery-later") == viewer.id)
    closed = {"registration": settings.registration, "tournaments": settings.tournament_creation}
    return {
        "session": session_of(viewer, cookies.get(COOKIE))
        | {"moderates": status.moderates, "recovery_settled": settled},
        "viewer_status": status,
        "latest_notice": latest,
        "unread_notice": latest not in (None, cookies.get("notice-read")),
        "by_invitation": [what for what, setting in closed.items() if setting != "open"],
    }


def render_now(
    request: HttpRequest, template: str, viewer: Player | None, context: dict[str, Any], status: int = 200
) -> Page:
    theme = request.cookies.get("theme")
    shared = {
        "viewer": viewer,
        **_about_viewer(request, viewer, context.get("viewer_status") or AccountStatus()),
        "path": request.scope["path"],
        "theme": theme if theme in ("light", "dark") else None,
        "qr_code": partial(qr_code, request),
        "public_address": partial(public_address, request),
        "data": None,
        "link_preview": None,
    }
    html = TEMPLATES.get_template(template).render(shared | context)
    return Response(html, status_code=status, media_type="text/html", headers=_headers())


async def render(
    request: HttpRequest,
    template: str,
    viewer: Player | None,
    context: dict[str, Any],
    status: int = 200,
    *,
    short: bool = False,
) -> Page:
    """In a thread, so that neither a long page nor a template's first use holds the event loop.

    A page that is always `short` takes less than the trip to the thread, so it goes there only once.
    """
    if viewer:
        context = context | {"viewer_status": await request.queries.statuses.get(viewer.id)}
    if short and template in _compiled:
        return render_now(request, template, viewer, context, status)
    rendered = await in_thread(render_now, request, template, viewer, context, status)
    _compiled.add(template)
    return rendered


async def page(request: HttpRequest, template: str, **context: Any) -> Page:
    """The context's `data`, if it has any, reaches the page's modules as JSON."""
    return await render(request, template, await request.viewer(), context)
