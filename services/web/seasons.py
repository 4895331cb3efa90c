"""The pages of seasons: the table, the ratings, the evenings, the roster and each member."""

from typing import Any, NamedTuple
from urllib.parse import urlencode

from litestar import get

from turnlog.domain.ratings import Skill
from turnlog.domain.refusals import Forbidden, Unauthenticated
from turnlog.infra.scheduling import in_thread
from turnlog.services.http.paging import Cursor, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.seasons import WholeSeason
from turnlog.services.queries.views.seasons import SeasonStanding, SeasonView
from turnlog.services.runtime.players import Player
from turnlog.services.web.rendering import Page, page, render
from turnlog.services.web.tournaments.context import WORDING
from turnlog.services.web.tournaments.directing import new_tournament_form
from turnlog.services.web.tournaments.listing import listing

_SEASON = "/seasons/{season_id:str}"
_LISTED = 30
_ROWS_A_PAGE = 200


class _Context(NamedTuple):
    request: HttpRequest
    viewer: Player | None
    whole: WholeSeason
    season: SeasonView

    def needs_organizer(self) -> None:
        if self.viewer is None:
            raise Unauthenticated("This page is for the season's organizers. Sign in first.")
        if not self.season.you_organize:
            raise Forbidden("This page is for the season's organizers.")

    def link(self, path: str = "", **query: object) -> str:
        given = urlencode({name: value for name, value in query.items() if value})
        return f"/seasons/{self.season.id}{path}{'?' if given else ''}{given}"

    async def page(self, template: str, **context: Any) -> Page:
        own = await self.request.queries.seasons.own_members(
            self.whole, self.viewer.id if self.viewer else None
        )
        shared = {"s": self.season, "link": self.link, "api": f"/v1/seasons/{self.season.id}", "own": own}
        return await render(self.request, f"seasons/{template}.html", self.viewer, WORDING | shared | context)


async def _context(request: HttpRequest, season_id: str) -> _Context:
    queries, viewer = request.queries.seasons, await request.viewer()
    whole = await queries.load(season_id)
    return _Context(request, viewer, whole, await queries.season(whole, viewer.id if viewer else None))


@get("/seasons")
async def seasons_page(request: HttpRequest, cursor: Cursor = None) -> Page:
    viewer = await request.viewer()
    own = await request.queries.seasons.listed(viewer.id, whole_number(cursor), _LISTED) if viewer else None
    return await page(request, "seasons/list.html", own=own)


@get(_SEASON)
async def table_page(request: HttpRequest, season_id: str) -> Page:
    context = await _context(request, season_id)
    every = await request.queries.seasons.standings(context.whole)
    rows = await listing(request, every, _ROWS_A_PAGE, lambda row: (row.rank, [row.name]))
    return await context.page("table", rows=rows)


def _by_rating(rows: list[SeasonStanding]) -> list[tuple[int, SeasonStanding]]:
    return list(enumerate(sorted((row for row in rows if row.tables), key=lambda row: -row.rating), 1))


@get(f"{_SEASON}/ratings")
async def ratings_page(request: HttpRequest, season_id: str) -> Page:
    context = await _context(request, season_id)
    every = await in_thread(_by_rating, await request.queries.seasons.standings(context.whole))
    rows = await listing(request, every, _ROWS_A_PAGE, lambda row: (row[0], [row[1].name]))
    return await context.page("ratings", rows=rows)


@get(f"{_SEASON}/evenings")
async def evenings_page(request: HttpRequest, season_id: str) -> Page:
    context, others = await _context(request, season_id), []
    if (viewer := context.viewer) and context.season.you_organize:
        own = await request.queries.tournaments.listed(viewer.id, viewer.id, 0, _LISTED)
        others = [each for each in own.tournaments if each.id not in context.whole.tournaments]
    return await context.page("evenings", others=others)


@get(f"{_SEASON}/evenings/new")
async def new_evening_page(request: HttpRequest, season_id: str) -> Page:
    context = await _context(request, season_id)
    context.needs_organizer()
    settings = await request.queries.seasons.next_settings(context.whole)
    return await new_tournament_form(request, settings, context.whole.next_title, context.season)


@get(f"{_SEASON}/members")
async def roster_page(request: HttpRequest, season_id: str) -> Page:
    context, queries = await _context(request, season_id), request.queries.seasons
    every = await queries.members(context.whole)
    rows = await listing(request, every, _ROWS_A_PAGE, lambda row: (0, [row.name]))
    duplicates = await queries.duplicates(context.whole) if context.season.you_organize else []
    return await context.page("roster", rows=rows, duplicates=duplicates)


@get(f"{_SEASON}/members/{{member_id:str}}")
async def member_page(request: HttpRequest, season_id: str, member_id: str) -> Page:
    context, queries = await _context(request, season_id), request.queries.seasons
    member = await queries.member(context.whole, member_id)
    results = member.standing.results if member.standing else []
    return await context.page(
        "member",
        member=member,
        ratings=[Skill().rating, *(each.rating for each in results if each.rating is not None)],
        others=await queries.merge_choices(context.whole, member.id) if context.season.you_organize else [],
    )


@get(f"{_SEASON}/settings")
async def settings_page(request: HttpRequest, season_id: str) -> Page:
    context = await _context(request, season_id)
    context.needs_organizer()
    members = await request.queries.seasons.members(context.whole)
    return await context.page("settings", candidates=[m for m in members if m.player_ids][:_ROWS_A_PAGE])


HANDLERS = (
    seasons_page,
    table_page,
    ratings_page,
    evenings_page,
    new_evening_page,
    roster_page,
    member_page,
    settings_page,
)
