"""Disputes, and the rulings that settle them."""

from collections.abc import Callable
from typing import TypeVar

from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.pending import PendingCommand
from turnlog.domain.match.rewinds import rewind_obstacle
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotFound

MAX_DISPUTES_PER_SEAT = 20

T = TypeVar("T")


def raise_dispute(pending: PendingCommand, seat: int, dispute: cmd.Dispute) -> None:
    match = pending.match
    if not 1 <= dispute.version <= match.version:
        raise Malformed(f"There is no version {dispute.version}: this match has 1 to {match.version}.")
    if any(other.seat == seat for other in match.disputes):
        raise Conflict("You have a dispute open in this match already. An arbiter must rule on it first.")
    if match.disputes_raised[seat] >= MAX_DISPUTES_PER_SEAT:
        raise Conflict(f"A seat can raise {MAX_DISPUTES_PER_SEAT} disputes in a match at most.")
    pending.add(ev.DisputeRaised(dispute.id, seat, dispute.version, dispute.reason_hash))
    if match.status == "running" and match.terms.dispute_pause_ms and seat not in match.out:
        pending.add(ev.MatchPaused(until=pending.context.now + match.terms.dispute_pause_ms))


def rule(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match, by = pending.match, pending.context.by
    if (ruling.authority == "admin") != (by == ADMIN) or (by != ADMIN and not match.terms.table):
        raise Forbidden("Only the admin, or the staff of a match's own tournament, can rule on it.")
    if ruling.authority == "staff" and by in match.players:
        raise Forbidden("Staff cannot rule on a match that they sit in.")
    closes = disputes_closed(match, ruling)
    pending.add(
        ev.RulingMade(ruling.ruling, by, ruling.authority, ruling.approved, ruling.reason_hash, closes)
    )
    _RULINGS[ruling.ruling](pending, ruling)
    held_by_dispute = match.status == "paused" and match.wait_until is not None
    all_settled = bool(closes) and len(closes) == len(match.disputes)
    changes_status = ev.MatchPaused | ev.MatchResumed | ev.MatchRewound | ev.MatchFinished | ev.MatchVoided
    if held_by_dispute and all_settled and not any(isinstance(e, changes_status) for e in pending.events):
        pending.add(ev.MatchResumed())


def disputes_closed(match: Match, ruling: cmd.Rule) -> tuple[str, ...]:
    """The dispute that the ruling names; else each open one that a ruling of its type settles."""
    if ruling.dispute_id is not None:
        if all(dispute.id != ruling.dispute_id for dispute in match.disputes):
            raise NotFound("This match has no open dispute like that. It may have been settled already.")
        # A pause buys the arbiter time to look; it is not yet the answer.
        return () if ruling.ruling == "pause" else (ruling.dispute_id,)
    if ruling.authority != "tournament" and ruling.ruling in ("uphold", "void", "set-result"):
        return tuple(dispute.id for dispute in match.disputes)
    if ruling.ruling == "rewind" and ruling.to_version is not None:
        return tuple(dispute.id for dispute in match.disputes if dispute.version > ruling.to_version)
    return ()


def _required(value: T | None, ruling: cmd.Rule, field: str) -> T:
    if value is None:
        raise Malformed(f"The ruling `{ruling.ruling}` needs `{field}`.")
    return value


def _require_unfinished(match: Match) -> None:
    if match.ended:
        raise Conflict(f"The match is {match.status}. Rewind it, or set its result.")


def _playing_seat(match: Match, ruling: cmd.Rule) -> int:
    seat = _required(ruling.seat, ruling, "seat")
    if not 0 <= seat < match.terms.seats:
        raise Malformed(f"There is no seat {seat}: this match has 0 to {match.terms.seats - 1}.")
    _require_unfinished(match)
    if seat in match.out:
        raise Conflict(f"Seat {seat} has left the match already.")
    return seat


def _uphold(pending: PendingCommand, ruling: cmd.Rule) -> None:
    """It has no effect on play."""


def _rewind(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match, to_version = pending.match, _required(ruling.to_version, ruling, "to_version")
    if not match.start_version:
        raise Conflict("Play never started, so there is nothing to rewind to.")
    if not match.start_version <= to_version <= match.version:
        raise Conflict(
            f"A rewind goes to a version from {match.start_version}, the start of play, "
            f"to {match.version}, not to {to_version}."
        )
    if match.is_voided(to_version):
        raise Conflict(f"Version {to_version} was voided by an earlier rewind.")
    if why := rewind_obstacle(match, to_version):
        raise Conflict(why)
    past = pending.context.recall(to_version)
    if not past.at_command_end:
        raise Conflict(f"Version {to_version} is in the middle of a move. A rewind goes to the end of one.")
    if past.ended:
        raise Conflict(f"The match had ended at version {to_version}. Rewind to a move before that.")
    pending.add(ev.MatchRewound(to_version))
    if match.revealed:
        pending.add(ev.SeedCommitted(_required(ruling.commitment, ruling, "commitment"), "reopened"))


def _pause(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match = pending.match
    if ruling.as_of is not None and ruling.as_of > pending.context.now:
        raise Malformed("`as_of` cannot be in the future.")
    if ruling.to_version is not None:
        _rewind(pending, ruling)
        pending.add(ev.MatchPaused())
        return
    _require_unfinished(match)
    if match.status == "paused" and match.wait_until is None:
        raise Conflict("The match is paused already.")
    pending.add(ev.MatchPaused(as_of=ruling.as_of))


def _resume(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match = pending.match
    if match.status != "paused":
        raise Conflict(f"The match is {match.status}, not paused.")
    pending.add(ev.MatchResumed())
    if not match.start_version:
        pending.start_if_ready(match.players, match.out)


def _add_time(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match, ms = pending.match, _required(ruling.ms, ruling, "seconds")
    if ms <= 0:
        raise Malformed("`seconds` must be more than 0.")
    _require_unfinished(match)
    playing = [seat for seat in range(match.terms.seats) if seat not in match.out]
    seats = playing if ruling.seat is None else [_playing_seat(match, ruling)]
    pending.add(*(ev.ClockExtended(seat, ms) for seat in seats))


def _forfeit(pending: PendingCommand, ruling: cmd.Rule) -> None:
    seat = _playing_seat(pending.match, ruling)
    if not pending.match.start_version and not pending.match.terms.table:
        raise Conflict("The match has not started. Void it instead.")
    pending.leave(ev.SeatForfeited(seat, "ruling"))


def _set_result(pending: PendingCommand, ruling: cmd.Rule) -> None:
    match, places = pending.match, _required(ruling.places, ruling, "places")
    if len(places) != match.terms.seats or not all(1 <= place <= len(places) for place in places):
        raise Malformed(f"`places` gives each of the {match.terms.seats} seats a place, counting from 1.")
    if not match.start_version and not match.terms.table:
        raise Conflict("The match never started, so it can have no result.")
    ranked = tuple(1 + sum(other < place for other in places) for place in places)
    pending.end(ev.MatchFinished(ranked, by_ruling=True))


def _void(pending: PendingCommand, ruling: cmd.Rule) -> None:
    if pending.match.status == "void":
        raise Conflict("The match is void already.")
    pending.void("ruling")


def _call_time(pending: PendingCommand, ruling: cmd.Rule) -> None:
    _require_unfinished(pending.match)
    if not pending.match.start_version:
        raise Conflict("The match has not started.")
    pending.add_game_events(pending.match.game.call_time(pending.play))


_RULINGS: dict[cmd.RulingType, Callable[[PendingCommand, cmd.Rule], None]] = {
    "uphold": _uphold,
    "rewind": _rewind,
    "pause": _pause,
    "resume": _resume,
    "add-time": _add_time,
    "forfeit": _forfeit,
    "set-result": _set_result,
    "void": _void,
    "call-time": _call_time,
}
