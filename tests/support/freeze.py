"""Writes tests/fixtures/format-N/ through a real server: `python -m tests.support.freeze`.

Run it only for a format that no release has yet. A released format's fixtures never change.
"""

import json
import tempfile
from pathlib import Path

from tests.support.api import stranger
from tests.support.history import back_up, play_a_day
from tests.support.seated_days import DAYS, record_of
from tests.support.server import Server
from tests.support.stores import shared_stores
from turnlog.domain.match.formats import FORMATS

FIXTURES = Path(__file__).parents[1] / "fixtures"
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


def freeze(server, folder):
    (paths, tokens), reader = play_a_day(server), stranger(server)
    streams = {}
    for name, path in paths.items():
        (folder / f"{name}.jsonl").write_bytes(
            reader.send("GET", f"{path}/record").raise_for_status().content
        )
        streams[name] = {"path": path, "receipt": reader.get(f"{path}/receipt"), "facts": facts(reader, path)}
    (folder / "seatings").mkdir(exist_ok=True)
    for name in DAYS:
        (folder / "seatings" / f"{name}.jsonl").write_bytes(record_of(name))
    back_up(server.database_url, folder / "database.backup")
    index = {"key": reader.get("/v1/keys")["keys"][0]["key"], "tokens": tokens, "streams": streams}
    (folder / "index.json").write_text(json.dumps(index, ensure_ascii=False) + "\n", "utf-8")


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        shared_stores(Path(scratch)) as stores,
        stores.fresh_database() as url,
        Server(stores.settings_on(url), Path(scratch)) as server,
    ):
        (folder := FIXTURES / f"format-{max(FORMATS)}").mkdir(parents=True, exist_ok=True)
        freeze(server.start(), folder)
