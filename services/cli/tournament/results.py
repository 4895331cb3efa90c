"""Entering, confirming, correcting and taking back results."""

import sys
from collections.abc import Sequence
from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Conflict, Malformed, NotFound
from turnlog.domain.text import counted
from turnlog.services.cli.tournament.entrants import Reason
from turnlog.services.cli.tournament.output import agrees, ask, placed
from turnlog.services.cli.tournament.places import ParsedResult, read_result
from turnlog.services.cli.tournament.rounds import Round
from turnlog.services.cli.tournament.session import (
    DEFAULT_TARGET,
    Flag,
    Session,
    Target,
    directing,
    without_none,
)
from turnlog.services.client import Json

Places = Annotated[str, Parameter(help="Everyone at the table: best first, or each as NAME:SCORE.")]
Table = Annotated[int | None, Parameter(help="Needed only if the names fit more than one.")]
Forfeits = Annotated[
    tuple[str, ...],
    Parameter(help="Those who did not play.", negative="", consume_multiple=True, show_default=False),
]


def _path(table: Json) -> str:
    return f"/rounds/{table['round']}/tables/{table['number']}"


def _result_line(table: Json) -> str:
    where = f"Round {table['round']}, table {table['number']}"
    if table["report"]:
        return f"{where}: {placed(table, table['report'])}. It counts once somebody else confirms it."
    if not table["result"]:
        return f"{where} has no result yet."
    return f"{where}: {placed(table, table['result'])}{' (provisional)' * table['result']['provisional']}"


async def _parse_result(
    session: Session,
    places: Sequence[str],
    forfeits: Sequence[str],
    round: int | None,
    table: int | None,
    *,
    any_round: bool,
) -> ParsedResult:
    """Find the table that the names fit: in this round or still open, or with `any_round` anywhere."""
    latest, tournament, tables = await session.playing_round(round), await session.call("GET"), []
    for each in tournament["seated_rounds"]:
        number = each["number"]
        if number == latest or (round is None and number < latest and (any_round or each["unfinished"])):
            found = (await session.call("GET", f"/rounds/{number}"))["tables"]
            tables += [one for one in found if any_round or number == latest or one["status"] != "finished"]
    if not (tables := [one for one in tables if table in (None, one["number"])]):
        raise NotFound(f"Round {latest} has no {'tables' if table is None else f'table {table}'}.")
    names = {entrant["id"]: entrant["name"] for entrant in await session.entrants()}
    return read_result(
        places, forfeits, tables, names, low_score_wins=tournament.get("low_score_wins", False)
    )


async def result(
    *places: Places,
    forfeit: Forfeits = (),
    round: Round = None,
    table: Table = None,
    provisional: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Enter a table's result, such as: result Ada Bo=Cy Dee

    With scores: result Ada:10 Bo:8 Cy:8+ Dee:5, where a + wins a tie.
    With games: result Ada Bo 2-1, or result Ada Bo 1-1-1 if one was drawn.

    Parameters
    ----------
    provisional
        Play goes on at this table, and the next round need not wait for it.
    """
    async with directing(target) as session:
        parsed = await _parse_result(session, places, forfeit, round, table, any_round=False)
        path = f"{_path(parsed.table)}/result"
        body = parsed.body() | {"provisional": provisional}
        if parsed.table["status"] == "finished" and _differs(parsed):
            raise Conflict(f"{_result_line(parsed.table)} is in already. `correct` changes it.")
        answer = await session.call("PUT", path, body)
        tables = (await session.call("GET"))["seated_rounds"][parsed.table["round"] - 1]
        left = f"{counted(tables['unfinished'], 'table')} to go." if tables["unfinished"] else "All are in."
        session.answer(answer, [_result_line(answer["table"]), left])


def _differs(parsed: ParsedResult) -> bool:
    recorded = parsed.table["result"]
    played = {who: place for who, place in recorded["places"].items() if who not in recorded["forfeits"]}
    figures = recorded.get("scores"), recorded.get("games"), recorded.get("drawn_games", 0)
    return bool(played != parsed.places or figures != (parsed.scores, parsed.games, parsed.drawn_games))


def _with_result(parsed: ParsedResult) -> Json:
    """The table with that result. Whoever has no place comes last, as a forfeit."""
    absent = [entrant for entrant in parsed.table["entrants"] if entrant not in parsed.places]
    places = dict.fromkeys(absent, len(parsed.places) + 1) | parsed.places
    by_seat = {entrant: places[entrant] for entrant in parsed.table["entrants"]}
    result = parsed.body() | {
        "drawn_games": parsed.drawn_games,
        "places": by_seat,
        "forfeits": absent,
        "provisional": False,
    }
    return parsed.table | {"report": None, "result": result}


async def correct(
    *places: Places,
    reason: Reason = None,
    forfeit: Forfeits = (),
    round: Annotated[int | None, Parameter(help="Needed only if they met in more than one.")] = None,
    table: Table = None,
    discard_later_rounds: Flag = False,
    yes: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Change a result of any round. It first shows what would change, and asks.

    Parameters
    ----------
    discard_later_rounds
        Throw away the rounds published since, with their results. Otherwise they stand.
    yes
        Do not ask.
    """
    async with directing(target) as session:
        parsed = await _parse_result(session, places, forfeit, round, table, any_round=True)
        path = f"{_path(parsed.table)}/result"
        body = parsed.body() | without_none(reason=reason)
        body["discard_later_rounds"] = discard_later_rounds
        if parsed.table["status"] == "finished" and not _differs(parsed):
            unchanged = {"preview": False, "table": parsed.table, "changes": None}
            return session.answer(unchanged, [_result_line(parsed.table), "It stands like that already."])
        if yes and reason is None:
            raise Malformed("A correction needs a --reason.")
        preview = await session.call("PUT", path, body, preview="true")
        # A preview answers with the table as it still is.
        was, would_be = _result_line(parsed.table), _result_line(_with_result(parsed))
        lines = [f"Was  {was}", f"New  {would_be}", *preview["changes"]["sentences"]]
        if not yes and (session.as_json or not sys.stdin.isatty()):
            return session.answer(
                preview, [*lines, "Nothing has changed. Add --yes and a --reason to do it."]
            )
        if not session.as_json:
            session.answer(preview, lines)
        if not yes:
            if not agrees("Make this correction?"):
                return session.answer(None, ["Nothing has changed."])
            body["reason"] = reason or ask("The reason, for the record: ")
        answer = await session.call("PUT", path, body)
        now = answer["table"]
        pending = now["match_id"] and not now["report"] and now["result"] == parsed.table["result"]
        done = "It is set in the match, and reaches the table shortly." if pending else _result_line(now)
        return session.answer(answer, [f"Done. {done}"])


async def confirm(table: int, *, round: Round = None, target: Target = DEFAULT_TARGET) -> None:
    """Accept the result that a player reported for a table."""
    async with directing(target) as session:
        path = f"/rounds/{await session.playing_round(round)}/tables/{table}/confirm"
        answer = await session.call("POST", path)
        session.answer(answer, [_result_line(answer)])


async def clear(
    table: int, *, round: Round = None, reason: Reason = None, target: Target = DEFAULT_TARGET
) -> None:
    """Take back a table's report or result, such as one that went to the wrong table."""
    async with directing(target) as session:
        path = f"/rounds/{await session.playing_round(round)}/tables/{table}/result"
        answer = await session.call("DELETE", path, reason=reason)
        session.answer(answer, [_result_line(answer)])


COMMANDS = (result, correct, confirm, clear)
