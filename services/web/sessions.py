"""Signing a browser in and out. Its token lives in a cookie that no script can read."""

import secrets
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import urlsplit

from litestar import Response, Router, delete, get, post
from litestar.datastructures import Cookie
from msgspec import Meta, Struct

from turnlog.domain.refusals import Forbidden, Unauthenticated
from turnlog.services.http.players import GivenCode, Name, admit, counting_wrong_codes, sign_in_with
from turnlog.services.http.requests import COOKIE, HttpRequest
from turnlog.services.runtime.limits import WRONG_CODES
from turnlog.services.runtime.players import Player
from turnlog.services.schemas.fields import Json, Short
from turnlog.services.web.rendering import session_of

Session = Response[dict[str, Any]]

_PLAYER_COOKIE = f"{COOKIE}-player"
"""A player's token while their browser is the admin's. For a guest it is the only copy."""
_KEEP_SECONDS = 400 * 24 * 3600
_PASSKEY_BYTES = 32 * 1024
_MOODS = "Amber Bold Brisk Calm Clever Eager Jolly Keen Lucky Merry Nimble Plucky Quiet Sunny Swift Witty"
_ANIMALS = "Badger Crane Finch Fox Gecko Hare Heron Ibis Lynx Marten Newt Otter Owl Puffin Seal Wren"


class Guest(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name | None = None
    invitation: Short | None = None
    join_code: Short | None = None
    """Of the tournament that they are about to enter, whose director may vouch for them."""


class AdminToken(Struct, frozen=True, forbid_unknown_fields=True):
    token: Annotated[str, Meta(max_length=1000)]


def _guest_name() -> str:
    return f"{secrets.choice(_MOODS.split())} {secrets.choice(_ANIMALS.split())} {10 + secrets.randbelow(90)}"


def _check_origin(request: HttpRequest) -> None:
    """There is no session yet to tie a token to. But no other site can make a browser send this header."""
    if request.header(b"x-csrf-token") is None or request.header(b"sec-fetch-site") == "cross-site":
        raise Forbidden("Signing in and out works only from this site's own pages.")


def passkey_origin(request: HttpRequest) -> str:
    """The public address if it has HTTPS, since a proxy may hide the browser's own."""
    public = urlsplit(request.services.settings.public_url or "")
    if public.scheme == "https":
        return f"https://{public.netloc.lower().removesuffix(':443')}"
    return f"{request.scope['scheme']}://{request.url.netloc}"


def _cookie(request: HttpRequest, name: str, token: str | None, *, lasting: bool = True) -> Cookie:
    """Without a token, it deletes the cookie. A hall's plain HTTP would never send back a Secure one."""
    seconds = 0 if token is None else _KEEP_SECONDS if lasting else None
    secure = request.scope["scheme"] == "https"
    return Cookie(name, value=token or "", max_age=seconds, httponly=True, samesite="lax", secure=secure)


def _answer(player: Player | None, token: str | None, *cookies: Cookie) -> Session:
    return Response(session_of(player, token), cookies=list(cookies), headers={"cache-control": "no-store"})


async def _holder(request: HttpRequest, token: str | None) -> Player | None:
    with suppress(Unauthenticated):
        return await request.queries.players.authenticate(token) if token else None
    return None


@get("/")
async def show_session(request: HttpRequest) -> Session:
    token = request.cookies.get(COOKIE)
    return _answer(await _holder(request, token), token)


@post("/guest", status_code=200)
async def start_as_guest(request: HttpRequest, data: Guest) -> Session:
    """Makes a player, unless the browser has one: another tab may have been first."""
    _check_origin(request)
    for token in (request.cookies.get(COOKIE), request.cookies.get(_PLAYER_COOKIE)):
        if player := await _holder(request, token):
            return _answer(player, token, _cookie(request, COOKIE, token, lasting=not player.is_admin))
    sponsor = None
    if data.join_code:
        sponsor = (await request.queries.invitations.look_up(data.join_code, request.address)).state.director
    player, token = await admit(request, data.name or _guest_name(), data.invitation, sponsor)
    return _answer(player, token, _cookie(request, COOKIE, token))


@post("/code", status_code=200)
async def start_with_code(request: HttpRequest, data: GivenCode) -> Session:
    _check_origin(request)
    player, token = await sign_in_with(request, data)
    return _answer(player, token, _cookie(request, COOKIE, token))


@post("/passkey/challenge", status_code=200)
async def challenge_passkey(request: HttpRequest) -> Json:
    return request.commands.recovery.request_options(passkey_origin(request))


@post("/passkey", status_code=200, request_max_body_size=_PASSKEY_BYTES)
async def start_with_passkey(request: HttpRequest, data: Json) -> Session:
    _check_origin(request)
    origin, key = passkey_origin(request), await request.key("")
    with counting_wrong_codes(request):
        player, token = await request.commands.recovery.sign_in_with_passkey(
            origin, data, request.device, key
        )
    return _answer(player, token, _cookie(request, COOKIE, token))


@post("/passkeys/options", status_code=200)
async def begin_passkey(request: HttpRequest) -> Json:
    return await request.commands.recovery.creation_options(passkey_origin(request), await request.player())


@post("/passkeys", status_code=204, request_max_body_size=_PASSKEY_BYTES)
async def add_passkey(request: HttpRequest, data: Json) -> None:
    player, origin = await request.player(), passkey_origin(request)
    await request.commands.recovery.add_passkey(
        origin, player.id, data, request.device, await request.key(player)
    )


@post("/admin", status_code=200)
async def start_as_admin(request: HttpRequest, data: AdminToken) -> Session:
    """Lasts until the browser closes."""
    _check_origin(request)
    request.services.limits.spend(WRONG_CODES, request.address, cost=0)
    token, before = data.token.strip(), request.cookies.get(COOKIE)
    if (admin := await _holder(request, token)) is None or not admin.is_admin:
        request.services.limits.spend(WRONG_CODES, request.address)
        raise Forbidden("That is not this server's admin token.")
    cookies = [_cookie(request, COOKIE, token, lasting=False)]
    if (player := await _holder(request, before)) and not player.is_admin:
        cookies.append(_cookie(request, _PLAYER_COOKIE, before))
    return _answer(admin, token, *cookies)


@delete("/", status_code=200)
async def end_session(request: HttpRequest) -> Session:
    """A player's token stops working. The admin's browser goes back to the player that it was."""
    _check_origin(request)
    token, back = request.token(), request.cookies.get(_PLAYER_COOKIE)
    if token and (leaving := await _holder(request, token)) and not leaving.is_admin:
        await request.commands.players.sign_out(leaving.id, token)
        back = None
    cookies = _cookie(request, COOKIE, back), _cookie(request, _PLAYER_COOKIE, None)
    return _answer(await _holder(request, back), back, *cookies)


ROUTES = Router(
    "/session",
    route_handlers=[
        show_session,
        start_as_guest,
        start_with_code,
        challenge_passkey,
        start_with_passkey,
        begin_passkey,
        add_passkey,
        start_as_admin,
        end_session,
    ],
)
