"""How far back a rewind may go, and finding its version for a ruling that names a time or a seat."""

from collections.abc import Sequence

from turnlog.domain.chain import Entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.evolve import states
from turnlog.domain.match.state import Match


def rewind_obstacle(match: Match, to_version: int) -> str | None:
    """Nobody can forget a hand that they have seen."""
    if match.terms.hidden and match.ended:
        return "Every hand was shown at the end, so this match cannot be reopened. Set its result instead."
    if to_version < match.shown_version:
        return "Hands have been shown since then, and no rewind can pass that."
    return None


def first_timeout(match: Match, entries: Sequence[Entry], since: int) -> int | None:
    """The version of the first timeout at or after a time that a rewind can still take back."""
    for envelope, _, _ in entries:
        timed_out = envelope.type == ev.ClockExpired.type and envelope.at >= since
        if timed_out and not (
            match.is_voided(envelope.version) or rewind_obstacle(match, envelope.version - 1)
        ):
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
