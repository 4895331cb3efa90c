"""The staff's pages: creating a tournament, its settings, and the desk from which the day is run."""

from typing import Any, NamedTuple

from litestar import get

from turnlog.domain.tournament.drafts import is_stale
from turnlog.domain.tournament.settings import MAX_TABLE_SIZE
from turnlog.domain.tournament.stages import next_stage
from turnlog.domain.tournament.standings import DEFAULT_TIEBREAKS, TIEBREAKS, number, scoring
from turnlog.domain.tournament.state import Tournament
from turnlog.services.http.callers import Call
from turnlog.services.tournaments import choices
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.visit import TOURNAMENT, WORDING, visit

_LEADERS = 10
_CANDIDATES = 500
_DISPUTES_COUNTED = 20


class Outlook(NamedTuple):
    stale_draft: bool
    coming_stage: int | None
    """The stage of the next round, if there can be one, planned or not."""


def _outlook(state: Tournament) -> Outlook:
    return Outlook(state.draft is not None and is_stale(state, state.draft), next_stage(state))


def _defaults() -> dict[str, Any]:
    """What the settings form shows where nothing has been chosen."""
    sizes = range(2, MAX_TABLE_SIZE + 1)
    usual = {full: scoring(full).points for full in sizes}
    return {
        "points": {
            size: {full: [*map(number, usual[full][size])] for full in sizes if full >= size}
            for size in sizes
        },
        "tiebreaks": [name for name in DEFAULT_TIEBREAKS if name != "draw"],
        "all_tiebreaks": [name for name in TIEBREAKS if name != "draw"],
        "clock": choices.DEFAULT_CLOCK,
        "join_seconds": choices.DEFAULT_JOIN_SECONDS,
        "max_rounds": choices.DEFAULT_MAX_ROUNDS,
    }


@get("/tournaments/new")
async def new_tournament_page(request: Call) -> Page:
    blank = choices.Choices(name="", game="", play="table", format="swiss", table_size=4)
    return await page(request, "tournaments/new.html", t=blank, defaults=_defaults(), data={}, **WORDING)


@get(f"{TOURNAMENT}/settings")
async def settings_page(request: Call, tournament_id: str) -> Page:
    look = await visit(request, tournament_id)
    look.needs_staff()
    claimed = [entrant for entrant in await look.entrants() if entrant.player_id]
    webhooks, directing = request.backend.webhooks, look.role == "director"
    return await look.page(
        "settings",
        {"options": look.tournament.options},
        defaults=_defaults(),
        candidates=claimed[:_CANDIDATES],
        webhooks=await webhooks.listed(tournament_id, (await request.caller()).id) if directing else None,
    )


@get(f"{TOURNAMENT}/desk")
async def desk_page(request: Call, tournament_id: str) -> Page:
    look, backend = await visit(request, tournament_id), request.backend
    look.needs_staff()
    seated, state = look.tournament.seated_rounds, look.seen.state
    numbers = [each.number for each in reversed(seated) if each.unfinished or each is seated[-1]]
    rounds = [await look.round(number) for number in numbers]
    disputes, _ = await backend.dossiers.queue(await request.caller(), state.id, 0, _DISPUTES_COUNTED)
    return await look.page(
        "desk",
        {"tables": look.tournament.play == "online"},
        rounds=[(round, look.tables(round)) for round in rounds],
        outlook=await backend.tournaments.desk.recall(_outlook, state),
        standings=await look.standings(_LEADERS),
        disputes=disputes,
    )


HANDLERS = (new_tournament_page, settings_page, desk_page)
