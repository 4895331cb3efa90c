"""From an action as a player sends it to the command that a match stores, which depends on its format."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.match import commands as cmd
from turnlog.domain.match.signed_actions import SEAT_ACTIONS
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Malformed


class SentAction(Struct, frozen=True):
    action: dict[str, Any]
    expected_version: int | None = None
    link: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET


def command_for(match: Match, by: str, sent: SentAction) -> cmd.Command:
    action, expected, kind = sent.action, sent.expected_version, sent.action.get("type")
    seat = match.seat_of(by)
    keyed = match.has_key(seat)
    plain = not keyed and sent.link is UNSET and sent.signature is UNSET
    if kind == "resign" and plain:
        if len(action) > 1:
            raise Malformed("The action `resign` has no field but `type`.")
        return cmd.Resign()
    if kind == "resign" or (match.signing and kind in SEAT_ACTIONS):
        return cmd.SeatAct(action, UNSET if expected is None else expected, sent.link, sent.signature)
    if expected is None:
        raise Malformed(
            "A command needs `expected_version`: the version of the match that you are acting on."
        )
    if match.format == 1 and seat is not None and match.asked_at(seat) <= expected < match.play_version:
        # Another seat's simultaneous move makes none stale, but format 1 knows only the one version.
        expected = match.play_version
    return cmd.Act(action, expected, sent.link, sent.signature)


def leaving(match: Match, player: str) -> cmd.Resign | cmd.Leave:
    """For a player who leaves by some other way than an action, so with no signature."""
    return cmd.Leave() if match.has_key(match.seat_of(player)) else cmd.Resign()


def version_recalled(match: Match, command: cmd.Command) -> int | None:
    """The earlier state that deciding a command asks for: a rewind's target, or what a seat signed on."""
    if isinstance(command, cmd.Rule):
        version = command.to_version
    elif match.signing and isinstance(command, cmd.Act | cmd.SeatAct):
        version = (
            None if command.expected_version in (UNSET, match.version) else command.expected_version or None
        )
    else:
        return None
    return version if version is not None and 1 <= version <= match.version else None
