"""Finding the version to rewind to, for a ruling that names a time or a seat instead."""

from collections.abc import Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.evolve import states
from turnlog.domain.match.state import Match


def first_timeout(match: Match, entries: Sequence[Entry], since: int) -> int | None:
    """The version of the first timeout at or after a time that still stands, if there is one."""
    for envelope, _, _ in entries:
        timed_out = envelope.type == ev.ClockExpired.type and envelope.at >= since
        if timed_out and not match.is_voided(envelope.version):
            return envelope.version
    return None


def before_forfeit(entries: Sequence[Entry], seat: int | None, since: int) -> int | None:
    """The last move before a seat's forfeit, if that is the last change of play and no older than `since`."""
    past = list(states(entries))
    starts = (index for index in range(past[-1].play_version - 1, 0, -1) if entries[index].envelope.cause)
    if (index := next(starts, None)) is None:
        return None
    envelope, before = entries[index].envelope, past[index - 1]
    command = envelope.cause and cmd.read_command(envelope.cause.command)
    forfeit = isinstance(command, cmd.Rule) and (command.ruling, command.seat) == ("forfeit", seat)
    return before.play_version if forfeit and envelope.at >= since and before.start_version else None
