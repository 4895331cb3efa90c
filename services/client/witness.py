"""A match's history as a seat is shown it, checked event by event, with no trust in the server."""

from datetime import datetime

import msgspec
from msgspec import Raw, Struct

from turnlog.domain.chain import GENESIS, Cause, Entry, Envelope, encode, next_hash, one_line
from turnlog.domain.match import commands as cmd
from turnlog.domain.match.evolve import begin, evolve, replay
from turnlog.domain.match.signatures import is_move_signed, link_follows
from turnlog.domain.match.state import Match


class Alarm(Exception):
    """The server shows a history that is not the one that this seat played, or that cannot be."""


class ShownEvent(Struct, frozen=True):
    """An event from `/events`, with its JSON as it came, since the hash covers those bytes."""

    version: int
    type: str
    at: datetime
    data: Raw
    hash: str
    last: bool
    by: str | None = None
    command: Raw = Raw()
    draws: tuple[tuple[int, int], ...] = ()


class ShownPage(Struct, frozen=True):
    events: list[ShownEvent]
    next: str | None


class Witness:
    def __init__(self, match_id: str) -> None:
        self._match_id = match_id
        self.entries: list[Entry] = []
        self._state: Match | None = None

    def at(self, version: int | None = None) -> Match:
        """The match as the events give it, by default the latest."""
        if self._state and version in (None, self._state.version):
            return self._state
        return replay(self.entries[:version])

    def holds(self, version: int, digest: str) -> bool:
        return 1 <= version <= len(self.entries) and self.entries[version - 1].hash.hex() == digest

    def add(self, event: ShownEvent) -> None:
        """Raises `Alarm`, and is then as it was."""
        if event.version != len(self.entries) + 1:
            raise Alarm(f"The server shows version {event.version} after version {len(self.entries)}.")
        state = self._state
        hidden = bool(state and state.terms.hidden)
        cause = Cause(event.by, _with_action(event.command), event.draws) if event.by else None
        at = round(event.at.timestamp() * 1000)
        envelope = Envelope(self._match_id, event.version, at, event.type, event.data, cause, event.last)
        entry = Entry(envelope, one_line(envelope), bytes.fromhex(event.hash))
        # Where hands are hidden, so is part of what was hashed.
        if not hidden and next_hash(state.hash if state else GENESIS, entry.payload) != entry.hash:
            raise Alarm(f"Version {event.version} does not match its hash.")
        if state and cause:
            self._check_signed(state, cause, event.version)
        self._state = evolve(state, entry, self.at) if state else begin(entry)
        self.entries.append(entry)

    def _check_signed(self, state: Match, cause: Cause, version: int) -> None:
        command, seat = cmd.read_command(cause.command), state.seat_of(cause.by)
        if (
            state.signing is None
            or seat is None
            or not isinstance(command, cmd.Act | cmd.SeatAct | cmd.Resign)
        ):
            return
        own = state.signing.seats[seat]
        if own.key is None:
            return
        if isinstance(command, cmd.Resign):
            raise Alarm(f"Seat {seat}'s resignation in version {version} is not signed.")
        if command.link and not link_follows(command.link, own.tip or ""):
            raise Alarm(f"Seat {seat}'s link in version {version} is not of its chain.")
        concealed = command.action is None and bool(state.terms.hidden)
        new_key = isinstance(command, cmd.SeatAct) and command.action.get("type") == "seat-key"
        if concealed or (new_key and not command.signature):
            return
        expected = command.expected_version or 0
        seen = self.entries[expected - 1].hash.hex() if own.last_expected < expected < version else ""
        if not is_move_signed(
            own.key, command.signature or "", self._match_id, seen, command.link or None, command.action
        ):
            raise Alarm(f"Seat {seat}'s action in version {version} is not signed by its key.")


def _with_action(command: Raw) -> Raw:
    """Another seat's hidden move comes with no action, and is given an empty one."""
    fields = msgspec.json.decode(command)
    return (
        Raw(encode(fields | {"action": None}))
        if fields["type"] == "act" and "action" not in fields
        else command
    )
