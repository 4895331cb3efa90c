"""The server's own commands: timeouts, and credit for its outages."""

from collections.abc import Sequence

from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.pending import PendingCommand
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict


def judge_deadline(pending: PendingCommand) -> None:
    match = pending.match
    if match.deadline is None or pending.context.now <= match.deadline:
        raise Conflict("No deadline has passed.")
    if match.status == "paused":
        pending.add(ev.MatchResumed())
    elif match.status == "open":
        _join_timed_out(pending)
    elif match.to_get_ready:
        # Chains go first, so that nobody can cost another seat its chain by holding their own back.
        pending.add(*map(ev.ChainLapsed, match.to_get_ready))
    elif first := match.clocks.first_deadline(match.terms.time_control):
        _time_out(pending, first[1])


def _join_timed_out(pending: PendingCommand) -> None:
    match = pending.match
    if match.terms.table is None:
        pending.void("unfilled")
        return
    absent = match.holding_up_start
    pending.add(*(ev.SeatForfeited(seat, "no-show") for seat in absent))
    pending.start_if_ready(match.players, (*match.out, *absent))


def _time_out(pending: PendingCommand, seat: int) -> None:
    match, game = pending.match, pending.match.game
    count = match.clocks.seats[seat].timeouts + 1
    pending.add(ev.ClockExpired(seat, count))
    if count >= match.terms.time_control.max_timeouts:
        pending.leave(ev.SeatForfeited(seat, "timeouts" if match.terms.clock else "absence"))
    else:
        pending.add_game_events(game.decide(match.play, seat, game.default_action(match.play, seat), pending))


def time_lost(match: Match, began: int, ended: int) -> int:
    """How much of an outage ran against the match's deadline and has not been given back."""
    return 0 if match.deadline is None else max(0, ended - max(began, match.credited_until))


def credit_outage(pending: PendingCommand, outage: cmd.CreditOutage) -> None:
    lost = time_lost(pending.match, outage.began, outage.ended)
    if not lost or outage.ended > pending.context.now:
        raise Conflict("That outage cost this match no time.")
    pending.add(ev.ClockCredited(lost, outage.began, outage.ended))


def credit_due(match: Match, outages: Sequence[tuple[int, int]]) -> cmd.CreditOutage | None:
    """For the oldest of the outages, each a beginning and an end, that has not been given back."""
    if match.deadline is None or not outages or outages[-1][1] <= match.credited_until:
        return None
    return cmd.CreditOutage(*next(outage for outage in outages if time_lost(match, *outage)))


def credit_before_new_seed(match: Match, outages: Sequence[tuple[int, int]]) -> cmd.CreditOutage | None:
    """A new seed stops a signed match's clocks, and a clock that stands cannot be refunded."""
    return credit_due(match, outages) if match.signing else None


def overdue_command(
    match: Match, now: int, outages: Sequence[tuple[int, int]], *, may_pause: bool
) -> tuple[cmd.Command, int] | None:
    """What the server must do before any other command, and the earliest time that it may carry.

    A pause closes the account of outages, so they are credited before a command that `may_pause`.
    """
    if (deadline := match.deadline) is None:
        return None
    # With no clock to show, an outage is worth an event only when it would otherwise cost the match.
    costly = match.terms.clock or may_pause or now > deadline
    if costly and (credit := credit_due(match, outages)):
        return credit, credit.ended
    return (cmd.JudgeDeadline(), now) if now > deadline else None
