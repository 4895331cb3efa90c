"""The moderators' pages: the queue of reports, invitations and the log."""

from litestar import Router, get

from turnlog.domain.moderation import Flag
from turnlog.services.http.paging import Cursor, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.moderation import AbuseReport
from turnlog.services.web.rendering import Page, page

_PAGE = 100
_LISTS: dict[Flag, str] = {"banned": "Banned", "moderator": "Moderators", "organizer": "Organizers"}


@get("/")
async def reports_page(request: HttpRequest, cursor: Cursor = None) -> Page:
    await request.moderator()
    queue = await request.queries.moderation.reports(whole_number(cursor), _PAGE)
    by_subject: dict[str, list[AbuseReport]] = {}
    for report in queue.reports:
        by_subject.setdefault(report.subject, []).append(report)
    return await page(request, "moderation/reports.html", cases=list(by_subject.values()), next=queue.next)


@get("/players")
async def flagged_page(request: HttpRequest) -> Page:
    await request.moderator()
    lists = {
        title: await request.queries.moderation.flagged(flag, 5 * _PAGE) for flag, title in _LISTS.items()
    }
    return await page(request, "moderation/players.html", lists=lists)


@get("/invitations")
async def invitations_page(request: HttpRequest, cursor: Cursor = None) -> Page:
    await request.moderator()
    listed = await request.queries.moderation.invitations(cursor, _PAGE)
    return await page(
        request, "moderation/invitations.html", invitations=listed.invitations, next=listed.next
    )


@get("/log")
async def log_page(request: HttpRequest, player: Cursor = None, cursor: Cursor = None) -> Page:
    await request.moderator()
    log = await request.queries.moderation.acts(player, whole_number(cursor), _PAGE)
    return await page(request, "moderation/log.html", acts=log.acts, next=log.next, about=player)


ROUTES = Router("/moderation", route_handlers=[reports_page, flagged_page, invitations_page, log_page])
