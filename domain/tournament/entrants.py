"""Commands on entrants: entry, check-in, the waiting list, drops and disqualification."""

from turnlog.domain.bots import LEVELS
from turnlog.domain.match.terms import ADMIN, SERVER
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, TooLarge
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.evolve import STEP_FLAGS, editable_fields
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.settings import MAX_ENTRANTS, Settings
from turnlog.domain.tournament.stages import current_stage, stage_of
from turnlog.domain.tournament.state import Entrant, Tournament

MAX_LABELS = 8
MAX_BOTS = 32
"""The server thinks for them, and all their matches run at once."""

_OWN_STEPS: tuple[cmd.Step, ...] = ("check-in", "check-out", "drop")
_DIRECTORS_STEPS: tuple[cmd.Step, ...] = ("admit", "waitlist", "remove")
_ONLY_BEFORE_PLAYING: tuple[cmd.Step, ...] = ("check-out", "waitlist", "remove")


def add_entrants(pending: PendingCommand, command: cmd.AddEntrants) -> None:
    pending.require_director("add entrants")
    _enter(pending, command.entries)


def sign_up(pending: PendingCommand, command: cmd.SignUp) -> None:
    _require_player(pending)
    if pending.by in pending.state.by_player:
        return
    if not pending.state.settings.signups_open:
        raise Conflict("Sign-ups are closed. Ask a director to add you.")
    _enter(pending, (command.entry,))
    pending.add(ev.EntrantClaimed(command.entry.id, pending.by))


def _enter(pending: PendingCommand, entries: tuple[cmd.EntrantDetails, ...]) -> None:
    state = pending.state
    pending.require_unfinished()
    _require_open_entry(state)
    if len(state.entrants) + len(entries) > MAX_ENTRANTS:
        raise TooLarge(f"A tournament has {MAX_ENTRANTS} entrants at most; this has {len(state.entrants)}.")
    ids = {entry.id for entry in entries}
    if not entries or len(ids) != len(entries) or any(each in state.entrants for each in ids):
        raise Malformed("Give one entrant at least, each with an id of its own.")
    for entry in entries:
        _check_details(state, entry)
    bots = sum(bool(entry.bot) for entry in entries)
    if (
        bots
        and bots + sum(bool(each.bot) and not each.removed for each in state.entrants.values()) > MAX_BOTS
    ):
        raise TooLarge(f"A tournament has {MAX_BOTS} built-in bots at most.")
    pending.add(ev.EntrantsAdded(entries, checked_in=not state.settings.check_in))
    if (cap := state.settings.max_entrants) is None:
        return
    free = max(0, cap - sum(not (each.out or each.waiting) for each in state.entrants.values()))
    if state.played and any(each.status == "waiting" for each in state.entrants.values()):
        free = 0  # A place that has come free is the director's to give, and a newcomer is last in line.
    if beyond := tuple(entry.id for entry in entries[free:]):
        pending.add(ev.EntrantsMoved("waitlist", beyond, by_cap=True))


def _check_details(state: Tournament, entry: cmd.EntrantDetails) -> None:
    if len(entry.apart or ()) > MAX_LABELS:
        raise Malformed(f"An entrant has {MAX_LABELS} labels in `apart` at most.")
    if entry.fixed_table and not 1 <= entry.fixed_table <= MAX_ENTRANTS:
        raise Malformed(f"`fixed_table` is from 1 to {MAX_ENTRANTS}, not {entry.fixed_table}.")
    if entry.bot:
        if entry.bot not in LEVELS:
            raise Malformed(f"`bot` is one of {', '.join(LEVELS)}.")
        if not state.settings.matches:
            raise Conflict("A built-in bot can enter only a tournament that is played online.")
        require_round_limit(state.settings)


def require_round_limit(settings: Settings) -> None:
    if settings.matches and not settings.matches.options.get("max_rounds"):
        raise Conflict(
            "With built-in bots as entrants, matches need the option `max_rounds`, so that they end."
        )


def _require_open_entry(state: Tournament) -> None:
    stage = current_stage(state)
    if state.played and (stage > 1 or stage_of(state, stage).is_bracket):
        raise Conflict(
            f"Nobody can come in now that the {'cut is made' if stage > 1 else 'bracket has begun'}. "
            "To let somebody in, first discard the rounds since then."
        )


def apply_cap(pending: PendingCommand) -> None:
    """Until play begins, the places go to the earliest entrants, so undoing a drop undoes its promotion."""
    state = pending.state
    if state.played:
        return
    present = [each for each in state.entrants.values() if not each.out]
    free = (state.settings.max_entrants or MAX_ENTRANTS) - sum(
        e.placed_by_hand and not e.waiting for e in present
    )
    queue, free = [each for each in present if not each.placed_by_hand], max(0, free)
    if admitted := tuple(each.id for each in queue[:free] if each.waiting):
        pending.add(ev.EntrantsMoved("admit", admitted, by_cap=True))
    if put_back := tuple(each.id for each in queue[free:] if not each.waiting):
        pending.add(ev.EntrantsMoved("waitlist", put_back, by_cap=True))


def _require_player(pending: PendingCommand) -> None:
    if pending.by in (ADMIN, SERVER):
        raise Forbidden("The admin token cannot play. Use a player's token.")


def claim(pending: PendingCommand, command: cmd.Claim) -> None:
    _require_player(pending)
    entrant = pending.state.entrant(command.entrant)
    if entrant.bot:
        raise Conflict(f"{entrant.id} is a built-in bot, and plays by itself.")
    if entrant.code_used and entrant.player == pending.by and command.issue == entrant.code_issue:
        return
    if entrant.code_used or command.issue != entrant.code_issue:
        raise Conflict("That code has been used. The staff can issue a new one.")
    if (own := pending.state.by_player.get(pending.by, entrant.id)) != entrant.id:
        raise Conflict(f"You are {own} in this tournament already, and a player is one entrant.")
    pending.add(ev.EntrantClaimed(entrant.id, pending.by))


def reissue_code(pending: PendingCommand, command: cmd.ReissueCode) -> None:
    pending.require_staff("issue codes")
    if command.entrant is None:
        pending.add(ev.JoinCodeReissued())
    else:
        pending.add(ev.EntrantCodeReissued(pending.state.entrant(command.entrant).id))


def edit_entrant(pending: PendingCommand, command: cmd.EditEntrant) -> None:
    pending.require_director("change an entrant's name or seed")
    entrant = pending.state.entrant(command.entry.id)
    _check_details(pending.state, command.entry)
    if any(getattr(entrant, field) != value for field, value in editable_fields(command.entry).items()):
        pending.add(ev.EntrantEdited(command.entry))


def move_entrants(pending: PendingCommand, command: cmd.MoveEntrants) -> None:
    state, step = pending.state, command.step
    if step in _DIRECTORS_STEPS:
        pending.require_director(f"{step} an entrant")
    elif step not in _OWN_STEPS or command.entrants != (state.by_player.get(pending.by),):
        pending.require_staff(f"{step.replace('-', ' ')} {'another' if step in _OWN_STEPS else 'an'} entrant")
    flag, value = STEP_FLAGS[step]
    named = [
        state.entrants[each] if step == "remove" and each in state.entrants else state.entrant(each)
        for each in dict.fromkeys(command.entrants)
    ]
    if not (moving := [entrant for entrant in named if getattr(entrant, flag) != value]):
        return
    if flag != "disqualified":
        pending.require_unfinished()
    if step in ("check-in", "admit"):
        _require_open_entry(state)
    if step in _ONLY_BEFORE_PLAYING:
        _require_unseated(state, moving)
    pending.add(ev.EntrantsMoved(step, tuple(entrant.id for entrant in moving), command.reason_hash))
    if flag in ("dropped", "disqualified"):
        _update_forfeits(pending, state, moving, command)
        _take_back_walkovers(pending, moving)
    if state.settings.max_entrants is not None:
        apply_cap(pending)


def _require_unseated(state: Tournament, entrants: list[Entrant]) -> None:
    for round in state.played:
        seated = round.everyone() | set(round.field or ())
        if sat := next((entrant for entrant in entrants if entrant.id in seated), None):
            raise Conflict(f"{sat.id} was seated in round {round.number}. Drop them instead.")


def _take_back_walkovers(pending: PendingCommand, entrants: list[Entrant]) -> None:
    """Clear the walkovers that were awarded because these entrants had left."""
    state = pending.state
    if state.finished or not state.played:
        return
    back, round = {each.id for each in entrants if not state.entrants[each.id].out}, state.played[-1]
    for table in round.tables.values():
        if table.source == "walkover" and not back.isdisjoint(table.entrants):
            pending.add(ev.ResultCleared(round=round.number, table=table.number))


def _update_forfeits(
    pending: PendingCommand, before: Tournament, entrants: list[Entrant], command: cmd.MoveEntrants
) -> None:
    """Whoever leaves forfeits a match that is running, and whoever returns gets it back if that is fair."""
    if not before.settings.matches or not before.played:
        return
    leaving = command.step in ("drop", "disqualify")
    tables = [table for _, table in before.unfinished()] if leaving else [*before.played[-1].tables.values()]
    changed = {each.id for each in entrants if each.out != pending.state.entrants[each.id].out}
    for table in tables:
        for seat, entrant in enumerate(table.entrants):
            if entrant in changed:
                pending.order("forfeit" if leaving else "unforfeit", [table], command.reason_hash, seat=seat)
