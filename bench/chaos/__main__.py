"""`python -m bench.chaos [--seed N] [--faults N] [--only FAULT ...] [--plain] [--keep DIR]`"""

import argparse
import asyncio
import sys
import tempfile
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from bench.chaos.checks import CHECKS
from bench.chaos.disk import enter_mount_namespace
from bench.chaos.faults import MORE_WEIGHTS, WEIGHTS
from bench.chaos.run import SECONDS_FOR_A_STEP, run


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m bench.chaos", description="Break things under load.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--faults", type=int, default=120)
    parser.add_argument("--keep", type=Path, help="a new directory in which to leave the logs and a backup")
    parser.add_argument(
        "--only",
        nargs="+",
        default=[],
        choices=[*WEIGHTS, *MORE_WEIGHTS],
        metavar="FAULT",
        help="%(choices)s",
    )
    parser.add_argument(
        "--plain", action="store_true", help=f"one Redis, and none of {', '.join(MORE_WEIGHTS)}"
    )
    given = parser.parse_args()
    if given.plain and (barred := MORE_WEIGHTS.keys() & given.only):
        parser.error(f"--plain leaves out {min(barred)}")
    if not given.plain:
        try:
            enter_mount_namespace()
        except (OSError, AttributeError) as error:
            parser.error(
                f"a disk to fill needs a Linux mount namespace ({error}). Run as root, or give --plain"
            )
    with (
        nullcontext(given.keep)
        if given.keep
        else tempfile.TemporaryDirectory(prefix="turnlog-chaos-") as name
    ):
        Path(name).mkdir(parents=True, exist_ok=True)
        try:
            report = partial(print, flush=True)
            outcome = asyncio.run(
                run(Path(name), given.seed, given.faults, report, plain=given.plain, only=given.only)
            )
        except TimeoutError:
            print(f"FAILED That step did not end within {SECONDS_FOR_A_STEP} seconds.")
            return 1
    print(f"\nSeed {given.seed}, {outcome.faults.total()} faults:")
    for what, count in (*sorted(outcome.faults.items()), *outcome.figures.items()):
        print(f"{count:>9,}  {what.replace('_', ' ')}")
    print()
    for name, findings in outcome.findings.items():
        print(
            "FAILED" if findings else "ok    ",
            CHECKS[name],
            *(f"\n         {each}" for each in findings[:10]),
        )
    for (what, name), noticed in outcome.noticed.items():
        print("ok    " if noticed else "MISSED", f"The check `{name}` must notice {what}")
    return 0 if outcome.passed else 1


sys.exit(main())
