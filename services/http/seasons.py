"""The routes under /v1/seasons."""

from typing import Annotated

from litestar import Response, Router, delete, get, patch, post, put
from litestar.params import Parameter
from msgspec import Struct
from msgspec.structs import replace

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Malformed
from turnlog.domain.season.members import ERASED
from turnlog.domain.text import listed
from turnlog.domain.tournament.signups import MAX_BYTES
from turnlog.domain.tournament.signups.reading import PassedOver
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments import imports
from turnlog.services.http.tournaments.requests import after, sender_of, unbanned_sender_of, viewer_of
from turnlog.services.http.tournaments.standings import SEPARATORS, Separator, download
from turnlog.services.queries.views.seasons import (
    MemberList,
    MemberPage,
    SeasonList,
    SeasonStandings,
    SeasonSummary,
    SeasonView,
)
from turnlog.services.queries.views.tournaments import TournamentView
from turnlog.services.schemas.seasons import MemberChanges, MemberMerge, NewMember, NewSeason, SeasonChanges
from turnlog.services.schemas.tournament_settings import Changes

_SEASON = "/{season_id:str}"
_TOURNAMENT = f"{_SEASON}/tournaments/{{tournament_id:str}}"
_MEMBER = f"{_SEASON}/members/{{member_id:str}}"
_TICK = f"{_TOURNAMENT}/members/{{member_id:str}}"


class RosterImported(Struct, frozen=True):
    added: int
    warnings: list[str]
    passed_over: list[PassedOver]


async def _season(request: HttpRequest, season_id: str, by: str | None) -> SeasonView:
    return await request.queries.seasons.season(await request.queries.seasons.load(season_id), by)


async def _member(request: HttpRequest, season_id: str, member_id: str) -> MemberPage:
    return await request.queries.seasons.member(await request.queries.seasons.load(season_id), member_id)


@post("/")
async def create_season(request: HttpRequest, data: NewSeason) -> SeasonView:
    """Start a season. The caller is its organizer."""
    by, key = await unbanned_sender_of(request)
    await request.commands.admission.check_organizer(by)
    return await _season(request, (await request.commands.seasons.create(by, data, key)).id, by)


@get("/")
async def list_seasons(
    request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> SeasonList:
    """Those that the caller organizes, newest first."""
    return await request.queries.seasons.listed((await request.caller()).id, whole_number(cursor), limit)


@get(_SEASON)
async def show_season(request: HttpRequest, season_id: str) -> SeasonView:
    """A season, with its tournaments."""
    return await _season(request, season_id, await viewer_of(request))


@patch(_SEASON)
async def change_season(request: HttpRequest, season_id: str, data: SeasonChanges) -> SeasonView:
    """Change its name, or how it is counted. That applies to all of its tournaments."""
    by, _ = await unbanned_sender_of(request)
    await request.commands.seasons.change(season_id, by, data)
    return await _season(request, season_id, by)


@delete(_SEASON, status_code=200)
async def delete_season(request: HttpRequest, season_id: str) -> SeasonSummary:
    """Delete it for good, and erase its name and roster. Its tournaments stay."""
    by, _ = await sender_of(request)
    name = (await request.queries.seasons.load(season_id)).name
    owner = (await request.commands.seasons.delete(season_id, by)).owner
    if by == ADMIN != owner:
        await request.commands.moderation.note("remove-season", owner, season_id)
    return SeasonSummary(season_id, name)


@put(f"{_SEASON}/organizers/{{player_id:str}}")
async def appoint_organizer(request: HttpRequest, season_id: str, player_id: str) -> SeasonView:
    """Let a player organize it too. They direct the tournaments that are opened in it from now on."""
    by, _ = await sender_of(request)
    await request.commands.seasons.set_organizer(season_id, by, player_id, True)
    return await _season(request, season_id, by)


@delete(f"{_SEASON}/organizers/{{player_id:str}}", status_code=200)
async def dismiss_organizer(request: HttpRequest, season_id: str, player_id: str) -> SeasonView:
    """Take a player off its organizers."""
    by, _ = await sender_of(request)
    await request.commands.seasons.set_organizer(season_id, by, player_id, False)
    return await _season(request, season_id, by)


@post(f"{_SEASON}/tournaments")
async def open_season_tournament(request: HttpRequest, season_id: str, data: Changes) -> TournamentView:
    """Open its next tournament. Settings that are left out are as in its latest."""
    by, key = await unbanned_sender_of(request)
    await request.commands.admission.check_organizer(by)
    state = await request.commands.evenings.open(season_id, by, data, key)
    return await request.queries.tournaments.tournament(await after(request, state), by)


@put(_TOURNAMENT)
async def add_season_tournament(request: HttpRequest, season_id: str, tournament_id: str) -> SeasonView:
    """Count a tournament, whether it is to come, under way or over."""
    by, _ = await sender_of(request)
    await request.commands.seasons.add_tournament(season_id, by, tournament_id)
    return await _season(request, season_id, by)


@delete(_TOURNAMENT, status_code=200)
async def remove_season_tournament(request: HttpRequest, season_id: str, tournament_id: str) -> SeasonView:
    """Stop counting a tournament. It stays as it is."""
    by, _ = await sender_of(request)
    await request.commands.seasons.remove_tournament(season_id, by, tournament_id)
    return await _season(request, season_id, by)


@put(_TICK)
async def tick_member(request: HttpRequest, season_id: str, tournament_id: str, member_id: str) -> SeasonView:
    """Tick a member off: enter them in that tournament, and check them in."""
    by, _ = await unbanned_sender_of(request)
    await request.commands.evenings.tick(season_id, by, tournament_id, member_id)
    return await _season(request, season_id, by)


@delete(_TICK, status_code=200)
async def untick_member(
    request: HttpRequest, season_id: str, tournament_id: str, member_id: str
) -> SeasonView:
    """Take a member out of that tournament, unless they have been seated."""
    by, _ = await sender_of(request)
    await request.commands.evenings.untick(season_id, by, tournament_id, member_id)
    return await _season(request, season_id, by)


@get(f"{_SEASON}/standings")
async def show_season_standings(
    request: HttpRequest, season_id: str, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> SeasonStandings:
    """Best first, with every result that its tournaments have so far."""
    queries = request.queries.seasons
    return await queries.standings_page(await queries.load(season_id), whole_number(cursor), limit)


@get(f"{_SEASON}/standings.csv", media_type="text/csv")
async def export_season_standings(
    request: HttpRequest, season_id: str, separator: Separator = "comma"
) -> Response[bytes]:
    """The whole table, with a column for each tournament, for a spreadsheet."""
    whole = await request.queries.seasons.load(season_id)
    sheet = await request.queries.seasons.spreadsheet(whole, SEPARATORS[separator])
    return download(sheet, f"standings-{whole.state.id}")


@get(f"{_SEASON}/members")
async def list_members(
    request: HttpRequest, season_id: str, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> MemberList:
    """The roster and everyone who has entered, in alphabetical order."""
    queries = request.queries.seasons
    return await queries.members_page(await queries.load(season_id), whole_number(cursor), limit)


@post(f"{_SEASON}/members")
async def add_member(request: HttpRequest, season_id: str, data: NewMember) -> MemberPage:
    """Put somebody on the roster."""
    by, key = await unbanned_sender_of(request)
    (member_id,) = await request.commands.members.add(season_id, by, [data.name], key)
    return await _member(request, season_id, member_id)


@post(
    f"{_SEASON}/members/import",
    status_code=200,
    request_max_body_size=MAX_BYTES,
    operation_class=imports.TakesList,
    dependencies=imports.CHOICES,
)
async def import_members(
    request: HttpRequest,
    season_id: str,
    choices: imports.ListChoices,
    preview: imports.Preview = False,
    explain: imports.Explain = False,
    skip_entered: Annotated[bool, Parameter(description="Pass over names that are on the roster.")] = False,
) -> RosterImported | imports.ImportPreview:
    """Put everyone on a list on the roster, or nobody. It is read as a tournament's sign-up list is."""
    by, key = await unbanned_sender_of(request)
    found = await request.commands.imports.read_roster(
        season_id, by, await request.body(), choices, skip_entered, key
    )
    if found.problem and not (preview and explain):
        raise Malformed(found.problem)
    if preview:
        return imports.preview_of(found)
    added = await request.commands.members.add(season_id, by, [each.name for each in found.people], key)
    return RosterImported(len(added), found.warnings, found.passed_over)


@get(_MEMBER)
async def show_member(request: HttpRequest, season_id: str, member_id: str) -> MemberPage:
    """A member, with what each tournament gave them."""
    return await _member(request, season_id, member_id)


@patch(_MEMBER)
async def change_member(
    request: HttpRequest, season_id: str, member_id: str, data: MemberChanges
) -> MemberPage:
    """Rename a member, or put them back on the roster. Past tournaments keep the names that they had."""
    by, _ = await unbanned_sender_of(request)
    await request.commands.members.edit(season_id, by, member_id, data)
    return await _member(request, season_id, member_id)


@delete(_MEMBER, status_code=200)
async def remove_member(request: HttpRequest, season_id: str, member_id: str) -> SeasonView:
    """Take a member off the roster. Their results still count."""
    by, _ = await sender_of(request)
    await request.commands.members.remove(season_id, by, member_id)
    return await _season(request, season_id, by)


@post(f"{_MEMBER}/merge", status_code=200)
async def merge_member(request: HttpRequest, season_id: str, member_id: str, data: MemberMerge) -> MemberPage:
    """This member is that one, in past tournaments and in those to come."""
    by, key = await sender_of(request)
    await request.commands.members.merge(season_id, by, member_id, data.into, key)
    return await _member(request, season_id, data.into)


@delete(f"{_MEMBER}/merge", status_code=200)
async def unmerge_member(request: HttpRequest, season_id: str, member_id: str) -> SeasonView:
    """Undo this member's merge into another."""
    by, _ = await sender_of(request)
    await request.commands.members.unmerge(season_id, by, member_id)
    return await _season(request, season_id, by)


@delete(f"{_MEMBER}/entries/{{tournament_id:str}}", status_code=200)
async def part_entry(request: HttpRequest, season_id: str, member_id: str, tournament_id: str) -> SeasonView:
    """The entry in that tournament was a namesake's, who becomes a member of their own."""
    by, _ = await sender_of(request)
    await request.commands.members.part(season_id, by, member_id, tournament_id)
    return await _season(request, season_id, by)


@delete(f"{_MEMBER}/name", status_code=200)
async def erase_member_name(request: HttpRequest, season_id: str, member_id: str) -> MemberPage:
    """From an organizer or the member: erase their name, here and in the season's tournaments."""
    by, _ = await sender_of(request)
    before = await _member(request, season_id, member_id)
    left = await request.commands.members.erase_name(season_id, by, member_id)
    if not before.entries:
        return replace(before, name=ERASED, erased=True, on_roster=False, merged=[])
    advice = f"Only their own directors can erase the name in {listed(left)}." if left else None
    return replace(await _member(request, season_id, member_id), advice=advice)


ROUTES = Router(
    "/v1/seasons",
    tags=["Seasons"],
    route_handlers=[
        create_season,
        list_seasons,
        show_season,
        change_season,
        delete_season,
        appoint_organizer,
        dismiss_organizer,
        open_season_tournament,
        add_season_tournament,
        remove_season_tournament,
        tick_member,
        untick_member,
        show_season_standings,
        export_season_standings,
        list_members,
        add_member,
        import_members,
        show_member,
        change_member,
        remove_member,
        merge_member,
        unmerge_member,
        part_entry,
        erase_member_name,
    ],
)
