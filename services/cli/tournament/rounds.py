"""Seating and publishing rounds, and their clocks. Without a number, a command means the round at hand."""

from datetime import datetime, time, timedelta
from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Conflict, Malformed
from turnlog.services.cli.tournament.entrants import Reason
from turnlog.services.cli.tournament.event import show_tournament
from turnlog.services.cli.tournament.output import note, round_lines
from turnlog.services.cli.tournament.session import (
    DEFAULT_TARGET,
    Flag,
    Session,
    Target,
    directing,
    without_none,
)
from turnlog.services.cli.tournament.settings import parse_seconds
from turnlog.services.client import Json

Round = Annotated[int | None, Parameter(help="By default the round at hand.")]


def _show(session: Session, round: Json) -> None:
    session.answer(round, round_lines(round))


async def _latest(session: Session, number: int | None) -> Json:
    """The given round, or else the last that was seated, draft or not."""
    if number is None and not (number := len((await session.call("GET"))["seated_rounds"])):
        raise Conflict("No round has been seated. `seat` drafts one.")
    round: Json = await session.call("GET", f"/rounds/{number}")
    return round


async def seat(round: Round = None, *, afresh: Flag = False, target: Target = DEFAULT_TARGET) -> None:
    """Draft the next round, or show the draft that there is.

    Parameters
    ----------
    afresh
        Seat the draft again on the present scores, dropping any swaps.
    """
    async with directing(target) as session:
        number = (await session.call("GET"))["current_round"] + 1 if round is None else round
        _show(session, await session.call("PUT", f"/rounds/{number}", afresh="true" if afresh else None))


async def round_(round: Round = None, *, target: Target = DEFAULT_TARGET) -> None:
    """Show a round: who sits where, the results so far, and the clock."""
    async with directing(target) as session:
        _show(session, await _latest(session, round))


async def swap(one: str, other: str, /, *, undo: Flag = False, target: Target = DEFAULT_TARGET) -> None:
    """Two entrants of the draft change places.

    Parameters
    ----------
    undo
        Swap them back. Without this, the same swap twice in a row counts once.
    """
    async with directing(target) as session:
        draft, pair = await _latest(session, None), await session.find_entrants([one, other])
        if len(pair) != 2:
            raise Malformed(f"Both names are {pair[0]['name']}'s. A swap takes two entrants.")
        version = draft["version"] if undo else None
        body = without_none(entrants=[each["id"] for each in pair], expected_version=version)
        _show(session, await session.call("POST", f"/rounds/{draft['number']}/swap", body))


async def publish(round: Round = None, *, target: Target = DEFAULT_TARGET) -> None:
    """Start the drafted round and its clock. Online, this opens its matches."""
    async with directing(target) as session:
        latest = await _latest(session, round)
        if latest["status"] == "draft":
            latest = await session.call("POST", f"/rounds/{latest['number']}/publish")
        else:
            note(f"Round {latest['number']} was published before. `seat` drafts the next.")
        _show(session, latest)


async def unpublish(round: Round = None, *, target: Target = DEFAULT_TARGET) -> None:
    """Make the round a draft again, if play has not begun."""
    async with directing(target) as session:
        number = (await _latest(session, round))["number"]
        _show(session, await session.call("POST", f"/rounds/{number}/unpublish"))


async def discard(round: int, *, reason: Reason = None, target: Target = DEFAULT_TARGET) -> None:
    """Throw away a round and all after it, with their results. A published one needs a reason."""
    async with directing(target) as session:
        show_tournament(session, await session.call("DELETE", f"/rounds/{round}", reason=reason))


async def reseat(*tables: int, round: Round = None, target: Target = DEFAULT_TARGET) -> None:
    """Seat unstarted tables again, with the byes and the latecomers.

    Parameters
    ----------
    tables
        Their numbers. By default those that have lost somebody.
    """
    async with directing(target) as session:
        path = f"/rounds/{await session.playing_round(round)}/reseat"
        _show(session, await session.call("POST", path, {"tables": tables or None}))


async def restart(table: int, *, reason: str, target: Target = DEFAULT_TARGET) -> None:
    """Void an online table's match, and open a fresh one for the same seats."""
    async with directing(target) as session:
        path = f"/rounds/{await session.playing_round()}"
        await session.call("POST", f"{path}/tables/{table}/restart", {"reason": reason})
        _show(session, await session.call("GET", path))


def parse_past_time(text: str, now: datetime) -> datetime:
    """A length of time ago, or the last time that this machine's clock showed a time of day."""
    if ":" not in text:
        return now - timedelta(seconds=parse_seconds(text))
    try:
        typed = time.fromisoformat(text if text.index(":") > 1 else f"0{text}")
    except ValueError:
        raise Malformed(f'"{text}" is not a time. Give one like 14:32, or how long ago, like 10m.') from None
    moment = datetime.combine(now.astimezone().date(), typed).astimezone()
    if moment - now > timedelta(hours=12):
        return moment - timedelta(days=1)
    if moment > now:
        raise Malformed(f"{text} is still to come: it is {now.astimezone():%H:%M} now.")
    return moment


async def pause(*, as_of: str | None = None, reason: Reason = None, target: Target = DEFAULT_TARGET) -> None:
    """Stop the round's clock and every table.

    Parameters
    ----------
    as_of
        When the trouble began, as a time (14:32) or how long ago (10m). Timeouts since are taken back.
    """
    async with directing(target) as session:
        since = None
        if as_of is not None:
            round = await session.call("GET", f"/rounds/{await session.playing_round()}")
            since = parse_past_time(as_of, datetime.fromisoformat(round["at"])).isoformat()
        show_tournament(
            session, await session.call("POST", "/pause", without_none(as_of=since, reason=reason))
        )


async def resume(*, target: Target = DEFAULT_TARGET) -> None:
    """Start every table again, with each clock as it was."""
    async with directing(target) as session:
        show_tournament(session, await session.call("POST", "/resume"))


async def clock(left: str, /, *, round: Round = None, target: Target = DEFAULT_TARGET) -> None:
    """Set the time that is left in the round, such as 10m, or `off` for no clock."""
    async with directing(target) as session:
        body = {"seconds_left": None if left == "off" else parse_seconds(left)}
        _show(session, await session.call("PUT", f"/rounds/{await session.playing_round(round)}/clock", body))


async def call_time(*tables: int, round: Round = None, target: Target = DEFAULT_TARGET) -> None:
    """Tables finish their current round of turns, and are then placed as they stand.

    Parameters
    ----------
    tables
        Their numbers. By default all.
    """
    async with directing(target) as session:
        path = f"/rounds/{await session.playing_round(round)}"
        for where in [f"{path}/tables/{number}" for number in tables] or [path]:
            await session.call("POST", f"{where}/call-time")
        _show(session, await session.call("GET", path))


COMMANDS = (seat, swap, publish, round_, unpublish, discard, reseat, restart, pause, resume, clock, call_time)
