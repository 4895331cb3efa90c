"""Decides a tournament's commands: each gives events or a refusal. The server and the verifier use it."""

from msgspec import Raw

from turnlog.domain.chain import GENESIS, Cause, Entry, chain_events, encode
from turnlog.domain.match.terms import SERVER
from turnlog.domain.refusals import Conflict, NotFound
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament import events as ev
from turnlog.domain.tournament.pending import PendingCommand
from turnlog.domain.tournament.rules import find_rules
from turnlog.domain.tournament.settings import check_settings
from turnlog.domain.tournament.state import Tournament
from turnlog.domain.versions import check_command, check_events


def create(tournament_id: str, by: str, command: cmd.Create, now: int) -> list[Entry]:
    rules = find_rules(command.rules_version)
    check_command(command, rules.version, "tournament")
    check_settings(command.settings, rules)
    created = ev.TournamentCreated(rules.format, rules.version, by, command.seed, command.settings)
    return chain_events(tournament_id, 0, GENESIS, now, Cause(by, Raw(encode(command))), [created])


def decide(state: Tournament, by: str, command: cmd.Command, now: int) -> list[Entry]:
    """The command's events, chained onto the tournament. There are none if it has been done already."""
    rules = state.rules
    if isinstance(command, cmd.Create):
        raise Conflict("This tournament exists already.")
    check_command(command, rules.version, "tournament")
    if state.deleted and by != SERVER:
        raise NotFound("This tournament has been deleted.")
    pending = PendingCommand(state, by, now)
    rules.handlers[type(command)](pending, command)
    check_events(pending.events, rules.version)
    return chain_events(
        state.id, state.version, state.hash, now, Cause(by, Raw(encode(command))), pending.events
    )
