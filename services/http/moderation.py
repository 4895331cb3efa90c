"""Reports, bans, roles, removals, invitations and the moderators' log."""

from datetime import datetime
from typing import Annotated

from litestar import Router, delete, get, post, put
from litestar.params import Parameter
from msgspec import Meta, Struct

from turnlog.domain.moderation import AccountStatus, InvitedAs, ReportKind, Role
from turnlog.domain.refusals import Malformed
from turnlog.services.http.accounts import PLAYER, own_account
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, whole_number
from turnlog.services.http.players import counting_wrong_codes
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.moderation import InvitationList, ModerationLog, ReportQueue
from turnlog.services.runtime.limits import REPORTS_BY_ADDRESS, REPORTS_BY_PLAYER
from turnlog.services.schemas.fields import Reason, Short

Id = Annotated[str, Meta(pattern=r"^[0-9a-z_]{1,64}$")]
QueryReason = Annotated[str | None, Parameter(description="For a client that cannot give DELETE a body.")]


class Grounds(Struct, frozen=True, forbid_unknown_fields=True):
    reason: Reason


class NewBan(Grounds, frozen=True):
    until: Annotated[datetime, Meta(tz=True)] | None = None


class NewAbuseReport(Grounds, frozen=True):
    kind: ReportKind
    subject: Id
    """The id of the player, message, tournament or season."""
    tournament_id: Id | None = None
    """For the name that a player has in this tournament."""


class FiledReport(Struct, frozen=True):
    id: str


class NewInvitation(Grounds, frozen=True):
    role: InvitedAs = "player"
    uses: Annotated[int, Meta(ge=1, le=10_000)] = 1
    days: Annotated[int, Meta(ge=1, le=365)] = 7


class IssuedInvitation(Struct, frozen=True):
    id: str
    code: str


class GivenInvitation(Struct, frozen=True, forbid_unknown_fields=True):
    code: Short


def _reason(data: Grounds | None, in_query: str | None) -> str:
    if (reason := data.reason if data else in_query) is None:
        raise Malformed("This takes a `reason`, in the body or in the query.")
    return reason


async def _moderating(request: HttpRequest, player_id: str) -> tuple[str, str]:
    """The moderator's id, and the player's with `me` resolved."""
    by = (await request.moderator()).id
    return by, by if player_id == "me" else player_id


@post("/reports")
async def file_report(request: HttpRequest, data: NewAbuseReport) -> FiledReport:
    """Report a name, a message, a tournament or a season. Only moderators see who did."""
    player = await request.refuse_banned(await request.player())
    request.services.limits.spend(REPORTS_BY_PLAYER, player.id)
    request.services.limits.spend(REPORTS_BY_ADDRESS, request.address)
    key = await request.key(player)
    return FiledReport(
        await request.commands.reports.add(
            player.id, data.kind, data.subject, data.tournament_id, data.reason, key
        )
    )


@get("/reports")
async def list_reports(
    request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> ReportQueue:
    """For moderators: the open reports, oldest first. Renaming or removing a thing settles its reports."""
    await request.moderator()
    return await request.queries.moderation.reports(whole_number(cursor), limit)


@delete("/reports/{report_id:str}")
async def dismiss_report(
    request: HttpRequest, report_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> None:
    """As a moderator, dismiss a report, and every other of the same thing."""
    await request.commands.reports.dismiss((await request.moderator()).id, report_id, _reason(data, reason))


@get(f"{PLAYER}/status")
async def show_status(request: HttpRequest, player_id: str) -> AccountStatus:
    """A player's roles, ban and held name. For them and the moderators."""
    if player_id in ("me", (caller := await request.caller()).id):
        return await request.queries.statuses.get(caller.id)
    await request.moderator()
    return await request.queries.statuses.get((await request.queries.players.get(player_id)).id)


@put(f"{PLAYER}/ban")
async def ban_player(request: HttpRequest, player_id: str, data: NewBan) -> AccountStatus:
    """As a moderator, forbid a player to create, join, talk or rename: until a time, or for good."""
    by, player_id = await _moderating(request, player_id)
    await request.commands.moderation.ban(by, player_id, data.reason, data.until)
    return await request.queries.statuses.get(player_id)


@delete(f"{PLAYER}/ban", status_code=200)
async def lift_ban(
    request: HttpRequest, player_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> AccountStatus:
    """As a moderator, lift a ban."""
    by, player_id = await _moderating(request, player_id)
    await request.commands.moderation.lift_ban(by, player_id, _reason(data, reason))
    return await request.queries.statuses.get(player_id)


@put(f"{PLAYER}/roles/{{role:str}}")
async def give_role(request: HttpRequest, player_id: str, role: Role, data: Grounds) -> AccountStatus:
    """As the admin, appoint a moderator. As a moderator, appoint an organizer."""
    by, player_id = await _moderating(request, player_id)
    await request.commands.moderation.set_role(by, player_id, role, data.reason, holds=True)
    return await request.queries.statuses.get(player_id)


@delete(f"{PLAYER}/roles/{{role:str}}", status_code=200)
async def take_role(
    request: HttpRequest, player_id: str, role: Role, data: Grounds | None = None, reason: QueryReason = None
) -> AccountStatus:
    """Dismiss a moderator or an organizer."""
    by, player_id = await _moderating(request, player_id)
    await request.commands.moderation.set_role(by, player_id, role, _reason(data, reason), holds=False)
    return await request.queries.statuses.get(player_id)


@delete("/moderation/messages/{message_id:str}")
async def remove_message(
    request: HttpRequest, message_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> None:
    """As a moderator, erase a message or an announcement."""
    by = (await request.moderator()).id
    await request.commands.moderation.remove_message(by, message_id, _reason(data, reason))


@delete("/moderation/tournaments/{tournament_id:str}")
async def remove_tournament(
    request: HttpRequest, tournament_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> None:
    """As a moderator, delete a tournament, as its director could."""
    by = (await request.moderator()).id
    await request.commands.moderation.remove_tournament(by, tournament_id, _reason(data, reason))


@delete("/moderation/seasons/{season_id:str}")
async def remove_season(
    request: HttpRequest, season_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> None:
    """As a moderator, delete a season. Its tournaments stay."""
    await request.commands.moderation.remove_season(
        (await request.moderator()).id, season_id, _reason(data, reason)
    )


@get("/moderation/log")
async def list_acts(
    request: HttpRequest,
    player: Annotated[str | None, Parameter(max_length=100, description="Only those about them.")] = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> ModerationLog:
    """For moderators: what they and the admin have done, newest first."""
    await request.moderator()
    return await request.queries.moderation.acts(player, whole_number(cursor), limit)


@post("/invitations")
async def issue_invitation(request: HttpRequest, data: NewInvitation) -> IssuedInvitation:
    """As a moderator, make a code to register with, or to create tournaments too. It is shown only here."""
    by = await request.moderator()
    key = await request.key(request.token() or by.id)
    made = await request.commands.admission.invite(by.id, data.role, data.uses, data.days, data.reason, key)
    return IssuedInvitation(*made)


@get("/invitations")
async def list_invitations(
    request: HttpRequest, cursor: Cursor = None, limit: Limit = DEFAULT_LIMIT
) -> InvitationList:
    """For moderators: the invitations that can still be used."""
    await request.moderator()
    return await request.queries.moderation.invitations(cursor, limit)


@delete("/invitations/{invitation_id:str}")
async def withdraw_invitation(
    request: HttpRequest, invitation_id: str, data: Grounds | None = None, reason: QueryReason = None
) -> None:
    """As a moderator, end an invitation. Those who have used it stay."""
    by = (await request.moderator()).id
    await request.commands.admission.withdraw(by, invitation_id, _reason(data, reason))


@post(f"{PLAYER}/invitation", status_code=200)
async def accept_invitation(request: HttpRequest, player_id: str, data: GivenInvitation) -> AccountStatus:
    """Become an organizer, with an invitation to."""
    player = await request.refuse_banned(await own_account(request, player_id))
    with counting_wrong_codes(request):
        await request.commands.admission.accept(player.id, data.code, await request.key(player))
    return await request.queries.statuses.get(player.id)


ROUTES = Router(
    "/v1",
    tags=["Moderation"],
    route_handlers=[
        file_report,
        list_reports,
        dismiss_report,
        show_status,
        ban_player,
        lift_ban,
        give_role,
        take_role,
        remove_message,
        remove_tournament,
        remove_season,
        list_acts,
        issue_invitation,
        list_invitations,
        withdraw_invitation,
        accept_invitation,
    ],
)
