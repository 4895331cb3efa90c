"""`turnlog board`: check a Shape Up board file, or print one to start from."""

import json
import sys
from collections import Counter
from pathlib import Path
from typing import Annotated, Any

from cyclopts import App, Parameter

from turnlog.domain.games.shape_up.board import Board, board_json
from turnlog.domain.games.shape_up.board_check import MAX_BYTES
from turnlog.domain.games.shape_up.board_file import default_board, default_board_toml, read_board
from turnlog.domain.games.shape_up.reachability import check_reachable
from turnlog.domain.text import counted
from turnlog.services.cli.sources import read_file
from turnlog.services.runtime.caps import BOARD, capped

app = App(name="board", help="Check and print boards for Shape Up.")

File = Annotated[Path, Parameter(allow_leading_hyphen=True)]


@app.command
def check(file: File, /) -> None:
    """Check a board, and play a trial match on it to see that the goal can be reached.

    Exits with 1 and names each space or card at fault, or with 2 if there is no such file.

    Parameters
    ----------
    file
        A JSON or TOML file, or - for standard input.
    """
    board = load_board(file)
    check_reachable(board)
    _write(_summary(board))


@app.command
def show(file: File | None = None, /, *, toml: Annotated[bool, Parameter(negative="")] = False) -> None:
    """Print a board as the JSON that a match or a tournament takes.

    Parameters
    ----------
    file
        A JSON or TOML file. Without one, the default board.
    toml
        Print the default board as TOML with numbered spaces, which is easier to edit.
    """
    if toml and file:
        print("turnlog: --toml prints the default board, so it takes no file.", file=sys.stderr)
        sys.exit(2)
    _write(default_board_toml() if toml else _as_json(load_board(file) if file else default_board()))


def load_board(file: Path) -> Board:
    """Only as much is read as the limit needs, so a huge file is refused at once."""
    return capped(BOARD, read_board, read_file(str(file), MAX_BYTES))


def _write(text: str) -> None:
    # Whatever the terminal's encoding, a board that is redirected to a file must be UTF-8.
    sys.stdout.buffer.write(text.encode())


def _summary(board: Board) -> str:
    zones = Counter(space.zone for space in board.spaces)
    used = Counter(space.card for space in board.spaces)
    lines = [
        f"{board.name} is a valid board.",
        f"{len(board.spaces)} spaces; in zones 0 to 7: {', '.join(map(str, zones.values()))}.",
    ]
    for kind in ("special", "shortcut", "bridge"):
        found = [
            f"{at}{'' if space.to is None else f' (to {space.to})'}"
            for at, space in enumerate(board.spaces)
            if space.kind == kind
        ]
        lines.append(f"{kind.title()} spaces: {', '.join(found) or 'none'}.")
    for name, cards in board.piles.items():
        warning = "" if used[name] else " Warning: its cards will never be drawn."
        lines.append(
            f"Pile {name}: {counted(len(cards), 'card')}, on {counted(used[name], 'space')}.{warning}"
        )
    return "\n".join(lines) + "\n"


def _as_json(board: Board) -> str:
    """One space or card a line, so that the file can be edited by hand."""

    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def listed(name: str, items: list[Any], indent: str) -> str:
        rows = ",\n".join(f"{indent}  {line(item)}" for item in items)
        return f"{indent}{line(name)}: [\n{rows}\n{indent}]"

    plain = board_json(board)
    spaces = listed("spaces", plain["spaces"], "  ")
    piles = ",\n".join(listed(name, cards, "    ") for name, cards in plain["piles"].items())
    return f'{{\n  "name": {line(board.name)},\n{spaces},\n  "piles": {{\n{piles}\n  }}\n}}\n'
