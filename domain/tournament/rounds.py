"""Drafting, swapping, publishing and reseating. Each step changes nothing when it is taken twice."""

from itertools import chain, count

from turnlog.domain.refusals import Conflict, Forbidden, Malformed, StaleVersion
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.autopilot import stop_running_on
from turnlog.domain.tournament.decision import Decision, name_tables
from turnlog.domain.tournament.draw import is_stale
from turnlog.domain.tournament.results import award_walkovers, discard_from
from turnlog.domain.tournament.stages import active_in, rounds_of, smallest_table, stage_of
from turnlog.domain.tournament.state import Round, Table


def draft(decision: Decision, command: cmd.Draft) -> None:
    decision.needs_director("seat a round", or_server=True)
    state, number = decision.state, command.round
    coming = len(state.played) + 1
    if number < 1:
        raise Malformed("Rounds count from 1.")
    if number < coming:
        if command.afresh:
            raise Conflict(f"Round {number} is published. Unpublish it, or reseat its tables.")
        return
    decision.needs_unfinished()
    if number > coming:
        raise Conflict(f"Round {coming} must be published before round {number} is seated.")
    if (standing := state.draft) and not command.afresh and not is_stale(state, standing):
        return
    _needs_results(decision)
    drawn = state.rules.seat_round(decision.state)
    if not standing or standing.last_swap or standing.outdated or drawn.tables != standing.drawn:
        decision.add(drawn)


def _needs_results(decision: Decision) -> None:
    award_walkovers(decision)
    if waiting := [(round, table) for round, table in decision.state.unfinished() if table.result is None]:
        delay = " It follows the spectator delay." if decision.state.settings.spectator_delay_ms else ""
        raise Conflict(
            f"There is no result yet for {name_tables(waiting)}.{delay} A provisional one will do."
        )


def swap(decision: Decision, command: cmd.Swap) -> None:
    decision.needs_director("swap seats")
    round, pair = decision.state.round(command.round), frozenset(command.entrants)
    if round.published:
        raise Conflict(f"Round {round.number} is published. Unpublish it to swap seats.")
    if len(pair) != 2:
        raise Malformed("A swap takes two different entrants.")
    if missing := sorted(pair - round.everyone()):
        raise Malformed(f"{missing[0][:40]} is not in round {round.number}.")
    # A second press would swap them back, so that takes the version which the first one left.
    if pair == round.last_swap and command.expected_version != round.version:
        return
    _needs_version(round, command.expected_version)
    if stage_of(decision.state, round.stage).is_bracket and not pair.isdisjoint(round.byes):
        raise Conflict("In a bracket the byes follow the seeds. Change the seeds instead.")
    decision.add(ev.SeatsSwapped(round.number, command.entrants))


def _needs_version(round: Round, expected: int | None) -> None:
    if expected is not None and expected != round.version:
        raise StaleVersion(f"The seating has changed since version {expected}: it is at {round.version}.")


def publish(decision: Decision, command: cmd.Publish) -> None:
    decision.needs_director("publish a round", or_server=True)
    state = decision.state
    round = state.round(command.round)
    if round.published:
        return
    if state.status == "paused":
        raise Conflict("The tournament is paused. Resume it first.")
    _needs_version(round, command.expected_version)
    _needs_results(decision)
    if is_stale(decision.state, round):
        if round.last_swap or command.expected_version is not None:
            raise Conflict(f"The field has changed since round {round.number} was drafted. Seat it again.")
        decision.add(state.rules.seat_round(decision.state))
    matches = decision.new_matches(decision.state.round(round.number).tables)
    length = state.settings.round_ms
    decision.add(ev.RoundPublished(round.number, matches, decision.now + length if length else None))


def unpublish(decision: Decision, command: cmd.Unpublish) -> None:
    decision.needs_director("unpublish a round")
    state = decision.state
    round = state.round(command.round)
    if not round.published:
        return
    decision.needs_unfinished()
    _needs_unstarted(round, list(round.tables.values()), command.started)
    if round is not state.played[-1]:
        raise Conflict(f"Round {round.number + 1} has been published since.")
    if state.draft:
        decision.add(ev.RoundsDiscarded(round.number + 1, None))
    decision.order("void", round.tables.values())
    decision.add(ev.RoundUnpublished(round.number))
    stop_running_on(decision)


def _needs_unstarted(round: Round, tables: list[Table], started: tuple[int, ...]) -> None:
    seen = set(started)
    if begun := [(round, table) for table in tables if table.result or table.report or table.number in seen]:
        raise Conflict(f"Play has begun at {name_tables(begun)}.")


def discard(decision: Decision, command: cmd.Discard) -> None:
    decision.needs_director("discard a round")
    if command.round < 1:
        raise Malformed("Rounds count from 1.")
    if command.round <= len(decision.state.rounds):
        discard_from(decision, command.round, command.reason_hash)


def reseat(decision: Decision, command: cmd.Reseat) -> None:
    """Seat the named tables again, without those who left, and with the byes and whoever has come since."""
    decision.needs_staff("reseat tables")
    decision.needs_unfinished()
    state, round = decision.state, decision.state.published(command.round)
    if round is not state.played[-1]:
        raise Conflict(f"Only the current round can be reseated, which is round {len(state.played)}.")
    if stage_of(state, round.stage).is_bracket:
        raise Conflict("The tables of a bracket follow from the seeds, and cannot be reseated.")
    # A table that an earlier press closed is no mistake.
    numbers = sorted({n for n in command.tables if n in round.tables or not 1 <= n <= round.last_table})
    tables = [round.table(number) for number in numbers]
    named = {entrant for table in tables for entrant in table.entrants} | set(round.byes)
    staying = round.everyone() - named
    pool = [entrant for entrant in active_in(state, round.stage) if entrant not in staying]
    if set(pool) == named and len(round.byes) < smallest_table(state, round.stage):
        return
    _needs_unstarted(round, tables, command.started)
    seated, byes = _seat_pool(decision, round, pool)
    free = chain(numbers, count(round.last_table + 1))
    laid = tuple(ev.Seated(number, table) for table, number in zip(seated, free, strict=False))
    decision.order("void", tables)
    matches = decision.new_matches(table.number for table in laid)
    decision.add(ev.TablesReseated(round.number, tuple(numbers), laid, matches, byes))
    if state.status == "paused":
        decision.order("pause", [decision.state.round(round.number).table(each.number) for each in laid])


def _seat_pool(
    decision: Decision, round: Round, pool: list[str]
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    state, least = decision.state, smallest_table(decision.state, round.stage)
    if len(pool) >= least:
        earlier = rounds_of(state, round.stage)[:-1]
        seating = state.rules.seat_by_score(state, round.stage, pool, earlier, None)
        return seating.tables, seating.byes
    if pool and stage_of(state, round.stage).table_size > 2:
        raise Conflict(
            f"That leaves {len(pool)} to seat, and a table needs {least}. Reseat another table with them."
        )
    return (), tuple(pool)


def restart_matches(decision: Decision, command: cmd.RestartMatches) -> None:
    """A match cannot go back to before its start, so only this gives back a seat that was lost by then."""
    decision.needs_staff("restart a table", or_server=True)
    state, named = decision.state, set(command.matches)
    found = [(each, t) for each in state.played for t in each.tables.values() if t.match_id in named]
    if not found:
        return
    decision.needs_unfinished()
    round, tables = state.played[-1], [table for _, table in found]
    if any(each is not round for each, _ in found):
        raise Conflict(f"Only a table of the current round can be restarted, which is round {round.number}.")
    if any(state.sits_at(decision.by, table) for table in tables):
        raise Forbidden("Somebody else must restart your own table.")
    numbers = tuple(table.number for table in tables)
    decision.order("void", tables, command.reason_hash)
    decision.add(
        ev.TablesRestarted(round.number, numbers, decision.new_matches(numbers), command.reason_hash)
    )
    fresh = [decision.state.round(round.number).table(number) for number in numbers]
    if state.status == "paused":
        decision.order("pause", fresh)
    decision.forfeit_those_gone(fresh)
