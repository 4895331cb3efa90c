"""`turnlog tournament webhooks`."""

from collections.abc import Iterator, Sequence
from typing import Annotated
from urllib.parse import quote

from cyclopts import App, Parameter

from turnlog.services.cli.tournament.account import read_secret
from turnlog.services.cli.tournament.output import columns
from turnlog.services.cli.tournament.session import DEFAULT_TARGET, Session, Target, directing, without_none
from turnlog.services.cli.tournament.settings import Many
from turnlog.services.client import Json

app = App(name="webhooks", help="Have the tournament's events sent to other programs, signed.")


def _lines(webhooks: Sequence[Json]) -> Iterator[str]:
    rows = [[each[field] for field in ("id", "url", "status", "behind", "last_error")] for each in webhooks]
    return columns(["Id", "URL", "Status", "Behind", "Last error"], rows)


async def _show_all(session: Session) -> None:
    found = await session.call("GET", "/webhooks")
    session.answer(found, [*_lines(found["webhooks"])] or ["There are no webhooks."])


@app.default
@app.command(name="list")
async def list_webhooks(*, target: Target = DEFAULT_TARGET) -> None:
    """List the webhooks, each with its last error."""
    async with directing(target) as session:
        await _show_all(session)


@app.command
async def add(
    endpoint: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    /,
    *,
    type: Many = (),
    after: int | None = None,
    target: Target = DEFAULT_TARGET,
) -> None:
    """Add a webhook, and show its secret, this once.

    Parameters
    ----------
    endpoint
        Its URL. Without it you are asked, which keeps a password in it out of the shell's history.
    type
        Send only events of this type. It may be given more than once.
    after
        Send the events after this version too; 0 for all that there have been.
    """
    async with directing(target) as session:
        url = read_secret("The endpoint's URL: ") if endpoint == "-" else endpoint
        added = await session.call(
            "POST", "/webhooks", without_none(url=url, types=type or None, after=after)
        )
        session.answer(added, [*_lines([added]), f"Its secret, which is not shown again: {added['secret']}"])


@app.command
async def remove(webhook: str, /, *, target: Target = DEFAULT_TARGET) -> None:
    """Remove a webhook, by its id."""
    async with directing(target) as session:
        await session.call("DELETE", f"/webhooks/{quote(webhook, safe='')}")
        await _show_all(session)


@app.command
async def resume(webhook: str, /, *, target: Target = DEFAULT_TARGET) -> None:
    """Try a parked or failing webhook now, by its id. It misses no event."""
    async with directing(target) as session:
        resumed = await session.call("POST", f"/webhooks/{quote(webhook, safe='')}/resume")
        session.answer(resumed, _lines([resumed]))
