"""Runs the jobs that are due. Every process runs this, so there is no leader to lose."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress

import structlog

from turnlog.domain.refusals import Refusal, Unavailable
from turnlog.infra import metrics
from turnlog.infra.background import woken
from turnlog.infra.postgres.heartbeat import Heartbeat
from turnlog.infra.postgres.jobs import LEASE_MS, Claim, JobQueue

POLL_MS = 200
TIMED_MS = 1000
"""A job that falls due within this gets a timer. A later one waits for a poll."""
MIN_REST_SECONDS = 0.005
MAX_BACKOFF_MS = 30_000

logger = structlog.get_logger()

Handler = Callable[[str], Awaitable[int | None]]
"""Does the job for one stream, and says when to look again, or None if nothing is left.

It may be called early, or again after a crash, so it decides from the stream's present state.
If it raises, it is tried again later; no other stream waits for it.
"""


class JobRunner:
    def __init__(self, queue: JobQueue, heartbeat: Heartbeat) -> None:
        self._queue, self._heartbeat = queue, heartbeat
        self._handlers: dict[str, tuple[Handler, int]] = {}
        self._held: dict[tuple[str, str], tuple[Claim, asyncio.Task[None]]] = {}
        self._wake = asyncio.Event()

    def handle(self, kind: str, handler: Handler, at_once: int = 32) -> None:
        self._handlers[kind] = handler, at_once

    def expect(self, due_at: int) -> None:
        """Wake for a job that falls due soon."""
        wait = due_at - self._heartbeat.now()
        if wait <= 0:
            self._wake.set()
        elif wait < TIMED_MS:
            asyncio.get_running_loop().call_later((wait + 1) / 1000, self._wake.set)

    async def run(self) -> None:
        renewed = 0
        while not self._heartbeat.stopped:
            await self._heartbeat.catch_up()
            now = self._heartbeat.now()
            if now - renewed > LEASE_MS // 3:
                if self._held:
                    await self._queue.renew(now, [claim for claim, _ in self._held.values()])
                renewed = now
            busy = Counter(kind for _, kind in self._held)
            room = {kind: max(0, most - busy[kind]) for kind, (_, most) in self._handlers.items()}
            for claim in await self._queue.claim(now, room):
                if claim[:2] not in self._held:
                    self._held[claim.stream, claim.kind] = claim, asyncio.create_task(self._carry_out(claim))
            await asyncio.sleep(MIN_REST_SECONDS)
            await woken(self._wake, POLL_MS / 1000)

    async def stop(self) -> None:
        """What was under way is taken up by another process when its lease ends."""
        if tasks := [task for _, task in self._held.values() if task.cancel()]:
            await asyncio.wait(tasks)

    async def _carry_out(self, claim: Claim) -> None:
        try:
            again_at, failures = await self._attempt(claim)
            with suppress(Unavailable):  # Then the lease runs out, and the job is taken up again.
                await self._queue.release(claim, again_at, failures)
            if again_at is not None:
                self.expect(again_at)
        finally:
            del self._held[claim.stream, claim.kind]
            self._wake.set()

    async def _attempt(self, claim: Claim) -> tuple[int | None, int]:
        try:
            return await self._handlers[claim.kind][0](claim.stream), 0
        except Exception as error:
            metrics.JOB_FAILURES.labels(claim.kind).inc()
            about = logger.bind(job=claim.kind, stream=claim.stream, failures=claim.failures + 1)
            if isinstance(error, Refusal):
                about.warning("job put off", cause=error.detail)
            else:
                about.exception("job failed")
            backoff = min(MAX_BACKOFF_MS, 250 << min(claim.failures, 10))
            return self._heartbeat.now() + backoff, claim.failures + 1
