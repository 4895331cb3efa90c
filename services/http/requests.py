"""The request and socket classes: authentication, bodies and idempotency keys."""

import asyncio
import hashlib
import hmac
from contextlib import suppress
from typing import Any

import msgspec
from litestar import Request, WebSocket
from litestar.connection import ASGIConnection
from litestar.datastructures import State
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException

from turnlog.domain.refusals import Forbidden, Malformed, TooLarge, Unauthenticated
from turnlog.infra.scheduling import FOR_VIEWER
from turnlog.services.feeds.rights import Access, RequiredRole
from turnlog.services.http.bodies import as_type, read_json
from turnlog.services.http.user_agents import device_name
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.limits import BY_PLAYER
from turnlog.services.runtime.players import Player
from turnlog.services.wiring import Commands, Queries, Services

COOKIE = "turnlog"
"""Holds a browser's token. It is HttpOnly, so a page proves itself with `csrf_token` instead."""
BODY_SECONDS = 30
SLOW_BODY = f"The body did not arrive within {BODY_SECONDS} seconds."

_canonical = msgspec.json.Encoder(order="sorted").encode


def csrf_token(token: str) -> str:
    return hashlib.sha256(f"csrf\n{token}".encode()).hexdigest()[:32]


def request_key(caller: str, key: str, method: str, target: str, body: Any) -> IdempotencyKey:
    """Two bodies are the same if their JSON is, whatever its spacing and order."""
    return IdempotencyKey(
        caller, key, f"{method} {target}\n".encode() + (body if isinstance(body, bytes) else _canonical(body))
    )


class CallerConnection(ASGIConnection[Any, Any, Any, State]):
    __slots__ = ()

    @property
    def services(self) -> Services:
        services: Services = self.scope["litestar_app"].state["services"]
        return services

    @property
    def commands(self) -> Commands:
        return self.services.commands

    @property
    def queries(self) -> Queries:
        return self.services.queries

    @property
    def address(self) -> str:
        client = self.scope.get("client")
        return client[0] if client else ""

    @property
    def device(self) -> str | None:
        return device_name(self.header(b"user-agent"))

    def header(self, name: bytes) -> str | None:
        """By its name in lower case. Quicker than `headers`, which parses them all."""
        for key, value in self.scope["headers"]:
            if key == name:
                return value.decode("latin-1")
        return None

    def token(self) -> str | None:
        """The bearer token; or else the cookie's, if the request came from one of our own pages."""
        if (authorization := self.header(b"authorization")) is not None:
            scheme, _, token = authorization.partition(" ")
            if scheme.lower() != "bearer" or not token.strip():
                raise Unauthenticated("Send the token as `Authorization: Bearer TOKEN`.")
            return token.strip()
        if not (cookie := self.cookies.get(COOKIE)):
            return None
        origin, safe = self.header(b"origin"), self.scope.get("method") in ("GET", "HEAD")
        # Our own pages send no Origin with a GET. With other methods they prove themselves below.
        if self.scope["type"] == ScopeType.WEBSOCKET or (safe and origin):
            return cookie if (origin or "").partition("://")[2] == self.header(b"host") else None
        given = (self.header(b"x-csrf-token") or "").encode()
        if not safe and not hmac.compare_digest(given, csrf_token(cookie).encode()):
            raise Forbidden("This request lacks its page's X-CSRF-Token. Reload the page.")
        return cookie

    async def viewer(self) -> Player | None:
        """The caller, or None for an anonymous request or a cookie that no longer works."""
        if self.header(b"authorization") is not None:
            return await self.caller()
        with suppress(Unauthenticated):
            return await self.caller()
        return None

    async def caller(self) -> Player:
        """A player, or the admin."""
        if (token := self.token()) is None:
            raise Unauthenticated("This takes a token. POST /v1/players gives one.")
        services = self.services
        player = await services.queries.players.authenticate(token)
        if player.is_admin:
            FOR_VIEWER.set(False)
        else:
            services.limits.spend(BY_PLAYER, player.id)
        return player

    async def player(self) -> Player:
        if (caller := await self.caller()).is_admin:
            raise Forbidden("The admin is not a player. Use a player's token for this.")
        return caller

    async def admin(self) -> Player:
        if not (caller := await self.caller()).is_admin:
            raise Forbidden("Only the admin can do this.")
        return caller

    async def moderator(self) -> Player:
        """A moderator, or the admin."""
        if not (await self.queries.statuses.get((caller := await self.caller()).id)).moderates:
            raise Forbidden("Only a moderator can do this.")
        return caller

    async def refuse_banned(self, caller: Player) -> Player:
        """For every route that creates, joins, talks or renames."""
        (await self.queries.statuses.get(caller.id)).refuse_banned()
        return caller

    def access(self, viewer: Player | None, role: RequiredRole | None = None) -> Access | None:
        """What must go on holding for a feed that this viewer opens. A stranger has nothing to lose."""
        token = self.token()
        return Access(viewer.id, token, role) if viewer and token and not viewer.is_admin else None

    def key_for(self, caller: str, body: Any) -> IdempotencyKey | None:
        """The Idempotency-Key of a request whose body has been read."""
        if (key := self.header(b"idempotency-key")) is None:
            return None
        target = f"{self.scope['path']}?{self.scope['query_string'].decode('latin-1')}"
        return request_key(caller, key, str(self.scope.get("method")), target, body)


class HttpRequest(CallerConnection, Request[Any, Any, State]):
    __slots__ = ("_read",)

    async def body(self) -> bytes:
        try:
            async with asyncio.timeout(BODY_SECONDS):
                return await super().body()
        except TimeoutError:
            raise Malformed(SLOW_BODY) from None
        except HTTPException as error:
            if error.status_code != 413:
                raise Malformed("The body was cut short.") from None
            limit = self.route_handler.resolve_request_max_body_size() or 0
            raise TooLarge(f"This route takes a body of {limit // 1024} KiB at most.") from None

    async def json(self) -> Any:
        self._read = read_json(await self.body())
        if field := self.route_handler.parsed_data_field:
            as_type(self._read, field.annotation)  # Litestar's own conversion would coerce.
        return self._read

    async def key(self, caller: Player | str) -> IdempotencyKey | None:
        """The request's Idempotency-Key, if it has one."""
        if self.header(b"idempotency-key") is None:
            return None
        body = self._read if hasattr(self, "_read") else await self.body()
        return self.key_for(caller if isinstance(caller, str) else caller.id, body)


class Socket(CallerConnection, WebSocket[Any, Any, State]):
    __slots__ = ()
