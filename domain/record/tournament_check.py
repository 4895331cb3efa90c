"""Verifies a tournament by deciding each command again, seating included, and comparing the events."""

from collections.abc import Iterator, Sequence

import msgspec

from turnlog.domain.chain import Entry
from turnlog.domain.record.comparison import cause_of, errors_as_bad_event, require_same_bytes
from turnlog.domain.record.faults import BadEvent, quoted
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.decide import create, decide
from turnlog.domain.tournament.evolve import apply_entry
from turnlog.domain.tournament.rules import find_rules
from turnlog.domain.tournament.state import Tournament
from turnlog.domain.versions import UnknownVersion


class _Versions(msgspec.Struct):
    """Read before the rest of the first event, whose shape may differ in a later version."""

    format: int
    rules_version: int


def verify_tournament(entries: Sequence[Entry]) -> Iterator[Tournament]:
    """The tournament after each sound command, as one object that changes. Then `BadEvent`, if one is not."""
    state: Tournament | None = None
    while (version := state.version if state else 0) < len(entries):
        first = entries[version]
        with errors_as_bad_event(first):
            cause = cause_of(first)
            if state:
                expected = decide(state, cause.by, cmd.read_command(cause.command), first.envelope.at)
            else:
                expected = _creation(first)
            if not expected:
                raise BadEvent(version + 1, "Its command had been carried out already, so it gives no event.")
            for entry in expected:
                require_same_bytes(entries, entry)
            for entry in expected:
                state = apply_entry(state, entry, cause.by)
        if state:
            yield state


def _creation(first: Entry) -> list[Entry]:
    envelope, cause = first.envelope, cause_of(first)
    if envelope.type == ev.TournamentCreated.type:
        named = msgspec.json.decode(envelope.data, type=_Versions)
        if named.format != (known := find_rules(named.rules_version).format):
            raise UnknownVersion(f"The log has format {named.format}, and this Turnlog reads format {known}.")
        if isinstance(command := cmd.read_command(cause.command), cmd.Create):
            return create(envelope.stream, cause.by, command, envelope.at)
    raise BadEvent(1, f"A tournament begins with its creation, not with `{quoted(envelope.type)}`.")
