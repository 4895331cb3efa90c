"""`turnlog season`: the commands with which an organizer runs a league."""

import re
from collections.abc import AsyncIterator, Callable, Iterable, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import App, Group, Parameter

from turnlog.domain.refusals import Conflict, Malformed, NotFound, TooLarge
from turnlog.domain.text import counted, ordinal
from turnlog.domain.tournament.signups import MAX_BYTES, name_key
from turnlog.domain.tournament.standings.wording import points_text
from turnlog.services.cli.sources import read_file
from turnlog.services.cli.tournament.account import ensure_player
from turnlog.services.cli.tournament.config import ServerConfig, load_config, update_config
from turnlog.services.cli.tournament.event import show_tournament
from turnlog.services.cli.tournament.imports import preview_lines, remarks
from turnlog.services.cli.tournament.name_matching import find
from turnlog.services.cli.tournament.output import agrees, columns, note, save
from turnlog.services.cli.tournament.session import Flag, Server, Session, connected, without_none
from turnlog.services.cli.tournament.settings import UNCHANGED, Settings, parse_row, smallest_table
from turnlog.services.client import Json

app = App(name="season", help="Run a league: one roster and one table over many tournaments.")

_SEASON_ID = re.compile(r"s_[0-9a-z]+")


@Parameter(name="*", group="For every command")
@dataclass(frozen=True, kw_only=True)
class Target(Server):
    season: Annotated[str | None, Parameter(alias="-s", env_var="TURNLOG_SEASON")] = None
    """Its id or its name. By default the current one."""


CURRENT = Target()
Undo = Annotated[bool, Parameter(negative="", help="Take this step back.")]


def _current(session: Session) -> ServerConfig:
    return load_config().servers.get(session.url, ServerConfig())


@asynccontextmanager
async def _organizing(target: Target) -> AsyncIterator[Session]:
    async with connected(target) as session:
        if not (wanted := target.season or _current(session).season):
            raise NotFound(
                f"No season is current at {session.url}. `create` one, `use` one, or give --season."
            )
        if not _SEASON_ID.fullmatch(season_id := wanted.rstrip("/").rpartition("/")[2]):
            season_id = find(wanted, _names(await session.every("/v1/seasons", "seasons")))
        session.season_id = season_id
        yield session


def _names(things: Iterable[Json]) -> dict[str, str]:
    return {each["id"]: each["name"] for each in things}


async def _members(session: Session) -> list[Json]:
    return await session.every(f"{session.path}/members", "members")


async def _find_members(session: Session, typed: Iterable[str]) -> list[Json]:
    """All are found before any is acted on."""
    members = {each["id"]: each for each in await _members(session)}
    return [members[find(each, _names(members.values()))] for each in typed]


def _counting(best: int | None, place_points: str | None) -> Json:
    given: Json = {} if best is None else {"best": best or None}
    if place_points is not None:
        given["place_points"] = None if place_points.lower() == "none" else parse_row(place_points)
    return given


def _day(moment: str) -> str:
    return f"{datetime.fromisoformat(moment).astimezone():%Y-%m-%d}"


def _overview(session: Session, season: Json) -> Iterator[str]:
    points = ", ".join(f"{each:g}" for each in season["place_points"] or ())
    yield season["name"]
    yield f"Counts    the best {counted(best, 'evening')}" if (best := season["best"]) else "Counts    all"
    yield f"Points    {f'by place: {points}' if points else 'as won'}"
    yield f"Roster    {counted(season['members'], 'member')}"
    yield f"Page      {session.url}/seasons/{season['id']}"
    rows = [
        [
            number,
            _day(each["date"]),
            each["name"],
            each["entrants"],
            "too large" if each["too_large"] else each["status"],
        ]
        for number, each in enumerate(season["tournaments"], 1)
    ]
    yield from columns(["#", "Date", "Evening", "Entrants", "Status"], rows)
    if not rows:
        yield "Next      `import` or `add` the roster, and open an `evening`."


def _show(session: Session, season: Json) -> None:
    session.answer(season, _overview(session, season))


async def create(
    name: str,
    *,
    best: int | None = None,
    place_points: str | None = None,
    organizer: str = "Organizer",
    server: Server = CURRENT,
) -> None:
    """Start a season, and make it the current one.

    Parameters
    ----------
    best
        Count each member's best so many evenings. By default all.
    place_points
        Such as 10,8,6,1. Later places get the last. By default an evening gives the points won in it.
    organizer
        Your own name, if this server does not know you yet.
    """
    async with connected(server) as session:
        body = {"name": name} | _counting(best, place_points)
        await ensure_player(session, organizer)
        own = await session.every("/v1/seasons", "seasons")
        if same := next((each for each in own if name_key(each["name"]) == name_key(name)), None):
            note("It exists already, and stays as it is. `change` alters it.")
            season = await session.client.request("GET", f"/v1/seasons/{same['id']}")
        else:
            season = await session.client.request("POST", "/v1/seasons", body)
        update_config(session.url, season=season["id"])
        _show(session, season)


async def list_(*, server: Server = CURRENT) -> None:
    """List your seasons, newest first. A star marks the current one."""
    async with connected(server) as session:
        found = await session.every("/v1/seasons", "seasons") if session.client.token else []
        rows = [["*" * (each["id"] == _current(session).season), each["id"], each["name"]] for each in found]
        session.answer({"seasons": found}, [*columns(["", "Id", "Name"], rows)] or ["There are none."])


async def use(season: str, *, server: Server = CURRENT) -> None:
    """Make a season the current one, by its name, id or address."""
    async with _organizing(Target(url=server.url, json=server.json, season=season)) as session:
        found = await session.call("GET")
        update_config(session.url, season=found["id"])
        _show(session, found)


async def show(*, target: Target = CURRENT) -> None:
    """Show how the season is counted, and its evenings."""
    async with _organizing(target) as session:
        _show(session, await session.call("GET"))


async def change(
    *,
    name: str | None = None,
    best: int | None = None,
    place_points: str | None = None,
    target: Target = CURRENT,
) -> None:
    """Change its name or how it is counted, for past evenings too.

    Parameters
    ----------
    best
        0 counts every evening.
    place_points
        Such as 10,8,6,1; or none, for the points won.
    """
    async with _organizing(target) as session:
        _show(
            session, await session.call("PATCH", "", without_none(name=name) | _counting(best, place_points))
        )


async def organizer(player: str, *, undo: Undo = False, target: Target = CURRENT) -> None:
    """Let somebody else organize too, by the id that their `turnlog tournament whoami` shows."""
    async with _organizing(target) as session:
        if not re.fullmatch(r"p_[0-9a-z]+", player):
            raise Malformed(f'"{player}" is not a player\'s id, which begins with p_.')
        season = await session.call("DELETE" if undo else "PUT", f"/organizers/{player}")
        session.answer(season, [f"Organizers: {', '.join(each['name'] for each in season['organizers'])}"])


async def delete(*, yes: Flag = False, target: Target = CURRENT) -> None:
    """Delete the season and its roster for good. Its tournaments stay."""
    async with _organizing(target) as session:
        if not yes and not agrees(f"Delete {(await session.call('GET'))['name']} for good?"):
            raise Conflict("Nothing was deleted. In a script, add --yes.")
        gone = await session.call("DELETE")
        session.answer(gone, [f"{gone['name']} is deleted."])


async def evening(
    name: str | None = None, *, settings: Settings = UNCHANGED, target: Target = CURRENT
) -> None:
    """Open the next evening, with the settings of the last, and make it the current tournament."""
    async with _organizing(target) as session:
        earlier = (await session.call("GET"))["tournaments"]
        last = (
            await session.client.request("GET", f"/v1/tournaments/{earlier[-1]['id']}") if earlier else None
        )
        if last and last["status"] == "open" and name in (None, last["name"]):
            note("This evening has not begun, and stays as it is. To open another, give it a name.")
            tournament = last
        elif last or settings.preset:
            tournament = await session.call(
                "POST", "/tournaments", without_none(name=name) | settings.body(last)
            )
        elif settings.game:
            usual = without_none(name=name, format="swiss", table_size=smallest_table(settings.game))
            tournament = await session.call("POST", "/tournaments", usual | settings.body(usual))
        else:
            raise Malformed("Say what is played with --game or --preset. Later evenings follow this one.")
        update_config(session.url, tournament=tournament["id"])
        show_tournament(session, tournament, first_step="`turnlog season tick` those who have come.")


async def _tournament(session: Session, typed: str | None) -> str:
    if not (wanted := typed or _current(session).tournament):
        raise NotFound("No tournament is current. Open an `evening`, or name one.")
    return await session.find_tournament(wanted)


async def count(tournament: str | None = None, *, undo: Undo = False, target: Target = CURRENT) -> None:
    """Count a tournament that exists already: by its name, id or address, or the current one."""
    async with _organizing(target) as session:
        path = f"/tournaments/{await _tournament(session, tournament)}"
        _show(session, await session.call("DELETE" if undo else "PUT", path))


async def tick(
    *names: str,
    undo: Undo = False,
    tournament: Annotated[str | None, Parameter(alias="-t", env_var="TURNLOG_TOURNAMENT")] = None,
    target: Target = CURRENT,
) -> None:
    """Tick members off for the current tournament, and show who is in it."""
    async with _organizing(target) as session:
        tonight = await _tournament(session, tournament)
        for member in await _find_members(session, names):
            await session.call("DELETE" if undo else "PUT", f"/tournaments/{tonight}/members/{member['id']}")
        members = await _members(session)
        here = {
            member["id"]
            for member in members
            for entry in member["entries"]
            if entry["tournament_id"] == tonight and entry["status"] == "active"
        }
        listed = [each for each in members if each["on_roster"] or each["id"] in here]
        lines = [f"[{'x' if each['id'] in here else ' '}] {each['name']}" for each in listed]
        session.answer({"members": listed}, [*lines, f"{len(here)} of {len(listed)} are here."])


async def roster(*, target: Target = CURRENT) -> None:
    """List the members, with their other spellings."""
    async with _organizing(target) as session:
        members = await _members(session)
        rows = [
            [
                each["name"],
                len(each["entries"]),
                ", ".join(sorted({entry["name"] for entry in each["entries"]} - {each["name"], None})),
                "" if each["on_roster"] else "off the roster",
            ]
            for each in members
        ]
        header = ["Name", "Evenings", "Also as", "Status"]
        session.answer({"members": members}, [*columns(header, rows)] or ["Nobody is on the roster yet."])


async def add(*names: str, undo: Undo = False, target: Target = CURRENT) -> None:
    """Put people on the roster. Taken off it, their results still count."""
    async with _organizing(target) as session:
        if undo:
            for member in await _find_members(session, names):
                await session.call("DELETE", f"/members/{member['id']}")
        else:
            known = {name_key(each["name"]) for each in await _members(session) if each["on_roster"]}
            for name in {name_key(each): each for each in names if name_key(each) not in known}.values():
                await session.call("POST", "/members", {"name": name})
        season = await session.call("GET")
        session.answer(season, [f"The roster has {counted(season['members'], 'member')}."])


async def import_(
    file: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    *,
    preview: Flag = False,
    column: str | None = None,
    heading_row: int | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    status_column: str | None = None,
    target: Target = CURRENT,
) -> None:
    """Put everyone on a list on the roster. The options are those of `turnlog tournament import`."""
    async with _organizing(target) as session:
        if len(data := read_file(file, MAX_BYTES)) > MAX_BYTES:
            raise TooLarge("A list can be 2 MiB at most. Save just the column with the names.")
        answer = await session.call(
            "POST",
            "/members/import",
            data,
            preview=preview,
            explain=preview,
            skip_entered=True,
            column=column,
            heading_row=heading_row,
            encoding=encoding,
            sheet=sheet,
            status_column=status_column,
        )
        if preview:
            session.answer(answer, preview_lines(answer, "member"))
        else:
            session.answer(answer, [*remarks(answer), f"Added {counted(answer['added'], 'member')}."])
        if answer.get("problem"):
            raise Malformed(answer["problem"])


async def rename(name: str, new_name: str, *, target: Target = CURRENT) -> None:
    """Rename a member. Past evenings keep the name that they had, and still count."""
    async with _organizing(target) as session:
        (found,) = await _find_members(session, [name])
        renamed = await session.call("PATCH", f"/members/{found['id']}", {"name": new_name})
        session.answer(renamed, [f"{found['name']} is {renamed['name']} now."])


async def merge(name: str, into: str | None = None, *, undo: Undo = False, target: Target = CURRENT) -> None:
    """Make two spellings one member, such as: merge Jon John"""
    async with _organizing(target) as session:
        if undo:
            merged = _names(each for member in await _members(session) for each in member["merged"])
            season = await session.call("DELETE", f"/members/{(found := find(name, merged))}/merge")
            return session.answer(season, [f"{merged[found]} is a member of their own again."])
        if into is None:
            raise Malformed("Name the member who stays too, as in: merge Jon John")
        one, other = await _find_members(session, [name, into])
        stays = await session.call("POST", f"/members/{one['id']}/merge", {"into": other["id"]})
        return session.answer(stays, [f"{one['name']} counts as {stays['name']} now."])


async def part(name: str, evening: str, *, target: Target = CURRENT) -> None:
    """Whoever played under a member's name on that evening was somebody else."""
    async with _organizing(target) as session:
        (found,), titles = (
            await _find_members(session, [name]),
            _names((await session.call("GET"))["tournaments"]),
        )
        played = find(
            evening, {each["tournament_id"]: titles[each["tournament_id"]] for each in found["entries"]}
        )
        season = await session.call("DELETE", f"/members/{found['id']}/entries/{played}")
        session.answer(season, [f"The {found['name']} of {titles[played]} is a member of their own now."])


async def erase(name: str, *, yes: Flag = False, target: Target = CURRENT) -> None:
    """Erase a member's name for good, here and in the evenings. Their results stay."""
    async with _organizing(target) as session:
        (found,) = await _find_members(session, [name])
        if not yes and not agrees(f"Erase the name {found['name']} for good?"):
            raise Conflict("Nothing was erased. In a script, add --yes.")
        erased = await session.call("DELETE", f"/members/{found['id']}/name")
        session.answer(erased, ["The name is erased.", *filter(None, [erased["advice"]])])


def _rounded(rating: float | None) -> float | None:
    return None if rating is None else round(rating, 1) + 0.0


async def standings(*, by_rating: Flag = False, target: Target = CURRENT) -> None:
    """Show the table."""
    async with _organizing(target) as session:
        entries = await session.every(f"{session.path}/standings", "entries")
        if by_rating:
            entries.sort(key=lambda each: (not each["tables"], -each["rating"]))
        rows = [
            [
                *map(each.get, ("rank", "name", "points", "events")),
                _rounded(each["rating"]) if each["tables"] else None,
            ]
            for each in entries
        ]
        header = ["Rank", "Name", "Points", "Evenings", "Rating"]
        session.answer({"entries": entries}, [*columns(header, rows)] or ["There is no result yet."])


async def member(name: str, *, target: Target = CURRENT) -> None:
    """Show what each evening gave a member."""
    async with _organizing(target) as session:
        (found,), titles = (
            await _find_members(session, [name]),
            _names((await session.call("GET"))["tournaments"]),
        )
        page = await session.call("GET", f"/members/{found['id']}")
        if not (own := page["standing"]):
            return session.answer(page, [f"{page['name']} has no result yet."])
        rows = [
            [
                titles[r["tournament_id"]],
                r["place"],
                r["points"],
                _rounded(r["rating"]),
                "" if r["counts"] else "no",
            ]
            for r in own["results"]
        ]
        head = f"{page['name']} is {ordinal(own['rank'])}, with {points_text(own['points'])}."
        return session.answer(
            page, [head, *columns(["Evening", "Place", "Points", "Rating", "Counts"], rows)]
        )


async def export(
    file: Annotated[Path, Parameter(allow_leading_hyphen=True)] = Path("-"),
    *,
    separator: Literal["comma", "semicolon", "tab"] = "comma",
    target: Target = CURRENT,
) -> None:
    """Save the table as CSV, with a column for each evening."""
    async with _organizing(target) as session:
        save(
            (await session.client.send("GET", f"{session.path}/standings.csv", separator=separator)).content,
            file,
        )
        if str(file) != "-":
            session.answer({"file": str(file)}, [f"Saved the table in {file}."])


_GROUPS: dict[str, tuple[Callable[..., object], ...]] = {
    "The season": (create, list_, use, show, change, organizer, delete),
    "The roster": (import_, add, roster, rename, merge, part, erase),
    "Evenings": (evening, tick, count),
    "The table": (standings, member, export),
}
for _title, _commands in _GROUPS.items():
    _group = Group.create_ordered(_title)
    for _order, _command in enumerate(_commands):
        app.command(_command, group=_group, sort_key=_order)
