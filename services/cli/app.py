"""The table of commands. Each module is imported only when its command runs, so that all start quickly."""

import sys
from importlib.metadata import version

from cyclopts import App, CycloptsError

from turnlog.domain.refusals import Refusal

COMMANDS = {
    "serve": ("serve:serve", "Run the server."),
    "referee": ("referee:referee", "Judge actions in a given position, with given dice."),
    "verify": ("verify:verify", "Check a record, offline."),
    "replay": ("replay:replay", "Tell a record move by move."),
    "audit": ("audit:audit", "Check a whole database."),
    "rebuild": ("rebuild:rebuild", "Make leaderboards, histories and the lobby again from the log."),
    "simulate": ("simulate:simulate", "Have bots play many matches, and report on them."),
    "board": ("board:app", "Work with Shape Up's board files."),
    "tournament": ("tournament:app", "Direct a tournament from the terminal."),
    "season": ("season:app", "Run a league over many tournaments."),
    "keys": ("keys:app", "List or rotate the keys that sign records."),
    "backup": ("backup:backup", "Write the database to one file."),
    "restore": ("backup:restore", "Put a backup in the database's place."),
}


def main() -> None:
    """Exit with 2 for a wrong call, and with 1 and the reason for a refusal."""
    app = App(
        name="turnlog",
        help="The game server that nobody has to take on trust.",
        version=lambda: version("turnlog"),
    )
    for name, (target, summary) in COMMANDS.items():
        # A summary would replace the command's own, longer help.
        app.command(
            f"turnlog.services.cli.{target}", name=name, help=None if name in sys.argv[1:2] else summary
        )
    try:
        app(exit_on_error=False)
    except CycloptsError:
        sys.exit(2)
    except Refusal as refusal:
        sys.exit(f"turnlog: {refusal.detail}")
