"""What the hall sees: every table at once, the projector, and what comes out of the printer."""

from collections.abc import Sequence
from typing import Literal, TypeVar

from litestar import get

from turnlog.domain.refusals import NotFound
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.rounds import RoundView
from turnlog.services.runtime.collation import alphabetical
from turnlog.services.web.rendering import Page
from turnlog.services.web.tournaments.context import (
    TOURNAMENT,
    PageContext,
    Seat,
    page_context,
    seats_by_name,
)
from turnlog.services.web.tournaments.listing import Listing, listing

Slides = Literal["seating", "standings", "clock", "join"]

_BOARDS_A_PAGE = 24
_PRINTED_AT_ONCE = 1000

T = TypeVar("T")


@get(f"{TOURNAMENT}/tables")
async def wall_page(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    round = await context.current_round()
    tables = await context.tables(round, _BOARDS_A_PAGE) if round else None
    return await context.page("wall", round=round, tables=tables)


@get(f"{TOURNAMENT}/projector")
async def projector_page(request: HttpRequest, tournament_id: str, show: Slides | None = None) -> Page:
    context = await page_context(request, tournament_id)
    round, standings = await context.current_round(), await context.standings()
    return await context.page(
        "projector",
        round=round,
        seats=await _seats(context, round) if round else [],
        standings=standings,
        ranked=await context.in_groups(standings, None),
        show=show,
    )


async def _seats(context: PageContext, round: RoundView) -> list[Seat]:
    return await context.request.queries.tournaments.derived(context.seen, round.number, seats_by_name, round)


async def _batch(request: HttpRequest, rows: Sequence[T]) -> Listing[T]:
    return await listing(request, rows, _PRINTED_AT_ONCE, lambda _: (0, ()))


async def _round_to_print(context: PageContext, number: int | None) -> RoundView:
    if not (number := number or context.tournament.current_round):
        raise NotFound("No round has been published yet, so there is nothing to print.")
    return await context.round(number)


@get(f"{TOURNAMENT}/print/seating")
async def seating_sheet(request: HttpRequest, tournament_id: str, round: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    shown = await _round_to_print(context, round)
    batch = await _batch(request, await _seats(context, shown))
    return await context.page("paper/seating", round=shown, seats=batch.rows, batch=batch)


@get(f"{TOURNAMENT}/print/slips")
async def result_slips(request: HttpRequest, tournament_id: str, round: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    shown = await _round_to_print(context, round)
    return await context.page("paper/slips", round=shown, batch=await _batch(request, shown.tables))


@get(f"{TOURNAMENT}/print/standings")
async def standings_sheet(request: HttpRequest, tournament_id: str, stage: int | None = None) -> Page:
    context = await page_context(request, tournament_id)
    standings = await context.standings(stage=stage)
    batch = await _batch(request, await context.in_groups(standings, stage))
    return await context.page("paper/standings", standings=standings, stage=stage, batch=batch)


@get(f"{TOURNAMENT}/print/codes")
async def code_cards(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    context.needs_staff()
    with_code = [each for each in await context.entrants() if each.code]
    unused = await in_thread(lambda: sorted(with_code, key=lambda each: alphabetical(each.name)))
    # Drawing a QR code takes a few milliseconds, so a large field prints in batches.
    return await context.page(
        "paper/codes", rows=await listing(request, unused, 60, lambda e: (e.number, [e.name]))
    )


@get(f"{TOURNAMENT}/print/poster")
async def join_poster(request: HttpRequest, tournament_id: str) -> Page:
    context = await page_context(request, tournament_id)
    context.needs_staff()
    return await context.page("paper/poster")


HANDLERS = (wall_page, projector_page, seating_sheet, result_slips, standings_sheet, code_cards, join_poster)
