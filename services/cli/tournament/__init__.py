"""`turnlog tournament`: the commands with which a director runs a tournament on a server."""

from collections.abc import Callable

from cyclopts import App, Group

from turnlog.services.cli.tournament import (
    account,
    awards,
    entrants,
    event,
    imports,
    rehearsal,
    results,
    rounds,
    standings,
    webhooks,
)

app = App(name="tournament", help="Run a tournament from the terminal, or rehearse one with bots.")

_GROUPS: dict[str, tuple[Callable[..., object], ...]] = {
    "The event": (*event.COMMANDS, rehearsal.rehearse),
    "Entrants": (*imports.COMMANDS, *entrants.COMMANDS),
    "Rounds": rounds.COMMANDS,
    "Results": (*results.COMMANDS, *awards.COMMANDS, *standings.COMMANDS),
    "You": account.COMMANDS,
}
for _title, _commands in _GROUPS.items():
    _group = Group.create_ordered(_title)
    for _order, _command in enumerate(_commands):
        app.command(_command, group=_group, sort_key=_order)
app.command(webhooks.app)
