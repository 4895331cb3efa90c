"""What an order to a whole tournament means for each of its matches."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from turnlog.domain.chain import Entry
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as match_events
from turnlog.domain.match.actions import leaving
from turnlog.domain.match.rewinds import before_forfeit
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN, SERVER
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.state import Order, Tournament

UNFORFEIT_MS = 120_000
"""An undo within this time is a slip being mended. Later, the other players may well have left.

It counts to the time of the order, however late that is carried out.
"""

_DEFAULT_REASONS: dict[ev.Ruling, str] = {
    "pause": "The tournament is paused.",
    "resume": "The tournament goes on.",
    "call-time": "The round's time is up.",
    "forfeit": "The entrant has left the tournament.",
    "unforfeit": "The entrant is back in the tournament.",
    "void": "The table was taken out of its round.",
}


class OrderStep(NamedTuple):
    """One command to one match."""

    name: str
    """Part of its idempotency key, so that it counts once however often the order is carried out."""
    by: str
    command: cmd.Rule | cmd.Resign | cmd.Leave
    """A ruling's `reason_hash` is still empty."""
    reason: str = ""


def order_steps(
    state: Tournament, order: Order, reason: str | None, match: Match, entries: Sequence[Entry]
) -> list[OrderStep]:
    """`entries` are the match's, and only `unforfeit` reads them."""
    given, by = order.given, order.by
    reason = reason or _DEFAULT_REASONS[given.ruling]

    def step(ruling: cmd.RulingType, why: str, **fields: Any) -> OrderStep:
        authority: cmd.Authority = "admin" if by == ADMIN else "tournament"
        rule = cmd.Rule(ruling=ruling, authority=authority, approved=state.approved, reason_hash="", **fields)
        return OrderStep(f"{ruling} {rule.seat}", by, rule, why)

    if given.ruling == "unforfeit":
        if (version := before_forfeit(entries, given.seat, order.at - UNFORFEIT_MS)) is None:
            return []
        pause = [step("pause", _DEFAULT_REASONS["pause"])] if state.status == "paused" else []
        return [step("rewind", reason, to_version=version), *pause]
    if given.ruling == "forfeit" and given.seat is not None and match.seat_of(by) == given.seat:
        # A player who drops themselves resigns. A ruling would let them make a lost match unrated.
        return [OrderStep("resign", by, leaving(match, by))]
    # Time cannot be called before the start, so whoever holds that up is a no-show.
    empty = () if match.start_version else match.holding_up_start
    no_shows = [step("forfeit", reason, seat=seat) for seat in empty if given.ruling == "call-time"]
    return [*no_shows, step(given.ruling, reason, as_of=given.as_of, seat=given.seat)]


def walkover(state: Tournament, match: Match) -> OrderStep | None:
    """Somebody with nobody left to play should not have to join, or be a no-show for not joining."""
    seats, table = range(match.terms.seats), match.terms.table
    left = [seat for seat in seats if seat not in match.out]
    if match.ended or match.start_version or len(left) != 1 or table is None:
        return None
    if state.entrants[table.entrants[left[0]]].out:
        return None
    places = tuple(1 if seat in left else 2 for seat in seats)
    rule = cmd.Rule(ruling="set-result", authority="tournament", reason_hash="", places=places)
    return OrderStep("walkover", SERVER, rule, "The others have left the tournament.")


def restart_candidates(state: Tournament, given: ev.OrderGiven) -> list[str]:
    """The matches of the present round in which the order may have to give a seat back."""
    if given.as_of is None and given.ruling != "unforfeit":
        return []
    current = {table.match_id for each in state.played[-1:] for table in each.tables.values()}
    return [match_id for match_id in given.matches if match_id in current]


def needs_restart(order: Order, entries: Sequence[Entry]) -> bool:
    """Whether the order gives back a seat that was lost before the start, where no rewind reaches."""
    given, forfeits = order.given, _early_forfeits(entries)
    if given.as_of is not None:
        return any(lost.why == "no-show" and at >= given.as_of for at, lost in forfeits)
    since = order.at - UNFORFEIT_MS
    slip = any((lost.why, lost.seat) == ("ruling", given.seat) and at >= since for at, lost in forfeits)
    return slip and not _has_moves(entries)


def _early_forfeits(entries: Sequence[Entry]) -> list[tuple[int, match_events.SeatForfeited]]:
    """Those from before the start, each with its time. There are none once staff have settled the match."""
    forfeits = []
    started = False
    for envelope, _, _ in entries:
        if envelope.type not in match_events.ENGINE_EVENTS:
            continue
        match event := match_events.ENGINE_EVENTS.read(envelope):
            case match_events.MatchStarted():
                started = True
            case match_events.SeatForfeited() if not started:
                forfeits.append((envelope.at, event))
            case match_events.RulingMade("set-result" | "void", by) if by != SERVER:
                return []
    return forfeits


def _has_moves(entries: Sequence[Entry]) -> bool:
    causes = (entry.envelope.cause for entry in entries)
    return any(isinstance(cmd.read_command(cause.command), cmd.Act) for cause in causes if cause)
