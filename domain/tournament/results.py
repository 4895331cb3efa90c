"""Results: typed in by staff, reported and confirmed by players, or taken from a match. And corrections."""

from collections.abc import Mapping, Sequence

from msgspec import UNSET
from msgspec.structs import replace

from turnlog.domain.refusals import Conflict, Forbidden, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.auto_run import turn_off_auto
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.scored_results import EnteredResult, places_from, read_scores
from turnlog.domain.tournament.state import Round, Table, Tournament


def read_result(
    state: Tournament,
    table: Table,
    places: Mapping[str, int],
    forfeits: Sequence[str] = (),
    provisional: bool = False,
) -> ev.Result:
    """Check places and put them in seat order. An entrant who has left may be omitted, and forfeits."""
    size = len(table.entrants)
    for entrant in (*places, *forfeits):
        if entrant not in table.entrants:
            raise Malformed(f"{entrant[:40]} does not sit at table {table.number}.")
    for entrant, place in places.items():
        if not 1 <= place <= size:
            raise Malformed(
                f"Places at table {table.number} are from 1 to {size}, and {entrant} has {place}."
            )
    absent = tuple(each for each in table.entrants if each in forfeits or each not in places)
    for entrant in absent:
        if entrant not in forfeits and not state.entrants[entrant].out:
            raise Malformed(f"{entrant} has no place. Give one, or list them under `forfeits`.")
    if not places and not forfeits:
        raise Malformed("`places` gives each entrant at the table a place, counting from 1.")
    given = [size + 1 if each in absent else places[each] for each in table.entrants]
    return ev.Result(tuple(1 + sum(other < place for other in given) for place in given), absent, provisional)


def entered_result(state: Tournament, table: Table, entered: EnteredResult) -> ev.Result:
    """From places, scores or games. Whoever forfeits has no score, and a forfeited match no games."""
    provisional = isinstance(entered, cmd.RecordResult) and entered.provisional
    if entered.drawn_games and not entered.games:
        raise Malformed("`drawn_games` goes with `games`: how many each entrant won.")
    if not entered.scores and not entered.games:
        return read_result(state, table, entered.places, entered.forfeits, provisional)
    places, scores = places_from(state, table, entered), read_scores(entered)
    result = read_result(state, table, places, entered.forfeits, provisional)
    if scores and places:
        result = replace(result, scores=tuple(scores[e] if e in places else None for e in table.entrants))
    if entered.games and not result.forfeits:
        games = tuple(entered.games[entrant] for entrant in table.entrants)
        result = replace(result, games=games, drawn_games=entered.drawn_games or UNSET)
    return result


def proposed_result(state: Tournament, by: str, command: cmd.RecordResult) -> tuple[Table, ev.Result]:
    """The table and the result that the command would record. A preview makes the same checks."""
    if state.role_of(by) is None:
        raise Forbidden("Only the staff of this tournament can enter a result. A player reports one.")
    table = state.published(command.round).table(command.table)
    result = entered_result(state, table, command)
    # A second press must not discard the rounds that were seated on the corrected result.
    if command.discard_later and result == table.result and command.round < len(state.rounds):
        raise Conflict(
            f"Table {table.number} has this result already. "
            f"To throw away the later rounds all the same, discard round {command.round + 1}."
        )
    return table, result


def record(pending: PendingCommand, command: cmd.RecordResult) -> None:
    state = pending.state
    table, result = proposed_result(state, pending.by, command)
    round = state.round(command.round)
    if result == table.result and not table.report:
        return
    if table.done and command.provisional:
        raise Conflict(f"Table {table.number} has its final result already.")
    if table.match_id and not command.provisional:
        raise Conflict("An online table's result is its match's. Rule on the match.")
    if table.done and result != table.result:
        _require_reason(table, command.reason_hash)
    if state.sits_at(pending.by, table):
        if command.discard_later:
            raise Forbidden("Your own result needs another's confirmation before later rounds can go.")
        _report(pending, round, table, result, command.reason_hash)
        return
    _record_result(pending, round, table, result, "staff", command.reason_hash)
    if command.discard_later and round.number < len(state.rounds):
        pending.require_director("discard later rounds")
        discard_from(pending, round.number + 1, command.reason_hash)


def _require_reason(table: Table, reason_hash: str | None) -> None:
    if reason_hash is None:
        raise Malformed(f"Table {table.number} has a result already, and a correction needs a `reason`.")


def _record_result(
    pending: PendingCommand,
    round: Round,
    table: Table,
    result: ev.Result,
    source: ev.Source,
    reason_hash: str | None,
) -> None:
    pending.add(
        ev.ResultRecorded(
            round=round.number,
            table=table.number,
            result=result,
            source=source,
            corrects=table.result if table.done and result != table.result else None,
            reason_hash=reason_hash,
        )
    )


def _report(
    pending: PendingCommand, round: Round, table: Table, result: ev.Result, reason_hash: str | None
) -> None:
    """Store a report, or record the result if another entrant has reported the same."""
    earlier = table.report
    if earlier is None or earlier.result != result:
        if result != table.result:
            pending.add(ev.ResultReported(round.number, table.number, result, pending.by, reason_hash))
    elif earlier.reporter != pending.state.by_player[pending.by]:
        _record_result(pending, round, table, result, "players", earlier.reason_hash)


def report(pending: PendingCommand, command: cmd.ReportResult) -> None:
    state, round = pending.state, pending.state.published(command.round)
    table = round.table(command.table)
    if not state.sits_at(pending.by, table):
        raise Forbidden(f"Only somebody who sits at table {table.number} can report its result.")
    if table.match_id:
        raise Conflict("An online table's result comes from its match.")
    result = entered_result(state, table, command)
    if table.done and result != table.result and not (table.report and table.report.result == result):
        raise Conflict(f"Table {table.number} has its result. Ask the staff to correct it.")
    _report(pending, round, table, result, None)


def confirm(pending: PendingCommand, command: cmd.ConfirmResult) -> None:
    state, round = pending.state, pending.state.published(command.round)
    table = round.table(command.table)
    seated, reported = state.sits_at(pending.by, table), table.report
    if not seated and state.role_of(pending.by) is None:
        raise Forbidden(
            f"Only the staff, or somebody who sits at table {table.number}, can confirm its result."
        )
    if reported is None:
        if table.result is None:
            raise Conflict(f"Nobody has reported a result for table {table.number}.")
        return
    if reported.reporter == state.by_player.get(pending.by):
        raise Forbidden("Somebody else must confirm your own report.")
    shown = command.places
    if shown and read_result(state, table, shown, reported.result.forfeits).places != reported.result.places:
        raise Conflict("The report has changed since you saw it. Look at it again.")
    _record_result(
        pending, round, table, reported.result, "players" if seated else "staff", reported.reason_hash
    )


def clear(pending: PendingCommand, command: cmd.ClearResult) -> None:
    pending.require_staff("take a result back")
    state, round = pending.state, pending.state.published(command.round)
    table = round.table(command.table)
    if table.result is None and table.report is None:
        return
    pending.require_unfinished()
    if table.result and state.sits_at(pending.by, table):
        raise Forbidden("Somebody else must take back your own result.")
    if table.done:
        if table.match_id:
            raise Conflict("An online table's result is its match's. Rewind the match.")
        if round is not state.played[-1]:
            raise Conflict("Later rounds were seated on this result. Correct it instead.")
        _require_reason(table, command.reason_hash)
    pending.add(ev.ResultCleared(round=round.number, table=table.number, reason_hash=command.reason_hash))


def take_match_result(pending: PendingCommand, command: cmd.TakeMatchResult) -> None:
    """A result that the table has already, or from a match that it no longer has, changes nothing."""
    pending.require_server()
    rounds = pending.state.rounds
    table = rounds[command.round - 1].tables.get(command.table) if 1 <= command.round <= len(rounds) else None
    if table is None or table.match_id != command.match_id or command.match_version <= table.match_version:
        return
    if command.outcome == "withdrawn":
        if table.done:
            pending.add(
                ev.ResultCleared(round=command.round, table=table.number, match_version=command.match_version)
            )
        return
    result = from_match(table, command)
    pending.add(
        ev.ResultRecorded(
            round=command.round,
            table=table.number,
            result=result,
            source="match",
            corrects=table.result if table.done and result != table.result else None,
            match_version=command.match_version,
            match_hash=command.match_hash,
        )
    )


def from_match(table: Table, command: cmd.TakeMatchResult) -> ev.Result:
    """A forfeited seat scores as a forfeit, unless a ruling has since placed it with or above the others."""
    if command.outcome == "void":
        return ev.Result((1,) * len(table.entrants), table.entrants)
    if len(command.places) != len(table.entrants):
        raise Malformed(f"Table {table.number} has {len(table.entrants)} seats, not {len(command.places)}.")
    stayed = [place for seat, place in enumerate(command.places) if seat not in command.forfeited]
    worst = max(stayed, default=min(command.places))
    forfeits = tuple(
        each for each, place in zip(table.entrants, command.places, strict=True) if place > worst
    )
    if not command.scores:
        return ev.Result(command.places, forfeits)
    if len(command.scores) != len(table.entrants):
        raise Malformed(f"Table {table.number} has {len(table.entrants)} seats, not {len(command.scores)}.")
    scored = zip(table.entrants, command.scores, strict=True)
    scores = tuple(None if each in forfeits else str(score) for each, score in scored)
    return ev.Result(command.places, forfeits, scores=scores)


def award_walkovers(pending: PendingCommand) -> None:
    state = pending.state
    for round, table in list(state.unfinished()):
        if state.is_walkover(table):
            gone = [each for each in table.entrants if state.entrants[each].out]
            left = {each: 1 for each in table.entrants if each not in gone}
            _record_result(pending, round, table, read_result(state, table, left, gone), "walkover", None)


def discard_from(pending: PendingCommand, number: int, reason_hash: str | None) -> None:
    pending.require_unfinished()
    played = pending.state.played[number - 1 :]
    if played and reason_hash is None:
        raise Malformed(f"Round {number} is published, so discarding it needs a `reason`.")
    pending.order("void", [t for each in played for t in each.tables.values() if not t.done], reason_hash)
    pending.add(ev.RoundsDiscarded(number, reason_hash))
    turn_off_auto(pending)
