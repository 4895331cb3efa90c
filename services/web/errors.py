"""Errors as pages, for a person who followed a link."""

import re

from litestar import Response, get
from litestar.enums import ScopeType

from turnlog.domain.refusals import NotFound
from turnlog.services.http import problems
from turnlog.services.http.requests import HttpRequest
from turnlog.services.web.rendering import Page, page, render_now

_API = ("/v1/", "/openapi.json", "/healthz", "/readyz", "/metrics")
_MATCH_PAGE = re.compile("/matches/[^/]+")


def respond(request: HttpRequest, error: Exception) -> Page | Response[problems.Problem]:
    """A page for a browser that is navigating, and a problem for everyone else."""
    scope = request.scope
    navigating = scope["type"] == ScopeType.HTTP and "text/html" in (request.header(b"accept") or "")
    if not navigating or scope["path"].startswith(_API):
        return problems.respond(request, error)
    refusal = problems.as_refusal(error)
    problem = problems.problem(refusal)
    unrouted = problem.status == 404 and refusal is not error
    missing = "page" if unrouted else "match" if _MATCH_PAGE.fullmatch(scope["path"]) else None
    context = {
        "problem": problem,
        "detail": f"There is no {missing} at this address."
        if missing and problem.status == 404
        else problem.detail,
    }
    answer = render_now(request, "error.html", None, context, problem.status)
    answer.headers.update(problems.headers_for(refusal))
    return answer


@get("/problems/{slug:str}")
async def problem_page(request: HttpRequest, slug: str) -> Page:
    if slug not in problems.STATUS:
        raise NotFound("There is no such kind of error.")
    return await page(request, "problem.html", slug=slug, statuses=problems.STATUS)
