"""Standings, their explanation, and the bracket."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from turnlog.domain.text import counted, ordinal
from turnlog.domain.tournament.standings.wording import figure
from turnlog.services.cli.tournament.output import columns, save, standings_lines
from turnlog.services.cli.tournament.session import DEFAULT_TARGET, Session, Target, directing, without_none
from turnlog.services.client import Json

_MARKS = {"pending": "?", "annulled": "annulled"}


async def standings(
    *,
    stage: int | None = None,
    csv: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    separator: Literal["comma", "semicolon", "tab"] = "comma",
    target: Target = DEFAULT_TARGET,
) -> None:
    """Show the standings, or save them for a spreadsheet.

    Parameters
    ----------
    stage
        Leave out the stages after this one.
    csv
        The file to save them in; - is standard output.
    """
    async with directing(target) as session:
        path = f"{session.path}/standings"
        if csv:
            await _save_sheet(session, "standings", csv, stage=stage, separator=separator)
            return
        page = await session.call("GET", "/standings", stage=stage)
        if page["next"]:  # As of one version, so that a result between two pages lists nobody twice.
            entries = await session.every(path, "entries", stage=stage, at=page["version"])
            page |= {"entries": entries, "next": None}
        session.answer(page, [_heading(page), *standings_lines(page["entries"])])


async def _save_sheet(session: Session, what: str, file: Path, **query: str | int | None) -> None:
    sheet = await session.client.send("GET", f"{session.path}/{what}.csv", **without_none(**query))
    save(sheet.content, file)
    if str(file) != "-":
        session.answer({"file": str(file)}, [f"Saved the {what} in {file}."])


async def export(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = Path("results.csv"),
    *,
    separator: Literal["comma", "semicolon", "tab"] = "comma",
    target: Target = DEFAULT_TARGET,
) -> None:
    """Save every table's result for a spreadsheet, a row for each entrant; - is standard output."""
    async with directing(target) as session:
        await _save_sheet(session, "results", file, separator=separator)


def _crosstable_lines(groups: Sequence[Json]) -> Iterator[str]:
    def cell(row: Json, other: Json) -> str:
        meetings = row["against"].get(other["entrant_id"], ())
        marks = (_MARKS.get(each["kind"]) or figure(each["points"]) for each in meetings)
        return "x" if row is other else " ".join(marks) or "."

    for group in groups:
        rows = group["rows"]
        yield from [f"Group {group['group']}"] if group["group"] else []
        header = ["Rank", "Name", *(str(row["rank"]) for row in rows), "Points"]
        cells = [
            [row["rank"], row["name"], *(cell(row, other) for other in rows), row["points"]] for row in rows
        ]
        yield from columns(header, cells)


async def crosstable(*, stage: int | None = None, target: Target = DEFAULT_TARGET) -> None:
    """Show the points that each entrant took from each other, group by group."""
    async with directing(target) as session:
        found = await session.call("GET", "/crosstable", stage=stage)
        session.answer(found, _crosstable_lines(found["groups"]))


def _heading(page: Json) -> str:
    if page["final"]:
        return "Final standings"
    if page["unfinished_tables"]:
        return f"Standings in round {page['round']}, with {counted(page['unfinished_tables'], 'table')} to go"
    return f"Standings after round {page['round']}" if page["round"] else "Standings before round 1"


async def why(name: str, *, target: Target = DEFAULT_TARGET) -> None:
    """Explain an entrant's rank: the numbers, and the tiebreak that decided."""
    async with directing(target) as session:
        (entrant,) = await session.find_entrants([name])
        explanation = await session.call("GET", f"/entrants/{entrant['id']}/why")
        session.answer(explanation, explanation["sentences"])


def _seat(seat: Json, names: dict[str, str]) -> str:
    if seat["entrant"]:
        place = f"{seat['place']}. " if seat["place"] else ""
        return f"{place}{names[seat['entrant']]}" + (f" (seed {seat['seed']})" if seat["seed"] else "")
    return f"{ordinal(seat['source_place'])} of {seat['source']}" if seat["source"] else "nobody"


def _bracket_lines(bracket: Json) -> Iterator[str]:
    needed = (slot for slot in bracket["slots"] if slot["status"] != "unneeded")
    for name, slots in groupby(needed, lambda slot: slot["name"]):
        yield name
        for slot in slots:
            seats = ", ".join(_seat(seat, bracket["names"]) for seat in slot["seats"])
            where = f", table {slot['table']}" if slot["table"] and slot["status"] == "playing" else ""
            yield f"  {slot['id']}  {seats}  [{slot['status']}{where}] {slot['note'] or ''}".rstrip()
    yield from (f"Warning: {warning}" for warning in bracket["warnings"])


async def bracket(*, stage: int | None = None, target: Target = DEFAULT_TARGET) -> None:
    """Show an elimination's bracket, by default the latest."""
    async with directing(target) as session:
        found = await session.call("GET", "/bracket", stage=stage)
        session.answer(found, _bracket_lines(found))


COMMANDS = (standings, why, bracket, crosstable, export)
