"""Folds a tournament's events into its state. Nothing here validates, draws or reads the time."""

from collections.abc import Iterable
from copy import copy
from typing import Any

from msgspec.structs import replace

from turnlog.domain.chain import Entry, Event
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.commands import Step
from turnlog.domain.tournament.state import Entrant, Order, Report, Round, Table, Tournament

STEP_FLAGS: dict[Step, tuple[str, bool]] = {
    "check-in": ("checked_in", True),
    "check-out": ("checked_in", False),
    "drop": ("dropped", True),
    "undrop": ("dropped", False),
    "disqualify": ("disqualified", True),
    "reinstate": ("disqualified", False),
    "waitlist": ("waiting", True),
    "admit": ("waiting", False),
    "remove": ("removed", True),
}

_OUTDATE_A_DRAFT = (
    ev.EntrantsAdded,
    ev.EntrantsMoved,
    ev.EntrantEdited,
    ev.ResultRecorded,
    ev.ResultCleared,
    ev.TablesReseated,
    ev.TablesRestarted,
)


def fold(before: Tournament | None, entries: Iterable[Entry]) -> Tournament:
    """The state after the entries. It copies `before` once, so a replay takes linear time."""
    state = before and copy_state(before)
    by = ""
    for entry in entries:
        by = entry.envelope.cause.by if entry.envelope.cause else by
        state = apply_entry(state, entry, by)
    if state is None:
        raise ValueError("A tournament has one event at least.")
    return state


def copy_state(state: Tournament) -> Tournament:
    """A copy that can be changed without touching the original."""
    copied = copy(state)
    copied.staff, copied.entrants, copied.by_player = (
        dict(state.staff),
        dict(state.entrants),
        dict(state.by_player),
    )
    copied.rounds = [replace(each, tables=dict(each.tables)) for each in state.rounds]
    return copied


def apply_entry(state: Tournament | None, entry: Entry, by: str) -> Tournament:
    """Apply one entry in place, for a caller that owns the state. `by` sent the entry's command."""
    envelope = entry.envelope
    event = ev.TOURNAMENT_EVENTS.read(envelope)
    if state is None:
        if not isinstance(event, ev.TournamentCreated):
            raise ValueError(f"A tournament starts with `tournament-created`, not `{envelope.type}`.")
        return Tournament(
            id=envelope.stream,
            version=envelope.version,
            hash=entry.hash,
            at=envelope.at,
            created_at=envelope.at,
            rules_version=event.rules_version,
            seed=event.seed,
            settings=event.settings,
            director=event.director,
            staff={event.director: "director"},
        )
    apply_event(state, event, by, envelope.at)
    state.hash = entry.hash
    return state


def apply_event(state: Tournament, event: Event, by: str, at: int) -> None:
    state.version, state.at = state.version + 1, at
    if isinstance(event, _OUTDATE_A_DRAFT) and state.draft:
        state.draft.outdated = True
    _ = (
        _apply_result(state, event)
        or _apply_entrant(state, event)
        or _apply_round(state, event)
        or _apply_tournament(state, event, by)
    )


def _apply_tournament(state: Tournament, event: Event, by: str) -> bool:
    match event:
        case ev.SettingsChanged(settings):
            state.settings = settings
            if state.draft:
                state.draft.outdated = True
        case ev.RoleSet(player, role):
            if role:
                state.staff[player] = role
            else:
                del state.staff[player]
        case ev.ApprovalSet(approved):
            state.approved = approved
        case ev.JoinCodeReissued():
            state.code_issue += 1
        case ev.TournamentPaused(as_of):
            state.paused_as_of = as_of
            if as_of < state.at and state.settings.matches and state.played:
                # Taking back timeouts may take back a call of time, which must then be possible again.
                for table in list(state.played[-1].tables):
                    _change(state.played[-1], table, time_called=False)
        case ev.TournamentResumed():
            for each in state.played:
                if (left := state.time_left(each, state.at)) is not None:
                    each.ends_at = state.at + left
            state.paused_as_of = None
        case ev.TournamentFinished():
            state.finished, state.paused_as_of = True, None
        case ev.TournamentReopened():
            state.finished = False
        case ev.OrderGiven():
            state.orders = (*state.orders, Order(state.version, by, event, state.at))
        case ev.OrdersClosed(through):
            state.orders = tuple(order for order in state.orders if order.version > through)
        case _:
            return False
    return True


def _apply_entrant(state: Tournament, event: Event) -> bool:
    entrants = state.entrants
    match event:
        case ev.EntrantsAdded(entries, checked_in):
            for number, entry in enumerate(entries, len(entrants) + 1):
                entrants[entry.id] = Entrant(
                    id=entry.id,
                    number=number,
                    name_hash=entry.name_hash,
                    seed=entry.seed,
                    checked_in=checked_in,
                )
        case ev.EntrantsMoved(step, moved):
            flag, value = STEP_FLAGS[step]
            changes = {flag: value} | ({"placed_by_hand": not event.by_cap} if flag == "waiting" else {})
            for entrant in moved:
                entrants[entrant] = replace(entrants[entrant], **changes)
                if step == "remove":
                    state.by_player.pop(entrants[entrant].player or "", None)
        case ev.EntrantClaimed(entrant, player):
            state.by_player.pop(entrants[entrant].player or "", None)
            state.by_player[player] = entrant
            entrants[entrant] = replace(entrants[entrant], player=player, code_used=True)
        case ev.EntrantCodeReissued(entrant):
            issue = entrants[entrant].code_issue + 1
            entrants[entrant] = replace(entrants[entrant], code_issue=issue, code_used=False)
        case ev.EntrantEdited(entry):
            entrants[entry.id] = replace(entrants[entry.id], name_hash=entry.name_hash, seed=entry.seed)
        case _:
            return False
    return True


def _apply_round(state: Tournament, event: Event) -> bool:
    match event:
        case ev.RoundDrafted(number, stage, tables, byes, field):
            state.rounds[number - 1 :] = [
                Round(
                    number=number,
                    stage=stage,
                    tables=_new_tables(tables, (), state.version),
                    byes=byes,
                    field=field,
                    drawn=tables,
                    version=state.version,
                    last_table=len(tables),
                )
            ]
        case ev.SeatsSwapped(number, (one, other)):
            _swap(state.rounds[number - 1], {one: other, other: one}, state.version)
        case ev.RoundPublished(number, matches, ends_at):
            round = state.rounds[number - 1]
            round.published_at, round.clock_set_at, round.ends_at = state.at, state.at, ends_at
            for table, match_id in zip(list(round.tables), matches, strict=False):
                _change(round, table, match_id=match_id)
        case ev.RoundUnpublished(number):
            round = state.rounds[number - 1]
            round.published_at, round.ends_at, round.outdated = None, None, True
            round.tables = _new_tables((table.seated for table in round.tables.values()), (), state.version)
        case ev.RoundsDiscarded(number):
            del state.rounds[number - 1 :]
        case ev.TablesReseated(number, closed, tables, matches, byes):
            round = state.rounds[number - 1]
            for table in closed:
                del round.tables[table]
            round.tables = dict(sorted((round.tables | _new_tables(tables, matches, state.version)).items()))
            round.byes, round.version = byes, state.version
            round.last_table = max([round.last_table, *round.tables])
        case ev.TablesRestarted(number, restarted, matches):
            round = state.rounds[number - 1]
            old = [round.tables[table] for table in restarted]
            round.tables |= _new_tables((table.seated for table in old), matches, state.version)
        case ev.ClockSet(number, ends_at):
            round = state.rounds[number - 1]
            round.ends_at, round.clock_set_at = ends_at, state.at
        case ev.TimeCalled(number, called):
            for table in called:
                _change(state.rounds[number - 1], table, time_called=True)
        case _:
            return False
    return True


def _apply_result(state: Tournament, event: Event) -> bool:
    if not isinstance(event, ev.ResultReported | ev.ResultRecorded | ev.ResultCleared):
        return False
    round = state.rounds[event.round - 1]
    table = round.tables[event.table]
    _change(round, table.number, version=state.version)
    if isinstance(event, ev.ResultReported):
        earlier, reporter = table.report, state.by_player[event.reporter]
        contested = earlier is not None and (earlier.contested or earlier.reporter != reporter)
        _change(round, table.number, report=Report(event.result, reporter, event.reason_hash, contested))
        return True
    _change(round, table.number, report=None, match_version=event.match_version or table.match_version)
    if isinstance(event, ev.ResultCleared):
        _change(round, table.number, result=None, source=None)
    else:
        corrections = table.corrections + (event.corrects is not None)
        _change(round, table.number, result=event.result, source=event.source, corrections=corrections)
        state.last_result_at = state.at
    return True


def _change(round: Round, table: int, **changes: Any) -> None:
    round.tables[table] = replace(round.tables[table], **changes)


def _new_tables(tables: Iterable[ev.Seated], matches: tuple[str, ...], version: int) -> dict[int, Table]:
    return {
        seated.number: Table(
            number=seated.number,
            entrants=seated.entrants,
            slot=seated.slot,
            match_id=matches[index] if matches else None,
            version=version,
        )
        for index, seated in enumerate(tables)
    }


def _swap(round: Round, exchange: dict[str, str], version: int) -> None:
    for table in [table for table in round.tables.values() if not exchange.keys().isdisjoint(table.entrants)]:
        seated = tuple(exchange.get(each, each) for each in table.entrants)
        _change(round, table.number, entrants=seated, version=version)
    round.byes = tuple(exchange.get(each, each) for each in round.byes)
    round.last_swap, round.version = frozenset(exchange), version
