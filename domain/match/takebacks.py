"""Takebacks: a seat asks to take its last move back, and play is rewound once every other person accepts."""

from turnlog.domain.bots import LEVELS
from turnlog.domain.games.game import Action, parse
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.pending import PendingCommand
from turnlog.domain.match.rewinds import rewind_obstacle
from turnlog.domain.match.signed_actions import TAKEBACK_ACTIONS, check_seat_action
from turnlog.domain.match.state import Match
from turnlog.domain.match.takeback_state import TakebackRequest, Takebacks
from turnlog.domain.refusals import Conflict

MAX_REQUESTS_PER_SEAT = 200


class _Ask(Action, frozen=True, tag="seat-takeback-ask"):
    pass


class _Accept(Action, frozen=True, tag="seat-takeback-accept"):
    pass


class _Decline(Action, frozen=True, tag="seat-takeback-decline"):
    pass


def is_takeback_action(action: object) -> bool:
    return isinstance(action, dict) and action.get("type") in TAKEBACK_ACTIONS


def takebacks_of(match: Match) -> Takebacks:
    if match.takebacks is None:
        raise Conflict("This match was created without takebacks. Only an arbiter can rewind it.")
    return match.takebacks


def open_request(match: Match) -> TakebackRequest | None:
    """A request lapses if hands are shown while it waits."""
    request = match.takebacks and match.takebacks.request
    return request if request and not rewind_obstacle(match, request.to_version) else None


def takeback_obstacle(match: Match, seat: int) -> str | None:
    """Why a seat cannot ask now."""
    takebacks = takebacks_of(match)
    if not match.in_play:
        return "A move can be taken back only while the match is being played."
    if open_request(match):
        return "A takeback has been asked for already, and waits for its answers."
    if (move := takebacks.last_moves[seat]) is None or seat in match.out:
        return "You have no move that can be taken back."
    if takebacks.asked[seat] >= MAX_REQUESTS_PER_SEAT:
        return f"A seat can ask for {MAX_REQUESTS_PER_SEAT} takebacks in a match at most."
    return rewind_obstacle(match, move.before)


def takeback_target(match: Match, seat: int | None) -> int | None:
    """Where a takeback action by this seat could lead."""
    if request := open_request(match):
        return request.to_version
    move = match.takebacks.last_moves[seat] if match.takebacks and seat is not None else None
    return move.before if move else None


def decide_takeback(pending: PendingCommand, seat: int, command: cmd.SeatAct) -> None:
    match, request = pending.match, open_request(pending.match)
    move = takebacks_of(match).last_moves[seat]
    action: _Ask | _Accept | _Decline = parse(command.action, _Ask | _Accept | _Decline)  # type: ignore[arg-type]
    if isinstance(action, _Ask):
        if why := takeback_obstacle(match, seat):
            raise Conflict(why)
        assert move
        # So that a request that comes late cannot take back another move than the one that was meant.
        last_rewind = match.voided[-1][1] + 1 if match.voided else 1
        check_seat_action(pending, seat, command, max(move.version, last_rewind))
        people = (each for each, bot in enumerate(match.bots) if bot not in LEVELS and each not in match.out)
        awaited = tuple(each for each in people if each != seat)
        pending.add(ev.TakebackAsked(seat, move.before, awaited))
        if not awaited:
            pending.add(ev.MatchRewound(move.before))
        return
    if request is None:
        raise Conflict("Nobody is waiting for an answer about a takeback.")
    check_seat_action(pending, seat, command, request.asked_in)
    if isinstance(action, _Decline) and seat in (request.seat, *request.awaited):
        pending.add(ev.TakebackDeclined(seat, withdrawn=seat == request.seat))
        return
    if seat not in request.awaited:
        raise Conflict("This takeback does not wait for your answer.")
    if not match.in_play:
        raise Conflict("A move can be taken back only while the match is being played.")
    pending.add(ev.TakebackAccepted(seat))
    if request.awaited == (seat,):
        pending.add(ev.MatchRewound(request.to_version))
