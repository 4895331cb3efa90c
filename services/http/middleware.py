"""The middleware that every request passes: an id, the limits on load, CORS, and one line in the log."""

import itertools
import re
import secrets
import time
from typing import Any

import structlog
from cachetools import LRUCache
from litestar import Litestar
from litestar.enums import ScopeType
from litestar.types import Message, Receive, Scope, Send

from turnlog.domain.refusals import Malformed, Refusal, Unavailable
from turnlog.infra import metrics
from turnlog.infra.scheduling import FOR_VIEWER, give_way
from turnlog.services.http import cors, fast_command, problems
from turnlog.services.http.compression import compressing
from turnlog.services.runtime.limits import BY_ADDRESS, MAX_ARRIVING_BYTES, MAX_IN_FLIGHT
from turnlog.services.wiring import Services

_REQUEST_ID = re.compile(rb"[\w.:-]{1,64}")
_REMEMBERED_STAFF = 10_000
_PROBES = ("/healthz", "/readyz", "/metrics")
_LOGGED_PARAMETERS = ("match_id", "tournament_id", "player_id")
"""Any other part of an address may be a code, so the log gets the route's pattern."""


class Middleware:
    def __init__(self, app: Litestar) -> None:
        self.app = app
        self._logger = structlog.get_logger().bind()  # Or each line would go through a lazy proxy.
        self._in_flight = {False: 0, True: 0}
        """Viewers are counted apart, so that no crowd of them has a command refused."""
        self._arriving_bytes = 0
        self._staff: LRUCache[int, bool] = LRUCache(_REMEMBERED_STAFF)
        prefix = secrets.token_hex(5)
        self._ids = (f"{prefix}-{number:x}".encode() for number in itertools.count())

    def drain(self) -> None:
        """End the open feeds, which would otherwise hold up a graceful shutdown for ever."""
        if services := self.app.state.get("services"):
            services.feeds.hub.drain()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] not in ("http", "websocket"):
            return await self.app(scope, receive, send)
        headers = dict(scope["headers"])
        given = headers.get(b"x-request-id")
        request_id = given if given and _REQUEST_ID.fullmatch(given) else next(self._ids)
        structlog.contextvars.bind_contextvars(request_id=request_id.decode())
        began, answered, held = time.perf_counter(), False, 0
        viewer, cross_origin = self._is_viewer(scope), b"origin" in headers and cors.applies(scope)
        FOR_VIEWER.set(viewer)

        async def receiving() -> Any:
            nonlocal held
            if answered or scope["type"] != ScopeType.HTTP:
                return await receive()
            # Waiting on a client is not work. The request is admitted again with each part that comes.
            self._in_flight[viewer] -= 1
            try:
                message: Any = await receive()
            finally:
                self._in_flight[viewer] += 1
            if message.get("more_body"):
                held += len(message["body"])
                self._arriving_bytes += len(message["body"])
            if self._in_flight[viewer] > MAX_IN_FLIGHT or (
                held and self._arriving_bytes > MAX_ARRIVING_BYTES
            ):
                raise _overloaded()
            return message

        async def sending(message: Message) -> None:
            nonlocal answered
            if not answered:
                # From here on it is a feed, or as good as done: neither is work in flight.
                answered = True
                self._in_flight[viewer] -= 1
                if message["type"] == "http.response.start":
                    added = (b"x-request-id", request_id), (b"x-content-type-options", b"nosniff")
                    message["headers"] = [
                        *message["headers"],
                        *added,
                        *(cors.ALLOWED if cross_origin else ()),
                    ]
                if viewer and not FOR_VIEWER.get() and (credentials := _credentials(scope)):
                    self._staff[credentials] = True  # A query found that out. Next time they do not queue.
                self._log(scope, message.get("status", 101), began)
            await send(message)

        self._in_flight[viewer] += 1
        try:
            self._admit(scope, viewer)
            if cross_origin and scope.get("method") == "OPTIONS":
                return await cors.answer_preflight(sending)
            if viewer:
                await give_way()
            dispatch = _headers_only if scope.get("method") == "HEAD" else fast_command.dispatch
            await dispatch(self.app, scope, receiving, compressing(scope, sending))
        except Refusal as refusal:
            await problems.refuse(scope, sending, refusal)
        finally:
            self._in_flight[viewer] -= not answered
            self._arriving_bytes -= held

    def _is_viewer(self, scope: Scope) -> bool:
        if scope.get("method") not in ("GET", "HEAD") or scope["path"] in _PROBES:
            return False
        return not self._staff.get(_credentials(scope))

    def _admit(self, scope: Scope, viewer: bool) -> None:
        if scope["path"] in _PROBES:
            return
        if self._in_flight[viewer] > MAX_IN_FLIGHT:
            raise _overloaded()
        if "\0" in scope["path"] or b"%00" in scope["query_string"]:
            raise Malformed("An address cannot hold the character U+0000.")
        services: Services = self.app.state["services"]
        services.limits.spend(BY_ADDRESS, (scope.get("client") or ("",))[0])

    def _log(self, scope: Scope, status: object, began: float) -> None:
        if status == 200 and scope["path"] in _PROBES:
            return
        line = {
            "method": scope.get("method", "WEBSOCKET"),
            "route": scope.get("path_template"),
            "status": status,
            "ms": round((time.perf_counter() - began) * 10_000) / 10,
        }
        for name, value in (scope.get("path_params") or {}).items():
            if name in _LOGGED_PARAMETERS:
                line[name] = str(value)[:20]
        self._logger.info("request", **line)


def _credentials(scope: Scope) -> int:
    """Tells one caller from another with no look-up, or is 0. It orders the queue, and grants nothing."""
    sent = tuple(value for name, value in scope["headers"] if name in (b"authorization", b"cookie"))
    return hash(sent) if sent else 0


def _overloaded() -> Unavailable:
    metrics.SHED.labels("overload").inc()
    return Unavailable("The server is overloaded. Try again.")


async def _headers_only(app: Litestar, scope: Scope, receive: Receive, send: Send) -> None:
    """HEAD on every route that has GET. To a feed, the end of the answer looks like its watcher leaving."""
    as_get: Any = {**scope, "method": "GET", "state": {}}

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            scope["path_template"] = as_get.get("path_template")
            await send(message)
            await send({"type": "http.response.body", "body": b"", "more_body": False})

    await app(as_get, receive, sending)
