"""Adding, checking in, dropping and removing entrants."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from cyclopts import Parameter

from turnlog.domain.refusals import Malformed
from turnlog.domain.text import counted
from turnlog.domain.tournament.signups import name_key
from turnlog.domain.tournament.state import EntrantStatus
from turnlog.services.cli.tournament.name_matching import listed
from turnlog.services.cli.tournament.output import columns
from turnlog.services.cli.tournament.session import (
    DEFAULT_TARGET,
    Flag,
    Session,
    Target,
    directing,
    without_none,
)
from turnlog.services.client import Json

Names = Annotated[str, Parameter(help="Each a name, or enough of its beginning.")]
Reason = Annotated[str | None, Parameter(help="Kept with the record, where anyone can read it.")]
Undo = Annotated[Flag, Parameter(help="Take it back.")]

Apart = Annotated[
    tuple[str, ...],
    Parameter(
        help='A label; those who share one are kept apart. "" takes all away.',
        negative="",
        show_default=False,
    ),
]
FixedTable = Annotated[int | None, Parameter(help="Their table's number in every round; 0 for none.")]

_STATUS_WORDS = {"registered": "not checked in", "waiting": "on the waiting list"}


def entrant_lines(entrants: Sequence[Json]) -> Iterator[str]:
    rows = [
        [
            *map(each.get, ("number", "name", "seed", "status", "bot", "fixed_table")),
            ", ".join(each.get("apart", ())),
            ", ".join(f"round {round}: {points:g}" for round, points in each.get("byes", {}).items()),
        ]
        for each in entrants
    ]
    return columns(["No.", "Name", "Seed", "Status", "Bot", "Table", "Apart", "Byes"], rows)


async def _not_yet_entered(session: Session, names: Sequence[str]) -> tuple[list[str], list[str]]:
    """The names that are not entered yet, and a line of output about the rest."""
    entered = {name_key(each["name"]) for each in await session.entrants()}
    known = [name for name in names if name_key(name) in entered]
    told = [f"Entered already: {listed(known)}. Somebody else of the same name needs an initial."] * bool(
        known
    )
    return [name for name in names if name_key(name) not in entered], told


def _show_added(session: Session, added: list[Json], known: list[str]) -> None:
    session.answer(
        {"entrants": added}, [*entrant_lines(added), f"Added {counted(len(added), 'entrant')}.", *known]
    )


def _constraints(apart: Sequence[str], fixed_table: int | None) -> Json:
    labels = {"apart": [label for label in apart if label]} if apart else {}
    return labels | ({} if fixed_table is None else {"fixed_table": fixed_table or None})


async def add(
    name: str,
    *,
    seed: int | None = None,
    apart: Apart = (),
    fixed_table: FixedTable = None,
    bot: str | None = None,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Enter somebody, also after play has begun.

    Parameters
    ----------
    name
        In quotes, if it has a space.
    seed
        Lower is stronger.
    bot
        Online, the level of a built-in bot that plays for this entrant.
    """
    async with directing(target) as session:
        new, known = await _not_yet_entered(session, [name])
        more = without_none(seed=seed, bot=bot) | _constraints(apart, fixed_table)
        added = [await session.call("POST", "/entrants", {"name": each} | more) for each in new]
        _show_added(session, added, known)


async def entrants(*, status: EntrantStatus | None = None, target: Target = DEFAULT_TARGET) -> None:
    """List the entrants, in order of entry."""
    async with directing(target) as session:
        found = await session.entrants(status)
        session.answer({"entrants": found}, [*entrant_lines(found)] or ["There are none."])


async def edit(
    who: str,
    *,
    name: str | None = None,
    seed: int | None = None,
    apart: Apart = (),
    fixed_table: FixedTable = None,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Mend an entrant's name, or set their seed, labels or fixed table."""
    async with directing(target) as session:
        (entrant,) = await session.find_entrants([who])
        entrant = await session.call(
            "PATCH",
            f"/entrants/{entrant['id']}",
            without_none(name=name, seed=seed) | _constraints(apart, fixed_table),
        )
        session.answer(entrant, entrant_lines([entrant]))


async def _take_step(target: Target, step: str, names: Sequence[str], reason: str | None = None) -> None:
    async with directing(target) as session:
        if not names:
            raise Malformed("Name at least one entrant.")
        moved, lines = [], []
        try:
            for entrant in await session.find_entrants(names):
                method, path = ("DELETE", "") if step == "remove" else ("POST", f"/{step}")
                now = await session.call(
                    method, f"/entrants/{entrant['id']}{path}", without_none(reason=reason)
                )
                moved.append(now)
                annulled = ", and their games are annulled" if now.get("annulled") else ""
                lines.append(
                    f"{entrant['name']} is {_STATUS_WORDS.get(now['status'], now['status'])}{annulled}."
                )
        finally:
            if moved:  # If one is refused, say who went before.
                session.answer({"entrants": moved}, lines)


async def check_in(
    *names: Names, all: Flag = False, undo: Undo = False, target: Target = DEFAULT_TARGET
) -> None:
    """Check entrants in.

    Parameters
    ----------
    all
        Everyone who is registered.
    """
    if not all:
        return await _take_step(target, "check-out" if undo else "check-in", names)
    if names or undo:
        raise Malformed("--all checks everyone in, and goes with neither names nor --undo.")
    async with directing(target) as session:
        answer = await session.call("POST", "/entrants/check-in", {})
        return session.answer(answer, [f"Checked in: {counted(len(answer['entrants']), 'entrant')}."])


async def drop(
    *names: Names, reason: Reason = None, undo: Undo = False, target: Target = DEFAULT_TARGET
) -> None:
    """Entrants leave, even mid-round, and keep their results."""
    await _take_step(target, "undrop" if undo else "drop", names, reason)


async def disqualify(
    *names: Names, reason: Reason = None, undo: Undo = False, target: Target = DEFAULT_TARGET
) -> None:
    """Entrants are seated no more, and stand last."""
    await _take_step(target, "reinstate" if undo else "disqualify", names, reason)


async def annul(
    *names: Names, reason: Reason = None, undo: Undo = False, target: Target = DEFAULT_TARGET
) -> None:
    """Entrants leave a round robin, and their games count for nobody."""
    await _take_step(target, "unannul" if undo else "annul", names, reason)


async def merge(duplicate: str, into: str, /, *, target: Target = DEFAULT_TARGET) -> None:
    """Remove a duplicate entrant for good. The one that stays gains the rounds that it played."""
    async with directing(target) as session:
        if len(pair := await session.find_entrants([duplicate, into])) != 2:
            raise Malformed(f"Both names are {pair[0]['name']}'s. A merge takes two entrants.")
        stays = await session.call("POST", f"/entrants/{pair[0]['id']}/merge", {"into": pair[1]["id"]})
        session.answer(stays, [f"{pair[0]['name']} is merged into {stays['name']}."])


async def admit(*names: Names, undo: Undo = False, target: Target = DEFAULT_TARGET) -> None:
    """Take entrants off the waiting list, even past the cap."""
    await _take_step(target, "waitlist" if undo else "admit", names)


async def remove(*names: Names, target: Target = DEFAULT_TARGET) -> None:
    """Undo entries, until they have been seated; or remove those who dropped without playing."""
    await _take_step(target, "remove", names)


async def codes(*names: Names, new: Flag = False, target: Target = DEFAULT_TARGET) -> None:
    """Show the join code, and the codes with which players become their entrants.

    Parameters
    ----------
    new
        Replace the named entrants' codes, or with no names the join code. The old ones stop working.
    """
    async with directing(target) as session:
        found = await session.find_entrants(names) if names else await session.entrants()
        if new and names:
            found = [await session.call("POST", f"/entrants/{each['id']}/code") for each in found]
        tournament = await (session.call("POST", "/join-code") if new and not names else session.call("GET"))
        if not (code := tournament["join_code"]):
            raise Malformed("Only this tournament's staff can see its codes.")
        rows = [[each["name"], each["code"] or "used", each.get("advice")] for each in found]
        joining = [f"Anyone else joins with {code}."] if tournament["signups_open"] and not names else []
        lines = [
            *columns(["Name", "Code", "Note"], rows),
            *joining,
            f"Codes are entered at {session.url}/join",
        ]
        session.answer({"join_code": code, "entrants": found}, lines)


COMMANDS = (add, entrants, edit, check_in, codes, drop, disqualify, annul, admit, remove, merge)
