"""One run: load, faults, checks, and then the proof that the checks can fail."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from bench.chaos.checks import CHECKS, Checker
from bench.chaos.client import RecordingClient
from bench.chaos.corruptions import corruptions
from bench.chaos.deployment import deploy
from bench.chaos.faults import MORE_WEIGHTS, WEIGHTS, Faults, schedule
from bench.chaos.load import Load
from turnlog.infra.postgres.backup.dump import dump
from turnlog.services.wiring import connected

SECONDS_FOR_A_STEP = 120
"""A fault, the end of play or a check that takes longer has hung, which ends the run."""


@dataclass
class Outcome:
    faults: Counter[str] = field(default_factory=Counter)
    figures: dict[str, float] = field(default_factory=dict)
    findings: dict[str, list[str]] = field(default_factory=dict)
    """By check."""
    noticed: dict[tuple[str, str], bool] = field(default_factory=dict)
    """By corruption and check."""

    @property
    def passed(self) -> bool:
        return not any(self.findings.values()) and all(self.noticed.values())


async def run(
    directory: Path,
    seed: int,
    count: int,
    report: Callable[[str], None] = lambda _: None,
    *,
    plain: bool = False,
    only: Collection[str] = (),
) -> Outcome:
    """The seed fixes the faults and their order. Where each falls among the commands is up to the machine."""
    outcome, random = Outcome(), Random(seed)
    weights = WEIGHTS if plain else WEIGHTS | MORE_WEIGHTS
    weights = {name: weights[name] for name in only} or weights
    async with deploy(directory, plain=plain) as deployment:
        client = RecordingClient([server.url for server in deployment.servers], Random(seed))
        load = Load(client, deployment.settings.admin_token or "", Random(seed))
        faults = Faults(deployment, load, random)
        try:
            async with asyncio.timeout(SECONDS_FOR_A_STEP) as limit:

                def step(what: str) -> None:
                    limit.reschedule(asyncio.get_running_loop().time() + SECONDS_FOR_A_STEP)
                    report(what)

                await load.register_people()
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(load.run())
                    for number, name in enumerate(schedule(count, random, weights), 1):
                        await asyncio.sleep(random.uniform(0, 1))
                        step(f"{number:>4} {name.replace('_', ' ')}")
                        await getattr(faults, name)()
                        outcome.faults[name] += 1
                    step("Playing every match to its end")
                    load.stopping = True

                async with connected(deployment.settings) as backend:
                    checker = Checker(backend, load, faults)
                    await checker.settle()
                    for name in CHECKS:
                        step(f"Checking: {name}")
                        outcome.findings[name] = await getattr(checker, name)()
                    crashes = sum(server.log().count("Traceback") for server in deployment.servers)
                    outcome.findings["shown"] += [f"The servers logged {crashes} tracebacks."] * bool(crashes)
                    outcome.figures = {
                        "commands acknowledged": client.acknowledged.total(),
                        "requests sent again": client.retries,
                        "events shown": len(client.shown),
                        "events in the log": (await backend.log.identity()).position,
                        "tournaments": len(load.tournaments),
                        "seconds for the slowest takeover": round(max(faults.takeovers, default=0), 1),
                    }
                    await dump(backend.database.url, directory / "turnlog.backup")
                    async for what, name in corruptions(backend, client, faults):
                        step(f"On purpose: {what}")
                        outcome.noticed[what, name] = bool(await getattr(checker, name)())
        finally:
            await client.close()
    return outcome
