"""Table talk, and a tournament's announcements."""

from typing import Annotated

from litestar import Router, delete, get, post, put
from msgspec import Meta, Struct

from turnlog.domain.talk import MAX_MESSAGE
from turnlog.services.http.matches import Invite
from turnlog.services.http.paging import DEFAULT_LIMIT, Cursor, Limit, whole_number
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.views.talk import Announcements, Message, TalkPage
from turnlog.services.runtime.limits import MESSAGES_BY_ADDRESS

_TOURNAMENT = "/tournaments/{tournament_id:str}"


class NewMessage(Struct, frozen=True, forbid_unknown_fields=True):
    text: Annotated[str, Meta(min_length=1, description=f"At most {MAX_MESSAGE} characters, on one line.")]


class TalkSwitch(Struct, frozen=True, forbid_unknown_fields=True):
    on: bool


@post("/matches/{match_id:str}/talk")
async def send_message(
    request: HttpRequest, match_id: str, data: NewMessage, invite: Invite = None
) -> Message:
    """Seats and arbiters speak in the players' room, and all others in the spectators'."""
    caller, talk = await request.refuse_banned(await request.caller()), request.queries.talk
    request.services.limits.spend(MESSAGES_BY_ADDRESS, request.address)
    match = (await talk.reader(match_id, caller, invite)).visible.match
    return await talk.sent(
        await request.commands.talk.send(match, caller.id, data.text, await request.key(caller))
    )


@get("/matches/{match_id:str}/talk")
async def list_messages(
    request: HttpRequest,
    match_id: str,
    invite: Invite = None,
    cursor: Cursor = None,
    limit: Limit = DEFAULT_LIMIT,
) -> TalkPage:
    """Both rooms, oldest first. Seats read the spectators' only after the end."""
    players, _, spectators = (cursor or "").partition(".")
    reader = await request.queries.talk.reader(match_id, await request.viewer(), invite)
    return await request.queries.talk.page(reader, [whole_number(players), whole_number(spectators)], limit)


@put(f"{_TOURNAMENT}/talk")
async def switch_talk(request: HttpRequest, tournament_id: str, data: TalkSwitch) -> Announcements:
    """As a director, switch talk on or off at all of the tournament's tables."""
    await request.commands.talk.switch(tournament_id, (await request.caller()).id, on=data.on)
    return await request.queries.talk.announcements(tournament_id)


@post(f"{_TOURNAMENT}/announcements")
async def announce(request: HttpRequest, tournament_id: str, data: NewMessage) -> Message:
    """As staff, show a message on the hall's phones and projector, in place of the last."""
    caller = await request.refuse_banned(await request.caller())
    sent = await request.commands.talk.announce(
        tournament_id, caller.id, data.text, await request.key(caller)
    )
    return await request.queries.talk.sent(sent)


@get(f"{_TOURNAMENT}/announcements")
async def list_announcements(request: HttpRequest, tournament_id: str) -> Announcements:
    """The latest announcements, and whether talk is on."""
    return await request.queries.talk.announcements(tournament_id)


@delete(f"{_TOURNAMENT}/announcements/{{message_id:str}}", status_code=200)
async def take_down_announcement(request: HttpRequest, tournament_id: str, message_id: str) -> Announcements:
    """As staff, take an announcement down, which erases it."""
    await request.commands.talk.take_down(tournament_id, (await request.caller()).id, message_id)
    return await request.queries.talk.announcements(tournament_id)


ROUTES = Router(
    "/v1",
    tags=["Talk"],
    route_handlers=[
        send_message,
        list_messages,
        switch_talk,
        announce,
        list_announcements,
        take_down_announcement,
    ],
)
