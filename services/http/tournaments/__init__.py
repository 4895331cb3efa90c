"""The routes under /v1/tournaments."""

from litestar import Router

from turnlog.services.http.tournaments import (
    awards,
    entrants,
    events,
    imports,
    record,
    results,
    rounds,
    standings,
    tournament,
    webhooks,
)

ROUTES = Router(
    "/v1/tournaments",
    tags=["Tournaments"],
    route_handlers=[
        *tournament.HANDLERS,
        *events.HANDLERS,
        *entrants.HANDLERS,
        *awards.HANDLERS,
        *imports.HANDLERS,
        *rounds.HANDLERS,
        *results.HANDLERS,
        *standings.HANDLERS,
        *record.HANDLERS,
        *webhooks.HANDLERS,
    ],
)
