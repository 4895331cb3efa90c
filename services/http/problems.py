"""Every error as an RFC 9457 problem."""

from http import HTTPStatus
from typing import Any

import structlog
from litestar import Request, Response
from litestar.enums import ScopeType
from litestar.exceptions import HTTPException, ValidationException
from litestar.types import Scope
from msgspec import Struct

from turnlog.domain import refusals
from turnlog.domain.chain import encode
from turnlog.domain.refusals import Refusal
from turnlog.services.queries.views.previews import CardView

MEDIA_TYPE = "application/problem+json"
STATUS = {
    "malformed": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "not-found": 404,
    "method-not-allowed": 405,
    "conflict": 409,
    "stale-version": 409,
    "not-your-turn": 409,
    "chance-needed": 409,
    "too-large": 413,
    "illegal-action": 422,
    "key-reused": 422,
    "rate-limited": 429,
    "internal": 500,
    "unavailable": 503,
}

logger = structlog.get_logger()


class MethodNotAllowed(Refusal):
    slug = "method-not-allowed"


class Internal(Refusal):
    slug = "internal"


class Problem(Struct, frozen=True):
    type: str
    title: str
    status: int
    detail: str


class ChanceProblem(Problem, frozen=True):
    """`chance-needed`, with the fields of `NeedView`."""

    needs: str
    count: int
    seat: int | None
    so_far: list[str]
    cards: list[CardView]


def problem(refusal: Refusal) -> Problem:
    status, kind = STATUS[refusal.slug], ChanceProblem if refusal.members else Problem
    return kind(
        f"/problems/{refusal.slug}", HTTPStatus(status).phrase, status, refusal.detail, **refusal.members
    )


def headers_for(refusal: Refusal) -> dict[str, str]:
    if isinstance(refusal, refusals.Temporary):
        return {"retry-after": str(refusal.retry_after)}
    return {"www-authenticate": "Bearer"} if isinstance(refusal, refusals.Unauthenticated) else {}


def as_refusal(error: Exception) -> Refusal:
    """What to tell the caller. An unforeseen error is logged, and its message is kept from them."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, ValidationException):
        return refusals.Malformed(_faults(error))
    if isinstance(error, HTTPException) and error.status_code < 500:
        if error.status_code == 404:
            return refusals.NotFound("There is nothing at this address. /docs lists the routes.")
        if error.status_code == 405:
            return MethodNotAllowed("This route does not take that method.")
        return refusals.Malformed(f"{error.detail[:300]}.")
    logger.error("request failed", exc_info=error)
    return Internal("Something went wrong on the server. Its log has the cause, under this X-Request-Id.")


def _faults(error: ValidationException) -> str:
    if not isinstance(error.extra, list) or not error.extra:
        return error.detail.partition(" for ")[0] + "."
    if error.extra[0].get("message") == "'data'":  # How Litestar says that there was no body.
        return "This request needs a JSON body."
    told = []
    for fault in error.extra[:5]:
        where = "The body" if fault.get("key") in (None, "data") else f"`{fault['key'][:60]}`"
        told.append(f"{where}: {fault['message'][:200]}.")
    return " ".join(told)


def respond(request: Request[Any, Any, Any], error: Exception) -> Response[Problem]:
    refusal = as_refusal(error)
    headers = headers_for(refusal) | ((error.headers or {}) if isinstance(error, HTTPException) else {})
    answer = problem(refusal)
    return Response(answer, status_code=answer.status, media_type=MEDIA_TYPE, headers=headers)


async def refuse(scope: Scope, send: Any, refusal: Refusal) -> None:
    """Answer with a problem, also in place of a WebSocket's handshake."""
    answer, prefix = problem(refusal), "websocket." if scope["type"] == ScopeType.WEBSOCKET else ""
    body = encode(answer)
    headers = headers_for(refusal) | {
        "content-type": MEDIA_TYPE,
        "content-length": str(len(body)),
    }
    pairs = [(name.encode(), value.encode()) for name, value in headers.items()]
    await send({"type": f"{prefix}http.response.start", "status": answer.status, "headers": pairs})
    await send({"type": f"{prefix}http.response.body", "body": body})
