"""Taking an entrant out after play has begun: annulling a leaver's games, and merging a duplicate."""

from turnlog.domain.refusals import Conflict, Malformed
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import entrants
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.stages import current_stage, groups_of, stage_of
from turnlog.domain.tournament.state import Round, Tournament

_ABSENT, _SEATED, _PLAYED = range(3)


def move_entrants(pending: PendingCommand, command: cmd.MoveEntrants) -> None:
    """Whoever comes back has their games count again. A dropped no-show can still be removed."""
    state = pending.state
    if (
        command.step == "remove"
        and command.entrants
        and all(_is_no_show(state, each) for each in command.entrants)
    ):
        pending.require_director("remove an entrant")
        pending.require_unfinished()
        pending.add(ev.EntrantsMoved("remove", tuple(dict.fromkeys(command.entrants)), command.reason_hash))
        return
    entrants.move_entrants(pending, command)
    if command.step == "undrop":
        back = (each for each in dict.fromkeys(command.entrants) if state.entrants[each].annulled_in)
        pending.add(*(ev.AnnulmentSet(each, None) for each in back))


def _is_no_show(state: Tournament, entrant_id: str) -> bool:
    entrant = state.entrants.get(entrant_id)
    if entrant is None or entrant.removed or not entrant.dropped or not state.played:
        return False
    tables = (round.table_of(entrant_id) for round in state.played)
    return not _in_closed_field(state, entrant_id) and all(
        entrant_id in table.result.forfeits if table.result else len(table.entrants) == 2 and not table.report
        for table in tables
        if table
    )


def _in_closed_field(state: Tournament, entrant_id: str) -> bool:
    return any(entrant_id in (round.field or ()) for round in state.played)


def annul_games(pending: PendingCommand, command: cmd.AnnulGames) -> None:
    pending.require_director("annul an entrant's games")
    state = pending.state
    entrant, stage = state.entrant(command.entrant), current_stage(state)
    if command.annulled == (entrant.annulled_in is not None):
        return
    pending.require_unfinished()
    if not command.annulled:
        pending.add(ev.AnnulmentSet(entrant.id, None, command.reason_hash))
        return
    chosen = stage_of(state, stage)
    if (chosen.format, chosen.table_size) != ("round-robin", 2):
        raise Conflict(
            "Games are annulled only while a round robin in pairs is being played. Drop them instead."
        )
    if not any(round.stage == stage and round.table_of(entrant.id) for round in state.played):
        raise Conflict(f"{entrant.id} has no game to annul. Drop them instead.")
    entrants.move_entrants(pending, cmd.MoveEntrants("drop", (entrant.id,), command.reason_hash))
    pending.add(ev.AnnulmentSet(entrant.id, stage, command.reason_hash))


def merge_entrant(pending: PendingCommand, command: cmd.MergeEntrant) -> None:
    """In each round, the entrant that stays takes the duplicate's place if the duplicate did more there."""
    pending.require_director("merge entrants")
    pending.require_unfinished()
    state = pending.state
    duplicate, stays = state.entrant(command.entrant), state.entrant(command.into)
    if duplicate is stays:
        raise Malformed("A merge takes two different entrants.")
    if _in_closed_field(state, duplicate.id):
        raise Conflict(f"{duplicate.id} has a seed in a bracket or a later stage. Merge the other into them.")
    if duplicate.annulled_in:
        raise Conflict(f"The games of {duplicate.id} are annulled. Count them again first.")
    rounds = [round for round in state.played if _changes_places(round, duplicate.id, stays.id)]
    if rounds and not any({duplicate.id, stays.id} <= set(group) for group in groups_of(state, 1)):
        raise Conflict(f"{stays.id} must be checked in, and in the same group, to take over the rounds.")
    entrants.move_entrants(pending, cmd.MoveEntrants("drop", (duplicate.id,)))
    pending.add(
        ev.EntrantMerged(duplicate.id, stays.id, tuple(round.number for round in rounds)),
        ev.EntrantsMoved("remove", (duplicate.id,)),
    )
    if duplicate.player and not stays.player and not stays.bot:
        pending.add(ev.EntrantClaimed(stays.id, duplicate.player))


def _changes_places(round: Round, duplicate: str, stays: str) -> bool:
    theirs, own = _part_in(round, duplicate), _part_in(round, stays)
    if theirs == own == _PLAYED:
        raise Conflict(
            f"{duplicate} and {stays} both have a result in round {round.number}. "
            "If they are one person, correct one of them to a forfeit first."
        )
    tables = [table for each in (duplicate, stays) if (table := round.table_of(each))]
    if theirs > own and any(table.match_id and not table.done for table in tables):
        raise Conflict(f"Wait until their matches of round {round.number} have ended.")
    return theirs > own


def _part_in(round: Round, entrant: str) -> int:
    if (table := round.table_of(entrant)) is None:
        return _SEATED if entrant in round.byes or entrant in round.given_byes else _ABSENT
    if table.result and entrant in table.result.forfeits:
        return _ABSENT
    return _PLAYED if table.result and len(table.entrants) - len(table.result.forfeits) > 1 else _SEATED
