"""Commands on rounds: drafting, swapping, publishing and reseating. Each is idempotent."""

from itertools import chain, count

from msgspec import UNSET

from turnlog.domain.refusals import Conflict, Forbidden, Malformed, StaleVersion
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.auto_run import turn_off_auto
from turnlog.domain.tournament.drafts import is_stale
from turnlog.domain.tournament.pending import PendingCommand, name_tables
from turnlog.domain.tournament.results import award_walkovers, discard_from
from turnlog.domain.tournament.seating.numbering import table_numbers
from turnlog.domain.tournament.stages import (
    constraints_of,
    due_in,
    given_byes,
    rounds_of,
    smallest_table,
    stage_of,
)
from turnlog.domain.tournament.state import Round, Table


def draft(pending: PendingCommand, command: cmd.Draft) -> None:
    pending.require_director("seat a round", or_server=True)
    state, number = pending.state, command.round
    coming = len(state.played) + 1
    if number < 1:
        raise Malformed("Rounds count from 1.")
    if number < coming:
        if command.afresh:
            raise Conflict(f"Round {number} is published. Unpublish it, or reseat its tables.")
        return
    pending.require_unfinished()
    if number > coming:
        raise Conflict(f"Round {coming} must be published before round {number} is seated.")
    if (existing := state.draft) and not command.afresh and not is_stale(state, existing):
        return
    _require_results(pending)
    drawn = state.rules.seat_round(pending.state)
    if not existing or existing.last_swap or existing.outdated or drawn.tables != existing.drawn:
        pending.add(drawn)


def _require_results(pending: PendingCommand) -> None:
    award_walkovers(pending)
    if waiting := [(round, table) for round, table in pending.state.unfinished() if table.result is None]:
        delay = " It follows the spectator delay." if pending.state.settings.spectator_delay_ms else ""
        raise Conflict(
            f"There is no result yet for {name_tables(waiting)}.{delay} A provisional one will do."
        )


def swap(pending: PendingCommand, command: cmd.Swap) -> None:
    pending.require_director("swap seats")
    round, pair = pending.state.round(command.round), frozenset(command.entrants)
    if round.published:
        raise Conflict(f"Round {round.number} is published. Unpublish it to swap seats.")
    if len(pair) != 2:
        raise Malformed("A swap takes two different entrants.")
    if missing := sorted(pair - round.everyone()):
        raise Malformed(f"{missing[0][:40]} is not in round {round.number}.")
    # A second press would swap them back, so that takes the version which the first one left.
    if pair == round.last_swap and command.expected_version != round.version:
        return
    _require_version(round, command.expected_version)
    if stage_of(pending.state, round.stage).is_bracket and not pair.isdisjoint(round.byes):
        raise Conflict("In a bracket the byes follow the seeds. Change the seeds instead.")
    in_one_group = not round.groups or any(pair <= set(group) for group in round.groups)
    if not in_one_group and rounds_of(pending.state, round.stage):
        raise Conflict("Once groups have begun, a swap is within one group.")
    pending.add(ev.SeatsSwapped(round.number, command.entrants))


def _require_version(round: Round, expected: int | None) -> None:
    if expected is not None and expected != round.version:
        raise StaleVersion("The seating has changed since you saw it. Look at it again, then repeat this.")


def publish(pending: PendingCommand, command: cmd.Publish) -> None:
    pending.require_director("publish a round", or_server=True)
    state = pending.state
    round = state.round(command.round)
    if round.published:
        return
    if state.status == "paused":
        raise Conflict("The tournament is paused. Resume it first.")
    _require_version(round, command.expected_version)
    _require_results(pending)
    if is_stale(pending.state, round):
        if round.last_swap or command.expected_version is not None:
            raise Conflict(f"The field has changed since round {round.number} was drafted. Seat it again.")
        pending.add(state.rules.seat_round(pending.state))
    matches = pending.new_matches(pending.state.round(round.number).tables)
    length = state.settings.round_ms
    byes = given_byes(pending.state, pending.state.round(round.number)) or UNSET
    pending.add(ev.RoundPublished(round.number, matches, pending.now + length if length else None, byes))


def unpublish(pending: PendingCommand, command: cmd.Unpublish) -> None:
    pending.require_director("unpublish a round")
    state = pending.state
    round = state.round(command.round)
    if not round.published:
        return
    pending.require_unfinished()
    _require_unstarted(round, list(round.tables.values()), command.started)
    if round is not state.played[-1]:
        raise Conflict(f"Round {round.number + 1} has been published since. Unpublish or discard that first.")
    if state.draft:
        pending.add(ev.RoundsDiscarded(round.number + 1, None))
    pending.order("void", round.tables.values())
    pending.add(ev.RoundUnpublished(round.number))
    turn_off_auto(pending)


def _require_unstarted(round: Round, tables: list[Table], started: tuple[int, ...]) -> None:
    seen = set(started)
    if begun := [(round, table) for table in tables if table.result or table.report or table.number in seen]:
        raise Conflict(
            f"Play has begun at {name_tables(begun)}. Take back what was entered there, or discard the round."
        )


def discard(pending: PendingCommand, command: cmd.Discard) -> None:
    pending.require_director("discard a round")
    if command.round < 1:
        raise Malformed("Rounds count from 1.")
    if command.round <= len(pending.state.rounds):
        discard_from(pending, command.round, command.reason_hash)


def reseat(pending: PendingCommand, command: cmd.Reseat) -> None:
    """Seat the named tables again, without those who left, and with the byes and whoever has come since."""
    pending.require_staff("reseat tables")
    pending.require_unfinished()
    state, round = pending.state, pending.state.published(command.round)
    if round is not state.played[-1]:
        raise Conflict(f"Only the current round can be reseated, which is round {len(state.played)}.")
    if stage_of(state, round.stage).is_bracket:
        raise Conflict(
            "The tables of a bracket follow from the seeds, and cannot be reseated. "
            "Unpublish the round to swap seats."
        )
    # A table that an earlier press closed is no mistake.
    numbers = sorted({n for n in command.tables if n in round.tables or not 1 <= n <= round.last_table})
    tables = [round.table(number) for number in numbers]
    named = {entrant for table in tables for entrant in table.entrants} | set(round.byes)
    staying = round.everyone() - named
    pool = [entrant for entrant in due_in(state, round) if entrant not in staying]
    idle = max(len(set(round.byes).intersection(group)) for group in round.groups or [round.byes])
    if set(pool) == named and idle < smallest_table(state, round.stage):
        return
    _require_unstarted(round, tables, command.started)
    seated, byes = _seat_pool(pending, round, pool)
    free = chain(numbers, count(round.last_table + 1))
    fixed, taken = constraints_of(state).fixed_tables, round.tables.keys() - set(numbers)
    new_tables = tuple(map(ev.Seated, table_numbers(seated, fixed, free, taken), seated))
    pending.order("void", tables)
    matches = pending.new_matches(table.number for table in new_tables)
    pending.add(ev.TablesReseated(round.number, tuple(numbers), new_tables, matches, byes))
    if state.status == "paused":
        pending.order("pause", [pending.state.round(round.number).table(each.number) for each in new_tables])


def _seat_pool(
    pending: PendingCommand, round: Round, pool: list[str]
) -> tuple[tuple[tuple[str, ...], ...], tuple[str, ...]]:
    state, least = pending.state, smallest_table(pending.state, round.stage)
    if len(pool) >= least:
        earlier = rounds_of(state, round.stage)[:-1]
        seating = state.rules.seat_by_score(state, round.stage, pool, earlier, None)
        return seating.tables, seating.byes
    if pool and stage_of(state, round.stage).table_size > 2:
        raise Conflict(
            f"That leaves {len(pool)} to seat, and a table needs {least}. Reseat another table with them."
        )
    return (), tuple(pool)


def restart_matches(pending: PendingCommand, command: cmd.RestartMatches) -> None:
    """Give tables new matches. Only this undoes a no-show, since no rewind goes to before the start."""
    pending.require_staff("restart a table", or_server=True)
    state, named = pending.state, set(command.matches)
    found = [(each, t) for each in state.played for t in each.tables.values() if t.match_id in named]
    if not found:
        return
    pending.require_unfinished()
    round, tables = state.played[-1], [table for _, table in found]
    if any(each is not round for each, _ in found):
        raise Conflict(f"Only a table of the current round can be restarted, which is round {round.number}.")
    if any(state.sits_at(pending.by, table) for table in tables):
        raise Forbidden("Somebody else must restart your own table.")
    numbers = tuple(table.number for table in tables)
    pending.order("void", tables, command.reason_hash)
    pending.add(ev.TablesRestarted(round.number, numbers, pending.new_matches(numbers), command.reason_hash))
    fresh = [pending.state.round(round.number).table(number) for number in numbers]
    if state.status == "paused":
        pending.order("pause", fresh)
    pending.forfeit_departed(fresh)
