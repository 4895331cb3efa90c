"""Deciding what a seat of a signed match sends: its signature and link, and the engine's own actions."""

from msgspec import UNSET

from turnlog.domain.games.game import Action, parse
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.pending import PendingCommand
from turnlog.domain.match.signatures import check_chain, check_key, is_move_signed, link_follows
from turnlog.domain.match.signing import Signing
from turnlog.domain.match.state import Match
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, StaleVersion

MAX_KEYS_PER_SEAT = 100
"""Keys and chains together."""


class _Resign(Action, frozen=True, tag="resign"):
    pass


class _Ready(Action, frozen=True, tag="seat-ready"):
    pass


class _NewKey(Action, frozen=True, tag="seat-key"):
    key: str


class _NewChain(Action, frozen=True, tag="seat-chain"):
    chain: str


TAKEBACK_ACTIONS = ("seat-takeback-ask", "seat-takeback-accept", "seat-takeback-decline")
SEAT_ACTIONS = ("resign", "seat-ready", "seat-key", "seat-chain", *TAKEBACK_ACTIONS)


def signing_of(match: Match) -> Signing:
    if match.signing is None:
        raise Conflict("This match is not signed, so it takes no key, chain, link or signature.")
    return match.signing


def check_join(match: Match, seat: int, command: cmd.Join) -> None:
    if command.key is not UNSET:
        check_key(command.key)
        _check_unheld(signing_of(match), seat, command.key, "key")
    if command.chain is not UNSET:
        if command.key is UNSET:
            raise Malformed("A `chain` needs a `key`, which signs its links.")
        check_chain(command.chain)
        _check_unheld(signing_of(match), seat, command.chain, "chain")


def _check_unheld(signing: Signing, seat: int, value: str, noun: str) -> None:
    if any(held == value and holder != seat for holder, held in signing.held):
        raise Conflict(f"Another seat of this match has had that {noun}. Make one of your own.")


def check_game_action(pending: PendingCommand, seat: int, command: cmd.Act, oldest: int) -> None:
    """`oldest` is the earliest version at which the seat's present decision stood."""
    signing = signing_of(pending.match)
    seen = _check_signature(pending, seat, command, oldest)
    # A chain that has ended since is due no link, whatever was due then.
    _check_link(signing, seat, command, due=signing.seats[seat].tip is not None and seat in seen.link_due)
    pending.signing = signing.after_action(seat, command)


def _check_signature(
    pending: PendingCommand, seat: int, command: cmd.Act | cmd.SeatAct, oldest: int, *, required: bool = True
) -> Match:
    """Gives the match as the seat saw it."""
    match, signing = pending.match, signing_of(pending.match)
    own, expected, signature = signing.seats[seat], command.expected_version, command.signature
    if own.key and required and signature is UNSET:
        raise Forbidden("Your seat has a key, so each of its actions needs a `signature`.")
    if expected is UNSET:
        if signature is not UNSET:
            raise Malformed("A `signature` needs `expected_version`: the version whose hash it covers.")
        return match
    check_expected(match, expected, max(oldest, signing.seed_version))
    if own.key and expected <= own.last_expected:
        raise StaleVersion(f"Your seat has acted on version {own.last_expected} already.")
    seen = match if expected == match.version else pending.context.recall(expected)
    if signature is not UNSET:
        if own.key is None:
            raise Forbidden("Your seat has no key, so it signs nothing.")
        if not is_move_signed(
            own.key, signature, match.id, seen.hash.hex(), command.link or None, command.action
        ):
            raise Forbidden(f"That `signature` is not your seat's, on this action and version {expected}.")
    return seen


def _check_link(signing: Signing, seat: int, command: cmd.Act | cmd.SeatAct, *, due: bool) -> None:
    if command.link is UNSET:
        if due:
            raise Forbidden("This action needs the next `link` of your seat's chain.")
    elif not due:
        raise Forbidden("No `link` is due with this action.")
    elif not link_follows(command.link, signing.seats[seat].tip or ""):
        raise Forbidden("That `link` is not the next of your seat's chain.")


def seat_action(pending: PendingCommand, seat: int, command: cmd.SeatAct) -> None:
    match, signing = pending.match, signing_of(pending.match)
    action: _Resign | _Ready | _NewKey | _NewChain
    action = parse(command.action, _Resign | _Ready | _NewKey | _NewChain)  # type: ignore[arg-type]
    readying = isinstance(action, _Ready)
    oldest = signing.chains_version if readying else 1
    _check_signature(pending, seat, command, oldest, required=not isinstance(action, _NewKey))
    if readying and (seat not in match.unready or signing.chain_due):
        if command.link is not UNSET:
            raise Forbidden("No `link` is due: the first is given once, when every seat has its chain.")
        raise Conflict("Your seat has no first link to give now.")
    _check_link(signing, seat, command, due=readying)
    pending.signing = signing.after_action(seat, command)
    match action:
        case _Resign():
            pending.resign(seat)
            return
        case _Ready():
            pending.add(ev.SeatReady(seat))
        case _NewKey(key):
            check_key(key)
            _check_new(match, seat, key, "key")
            pending.add(ev.KeyReplaced(seat, key, vouched=command.signature is not UNSET))
        case _NewChain(chain):
            check_chain(chain)
            _check_new(match, seat, chain, "chain")
            if seat not in signing.chain_due:
                raise Conflict("A seat gives a chain on joining, and once more after each new seed.")
            pending.add(ev.ChainCommitted(seat, chain))
    if match.status == "open":
        pending.start_if_ready(match.players, match.out)


def check_seat_action(pending: PendingCommand, seat: int, command: cmd.SeatAct, oldest: int) -> None:
    """For an action of the engine's that takes no link, in a match that is signed or not."""
    if command.expected_version is UNSET:
        raise Malformed("This action needs `expected_version`: the version of the match that you have seen.")
    if not pending.match.signing and command.link is UNSET and command.signature is UNSET:
        check_expected(pending.match, command.expected_version, oldest)
        return
    signing = signing_of(pending.match)
    _check_signature(pending, seat, command, oldest)
    _check_link(signing, seat, command, due=False)
    pending.signing = signing.after_action(seat, command)


def _check_new(match: Match, seat: int, value: str, noun: str) -> None:
    signing = signing_of(match)
    if match.ended:
        raise Conflict(f"The match is {match.status}.")
    _check_unheld(signing, seat, value, noun)
    if sum(holder == seat for holder, _ in signing.held) >= MAX_KEYS_PER_SEAT:
        raise Conflict(f"A seat can have {MAX_KEYS_PER_SEAT} keys and chains in a match at most.")


def check_expected(match: Match, expected: int, oldest: int) -> None:
    if expected > match.version:
        raise StaleVersion(
            f"You expected version {expected}, but the match has only reached {match.version}."
        )
    if expected < oldest:
        raise StaleVersion(f"Play has changed since version {expected}: the match is at {match.version}.")
