"""What runs in the process for analysis: one match at a time, in short slices."""

import time
from collections.abc import Sequence
from random import Random

from turnlog.domain.analysis.analyse import Analysis, analyse
from turnlog.domain.analysis.budget import Spent, Work
from turnlog.domain.analysis.moves import standing_moves
from turnlog.domain.chain import encode, read_entry
from turnlog.domain.match.evolve import begin

SLICE_SECONDS = 0.4
PATIENCE = 8
"""On a busy machine the process gets little time. It settles for less after so many times its budget."""

_current: tuple[Work[Analysis], Spent]


def start(events: Sequence[tuple[bytes, bytes]], seconds: float) -> None:
    """`events` are the payloads and hashes of an ended match, and `seconds` is the budget of CPU time."""
    global _current
    cpu, wall = time.process_time(), time.monotonic()

    def spent() -> float:
        return max(time.process_time() - cpu, (time.monotonic() - wall) / PATIENCE) / seconds

    entries = [read_entry(*event) for event in events]
    _current = (
        analyse(begin(entries[0]).game, standing_moves(entries), Random(entries[-1].hash), spent),
        spent,
    )


def advance() -> bytes | float:
    """The analysis in JSON, or else the progress."""
    (work, spent), until = _current, time.monotonic() + SLICE_SECONDS
    try:
        while time.monotonic() < until:
            next(work)
    except StopIteration as stop:
        return encode(stop.value)
    return min(0.99, spent())
