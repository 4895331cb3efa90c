"""Verifying at the command line, under caps. A small record can ask the rules for a huge seating."""

from turnlog.domain.record.bundle import verify_file
from turnlog.domain.record.reading import Record
from turnlog.domain.record.verify import Evidence, Verification, cannot_check
from turnlog.services.runtime.caps import Caps, OutOfTime, OverCap, capped

BASE_MEBIBYTES = 1024
MEMORY_PER_BYTE = 16
"""A record is held as bytes, as entries, and again on its way out of the process that read it."""


def verify_within(seconds: float, data: bytes, known: Evidence) -> Verification:
    caps = Caps(seconds, BASE_MEBIBYTES + (MEMORY_PER_BYTE * len(data) >> 20))
    try:
        return capped(caps, verify_file, data, known)
    except OverCap as over:
        advice = " `--max-seconds` allows more." if isinstance(over, OutOfTime) else ""
        return Verification(cannot_check(over.detail + advice), Record())
