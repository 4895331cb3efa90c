"""Every route of the site. None of them is part of the API."""

from litestar import Router

from turnlog.services.web import (
    arbitration,
    assets,
    embeds,
    errors,
    link_previews,
    lobby,
    matches,
    moderation,
    people,
    qr,
    reference,
    rules,
    seasons,
    sessions,
    set_up,
    tournaments,
)

ROUTES = Router(
    "/",
    include_in_schema=False,
    route_handlers=[
        assets.static_file,
        errors.problem_page,
        qr.make_qr_code,
        sessions.ROUTES,
        arbitration.ROUTES,
        moderation.ROUTES,
        tournaments.ROUTES,
        embeds.ROUTES,
        *link_previews.HANDLERS,
        *seasons.HANDLERS,
        *lobby.HANDLERS,
        *matches.HANDLERS,
        *people.HANDLERS,
        *set_up.HANDLERS,
        reference.reference_page,
        rules.rules_page,
    ],
)
