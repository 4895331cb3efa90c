"""A tournament as a whole: creating it, its settings and staff, pausing and finishing."""

from datetime import datetime
from typing import Annotated

from litestar import delete, get, patch, post, put
from litestar.params import Parameter
from msgspec import UNSET, Meta, Struct

from turnlog.domain.match.terms import ADMIN
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.state import Tournament
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, VersionParameter, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.tournaments.requests import (
    TOURNAMENT,
    Why,
    after,
    execute,
    sender_of,
    unbanned_sender_of,
    viewer_of,
)
from turnlog.services.queries.views.tournaments import TournamentList, TournamentView
from turnlog.services.runtime.times import milliseconds
from turnlog.services.schemas.tournament_settings import Changes, LaterStage, NewTournament


class Appointment(Struct, frozen=True, forbid_unknown_fields=True):
    role: cmd.Role = "arbiter"


class Approval(Struct, frozen=True, forbid_unknown_fields=True):
    approved: bool = True


class Pausing(Why, frozen=True):
    as_of: Annotated[datetime, Meta(tz=True, description="Takes back the timeouts since then.")] | None = None


async def _shown(request: HttpRequest, state: Tournament, by: str) -> TournamentView:
    return await request.queries.tournaments.tournament(await after(request, state), by)


async def _send(
    request: HttpRequest, tournament_id: str, command: cmd.Command, reason: str | None = None
) -> TournamentView:
    return await request.queries.tournaments.tournament(
        *await execute(request, tournament_id, command, reason)
    )


@post("/")
async def create_tournament(request: HttpRequest, data: NewTournament) -> TournamentView:
    """Open a tournament. The caller is its director."""
    by, key = await unbanned_sender_of(request)
    await request.commands.admission.check_organizer(by)
    return await _shown(request, await request.commands.tournaments.create(by, data, key), by)


@get("/")
async def list_tournaments(
    request: HttpRequest,
    mine: Annotated[bool, Parameter(description="Only those that the caller runs or plays in.")] = False,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> TournamentList:
    """Newest first."""
    viewer = (await request.caller()).id if mine else await viewer_of(request)
    member = viewer if mine else None
    return await request.queries.tournaments.listed(viewer, member, whole_number(cursor), limit)


@get(TOURNAMENT)
async def show_tournament(
    request: HttpRequest, tournament_id: str, at: VersionParameter = None
) -> TournamentView:
    """A tournament as it stands, or as it stood at version `at`."""
    queries = request.queries.tournaments
    return await queries.tournament(await queries.load(tournament_id, at), await viewer_of(request))


@patch(TOURNAMENT)
async def change_tournament(request: HttpRequest, tournament_id: str, data: Changes) -> TournamentView:
    """Change any settings but those that the rounds already played depend on."""
    renames = any(getattr(data, text) is not UNSET for text in ("name", "description", "game"))
    by, _ = await (unbanned_sender_of if renames else sender_of)(request)
    state = await request.commands.settings.change(tournament_id, by, data)
    return await _shown(request, state, by)


@post(f"{TOURNAMENT}/cut", status_code=200)
async def make_cut(request: HttpRequest, tournament_id: str, data: LaterStage) -> TournamentView:
    """End the present stage with the rounds that it has had. The next round opens this stage."""
    by, key = await sender_of(request)
    return await _shown(request, await request.commands.settings.cut(tournament_id, by, data, key), by)


@delete(f"{TOURNAMENT}/cut", status_code=200)
async def undo_cut(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Put the stages back as they were before the cut, while the new one has no published round."""
    return await _send(request, tournament_id, cmd.UndoCut())


@delete(TOURNAMENT, status_code=200)
async def delete_tournament(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Delete it for good, and erase its names and texts. If a round was ever published, its record stays."""
    by, _ = await sender_of(request)
    state = await request.commands.settings.delete(tournament_id, by)
    if by == ADMIN != state.director:
        await request.commands.moderation.note("remove-tournament", state.director, state.id)
    return await _shown(request, state, by)


@put(f"{TOURNAMENT}/staff/{{player_id:str}}")
async def appoint_staff(
    request: HttpRequest, tournament_id: str, player_id: str, data: Appointment | None = None
) -> TournamentView:
    """Make a player an arbiter, or another director."""
    by, _ = await sender_of(request)
    role = (data or Appointment()).role
    state = await request.commands.settings.appoint(tournament_id, by, player_id, role)
    return await _shown(request, state, by)


@delete(f"{TOURNAMENT}/staff/{{player_id:str}}", status_code=200)
async def dismiss_staff(request: HttpRequest, tournament_id: str, player_id: str) -> TournamentView:
    """Take a player off the staff."""
    return await _send(request, tournament_id, cmd.SetRole(player_id, None))


@put(f"{TOURNAMENT}/approval")
async def approve_tournament(
    request: HttpRequest, tournament_id: str, data: Approval | None = None
) -> TournamentView:
    """From the admin: a match stays rated when this tournament's staff rule on it from now on."""
    return await _send(request, tournament_id, cmd.Approve((data or Approval()).approved))


@post(f"{TOURNAMENT}/join-code", status_code=200)
async def reissue_join_code(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Replace the join code. The old one stops working."""
    return await _send(request, tournament_id, cmd.ReissueCode(None))


@post(f"{TOURNAMENT}/pause", status_code=200)
async def pause_tournament(
    request: HttpRequest, tournament_id: str, data: Pausing | None = None
) -> TournamentView:
    """Stop the round's clock and every table, now or as of an earlier time."""
    data = data or Pausing()
    as_of = None if data.as_of is None else milliseconds(data.as_of.timestamp())
    return await _send(request, tournament_id, cmd.Pause(as_of), data.reason)


@post(f"{TOURNAMENT}/resume", status_code=200)
async def resume_tournament(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Start every table again, with each clock as it was."""
    return await _send(request, tournament_id, cmd.Resume())


@post(f"{TOURNAMENT}/finish", status_code=200)
async def finish_tournament(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Make the standings final. Refused while a table has no final result."""
    by, key = await sender_of(request)
    return await _shown(request, await request.commands.rounds.finish(tournament_id, by, key), by)


@post(f"{TOURNAMENT}/reopen", status_code=200)
async def reopen_tournament(request: HttpRequest, tournament_id: str) -> TournamentView:
    """Undo the finish."""
    return await _send(request, tournament_id, cmd.Reopen())


HANDLERS = (
    create_tournament,
    list_tournaments,
    show_tournament,
    change_tournament,
    make_cut,
    undo_cut,
    delete_tournament,
    appoint_staff,
    dismiss_staff,
    approve_tournament,
    reissue_join_code,
    pause_tournament,
    resume_tournament,
    finish_tournament,
    reopen_tournament,
)
