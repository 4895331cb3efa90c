"""Decides a match's commands: each gives events or a refusal. The server and the verifier both use it."""

from functools import lru_cache
from typing import Any

import msgspec
from msgspec import UNSET, Raw

from turnlog.domain.chain import GENESIS, Cause, Entry, chain_events, encode
from turnlog.domain.games.game import hides_things
from turnlog.domain.games.missing import MissingGame
from turnlog.domain.games.registry import find_game, read_action
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.arbitration import raise_dispute, rule
from turnlog.domain.match.deadlines import credit_outage, judge_deadline
from turnlog.domain.match.formats import check_format, format_for
from turnlog.domain.match.pending import Context, PendingCommand
from turnlog.domain.match.rated import starts_rated
from turnlog.domain.match.scoresheets import NOT_A_SCORESHEET, check_scoresheet, decide_scoresheet
from turnlog.domain.match.signed_actions import check_expected, check_game_action, check_join, seat_action
from turnlog.domain.match.starts import check_start
from turnlog.domain.match.state import Match
from turnlog.domain.match.takebacks import decide_takeback, is_takeback_action
from turnlog.domain.match.terms import ADMIN, SERVER, Terms
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotYourTurn
from turnlog.domain.versions import check_command, check_events

NO_SEAT_LEFT = "This match has no free seat."


@lru_cache(maxsize=16)
def _completed(game_id: str, rules_version: int, seats: int, options: bytes) -> dict[str, Any]:
    """A round's matches have one board, which is checked once."""
    return find_game(game_id, rules_version).options(msgspec.json.decode(options), seats)


def create(match_id: str, terms: Terms, commitment: str, by: str, now: int) -> list[Entry]:
    """A new match's stream. The options are completed here, and a changed game is never rated."""
    game = find_game(terms.game, terms.rules_version)
    if not game.min_seats <= terms.seats <= game.max_seats:
        raise Malformed(f"{game.name} is for {game.min_seats} to {game.max_seats} seats, not {terms.seats}.")
    if terms.table and len(terms.table.entrants) != terms.seats:
        raise Malformed("A tournament's match has one entrant for each seat.")
    if terms.clock and terms.clock.move_ms + terms.clock.bank_ms <= 0:
        raise Malformed("A clock needs `move_seconds`, `bank_seconds` or both.")
    options = _completed(game.id, game.rules_version, terms.seats, encode(terms.options))
    if terms.scoresheet:
        check_scoresheet(terms, terms.scoresheet, game, by)
    if terms.takebacks and (terms.table or terms.scoresheet):
        raise Malformed("`takebacks` are for a casual match. A scoresheet has its own undo.")
    if terms.start:
        check_start(game, terms.start, options, terms.seats)
    rated = starts_rated(terms, game, options)
    hidden, signed = hides_things(game) or UNSET, terms.signed or UNSET
    terms = msgspec.structs.replace(
        terms, options=options, rated=rated, hidden=hidden, signed=signed, takebacks=terms.takebacks or UNSET
    )
    created = ev.MatchCreated(format_for(terms), terms, commitment)
    return chain_events(match_id, 0, GENESIS, now, Cause(by, Raw(encode(cmd.Create(commitment)))), [created])


def decide(match: Match, command: cmd.Command, context: Context) -> list[Entry]:
    """The command's events, chained onto the match."""
    check_command(command, check_format(match.format), "match")
    if type(match.game) is MissingGame and _needs_game(command):
        match.game.refuse()
    pending = PendingCommand(match, context)
    match command:
        case cmd.Act() | cmd.Resign() | cmd.CallOff() if match.terms.scoresheet:
            decide_scoresheet(pending, command)
        case cmd.Begin() | cmd.Undo():
            decide_scoresheet(pending, command)
        case cmd.Act() | cmd.Resign() if not command.seat is command.dice is command.cards is UNSET:
            raise Malformed(NOT_A_SCORESHEET)
        case cmd.Act():
            _act(pending, command)
        case cmd.Join():
            _join(pending, command)
        case cmd.Resign() | cmd.Leave():
            _resign(pending, command)
        case cmd.SeatAct(action) if is_takeback_action(action):
            decide_takeback(pending, _seat(pending), command)
        case cmd.SeatAct():
            seat_action(pending, _seat(pending), command)
        case cmd.ReportCode():
            _report_code(pending, command)
        case cmd.CallOff():
            _call_off(pending)
        case cmd.AddEntropy():
            _add_entropy(pending, command)
        case cmd.Dispute():
            raise_dispute(pending, _seat(pending), command)
        case cmd.Rule():
            rule(pending, command)
        case cmd.Create():
            raise Conflict("This match exists already.")
        case _ if context.by != SERVER:
            raise Forbidden("Only the server sends that command.")
        case cmd.JudgeDeadline():
            judge_deadline(pending)
        case cmd.CreditOutage():
            credit_outage(pending, command)
        case cmd.Reseed():
            _reseed(pending, command)
    check_events(pending.events, match.format)
    cause = Cause(context.by, Raw(encode(command)), tuple(pending.draws))
    salt = pending.salt if match.terms.hidden else None
    return chain_events(match.id, match.version, match.hash, context.now, cause, pending.events, salt)


def _needs_game(command: cmd.Command) -> bool:
    """False for a command whose events, and the jobs that follow, are the same whatever the game."""
    if isinstance(command, cmd.Rule):
        return (
            command.ruling not in ("void", "set-result", "uphold", "pause") or command.to_version is not None
        )
    return not isinstance(command, cmd.CallOff | cmd.Dispute | cmd.Reseed | cmd.ReportCode)


def _seat(pending: PendingCommand) -> int:
    seat = pending.match.seat_of(pending.context.by)
    if seat is None:
        raise Forbidden("You have no seat in this match.")
    return seat


def _act(pending: PendingCommand, command: cmd.Act) -> None:
    match, seat = pending.match, _seat(pending)
    action = read_action(match.game, command.action)
    oldest = match.play_version if match.format == 1 else match.asked_at(seat)
    if match.signing or command.link is not UNSET or command.signature is not UNSET:
        check_game_action(pending, seat, command, max(1, oldest))
    else:
        check_expected(match, command.expected_version, oldest)
    if match.status == "running" and not match.in_play:
        raise Conflict("The match has a new seed, and waits for each seat's new chain.")
    if match.status != "running":
        raise Conflict(f"The match is {'waiting for players' if match.status == 'open' else match.status}.")
    if seat not in (to_act := match.to_act):
        raise NotYourTurn(f"You are seat {seat}, and seat {' or '.join(map(str, to_act))} must act.")
    if pending.context.now > match.clocks.since + match.clocks.seats[seat].left(match.terms.time_control):
        raise Conflict("Your time has run out.")
    pending.add_game_events(match.game.decide(match.play, seat, action, pending))


def _join(pending: PendingCommand, command: cmd.Join) -> None:
    match, table = pending.match, pending.match.terms.table
    if command.player in (ADMIN, SERVER):
        raise Forbidden("The admin token cannot play a seat. Join with a player's token.")
    if pending.context.by != command.player and not command.bot:
        raise Forbidden("Only a bot can be seated by somebody else.")
    if (taken := match.seat_of(command.player)) is not None:
        raise Conflict(f"You have seat {taken} already, and a player has one seat.")
    if table and command.entrant not in table.entrants:
        raise Forbidden("The seats of this match are reserved for its tournament's entrants.")
    if match.ended or match.start_version or match.terms.scoresheet or not match.empty_seats:
        raise Conflict(NO_SEAT_LEFT)
    seat = table.entrants.index(command.entrant) if table else _chosen_seat(match, command)
    if match.players[seat] or seat in match.out:
        raise Conflict(NO_SEAT_LEFT)
    check_join(match, seat, command)
    pending.add(
        ev.SeatTaken(seat, command.player, command.entropy_hash, command.bot, command.key, command.chain)
    )
    pending.entropy[seat] = command.entropy_hash
    if match.status == "open":
        pending.start_if_ready((*match.players[:seat], command.player, *match.players[seat + 1 :]), match.out)


def _chosen_seat(match: Match, command: cmd.Join) -> int:
    if command.seat is UNSET:
        return match.empty_seats[0]
    if not match.terms.start:
        raise Malformed("Seats are taken in order. Only a match with a start lets you choose a `seat`.")
    if command.seat not in match.empty_seats:
        raise Conflict(f"Seat {command.seat} is not free.")
    return command.seat


def _resign(pending: PendingCommand, command: cmd.Resign | cmd.Leave) -> None:
    seat = _seat(pending)
    if isinstance(command, cmd.Leave):
        pending.resign(seat, ev.SeatForfeited(seat, "left"))
    elif pending.match.has_key(seat):
        raise Forbidden("Your seat has a key, so each of its actions needs a `signature`.")
    else:
        pending.resign(seat)


def _report_code(pending: PendingCommand, command: cmd.ReportCode) -> None:
    match, seat = pending.match, command.seat
    if pending.context.by != ADMIN:
        raise Forbidden("Only the admin issues a code for somebody else.")
    if match.ended or not 0 <= seat < match.terms.seats or not match.players[seat]:
        raise Conflict(f"Nobody is playing in seat {seat}.")
    pending.add(ev.CodeIssued(seat))


def _call_off(pending: PendingCommand) -> None:
    match = pending.match
    if pending.context.by != match.created_by or match.terms.table:
        raise Forbidden("Only the creator of a casual match can call it off.")
    if match.ended or match.start_version:
        raise Conflict(
            "Only a match that is waiting for players, or is of built-in bots alone, can be called off."
        )
    pending.void("called-off")


def _add_entropy(pending: PendingCommand, command: cmd.AddEntropy) -> None:
    seat = _seat(pending)
    if pending.match.signing:
        raise Conflict("A signed match takes no fresh entropy. After a new seed, a seat gives a new chain.")
    if seat not in pending.match.may_add_entropy:
        raise Conflict("A seat gives entropy on joining, and once more after each new seed.")
    pending.add(ev.EntropyAdded(seat, command.entropy_hash))


def _reseed(pending: PendingCommand, command: cmd.Reseed) -> None:
    if pending.match.ended:
        raise Conflict(f"The match is {pending.match.status}.")
    if not pending.match.terms.hidden:  # There, the old seed would show every hand that it dealt.
        pending.reveal()
    pending.add(ev.SeedCommitted(command.commitment, "restored"))
