"""Webhooks as their directors get them."""

from datetime import datetime
from typing import Annotated

import httpx
from msgspec import Meta, Struct

from turnlog.domain.tournament.state import Tournament
from turnlog.infra.postgres.webhooks import Endpoint, Status
from turnlog.infra.webhooks.addresses import shown
from turnlog.services.runtime.times import moment


class WebhookView(Struct, frozen=True, kw_only=True):
    id: str
    url: Annotated[str, Meta(description="Without its credentials and its query.")]
    types: list[str] | None
    status: Status
    delivered_version: int
    behind: Annotated[int, Meta(description="How many events have come since `delivered_version`.")]
    failures: int
    last_error: str | None
    failing_since: datetime | None
    next_attempt_at: datetime | None
    parked_at: datetime | None
    last_delivery_at: datetime | None
    created_at: datetime


class AddedWebhook(WebhookView, frozen=True, kw_only=True):
    secret: Annotated[str, Meta(description="Signs every message. It is shown only here.")]


class WebhookList(Struct, frozen=True):
    webhooks: list[WebhookView]
    limit: int
    types: Annotated[list[str], Meta(description="Every type that a webhook can ask for.")]


def webhook_view(endpoint: Endpoint, state: Tournament) -> WebhookView:
    def when(time: int | None) -> datetime | None:
        return None if time is None else moment(time)

    return WebhookView(
        id=endpoint.id,
        url=shown(httpx.URL(endpoint.url)),
        types=endpoint.types,
        status=endpoint.status,
        delivered_version=endpoint.delivered,
        behind=max(0, state.version - endpoint.delivered),
        failures=endpoint.failures,
        last_error=endpoint.last_error,
        failing_since=when(endpoint.failing_since),
        next_attempt_at=when(endpoint.retry_at),
        parked_at=when(endpoint.parked_at),
        last_delivery_at=when(endpoint.last_delivery_at),
        created_at=moment(endpoint.created_at),
    )
