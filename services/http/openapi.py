"""The OpenAPI document: what Litestar derives from the routes, and what all of them have in common."""

from collections import defaultdict
from importlib.metadata import version
from typing import Any

import msgspec
from litestar import Litestar, Router, get
from litestar.connection import ASGIConnection
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin

from turnlog.infra.scheduling import in_thread
from turnlog.services.http import problems
from turnlog.services.http.game_schemas import add_game_schemas
from turnlog.services.http.records import BYTES, JSON_LINES
from turnlog.services.http.requests import HttpRequest
from turnlog.services.http.sse import EVENT_STREAM
from turnlog.services.runtime.idempotency import MAX_KEY

_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A request that is repeated under its key has no further effect, and the same answer.",
    "schema": {"type": "string", "minLength": 1, "maxLength": MAX_KEY},
}
_FILE = {"schema": {"type": "string", "format": "binary"}}
"""Files also go as plain bytes, which is the one type for them that every generator of clients knows."""


async def _prepare_schema(connection: ASGIConnection[Any, Any, Any, Any], _: object) -> None:
    """Litestar's own routes would make it on the event loop."""
    plugin: Any = connection.app.plugins.get("OpenAPIPlugin")
    await in_thread(plugin.provide_openapi_schema)


def config() -> OpenAPIConfig:
    return OpenAPIConfig(
        title="Turnlog",
        version=version("turnlog"),
        description="The game server that nobody has to take on trust.",
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, *_: handler.handler_name,
        openapi_router=Router(
            "/schema", route_handlers=[], guards=[_prepare_schema], include_in_schema=False
        ),
        render_plugins=[JsonRenderPlugin()],  # Litestar's own pages load scripts from the internet.
    )


def document(app: Litestar) -> dict[str, Any]:
    if "openapi" not in app.state:
        app.state["openapi"] = _with_shared_parts(_with_any_of(app.openapi_schema.to_schema()))
    made: dict[str, Any] = app.state["openapi"]
    return made


def _with_any_of(part: Any) -> Any:
    """Litestar writes a union as `oneOf`, which a value that fits two of its members, such as 1, fails."""
    if isinstance(part, dict):
        return {"anyOf" if key == "oneOf" else key: _with_any_of(value) for key, value in part.items()}
    return [_with_any_of(item) for item in part] if isinstance(part, list) else part


def _with_shared_parts(spec: dict[str, Any]) -> dict[str, Any]:
    components = spec["components"]
    components["schemas"] |= msgspec.json.schema_components([problems.Problem])[1]
    add_game_schemas(components["schemas"])
    components["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    spec["security"] = [{}, {"token": []}]
    slugs = defaultdict(list)
    for slug, status in problems.STATUS.items():
        slugs[status].append(f"`{slug}`")
    content = {problems.MEDIA_TYPE: {"schema": {"$ref": "#/components/schemas/Problem"}}}
    refusals = {
        str(status): {"description": ", ".join(names), "content": content}
        for status, names in slugs.items()
        if status not in (405, 500)
    }
    components["responses"] = refusals
    for path, operations in spec["paths"].items():
        for method, operation in operations.items():
            operation["responses"] |= {
                status: {"$ref": f"#/components/responses/{status}"} for status in refusals
            }
            if path.endswith(("/feed", "/turns")):
                operation["responses"]["200"]["content"] = {EVENT_STREAM: {"schema": {"type": "string"}}}
            if body := operation.get("requestBody"):
                # Litestar calls every body required, also one that may be None and so left out.
                schemas = [media["schema"] for media in body["content"].values()]
                body["required"] = not any({"type": "null"} in each.get("anyOf", ()) for each in schemas)
                if "application/json" not in body["content"]:
                    body["content"][BYTES] = _FILE
            if JSON_LINES in (answer := operation["responses"].get("200", {}).get("content", {})):
                answer[BYTES] = _FILE
            if method == "post":
                operation.setdefault("parameters", []).append(_KEY)
    return spec


@get("/openapi.json", include_in_schema=False)
async def show_document(request: HttpRequest) -> dict[str, Any]:
    return await in_thread(document, request.app)
