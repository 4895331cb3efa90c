"""Waits for results that are due to be published, so that a player reads their own last match."""

import asyncio

from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.tail import Tail
from turnlog.services.runtime.outbox import PUBLISH

PATIENCE_MS = 1000
"""A result that is more overdue than this is not waited for."""
PAUSE_SECONDS = 0.01


async def results_published(tail: Tail, heartbeat: Heartbeat) -> None:
    asked = heartbeat.now()
    while await tail.job_due(PUBLISH, heartbeat.now() - PATIENCE_MS, asked):  # noqa: ASYNC110
        await asyncio.sleep(PAUSE_SECONDS)
