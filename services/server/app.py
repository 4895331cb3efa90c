"""The ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from litestar import Litestar

from turnlog.infra.settings import Settings
from turnlog.services.http import (
    accounts,
    arbitration,
    feeds,
    health,
    history,
    leaderboards,
    matches,
    moderation,
    openapi,
    players,
    records,
    rematches,
    replays,
    seasons,
    talk,
    tournaments,
)
from turnlog.services.http.middleware import Middleware
from turnlog.services.http.requests import HttpRequest, Socket
from turnlog.services.runtime.limits import MAX_BODY_BYTES
from turnlog.services.web import errors
from turnlog.services.web import routes as site
from turnlog.services.wiring import serving


def create_app(settings: Settings) -> Middleware:
    """For a database that has been migrated."""

    @asynccontextmanager
    async def lifespan(app: Litestar) -> AsyncIterator[None]:
        async with serving(settings) as backend:
            app.state["services"] = backend.services
            yield

    return Middleware(
        Litestar(
            route_handlers=[
                players.ROUTES,
                accounts.ROUTES,
                moderation.ROUTES,
                matches.ROUTES,
                replays.ROUTES,
                rematches.ROUTES,
                feeds.ROUTES,
                arbitration.ROUTES,
                talk.ROUTES,
                leaderboards.ROUTES,
                history.ROUTES,
                records.ROUTES,
                tournaments.ROUTES,
                seasons.ROUTES,
                health.ROUTES,
                openapi.show_document,
                site.ROUTES,
            ],
            lifespan=[lifespan],
            request_class=HttpRequest,
            websocket_class=Socket,
            request_max_body_size=MAX_BODY_BYTES,
            exception_handlers={Exception: errors.respond},  # type: ignore[dict-item]
            openapi_config=openapi.config(),
            logging_config=None,
        )
    )
