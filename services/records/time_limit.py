"""Verifying within a time limit. A small file can ask the rules for much work, such as a huge seating."""

import signal
from collections.abc import Callable

from turnlog.domain.match.state import Match
from turnlog.domain.record.reading import Record
from turnlog.domain.record.verify import Evidence, Verification, cannot_check, verify


class _OutOfTime(BaseException):
    """Not an `Exception`, which the verifier would take for a fault in the record."""


def verify_within(
    seconds: float, data: bytes, known: Evidence, watch: Callable[[Match], None] | None = None
) -> Verification:
    """For a process's main thread. The limit is on processor time, so a busy machine changes no verdict."""
    if not hasattr(signal, "setitimer"):  # Windows
        return verify(data, known, watch)

    def stop(*_: object) -> None:
        raise _OutOfTime

    earlier = signal.signal(signal.SIGPROF, stop)
    try:
        try:
            signal.setitimer(signal.ITIMER_PROF, seconds)
            return verify(data, known, watch)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except _OutOfTime:
        why = f"It takes longer than the limit of {seconds:g} s. `turnlog verify --max-seconds` allows more."
        return Verification(cannot_check(why), Record())
    finally:
        signal.signal(signal.SIGPROF, earlier)
