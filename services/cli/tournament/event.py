"""The tournament as a whole: making it, choosing it, its settings and staff, and its end."""

import re
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from turnlog.domain.record.faults import printable
from turnlog.domain.refusals import Malformed
from turnlog.domain.text import counted
from turnlog.domain.tournament.presets import PRESETS
from turnlog.domain.tournament.settings import Format
from turnlog.domain.tournament.signups import name_key
from turnlog.services.cli.tournament.account import ensure_player
from turnlog.services.cli.tournament.config import ServerConfig, load_config, update_config
from turnlog.services.cli.tournament.name_matching import find
from turnlog.services.cli.tournament.output import agrees, clock_time, columns, note, save, standings_lines
from turnlog.services.cli.tournament.session import (
    DEFAULT_TARGET,
    Flag,
    Server,
    Session,
    Target,
    connected,
    directing,
    without_none,
)
from turnlog.services.cli.tournament.settings import UNCHANGED, Settings, smallest_table
from turnlog.services.client import Json

_HINTS = {
    "seat": "`seat` drafts the next round.",
    "publish": "`publish` starts the drafted round.",
    "results": "results. `round` shows the tables that have none.",
    "resume": "`resume` starts the clocks again.",
    "finish": "`finish` makes the standings final.",
}


def _stage(stage: Json) -> str:
    cut = f"top {stage['cut']}, " if stage["cut"] else ""
    planned = f" of {stage['planned_rounds']}" if stage["planned_rounds"] else ""
    size, played = stage["table_size"], stage["played_rounds"]
    more = f" in {stage['groups']} groups" if stage.get("groups") else ""
    more += ", with a match for third place" if stage.get("third_place") else ""
    return f"{cut}{stage['format']} at tables of {size}{more}; rounds published: {played}{planned}"


def _overview(session: Session, tournament: Json, first_step: str) -> Iterator[str]:
    where = "online" if tournament["play"] == "online" else "at real tables"
    counts = ", ".join(f"{number} {status}" for status, number in tournament["entrant_counts"].items())
    since = f" as of {clock_time(tournament['paused_as_of'])}" if tournament["paused_as_of"] else ""
    yield f"{tournament['name']} is {tournament['status']}{since}."
    yield from (tournament.get("description") or "").splitlines()
    if tournament.get("starts_at"):
        yield f"Starts    {datetime.fromisoformat(tournament['starts_at']).astimezone():%Y-%m-%d %H:%M}"
    yield f"Game      {tournament['game']}, {where}"
    yield from (f"Stage {stage['number']}   {_stage(stage)}" for stage in tournament["stages"])
    yield f"Entrants  {counts or 'none yet'}"
    yield f"Page      {session.url}/tournaments/{tournament['id']}"
    if tournament["join_code"] and tournament["signups_open"] and tournament["status"] != "finished":
        yield f"Join      {session.url}{tournament['join_path']}"
    if tournament["next_step"]:
        yield f"Next      {_HINTS[tournament['next_step']] if counts else first_step}"


def show_tournament(
    session: Session, tournament: Json, first_step: str = "`import` or `add` the entrants."
) -> None:
    session.answer(tournament, _overview(session, tournament, first_step))


async def create(
    name: str,
    *,
    director: str = "Director",
    again: Flag = False,
    invitation: str | None = None,
    settings: Settings = UNCHANGED,
    server: Server = DEFAULT_TARGET,
) -> None:
    """Open a tournament, and make it the current one.

    Parameters
    ----------
    name
        The tournament's name.
    director
        Your own name, if this server does not know you yet.
    again
        Open another, though you direct an unfinished one of this name.
    invitation
        A moderator's code, where creating tournaments is by invitation only.
    """
    async with connected(server) as session:
        body: Json = {"name": name, "play": "table", "format": "swiss"}
        preset = PRESETS[settings.preset] if settings.preset else {}
        body["game"] = (body | preset | settings.body()).get("game")
        if body["game"] is None:
            raise Malformed("Say what is played with --game. At real tables it can be any name.")
        body["table_size"] = preset.get("table_size") or smallest_table(str(body["game"]))
        body |= settings.body(body)
        await ensure_player(session, director, invitation)
        for each in () if again else await session.every("/v1/tournaments", "tournaments", mine="true"):
            same = name_key(each["name"]) == name_key(name) and each["you"]["role"] == "director"
            if same and each["status"] != "finished":
                note("It exists already, and stays as it is. `change` alters it; --again opens another.")
                tournament = await session.client.request("GET", f"/v1/tournaments/{each['id']}")
                break
        else:
            tournament = await session.client.request("POST", "/v1/tournaments", body)
        show_tournament(session, tournament)
        update_config(session.url, tournament=tournament["id"])


async def list_(*, all: Flag = False, server: Server = DEFAULT_TARGET) -> None:
    """List your tournaments, newest first. A star marks the current one.

    Parameters
    ----------
    all
        Everybody's.
    """
    async with connected(server) as session:
        mine = None if all or not session.client.token else "true"
        found = await session.every("/v1/tournaments", "tournaments", mine=mine)
        current = load_config().servers.get(session.url, ServerConfig()).tournament
        fields = ("id", "name", "game", "status", "entrants", "current_round")
        rows = [["*" * (each["id"] == current), *map(each.get, fields)] for each in found]
        header = ["", "Id", "Name", "Game", "Status", "Entrants", "Round"]
        session.answer({"tournaments": found}, [*columns(header, rows)] or ["There are none."])


async def use(tournament: str, /, *, server: Server = DEFAULT_TARGET) -> None:
    """Make a tournament the current one, by its id or its name."""
    async with connected(server) as session:
        session.tournament_id = await session.find_tournament(tournament)
        show_tournament(session, await session.call("GET"))
        update_config(session.url, tournament=session.tournament_id)


async def show(*, target: Target = DEFAULT_TARGET) -> None:
    """Show how the tournament stands, and what comes next."""
    async with directing(target) as session:
        show_tournament(session, await session.call("GET"))


async def change(
    *, name: str | None = None, settings: Settings = UNCHANGED, target: Target = DEFAULT_TARGET
) -> None:
    """Change the name or any settings. Those that you leave out stay as they are."""
    async with directing(target) as session:
        body = without_none(name=name) | settings.body(await session.call("GET"))
        show_tournament(session, await session.call("PATCH", "", body))


async def staff(
    player: str | None = None,
    *,
    role: Literal["arbiter", "director"] = "arbiter",
    undo: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """List the staff, or appoint somebody.

    Parameters
    ----------
    player
        A player's id, or the name of one of the staff or of an entrant who has used their code.
    undo
        Take them off the staff.
    """
    async with directing(target) as session:
        tournament = await session.call("GET")
        if player is not None:
            if not re.fullmatch(r"p_[0-9a-z]+", player):
                known = [*tournament["staff"], *await session.entrants()]
                player = find(
                    player, {each["player_id"]: each["name"] for each in known if each["player_id"]}
                )
            method, body = ("DELETE", None) if undo else ("PUT", {"role": role})
            tournament = await session.call(method, f"/staff/{player}", body)
        rows = [[each["name"], each["role"], each["player_id"]] for each in tournament["staff"]]
        session.answer({"staff": tournament["staff"]}, columns(["Name", "Role", "Player"], rows))


async def cut(
    top: int | None = None,
    *,
    format: Format = "elimination",
    table_size: int | None = None,
    rounds: int | None = None,
    advance: int = 1,
    groups: int | None = None,
    third_place: Flag = False,
    undo: Flag = False,
    yes: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """End this stage. The next round that you seat has only the best.

    Parameters
    ----------
    top
        How many go through.
    table_size
        By default as in the first stage.
    advance
        How many go on from each table.
    undo
        Put the stages back as they were, while the new one has no published round.
    yes
        Do not ask, though planned rounds are still to be played.
    """
    async with directing(target) as session:
        if undo:
            return show_tournament(session, await session.call("DELETE", "/cut"))
        if top is None:
            raise Malformed("Say how many go through, as in: cut 8")
        tournament = await session.call("GET")
        stage = tournament["stages"][tournament["current_stage"] - 1]
        played, planned = stage["played_rounds"], stage["planned_rounds"] or 0
        if 0 < played < planned and stage["format"] in ("swiss", "round-robin"):
            note(f"This ends stage {stage['number']} after {played} of its {planned} rounds.")
            if not (yes or session.as_json) and sys.stdin.isatty() and not agrees("Cut now?"):
                return session.answer(None, ["Nothing has changed."])
        body = without_none(cut=top, format=format, table_size=table_size, rounds=rounds, advance=advance)
        body |= without_none(groups=groups, third_place=third_place or None)
        return show_tournament(session, await session.call("POST", "/cut", body))


async def delete(*, yes: Flag = False, target: Target = DEFAULT_TARGET) -> None:
    """Delete the tournament for good, with its names. If a round was published, its record stays readable.

    Parameters
    ----------
    yes
        Do not ask.
    """
    async with directing(target) as session:
        name = (await session.call("GET"))["name"]
        if not yes and not (sys.stdin.isatty() and agrees(f"Delete {printable(name)} for good?")):
            raise Malformed(f"{name} is not deleted. Add --yes to do it.")
        session.answer(await session.call("DELETE"), [f"{name} is deleted."])


async def finish(*, undo: Flag = False, target: Target = DEFAULT_TARGET) -> None:
    """Make the standings final.

    Parameters
    ----------
    undo
        Reopen the tournament.
    """
    async with directing(target) as session:
        tournament = await session.call("POST", "/reopen" if undo else "/finish")
        if undo:
            show_tournament(session, tournament)
        else:
            entries = await session.every(f"{session.path}/standings", "entries")
            session.answer(tournament, [f"{tournament['name']} is finished.", *standings_lines(entries)])


async def record(
    file: Annotated[Path | None, Parameter(allow_leading_hyphen=True)] = None,
    *,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Save the signed record, for `turnlog verify`.

    Parameters
    ----------
    file
        By default the tournament's id with .jsonl; - is standard output.
    """
    async with directing(target) as session:
        content = (await session.client.send("GET", f"{session.path}/record")).content
        save(content, file := file or Path(f"{session.tournament_id}.jsonl"))
        if str(file) != "-":
            lines = counted(content.count(b"\n"), "line")
            session.answer({"file": str(file)}, [f"Saved {lines} in {file}. `turnlog verify` checks them."])


COMMANDS = (create, list_, use, show, change, staff, cut, finish, record, delete)
