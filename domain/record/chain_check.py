"""Checks one event's place in its hash chain, for records and for the audit."""

import msgspec

from turnlog.domain.chain import GENESIS, Entry, next_hash, read_entry
from turnlog.domain.record.faults import BadEvent, quoted
from turnlog.domain.record.format import LAST_MOMENT


def next_entry(stream: str, previous: Entry | None, payload: bytes, digest: bytes) -> Entry:
    """The event that follows `previous` in a stream, or `BadEvent`."""
    version = previous.envelope.version + 1 if previous else 1
    try:
        entry = read_entry(payload, digest)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise BadEvent(version, f"It is not a well-formed event: {quoted(str(error))}.") from None
    envelope = entry.envelope
    if envelope.stream != stream:
        raise BadEvent(version, f"It is an event of {quoted(envelope.stream)}, not of {stream}.")
    if envelope.version != version:
        cause = "dropped or moved" if envelope.version > version else "repeated or moved"
        found = quoted(str(envelope.version))
        raise BadEvent(version, f"Version {version} belongs here, but this is {found}. An event was {cause}.")
    if next_hash(previous.hash if previous else GENESIS, payload) != digest:
        raise BadEvent(version, "The event does not match its hash, so one of the two was changed.")
    if not 0 <= envelope.at <= LAST_MOMENT:
        raise BadEvent(version, "Its time is not between the years 1970 and 9999.")
    if previous and envelope.at < previous.envelope.at:
        raise BadEvent(version, f"Time goes back by {previous.envelope.at - envelope.at} ms.")
    return entry
