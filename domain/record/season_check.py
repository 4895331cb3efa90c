"""Verifies a season by deciding each command again, and comparing the events."""

from collections.abc import Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.record.comparison import cause_of, errors_as_bad_event, require_same_bytes
from turnlog.domain.record.faults import BadEvent
from turnlog.domain.season import events as ev
from turnlog.domain.season.decide import create, decide
from turnlog.domain.season.state import Season, fold


def verify_season(entries: Sequence[Entry]) -> Season:
    """For whole commands, one at least. Raises `BadEvent`."""
    state: Season | None = None
    start = 0
    for end in (entry.envelope.version for entry in entries if entry.envelope.last):
        first = entries[start]
        with errors_as_bad_event(first):
            by, at = cause_of(first).by, first.envelope.at
            asked = [ev.SEASON_EVENTS.read(entry.envelope) for entry in entries[start:end]]
            if state:
                expected = decide(state, by, asked, at)
            elif isinstance(asked[0], ev.SeasonCreated):
                expected = create(first.envelope.stream, by, asked[0].settings, at)
            else:
                raise BadEvent(1, "A season begins with its creation.")
            if not expected:
                raise BadEvent(start + 1, "Its command had been carried out already, so it gives no event.")
            for entry in expected:
                require_same_bytes(entries, entry)
            state, start = fold(state, expected), end
    assert state
    return state
