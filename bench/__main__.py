"""Measures Turnlog beside boardgame.io and pgbench. docs/performance.md gives the method."""

import argparse
import gc
import resource
import sys
import time
import traceback
from collections.abc import Sequence
from pathlib import Path

import msgspec
import uvloop

from bench import report
from bench.checks import Failed
from bench.figures import Figure, Finding, Verdict
from bench.measures import (
    age,
    analysis,
    busy,
    commands,
    crowd,
    fan_out,
    hall,
    holds,
    latency,
    memory,
    past,
    seating,
    volume,
)
from bench.testbed import Testbed, open_testbed
from turnlog.services.server.signals import on_stop_signal

MEASURES = {
    "commands": commands,
    "latency": latency,
    "age": age,
    "fan-out": fan_out,
    "crowd": crowd,
    "volume": volume,
    "memory": memory,
    "seating": seating,
    "holds": holds,
    "hall": hall,
    "past": past,
    "busy": busy,
    "analysis": analysis,
}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m bench",
        description=__doc__,
        epilog="measures:\n" + "\n".join(f"  {name:9} {each.__doc__}" for name, each in MEASURES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("names", nargs="*", metavar="MEASURE", help="by default, all but analysis")
    parser.add_argument("--quick", action="store_true", help="fewer rounds and smaller sizes")
    parser.add_argument("--markdown", action="store_true", help="print the tables for docs/performance.md")
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write every round's figures")
    parser.add_argument(
        "--scratch",
        type=Path,
        default=Path("/var/tmp"),  # /tmp is often in memory, where fsync costs nothing.
        metavar="DIR",
        help="a directory on the disk to measure, with 4 GB free (%(default)s)",
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; the measures are {', '.join(MEASURES)}")
    for directory in (arguments.scratch, arguments.json and arguments.json.parent):
        if directory and not directory.is_dir():
            parser.error(f"{directory} is not a directory")
    return arguments


def _run(testbed: Testbed, names: Sequence[str]) -> tuple[list[Finding], bool]:
    """A measure that fails gives no figures, and the others still run."""
    findings: list[Finding] = []
    sound = True
    for name in names:
        print(f"Measuring {name}...", end=" ", file=sys.stderr, flush=True)
        began = time.monotonic()
        try:
            findings += uvloop.run(MEASURES[name].measure(testbed))
        except Exception as error:
            if not isinstance(error, Failed):
                traceback.print_exc()
            why, sound = str(error) or type(error).__name__, False
            findings.append(Verdict(name, "runs to its end", " ".join(why.split())[:300], met=False))
        print(f"{time.monotonic() - began:.0f} s", file=sys.stderr)
        gc.collect()
    return findings, sound


def main() -> int:
    """A missed target is a finding. The status is 1 only if a measure could not be taken."""
    arguments, began = _arguments(), time.monotonic()
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    gc.disable()  # A pause in the generator would be charged to whichever server it fell on.
    with on_stop_signal(sys.exit), open_testbed(arguments.scratch, quick=arguments.quick) as testbed:
        conditions = testbed.conditions()
        findings, sound = _run(testbed, arguments.names or [each for each in MEASURES if each != "analysis"])
    command = " ".join(["python -m bench", *arguments.names, *["--quick"] * arguments.quick])
    conditions["Run"] = f"`{command}`, which took {time.monotonic() - began:.0f} s"
    if arguments.markdown:
        print(report.markdown(conditions, findings))
    else:
        report.show(conditions, findings)
    if arguments.json:
        figures = [found for found in findings if isinstance(found, Figure)]
        verdicts = [found for found in findings if isinstance(found, Verdict)]
        document = {"conditions": conditions, "figures": figures, "verdicts": verdicts}
        arguments.json.write_bytes(msgspec.json.format(msgspec.json.encode(document)))
    return 0 if sound else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failed as failure:
        sys.exit(str(failure))
