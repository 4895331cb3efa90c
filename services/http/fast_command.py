"""Takes a well-formed command straight to its handler's code, past Litestar's routing and parsing.

Those cost as much as the rest of a move. Any other request goes to Litestar with its body unread, so the
route is declared, documented and validated in one place: `matches.send_command`.
"""

import asyncio
import re

import msgspec
from litestar import Litestar
from litestar.types import Receive, ReceiveMessage, Scope, Send

from turnlog.domain.chain import encode
from turnlog.domain.refusals import Malformed
from turnlog.services.http import problems
from turnlog.services.http.bodies import read_json
from turnlog.services.http.matches import play_action
from turnlog.services.http.requests import BODY_SECONDS, SLOW_BODY, CallerConnection
from turnlog.services.schemas.matches import ActionRequest

BODY_ARRIVED = "body_arrived"
"""In a scope's state once the server has the whole body. Reading it then needs no timer, at 3% of a move."""

_PATH = re.compile(r"/v1/matches/(m_\w+)/commands")
_ROUTE = "/v1/matches/{match_id}/commands"
_MOST_BYTES = 4096


async def dispatch(app: Litestar, scope: Scope, receive: Receive, send: Send) -> None:
    found = _PATH.fullmatch(scope["path"]) if scope.get("method") == "POST" else None
    if not found or not _is_small(scope):
        return await app(scope, receive, send)
    scope["litestar_app"], scope["path_template"] = app, _ROUTE
    scope["path_params"] = {"match_id": found[1]}
    try:
        message = await (receive() if BODY_ARRIVED in scope["state"] else _in_time(receive))
    except TimeoutError:
        return await problems.refuse(scope, send, Malformed(SLOW_BODY))
    if (read := _parse_command(message)) is None:
        return await app(scope, _replaying(message, receive), send)
    try:
        request = CallerConnection(scope)
        player = await request.player()
        key = request.key_for(player.id, read[0])
        body = encode(await play_action(request.services, found[1], player, read[1], key))
    except Exception as error:
        return await problems.refuse(scope, send, problems.as_refusal(error))
    headers = [(b"content-type", b"application/json"), (b"content-length", b"%d" % len(body))]
    await send({"type": "http.response.start", "status": 200, "headers": headers})
    return await send({"type": "http.response.body", "body": body, "more_body": False})


def _is_small(scope: Scope) -> bool:
    for name, value in scope["headers"]:
        if name == b"content-length":
            return len(value) < 10 and value.isdigit() and int(value) <= _MOST_BYTES
    return False


async def _in_time(receive: Receive) -> ReceiveMessage:
    async with asyncio.timeout(BODY_SECONDS):
        return await receive()


def _parse_command(message: ReceiveMessage) -> tuple[object, ActionRequest] | None:
    """The JSON and the command, if the message is a whole body that holds one."""
    if message["type"] != "http.request" or message.get("more_body"):
        return None
    try:
        sent = read_json(message["body"])
        return sent, msgspec.convert(sent, ActionRequest)
    except (Malformed, msgspec.ValidationError):
        return None


def _replaying(message: ReceiveMessage, receive: Receive) -> Receive:
    unread = [message]

    async def receiving() -> ReceiveMessage:
        return unread.pop() if unread else await receive()

    return receiving
