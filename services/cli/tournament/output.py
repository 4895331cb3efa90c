"""What the commands print. It is plain text, so nothing in a name can be taken for markup or an escape."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from rich.cells import cell_len

from turnlog.domain.record.faults import printable
from turnlog.domain.refusals import Unavailable
from turnlog.domain.text import duration, ordinal
from turnlog.services.client import Json

Cell = str | int | float | None


def show(lines: Iterable[str]) -> None:
    """Print lines, escaping what the terminal cannot encode, and stopping quietly on a closed pipe."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        for line in lines:
            print(printable(line), flush=True)
    except BrokenPipeError:  # SIGPIPE is left ignored, or a dropped connection would end the command too.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def note(line: str) -> None:
    """On standard error, so that `--json` and files stay clean."""
    print(printable(line), file=sys.stderr, flush=True)


def ask(question: str) -> str:
    try:
        return input(question).strip()
    except EOFError:
        return ""


def agrees(question: str) -> bool:
    return ask(f"{question} [y/N] ").lower() in ("y", "yes")


def save(content: bytes, file: Path) -> None:
    if str(file) == "-":
        sys.stdout.buffer.write(content)
        return
    try:
        file.write_bytes(content)
    except OSError as error:
        raise Unavailable(f"Cannot write {file}: {error.strerror}.") from None


def clock_time(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%H:%M:%S}"


def _text(cell: Cell) -> str:
    if isinstance(cell, float):
        return f"{cell:.4f}".rstrip("0").removesuffix(".")
    return "" if cell is None else printable(str(cell))


def columns(header: Sequence[str], rows: Sequence[Sequence[Cell]]) -> Iterator[str]:
    """Numbers stand to the right. A column with nothing in it is left out."""
    texts = [list(header), *([_text(cell) for cell in row] for row in rows)]
    used = [index for index in range(len(header)) if any(row[index] for row in texts[1:])]
    widths = {index: max(cell_len(row[index]) for row in texts) for index in used}
    numeric = {index for index in used if not any(isinstance(row[index], str) for row in rows)}
    for row in texts if rows else ():
        gaps = {index: " " * (widths[index] - cell_len(row[index])) for index in used}
        yield "  ".join(gaps[i] + row[i] if i in numeric else row[i] + gaps[i] for i in used).rstrip()


def placed(table: Json, result: Json) -> str:
    """Such as "1. Ada, 2. Bo, 2. Cy", or "1. Ada (10), 2. Bo (7)", or "1. Ada, 2. Bo, 2-1 in games"."""
    names = dict(zip(table["entrants"], table["names"], strict=True))
    notes = {entrant: _text(score) for entrant, score in (result.get("scores") or {}).items()}
    notes |= dict.fromkeys(result["forfeits"], "forfeit")
    order = sorted(result["places"], key=result["places"].get)
    parts = [f"{result['places'][e]}. {names[e]}{f' ({notes[e]})' if e in notes else ''}" for e in order]
    if games := result.get("games"):
        counts = [*map(games.get, order), *filter(None, [result["drawn_games"]])]
        parts.append(f"{'-'.join(map(str, counts))} in games")
    return ", ".join(parts)


def _table_row(table: Json) -> list[Cell]:
    seats = " / ".join(
        f"{name} ({table['gone'][entrant]})" if entrant in table["gone"] else name
        for entrant, name in zip(table["entrants"], table["names"], strict=True)
    )
    outcome, unfinished = table["result"] or table["report"], table["status"] != "finished"
    flags = {
        table["status"]: table["status"] != "draft",
        "late": table["late"],
        "time called": table["time_called"] and unfinished,
        "contested": table["report"] and table["report"]["contested"],
    }
    status = ", ".join(flag for flag, holds in flags.items() if holds)
    return [
        table["number"],
        table.get("group"),
        placed(table, outcome) if outcome else seats,
        status,
        table["match_id"],
    ]


def round_lines(round: Json) -> Iterator[str]:
    state = "is a draft" if round["status"] == "draft" else f"is {round['status']}"
    clock, left = "", round["seconds_left"]
    if left is not None and round["status"] == "published":
        clock = f" {duration(int(abs(left) * 1000))} {'left' if left >= 0 else 'over time'}."
    yield f"Round {round['number']} {state}.{clock}"
    yield from columns(["Table", "Group", "Entrants", "Status", "Match"], [*map(_table_row, round["tables"])])
    if round["byes"]:
        given = {
            each: f" (a bye worth {_text(points)})" for each, points in round.get("bye_points", {}).items()
        }
        byes = (
            name + given.get(each, "") for each, name in zip(round["byes"], round["bye_names"], strict=True)
        )
        yield f"No table this round: {' / '.join(byes)}"
    if round["unseated"]:
        yield f"Not seated: {' / '.join(round['unseated'].values())}"
    yield from (f"Warning: {warning}" for warning in round["warnings"])


def _how_far(entry: Json) -> str | None:
    reached: str | None = entry.get("reached")
    return f"{reached}: {ordinal(entry['final_place'])}" if entry.get("final_place") else reached


def standings_lines(entries: Sequence[Json]) -> Iterator[str]:
    tiebreaks = list(dict.fromkeys(name for entry in entries for name in entry["tiebreaks"]))
    rows = [
        [
            entry["rank"],
            entry["name"],
            _how_far(entry),
            entry.get("group"),
            entry["points"],
            entry.get("adjustment") or None,
            *map(entry["tiebreaks"].get, tiebreaks),
            entry["played"],
            "annulled" if entry.get("annulled") else "" if entry["status"] == "active" else entry["status"],
        ]
        for entry in entries
    ]
    return columns(
        ["Rank", "Name", "Bracket", "Group", "Points", "Adjusted", *tiebreaks, "Played", "Status"], rows
    )
