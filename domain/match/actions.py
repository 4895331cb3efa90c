"""From an action as a player sends it to the command that a match stores, which depends on its format."""

from typing import Any

from msgspec import UNSET, Struct, UnsetType

from turnlog.domain.match import commands as cmd
from turnlog.domain.match.scoresheets import NOT_A_SCORESHEET, undo_target
from turnlog.domain.match.signed_actions import SEAT_ACTIONS, check_expected
from turnlog.domain.match.state import Match
from turnlog.domain.match.takebacks import is_takeback_action, takeback_target, takebacks_of
from turnlog.domain.refusals import Malformed


class SentAction(Struct, frozen=True):
    action: dict[str, Any]
    expected_version: int | None = None
    link: str | UnsetType = UNSET
    signature: str | UnsetType = UNSET
    seat: int | None = None
    dice: tuple[int, ...] = ()
    cards: tuple[str, ...] = ()


_NEEDS_VERSION = "A command needs `expected_version`: the version of the match that you are acting on."


def command_for(match: Match, by: str, sent: SentAction) -> cmd.Command:
    if match.terms.scoresheet:
        return _entered(match, sent)
    if sent.seat is not None or sent.dice or sent.cards:
        raise Malformed(NOT_A_SCORESHEET)
    action, expected, kind = sent.action, sent.expected_version, sent.action.get("type")
    seat = match.seat_of(by)
    keyed = match.has_key(seat)
    plain = not keyed and sent.link is UNSET and sent.signature is UNSET
    if kind == "resign" and plain:
        _check_resignation(action)
        return cmd.Resign()
    if takeback := is_takeback_action(action):
        takebacks_of(match)  # Or an older format would refuse it in its own words.
    if kind == "resign" or takeback or (match.signing and kind in SEAT_ACTIONS):
        return cmd.SeatAct(action, UNSET if expected is None else expected, sent.link, sent.signature)
    if expected is None:
        raise Malformed(_NEEDS_VERSION)
    if match.format == 1 and seat is not None and match.asked_at(seat) <= expected < match.play_version:
        # Another seat's simultaneous move makes none stale, but format 1 knows only the one version.
        expected = match.play_version
    return cmd.Act(action, expected, sent.link, sent.signature)


def _check_resignation(action: dict[str, Any]) -> None:
    if len(action) > 1:
        raise Malformed("The action `resign` has no field but `type`.")


def _entered(match: Match, sent: SentAction) -> cmd.Act | cmd.Resign:
    """A scorer's action is for the first seat that must act, unless it names another."""
    seat = next(iter(match.to_act), 0) if sent.seat is None else sent.seat
    dice, cards = sent.dice or UNSET, sent.cards or UNSET
    if sent.action.get("type") == "resign":
        _check_resignation(sent.action)
        if sent.expected_version is not None:  # Or a repeated request would resign the next seat too.
            check_expected(match, sent.expected_version, match.play_version)
        return cmd.Resign(seat, dice, cards)
    if sent.expected_version is None:
        raise Malformed(_NEEDS_VERSION)
    return cmd.Act(sent.action, sent.expected_version, sent.link, sent.signature, seat, dice, cards)


def leaving(match: Match, player: str) -> cmd.Resign | cmd.Leave:
    """For a player who leaves by some other way than an action, so with no signature."""
    return cmd.Leave() if match.has_key(match.seat_of(player)) else cmd.Resign()


def versions_recalled(match: Match, by: str, command: cmd.Command) -> list[int]:
    """The earlier states that a command asks for: a rewind's target, and what a seat signed on."""
    versions: list[int | None] = []
    if isinstance(command, cmd.Rule):
        versions.append(command.to_version)
    elif isinstance(command, cmd.Undo):
        versions.append(undo_target(match))
    elif isinstance(command, cmd.SeatAct) and is_takeback_action(command.action):
        versions.append(takeback_target(match, match.seat_of(by)))
    if (
        match.signing
        and isinstance(command, cmd.Act | cmd.SeatAct)
        and command.expected_version != match.version
    ):
        versions.append(command.expected_version or None)
    return [version for version in versions if version is not None and 1 <= version <= match.version]
