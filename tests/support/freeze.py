"""Writes fixtures through a real server: `python -m tests.support.freeze format`, or `release`.

tests/fixtures/README.md says when. What has been released never changes, so no folder is written twice.
"""

import argparse
import json
import re
import shutil
import tempfile
from importlib.metadata import version
from pathlib import Path

from tests.support.api import admin, stranger
from tests.support.example_game import EXAMPLE, install_pig
from tests.support.history import back_up, play_a_day, play_format_2
from tests.support.receiver import Receiver
from tests.support.release import FIXTURES, addresses, command_line, dump, mid_play, python_names, since_1_1
from tests.support.seated_days import DAYS, record_of
from tests.support.server import Server
from tests.support.stores import shared_stores
from turnlog.domain.match.formats import FORMATS

DOCS = Path(__file__).parents[2] / "docs"
KEPT = {
    "matches": ("status", "version", "hash", "position", "result", "voided", "names"),
    "entries": ("rank", "name", "points", "tiebreaks"),
}


def facts(reader, path):
    """What a later release must still say of a match or a tournament."""
    if "/matches/" in path:
        match = reader.get(path)
        return {field: match[field] for field in KEPT["matches"]}
    entries = reader.get(f"{path}/standings")["entries"]
    return {"standings": [{field: entry[field] for field in KEPT["entries"]} for entry in entries]}


def freeze_format(server, folder):
    (paths, tokens), reader = play_a_day(server), stranger(server)
    paths, streams = paths | play_format_2(server, tokens), {}
    for name, path in paths.items():
        if (record := reader.send("GET", f"{path}/record")).status_code != 409:  # Hands are still hidden.
            (folder / f"{name}.jsonl").write_bytes(record.raise_for_status().content)
        streams[name] = {"path": path, "receipt": reader.get(f"{path}/receipt"), "facts": facts(reader, path)}
    (folder / "seatings").mkdir(exist_ok=True)
    for name in DAYS:
        (folder / "seatings" / f"{name}.jsonl").write_bytes(record_of(name))
    back_up(server.database_url, folder / "database.backup")
    index = {"key": reader.get("/v1/keys")["keys"][0]["key"], "tokens": tokens, "streams": streams}
    (folder / "index.json").write_text(json.dumps(index, ensure_ascii=False) + "\n", "utf-8")


def freeze_release(server, folder):
    parts = {
        "openapi": stranger(server).get("/openapi.json"),
        "commands": command_line.commands(),
        "settings": command_line.settings(),
        "python-names": python_names.describe(),
        "metrics": addresses.metrics(stranger(server)),
    }
    with Receiver(503, script=[204, 204]) as receiver:
        notes = mid_play.leave_in_mid_play(server, receiver)
        notes["since-1.1"] = newer = since_1_1.leave_in_mid_play(server)
        assert addresses.missing_pages(admin(server), notes["pages"] + newer["pages"]) == []
        parts["database"] = notes | {"owed": mid_play.leave_duties_and_kill(server)}
    dump.write(server.database_url, folder / "database.sql.gz")
    for name, part in parts.items():
        (folder / f"{name}.json").write_text(json.dumps(part, ensure_ascii=False) + "\n", "utf-8")
    shutil.copytree(EXAMPLE, folder / "pig", ignore=shutil.ignore_patterns("__pycache__", ".*"))
    [bot] = re.findall(rb"```python\n(.*?)```", (DOCS / "bots.md").read_bytes(), re.DOTALL)
    (folder / "bot.py").write_bytes(bot)


def main():
    kinds = {"format": (freeze_format, max(FORMATS)), "release": (freeze_release, version("turnlog"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=kinds)
    kind = parser.parse_args().kind
    freeze, number = kinds[kind]
    if (folder := FIXTURES / f"{kind}-{number}").exists():
        parser.error(f"{folder} exists. Raise the number, or delete the folder if it was never released.")
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        env = install_pig(scratch) | {"TURNLOG_WEBHOOKS_PRIVATE": "allow"}
        (written := scratch / "written").mkdir()
        with (
            shared_stores(scratch) as stores,
            stores.fresh_database() as url,
            Server(stores.settings_on(url), scratch, env=env) as server,
        ):
            freeze(server.start(), written)
        shutil.move(written, folder)


if __name__ == "__main__":
    main()
