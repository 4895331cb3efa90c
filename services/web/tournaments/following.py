"""The pages that anybody may read. Staff and entrants get their own controls on them."""

import heapq
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from itertools import pairwise

from litestar import get

from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.auto_run import next_step
from turnlog.domain.tournament.commands import Draft, Publish
from turnlog.domain.tournament.state import Tournament
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.paging import Cursor, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.tournaments import EntrantPage, EntrantView, TournamentList
from turnlog.services.runtime.collation import base_letters
from turnlog.services.runtime.times import moment
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.tournaments.bracket import bracket_parts, draw_bracket
from turnlog.services.web.tournaments.context import TOURNAMENT, WORDING, PageContext, page_context
from turnlog.services.web.tournaments.listing import listing

_LISTED = 30
_LEADERS = 10
_ROWS_A_PAGE = 200
_EVENTS_A_PAGE = 100
_GROUPS_A_PAGE = 8
_WIDEST_CROSSTABLE = 64
_MERGE_CHOICES = 200


@get("/tournaments")
async def tournaments_page(request: HttpRequest, cursor: Cursor = None) -> Page:
    queries, viewer = request.queries.tournaments, await request.viewer()
    who, only_mine = viewer.id if viewer else None, bool(viewer) and "mine" in request.query_params
    listed = await queries.listed(who, who if only_mine else None, whole_number(cursor), _LISTED)
    mine = (
        await queries.listed(who, who, 0, 6)
        if who and not (cursor or only_mine)
        else TournamentList([], None)
    )
    return await page(
        request,
        "tournaments/list.html",
        listed=listed.tournaments,
        older=listed.next,
        only_mine=only_mine,
        mine=mine.tournaments,
        more_of_mine=mine.next,
        **WORDING,
    )


@get(TOURNAMENT)
async def overview_page(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    round = await context.current_round()
    tables = await context.tables(round) if round else None
    return await context.page(
        "overview", round=round, tables=tables, standings=await context.standings(_LEADERS)
    )


@get(f"{TOURNAMENT}/rounds/{{number:int}}")
async def round_page(request: HttpRequest, tournament_id: str, number: int) -> Page:
    context = await page_context(request, tournament_id)
    try:
        round = await context.round(number)
    except NotFound:  # Discarded or unpublished, perhaps from under those who have it open.
        return await context.page("no_round", number=number)
    return await context.page("round", round=round, tables=await context.tables(round))


@get(f"{TOURNAMENT}/rounds/{{number:int}}/tables/{{table_number:int}}")
async def table_page(request: HttpRequest, tournament_id: str, number: int, table_number: int) -> Page:
    context = await page_context(request, tournament_id)
    context.needs_staff()
    table = await request.queries.tournaments.table(context.seen, number, table_number)
    return await context.page("table", table=table)


@get(f"{TOURNAMENT}/standings")
async def standings_page(request: HttpRequest, tournament_id: str, stage: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    standings = await context.standings(stage=stage)
    entries = await context.in_groups(standings, stage)
    rows = await listing(request, entries, _ROWS_A_PAGE, lambda row: (row.rank, [row.name]))
    return await context.page("standings", standings=standings, rows=rows, stage=stage)


@get(f"{TOURNAMENT}/crosstable")
async def crosstable_page(request: HttpRequest, tournament_id: str, stage: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    begun = [s.number for s in context.tournament.stages if s.format == "round-robin" and s.played_rounds]
    stage, groups = stage or max(begun, default=None), None
    if stage in begun:
        every = (await request.queries.standings.crosstable(context.seen, stage)).groups
        groups = await listing(
            request, every, _GROUPS_A_PAGE, lambda g: (g.group or 0, [r.name for r in g.rows])
        )
    return await context.page("crosstable", groups=groups, stage=stage, widest=_WIDEST_CROSSTABLE)


@get(f"{TOURNAMENT}/bracket")
async def bracket_page(request: HttpRequest, tournament_id: str, stage: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    bracket = None
    with suppress(NotFound):  # A draft that is thrown away takes its bracket from under those who watch it.
        bracket = await request.queries.tournaments.bracket(context.seen, stage)
    if bracket is None:
        return await context.page("bracket", bracket=None)
    every = await request.queries.tournaments.derived(
        context.seen, bracket.stage, bracket_parts, bracket.slots, bracket.names
    )
    parts = await listing(request, every, 1, lambda part: (part.number, part.names))
    drawing = await in_thread(draw_bracket, parts.rows[0].slots, bracket.names) if parts.rows else None
    return await context.page("bracket", bracket=bracket, parts=parts, drawing=drawing, stage=stage)


@get(f"{TOURNAMENT}/entrants")
async def entrants_page(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    rows = await listing(
        request, await context.entrants(), _ROWS_A_PAGE, lambda row: (row.number, [row.name])
    )
    return await context.page("entrants", rows=rows, roster=await context.roster())


def _likest(entrant: EntrantView, everyone: Sequence[EntrantView]) -> list[EntrantView]:
    """The others, those first whose names are most like this one's, as a duplicate's would be."""

    def pairs(name: str) -> set[tuple[str, str]]:
        return set(pairwise(base_letters(name)))

    own, others = pairs(entrant.name), (each for each in everyone if each.id != entrant.id)
    return heapq.nlargest(_MERGE_CHOICES, others, key=lambda each: len(own & pairs(each.name)))


async def _sit_by(context: PageContext, entrant: EntrantPage) -> datetime | None:
    """When the viewer's own online seat is forfeited, if they have yet to take it."""
    latest = entrant.rounds[-1] if entrant.rounds else None
    if context.at or entrant.id != context.tournament.you.entrant_id or latest is None:
        return None
    if not (latest.table and latest.table.match_id) or latest.table.result:
        return None
    match = await context.request.queries.matches.show(latest.table.match_id, context.viewer, None)
    return match.deadline if match.status == "open" and context.viewer_id not in match.players else None


def _next_round_at(state: Tournament) -> datetime | None:
    """Known only where rounds follow on by themselves."""
    step = next_step(state)
    return moment(step[0]) if step and isinstance(step[1], Draft | Publish) else None


@get(f"{TOURNAMENT}/entrants/{{entrant_id:str}}")
async def entrant_page(request: HttpRequest, tournament_id: str, entrant_id: str) -> Page:
    context = await page_context(request, tournament_id)
    entrant, why = (
        await request.queries.tournaments.entrant(context.seen, entrant_id, context.viewer_id),
        None,
    )
    if context.scored and entrant.checked_in and entrant.status != "waiting":
        why = await request.queries.standings.why(context.seen, entrant_id)
    entrants = context.seen.state.entrants.values() if entrant.status == "waiting" else ()
    waiting = [each.id for each in entrants if each.status == "waiting"]
    return await context.page(
        "entrant",
        short=context.role is None,
        entrant=entrant,
        why=why,
        others=await in_thread(_likest, entrant, await context.entrants())
        if context.role == "director"
        else [],
        briefing=await request.queries.standings.briefing(context.seen, entrant_id),
        sit_by=await _sit_by(context, entrant),
        next_round_at=_next_round_at(context.seen.state),
        round=await context.current_round(),
        place_in_queue=waiting.index(entrant.id) + 1 if entrant.id in waiting else None,
    )


@get(f"{TOURNAMENT}/history")
async def history_page(request: HttpRequest, tournament_id: str, through: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    last = min(max(1, through or context.tournament.version), context.tournament.version)
    start = max(0, last - _EVENTS_A_PAGE)
    events = await request.queries.tournaments.events(context.seen.head, start, last - start)
    senders = await request.queries.players.find(event.by for event in events)
    return await context.page("history", events=events[::-1], older=start, senders=senders)


HANDLERS = (
    tournaments_page,
    overview_page,
    round_page,
    table_page,
    standings_page,
    crosstable_page,
    bracket_page,
    entrants_page,
    entrant_page,
    history_page,
)
