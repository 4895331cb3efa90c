"""A scoresheet: a match in which one person, its creator, enters every seat's moves."""

from turnlog.domain.games.game import AnyGame, hides_things
from turnlog.domain.games.registry import read_action
from turnlog.domain.match import commands as cmd
from turnlog.domain.match import events as ev
from turnlog.domain.match.pending import PendingCommand
from turnlog.domain.match.signed_actions import check_expected
from turnlog.domain.match.state import Match
from turnlog.domain.match.terms import ADMIN, SERVER, Scoresheet, Terms
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, NotYourTurn

NOT_A_SCORESHEET = "`seat`, `dice` and `cards` belong to a scoresheet, and this match is not one."


def check_scoresheet(terms: Terms, scoresheet: Scoresheet, game: AnyGame, by: str) -> None:
    if by in (ADMIN, SERVER):
        raise Forbidden("The admin is not a player. Keep a scoresheet with a player's token.")
    if hides_things(game):
        raise Malformed(f"{game.name} has hidden hands, so one person cannot enter every seat's moves.")
    if terms.clock or terms.signed:
        raise Malformed("A scoresheet has no `clock` and is not `signed`: one person enters every move.")
    if len(scoresheet.names) != (0 if terms.table else terms.seats):
        raise Malformed(f"A scoresheet has one name for each of its {terms.seats} seats.")
    if scoresheet.chance == "typed" and not terms.start:
        raise Malformed("Typed dice need a start: give the table's `position`, or `from`.")


def decide_scoresheet(pending: PendingCommand, command: cmd.ScorerCommand) -> None:
    match = pending.match
    if not match.terms.scoresheet:
        raise Conflict("This match is not a scoresheet. Only an arbiter can rewind it.")
    if pending.context.by != match.scorer:
        raise Forbidden("Only whoever keeps this scoresheet can change it.")
    match command:
        case cmd.Act():
            _act(pending, command)
        case cmd.Resign():
            _require_running(match)
            pending.type_in(command.dice, command.cards)
            pending.resign(_seat(match, command))
        case cmd.Undo():
            _undo(pending, command)
        case cmd.CallOff():
            if match.ended:
                raise Conflict(f"The match is {match.status}.")
            pending.void("called-off")
        case cmd.Begin():
            if match.status != "open":
                raise Conflict("This scoresheet has started already.")
            pending.start(without=match.out)


def _require_running(match: Match) -> None:
    if match.status != "running":
        raise Conflict(f"The match is {match.status}.")


def _seat(match: Match, command: cmd.Act | cmd.Resign) -> int:
    if not isinstance(command.seat, int) or not 0 <= command.seat < match.terms.seats:
        raise Malformed(f"`seat` is from 0 to {match.terms.seats - 1}.")
    return command.seat


def _act(pending: PendingCommand, command: cmd.Act) -> None:
    match, seat = pending.match, _seat(pending.match, command)
    if command.link or command.signature:
        raise Malformed("A scoresheet's actions have no `link` or `signature`.")
    action = read_action(match.game, command.action)
    check_expected(match, command.expected_version, match.play_version)
    _require_running(match)
    if seat not in (to_act := match.to_act):
        raise NotYourTurn(f"That is for seat {seat}, and seat {' or '.join(map(str, to_act))} must act.")
    pending.type_in(command.dice, command.cards)
    pending.play_step(lambda chance: match.game.decide(match.play, seat, action, chance))


def undo_obstacle(match: Match) -> str | None:
    if match.status in ("paused", "void"):
        return f"The match is {match.status}."
    if (last := match.numbering.last_standing(match.voided)) is None:
        return "There is no move to undo."
    if last < match.ruled_version:
        return "An arbiter has ruled since the last move, and only an arbiter can go back past that."
    return None


def undo_target(match: Match) -> int | None:
    """The version before the last move that stands."""
    last = match.numbering.last_standing(match.voided)
    return None if last is None else last - 1


def _undo(pending: PendingCommand, command: cmd.Undo) -> None:
    match = pending.match
    if command.expected_version is not None:
        check_expected(match, command.expected_version, match.play_version)
    if why := undo_obstacle(match):
        raise Conflict(why)
    pending.add(ev.MatchRewound(undo_target(match) or 0))
    if match.revealed != (command.commitment is not None):
        raise Malformed("An undo has a `commitment` if it reopens the match, and otherwise none.")
    if command.commitment:
        pending.add(ev.SeedCommitted(command.commitment, "reopened"))
