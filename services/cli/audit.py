"""`turnlog audit`: check a whole database."""

import asyncio
import sys
import time
from collections import Counter
from pathlib import Path

from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from turnlog.domain.refusals import Refusal
from turnlog.services.cli.database import running_postgres
from turnlog.services.cli.sources import usage_error
from turnlog.services.records import audit as auditing

REPORT_SECONDS = 10


def audit(*, data_dir: Path | None = None) -> None:
    """Check every event, seed, result and text in the database, while servers go on.

    Exits with 0 if all is sound, with 1 and a line for each fault, or with 2 if it could not check.

    Parameters
    ----------
    data_dir
        As for `turnlog serve`.
    """
    tally = auditing.Tally()
    try:
        with running_postgres(data_dir) as (_, url):
            found = asyncio.run(_run(url, tally))
    except Refusal as refusal:  # A database that is out of reach is not one that is unsound.
        usage_error(refusal.detail)
    print(
        f"Events: {tally.events}. Matches: {tally.matches}. Tournaments: {tally.tournaments}. "
        f"Results: {tally.results}. Texts: {tally.texts}."
    )
    if found["faults"]:
        print(f"Not sound. Faults: {found['faults']}.")
        sys.exit(1)
    if found["uncheckable"]:
        print(f"No fault was found. Streams that could not be checked: {found['uncheckable']}.")
        sys.exit(2)
    print("Sound.")


async def _run(url: str, tally: auditing.Tally) -> Counter[str]:
    """Progress goes to standard error: a bar on a terminal, and otherwise a line now and then."""
    console, found, reported = Console(stderr=True), Counter[str](), -float(REPORT_SECONDS)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("Auditing", total=None)

        def on_progress() -> None:
            nonlocal reported
            bar.update(task, completed=tally.events, total=tally.total)
            if not console.is_terminal and time.monotonic() - reported >= REPORT_SECONDS:
                reported = time.monotonic()
                print(f"Checked {tally.events} of {tally.total} events.", file=sys.stderr)

        async for finding in auditing.audit(url, tally, on_progress):
            found["uncheckable" if finding.uncheckable else "faults"] += 1
            print(finding, flush=True)
    return found
