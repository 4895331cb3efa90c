"""The API reference, made from the OpenAPI document so that it needs nothing from the internet."""

from collections import defaultdict
from typing import Any

from litestar import get
from markupsafe import Markup

from turnlog.infra.scheduling import in_thread
from turnlog.services.http import openapi, problems
from turnlog.services.http.requests import HttpRequest
from turnlog.services.web.rendering import Page, page
from turnlog.services.web.rules import MARKDOWN


def _prose(text: str | None) -> Markup:
    return Markup(MARKDOWN.render(text or ""))


@get("/docs")
async def reference_page(request: HttpRequest) -> Page:
    spec = await in_thread(openapi.document, request.app)
    groups: dict[str, list[dict[str, Any]]] = defaultdict(list)
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            groups[operation.get("tags", ["Other"])[0]].append(operation | {"path": path, "method": method})
    return await page(
        request, "reference.html", spec=spec, groups=groups, prose=_prose, errors=problems.STATUS
    )
