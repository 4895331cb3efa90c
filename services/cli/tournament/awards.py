"""Byes, penalties and bonuses."""

from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Malformed, NotFound
from turnlog.domain.tournament.standings.wording import points_text
from turnlog.services.cli.tournament.entrants import Reason, Undo
from turnlog.services.cli.tournament.output import note
from turnlog.services.cli.tournament.session import DEFAULT_TARGET, Flag, Target, directing
from turnlog.services.cli.tournament.settings import parse_number


async def bye(
    name: str,
    *,
    round: int | None = None,
    points: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    undo: Undo = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Give an entrant a round without a seat.

    Parameters
    ----------
    round
        By default the next to be published.
    points
        By default a win's. Less makes it a requested bye, such as 0.5 or 0.
    """
    async with directing(target) as session:
        (entrant,), tournament = await session.find_entrants([name]), await session.call("GET")
        number = tournament["current_round"] + 1 if round is None else round
        path, who = f"/entrants/{entrant['id']}/byes/{number}", entrant["name"]
        if undo:
            return session.answer(
                await session.call("DELETE", path), [f"{who} has no bye in round {number}."]
            )
        win = max(row[0] for row in tournament["scoring"]["points"].values())
        worth = win if points is None else parse_number(points)
        answer = await session.call("PUT", path, {"points": worth})
        return session.answer(answer, [f"{who} has a bye in round {number}, for {points_text(worth)}."])


async def adjust(
    name: str,
    points: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None,
    /,
    *,
    reason: Reason = None,
    again: Flag = False,
    undo: Flag = False,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Give a penalty or a bonus, such as: adjust Ada -1 --reason "Slow play"

    Parameters
    ----------
    again
        Give it once more, though they have one of these points for this reason.
    undo
        Take back their last one, or their last of these points.
    """
    async with directing(target) as session:
        (entrant,) = await session.find_entrants([name])
        path, change = (
            f"/entrants/{entrant['id']}/adjustments",
            None if points is None else parse_number(points),
        )
        alike = [each for each in entrant["adjustments"] if change in (None, each["points"])]
        if undo and not alike:
            raise NotFound(f"{entrant['name']} has no such penalty or bonus.")
        if undo:
            entrant = await session.call("DELETE", f"{path}/{alike[-1]['number']}")
        elif change is None or reason is None:
            raise Malformed('Give the points and a --reason, as in: adjust Ada -1 --reason "Slow play"')
        elif not again and any(each["reason"] == reason.strip() for each in alike):
            note("They have that one already. --again gives another.")
        else:
            entrant = await session.call("POST", path, {"points": change, "reason": reason})
        lines = [
            f"{entrant['name']}: {each['points']:+g}, {each['reason'] or 'erased'}"
            for each in entrant["adjustments"]
        ]
        session.answer(entrant, lines or [f"{entrant['name']} has no penalty or bonus."])


COMMANDS = (bye, adjust)
