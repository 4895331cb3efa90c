"""Checks a record that somebody uploads, and makes of it what a page needs to replay it."""

import asyncio
from collections.abc import Sequence

from msgspec import Struct

from turnlog.domain.chain import encode
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import Terms
from turnlog.domain.record.bundle import verify_file
from turnlog.domain.record.reading import Record
from turnlog.domain.record.transcript import seat_names
from turnlog.domain.record.verdict import Verdict
from turnlog.domain.record.verify import Evidence, cannot_check
from turnlog.domain.refusals import Unavailable
from turnlog.infra.postgres.keys import Keys
from turnlog.services.queries.views.matches import EventView, MatchView, event_views, match_view
from turnlog.services.queries.visibility import Viewpoint
from turnlog.services.runtime.caps import UPLOADED_RECORD, OverCap, capped
from turnlog.services.runtime.process_pool import ProcessPool

MAX_BYTES = 8 * 1024 * 1024
MAX_WAITING = 8
MAX_REPLAY_BYTES = 32 * 1024 * 1024


class Report(Struct, kw_only=True):
    verdict: Verdict
    signed_here: bool
    """Whether the record's signature is good, and by one of this server's keys."""
    terms: Terms | None = None
    names: Sequence[str | None] = ()
    match: MatchView | None = None
    events: Sequence[EventView] = ()
    """As far as a match's record is sound. The last event of each command carries `match`."""


class RecordChecker:
    def __init__(self, keys: Keys, pool: ProcessPool) -> None:
        self._keys, self._pool = keys, pool
        # One at a time, so that strangers' files never take every process from a director who is seating.
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def check(self, data: bytes, pinned: Sequence[str]) -> bytes:
        """A `Report` as JSON."""
        if self._waiting >= MAX_WAITING:
            raise Unavailable(
                "Too many records are waiting to be checked. Try again, or run `turnlog verify`."
            )
        self._waiting += 1
        try:
            own = [key.key for key in await self._keys.public()]
            async with self._turn:
                return await self._pool.run(report_on, data, pinned, own)
        finally:
            self._waiting -= 1


def report_on(data: bytes, pinned: Sequence[str], own_keys: Sequence[str]) -> bytes:
    try:
        return capped(UPLOADED_RECORD, _report, data, pinned, own_keys)
    except OverCap as over:
        verdict = cannot_check(f"{over.detail} `turnlog verify` allows more.")
        return encode(Report(verdict=verdict, signed_here=False))


def _report(data: bytes, pinned: Sequence[str], own_keys: Sequence[str]) -> bytes:
    states: list[Match] = []
    verdict, record = verify_file(data, Evidence(keys=pinned), states.append)
    report = Report(verdict=verdict, signed_here=verdict.key in own_keys)
    if states and verdict.outcome != "uncheckable":
        try:
            _add_replay(report, record, states)
        except (OverflowError, ValueError, OSError):
            # Terms that no server offers can put a deadline beyond any calendar. The verdict stands.
            report = Report(verdict=verdict, signed_here=report.signed_here)
    return encode(report)


def _add_replay(report: Report, record: Record, states: Sequence[Match]) -> None:
    last, everything = states[-1], Viewpoint(open=True)
    names = seat_names(record, last)
    events = event_views(last, record.entries[: last.version], names, record.texts, everything)
    room = MAX_REPLAY_BYTES
    for state in states:
        view = events[state.version - 1].match = match_view(state, names, None, everything)
        if (room := room - len(encode(view))) < 0:
            del events[state.version :]
            break
    report.terms, report.names, report.events = last.terms, names, events
    report.match = match_view(last, names, None, everything)
