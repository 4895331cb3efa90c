"""For supervisors, load balancers and Prometheus."""

import os
from typing import Literal

from litestar import Response, Router, get
from msgspec import Struct
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.multiprocess import MultiProcessCollector

from turnlog.domain.refusals import Unavailable
from turnlog.services.http.requests import HttpRequest
from turnlog.services.queries.health import Ready


class Alive(Struct, frozen=True):
    status: Literal["alive"] = "alive"


@get("/healthz")
async def healthz() -> Alive:
    """200 while the process is alive."""
    return Alive()


@get("/readyz")
async def readyz(request: HttpRequest) -> Ready:
    """200 when it can take commands, which needs Postgres but not Redis."""
    if request.services.feeds.hub.draining:
        raise Unavailable("This server is shutting down.")
    return await request.queries.health.ready()


@get("/metrics", media_type="text/plain")
async def show_metrics() -> Response[str]:
    """Prometheus metrics, summed over the server's workers."""
    registry = REGISTRY
    if os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        MultiProcessCollector(registry := CollectorRegistry())  # type: ignore[no-untyped-call]
    return Response(generate_latest(registry).decode(), headers={"content-type": CONTENT_TYPE_LATEST})


ROUTES = Router("/", tags=["Operations"], route_handlers=[healthz, readyz, show_metrics])
