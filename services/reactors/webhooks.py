"""The jobs that send a tournament's events to each endpoint: in order, and at least once.

Only the tournament's own stream is sent. It is public, and takes a result after any spectator delay.
"""

import random
import time
from collections.abc import Callable

import httpx
import structlog
from msgspec.structs import replace

from turnlog.infra.postgres.webhooks import Endpoint, Endpoints
from turnlog.infra.webhooks.sender import Undelivered, WebhookSender
from turnlog.services.queries.tournaments import TournamentQueries
from turnlog.services.queries.views.matches import EventView
from turnlog.services.reactors.webhook_messages import message_body, signed_headers

WAITS_MS = (1000, 5000, 15_000, 60_000, 300_000, 900_000, 3_600_000)
"""After each failure in a row. The last repeats."""
JITTER = 0.1
EVENTS_PER_JOB = 50
JOB_MS = 2000
"""After this long, an endpoint with more to take goes to the back of the queue."""

logger = structlog.get_logger()


def next_attempt(endpoint: Endpoint, failure: Undelivered, now: int, park_ms: int) -> int | None:
    """When to try again after one more failure, or None if the endpoint is to be parked."""
    last_chance = (endpoint.failing_since or now) + park_ms
    if failure.gone or now >= last_chance:
        return None
    wait = WAITS_MS[min(endpoint.failures, len(WAITS_MS) - 1)] * random.uniform(1, 1 + JITTER)
    return min(last_chance, now + max(int(wait), min(failure.wait_ms, WAITS_MS[-1])))


class WebhookReactors:
    def __init__(
        self,
        endpoints: Endpoints,
        tournaments: TournamentQueries,
        sender: WebhookSender,
        now: Callable[[], int],
        park_seconds: float,
    ) -> None:
        self._endpoints, self._tournaments, self._sender = endpoints, tournaments, sender
        self._now, self._park_ms = now, int(park_seconds * 1000)

    async def announce(self, tournament_id: str) -> None:
        await self._endpoints.wake(tournament_id, self._now())

    async def deliver(self, endpoint_id: str) -> int | None:
        endpoint = await self._endpoints.find(endpoint_id)
        if endpoint is None or endpoint.status != "active":
            return None
        stop_at, events = self._now() + JOB_MS, await self._undelivered(endpoint, EVENTS_PER_JOB)
        for event in events:
            wanted = endpoint.types is None or event.type in endpoint.types
            try:
                if wanted:
                    await self._send(endpoint, event)
            except Undelivered as failure:
                await self._fail(endpoint, failure)
                return None
            now = self._now()
            taken_at = now if wanted else None
            if not await self._endpoints.advance(endpoint.id, endpoint.delivered, event.version, taken_at):
                return now
            if now > stop_at:
                return now
            endpoint = replace(endpoint, delivered=event.version)
        return self._now() if len(events) == EVENTS_PER_JOB else None

    async def retry(self, endpoint_id: str) -> int | None:
        """Sends the one event that failed. Once that is taken, the endpoint is `deliver`'s again."""
        endpoint = await self._endpoints.find(endpoint_id)
        if endpoint is None or endpoint.retry_at is None:
            return None
        if endpoint.retry_at > self._now():
            return endpoint.retry_at
        (event,) = await self._undelivered(endpoint, 1)
        try:
            await self._send(endpoint, event)
        except Undelivered as failure:
            return await self._fail(endpoint, failure)
        await self._endpoints.recover(endpoint, event.version, self._now())
        return None

    async def _undelivered(self, endpoint: Endpoint, limit: int) -> list[EventView]:
        head = (await self._tournaments.load(endpoint.stream)).head
        return await self._tournaments.events(head, endpoint.delivered, limit)

    async def _send(self, endpoint: Endpoint, event: EventView) -> None:
        body = message_body(endpoint.stream, event)
        # The receiver compares this with its wall clock, which the log's time leaves after a step.
        headers = signed_headers(endpoint.secret, event, body, time.time_ns() // 1_000_000)
        await self._sender.post(httpx.URL(endpoint.url), headers, body)

    async def _fail(self, endpoint: Endpoint, failure: Undelivered) -> int | None:
        now = self._now()
        retry_at = next_attempt(endpoint, failure, now, self._park_ms)
        await self._endpoints.fail(endpoint, now, str(failure), retry_at)
        what = "webhook parked" if retry_at is None else "webhook failed"
        logger.info(what, webhook=endpoint.id, tournament=endpoint.stream, cause=str(failure))
        return retry_at
