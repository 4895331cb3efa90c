"""Folds a tournament's events into its state. Nothing here validates, draws or reads the time."""

from collections.abc import Iterable
from copy import copy
from typing import Any, TypeVar

from msgspec.structs import replace

from turnlog.domain.chain import Entry, Event
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.commands import EntrantDetails, Step
from turnlog.domain.tournament.state import (
    Adjustment,
    Entrant,
    KeptScoresheet,
    Order,
    Report,
    Round,
    Table,
    Tournament,
)

K = TypeVar("K")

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
    ev.ByeSet,
    ev.PointsAdjusted,
    ev.AdjustmentRemoved,
    ev.AnnulmentSet,
    ev.EntrantMerged,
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
        or _apply_standing(state, event)
        or _apply_round(state, event)
        or _apply_tournament(state, event, by)
    )


def _apply_tournament(state: Tournament, event: Event, by: str) -> bool:
    match event:
        case ev.SettingsChanged(settings):
            was, now = state.settings.stages, settings.stages
            state.before_cuts = {
                stage: replaced
                for stage, replaced in state.before_cuts.items()
                if stage < len(now) and now[stage - 1].rounds == was[stage - 1].rounds
                if now[stage - 1 :] != replaced
            }
            state.settings = settings
            if state.draft:
                state.draft.outdated = True
        case ev.CutMade(stage, replaced):
            state.before_cuts = {stage: replaced} | state.before_cuts
        case ev.TournamentDeleted():
            state.deleted = True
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
                    checked_in=checked_in or bool(entry.bot),
                    bot=entry.bot or None,
                    **editable_fields(entry),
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
            was = entrants[entry.id]
            now = entrants[entry.id] = replace(was, **editable_fields(entry))
            if state.draft and (was.apart, was.fixed_table) != (now.apart, now.fixed_table):
                state.draft.constraints_changed = True
        case _:
            return False
    return True


def editable_fields(entry: EntrantDetails) -> dict[str, Any]:
    return {
        "name_hash": entry.name_hash,
        "seed": entry.seed,
        "apart": entry.apart or (),
        "fixed_table": entry.fixed_table or None,
    }


def _apply_standing(state: Tournament, event: Event) -> bool:
    def change(entrant: str, **changes: Any) -> None:
        state.entrants[entrant] = replace(state.entrants[entrant], **changes)

    match event:
        case ev.ByeSet(entrant, number, points):
            change(entrant, byes=_with(state.entrants[entrant].byes, number, points))
            for round in state.played[number - 1 : number]:
                round.given_byes, round.version = _with(round.given_byes, entrant, points), state.version
        case ev.PointsAdjusted(entrant, stage, points, reason_hash):
            made = Adjustment(state.version, stage, points, reason_hash)
            change(entrant, adjustments=(*state.entrants[entrant].adjustments, made))
        case ev.AdjustmentRemoved(entrant, number):
            kept = (each for each in state.entrants[entrant].adjustments if each.number != number)
            change(entrant, adjustments=tuple(kept))
        case ev.AnnulmentSet(entrant, annulled_in):
            change(entrant, annulled_in=annulled_in)
        case ev.EntrantMerged(entrant, into, rounds):
            duplicate, stays = state.entrants[entrant], state.entrants[into]
            coming = {n: p for n, p in duplicate.byes.items() if n > len(state.played) or n in rounds}
            change(into, adjustments=stays.adjustments + duplicate.adjustments, byes=coming | stays.byes)
            for number in rounds:
                _change_places(state.rounds[number - 1], {entrant: into, into: entrant}, state.version)
        case _:
            return False
    return True


def _with(points: dict[K, str], key: K, value: str | None) -> dict[K, str]:
    """A copy, since states share these. None takes the key out."""
    return {each: kept for each, kept in (points | {key: value}).items() if kept is not None}


def _change_places(round: Round, exchange: dict[str, str], version: int) -> None:
    """In a round that has results. A report is dropped, since its reporter may sit elsewhere now."""
    for table in [table for table in round.tables.values() if not exchange.keys().isdisjoint(table.entrants)]:
        result = table.result
        forfeits = tuple(exchange.get(each, each) for each in result.forfeits) if result else ()
        _change(round, table.number, result=result and replace(result, forfeits=forfeits), report=None)
    round.given_byes = {exchange.get(each, each): points for each, points in round.given_byes.items()}
    _swap(round, exchange, version)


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
                    last_table=max((table.number for table in tables), default=0),
                    table_size=state.settings.stages[stage - 1].table_size,
                )
            ]
            _set_groups(state.rounds[-1], event.groups or ())
        case ev.SeatsSwapped(number, (one, other)):
            _swap(state.rounds[number - 1], {one: other, other: one}, state.version)
        case ev.RoundPublished(number, matches, ends_at):
            round = state.rounds[number - 1]
            round.published_at, round.clock_set_at, round.ends_at = state.at, state.at, ends_at
            round.given_byes, state.ever_published = event.given_byes or {}, True
            for table, match_id in zip(list(round.tables), matches, strict=False):
                _change(round, table, match_id=match_id)
        case ev.RoundUnpublished(number):
            round = state.rounds[number - 1]
            round.published_at, round.ends_at, round.outdated = None, None, True
            round.given_byes = {}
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


def _apply_scoresheet(state: Tournament, event: ev.ScoresheetOpened | ev.ScoresheetReported) -> None:
    round = state.rounds[event.round - 1]
    table = round.tables[event.table]
    if isinstance(event, ev.ScoresheetOpened):
        reporter = state.by_player[event.scorer] if state.sits_at(event.scorer, table) else event.scorer
        _change(round, table.number, scoresheet=KeptScoresheet(event.match_id, event.entrants, reporter))
        return
    sheet, earlier, report = table.scoresheet, table.report, None
    assert sheet
    if event.result:
        differs = earlier is not None and earlier.result.places != event.result.places
        contested = (
            earlier is not None and differs and (earlier.contested or earlier.reporter != sheet.reporter)
        )
        report = Report(event.result, sheet.reporter, None, contested, scoresheet=True)
    sheet = replace(sheet, match_version=event.match_version)
    _change(round, table.number, scoresheet=sheet, report=report, version=state.version)


def _apply_result(state: Tournament, event: Event) -> bool:
    if isinstance(event, ev.ScoresheetOpened | ev.ScoresheetReported):
        _apply_scoresheet(state, event)
        return True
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


def _set_groups(round: Round, groups: tuple[tuple[str, ...], ...]) -> None:
    round.groups = groups
    round.group_numbers = {entrant: number for number, group in enumerate(groups, 1) for entrant in group}


def _swap(round: Round, exchange: dict[str, str], version: int) -> None:
    for table in [table for table in round.tables.values() if not exchange.keys().isdisjoint(table.entrants)]:
        seated = tuple(exchange.get(each, each) for each in table.entrants)
        _change(round, table.number, entrants=seated, version=version)
    round.byes = tuple(exchange.get(each, each) for each in round.byes)
    if sum(not exchange.keys().isdisjoint(group) for group in round.groups) > 1:
        _set_groups(round, tuple(tuple(exchange.get(each, each) for each in group) for group in round.groups))
    round.last_swap, round.version = frozenset(exchange), version
