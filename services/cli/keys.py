"""`turnlog keys`: the keys that sign records and receipts."""

import asyncio
from pathlib import Path

from cyclopts import App

from turnlog.services.cli.database import running_postgres
from turnlog.services.records.keys import signing_keys

app = App(name="keys", help="List or rotate the keys that sign records.")


@app.command(name="list")
def list_keys(*, data_dir: Path | None = None) -> None:
    """Print every public key, the current one first.

    Parameters
    ----------
    data_dir
        As for `turnlog serve`.
    """
    _show(data_dir, rotating=False)


@app.command
def rotate(*, data_dir: Path | None = None) -> None:
    """Sign with a new key from now on, in running servers too. What the old one signed still verifies.

    Parameters
    ----------
    data_dir
        As for `turnlog serve`.
    """
    _show(data_dir, rotating=True)


def _show(data_dir: Path | None, *, rotating: bool) -> None:
    with running_postgres(data_dir) as (settings, url):
        for key in asyncio.run(signing_keys(settings, url, rotate=rotating)):
            state = f"retired {key.retired_at:%Y-%m-%d %H:%M} UTC" if key.retired_at else "current"
            print(f"{key.key}  made {key.created_at:%Y-%m-%d %H:%M} UTC, {state}")
