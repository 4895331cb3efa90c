"""The staff's pages: creating a tournament, its settings, and the desk from which the day is run."""

from typing import Any

from litestar import get

from turnlog.domain.tournament.presets import PRESETS
from turnlog.domain.tournament.rules import Rules, newest_rules
from turnlog.domain.tournament.settings import MAX_TABLE_SIZE
from turnlog.domain.tournament.stages import stage_of
from turnlog.domain.tournament.standings import DEFAULT_TIEBREAKS, number, scoring
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.seasons import SeasonSummary
from turnlog.services.schemas import tournament_settings
from turnlog.services.schemas.tournament_settings import SettingsRequest
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.context import TOURNAMENT, WORDING, PageContext, page_context

_LEADERS = 10
_CANDIDATES = 500
_DISPUTES_COUNTED = 20


def _defaults(rules: Rules) -> dict[str, Any]:
    """What the settings form shows where nothing has been chosen."""
    sizes = range(2, MAX_TABLE_SIZE + 1)
    usual = {full: scoring(full).points for full in sizes}
    return {
        "points": {
            size: {full: [*map(number, usual[full][size])] for full in sizes if full >= size}
            for size in sizes
        },
        "tiebreaks": [name for name in DEFAULT_TIEBREAKS if name != "draw"],
        "all_tiebreaks": [name for name in rules.tiebreaks if name != "draw"],
        "presets": PRESETS,
        "clock": tournament_settings.DEFAULT_CLOCK,
        "join_seconds": tournament_settings.DEFAULT_JOIN_SECONDS,
        "max_rounds": tournament_settings.DEFAULT_MAX_ROUNDS,
    }


async def new_tournament_form(
    request: HttpRequest,
    like: SettingsRequest | None = None,
    name: str = "",
    season: SeasonSummary | None = None,
) -> Page:
    blank = SettingsRequest(name=name, game="", play="table", format="swiss", table_size=4)
    return await page(
        request,
        "tournaments/new.html",
        t=like or blank,
        season=season,
        defaults=_defaults(newest_rules()),
        data={"season": season and season.id, "options": like and like.options},
        **WORDING,
    )


@get("/tournaments/new")
async def new_tournament_page(request: HttpRequest) -> Page:
    return await new_tournament_form(request)


@get(f"{TOURNAMENT}/settings")
async def settings_page(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    context.needs_staff()
    claimed = [entrant for entrant in await context.entrants() if entrant.player_id]
    webhooks, directing = request.queries.webhooks, context.role == "director"
    return await context.page(
        "settings",
        {"options": context.tournament.options},
        defaults=_defaults(context.seen.state.rules),
        candidates=claimed[:_CANDIDATES],
        webhooks=await webhooks.listed(tournament_id, (await request.caller()).id) if directing else None,
    )


@get(f"{TOURNAMENT}/desk")
async def desk_page(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    context.needs_staff()
    seated, state = context.tournament.seated_rounds, context.seen.state
    numbers = [each.number for each in reversed(seated) if each.unfinished or each is seated[-1]]
    rounds = [await context.round(number) for number in numbers]
    queue = await request.queries.dossiers.queue(await request.caller(), state.id, 0, _DISPUTES_COUNTED)
    return await context.page(
        "desk",
        {"tables": context.tournament.play == "online"},
        rounds=[(round, await context.tables(round)) for round in rounds],
        outlook=await request.queries.tournaments.next_round(context.seen),
        standings=await context.standings(_LEADERS),
        disputes=queue.disputes,
        announcements=await request.queries.talk.announcements(state.id),
        roster=None if state.played else await context.roster(),
        **await _before_seating(context),
    )


async def _before_seating(context: PageContext) -> dict[str, Any]:
    """Those who would get no seat in the coming round, and those who missed the last but would get one."""
    state, seating = context.seen.state, context.tournament.next_step in ("seat", "publish")
    entrants = await context.entrants() if seating else []
    # In a single elimination, a forfeit puts its entrant out.
    last = state.played[-1] if seating and state.played else None
    tables = last.tables.values() if last and stage_of(state, last.stage).format != "elimination" else ()
    absent = {entrant for table in tables if table.result for entrant in table.result.forfeits}
    return {
        "not_checked_in": [each for each in entrants if each.status == "registered"],
        "no_shows": [each for each in entrants if each.id in absent and each.status == "active"],
    }


HANDLERS = (new_tournament_page, settings_page, desk_page)
