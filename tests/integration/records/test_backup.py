import secrets
import stat
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlsplit

import pytest
from msgspec.structs import replace

from tests.support.api import admin, each_moves, new_player, play, start_match, stranger
from tests.support.commands import turnlog
from tests.support.history import HOUR, back_up, faults_in, restore_to
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.domain.record.verify import verify
from turnlog.domain.refusals import Conflict, Malformed, NotFound, Unavailable
from turnlog.infra import backup_file
from turnlog.infra.postgres import catalogue
from turnlog.infra.postgres.database import Database
from turnlog.infra.settings import Settings

RENEWED = {"log_head", "migrations", "heartbeat", "outages", "duties"}
"""What a restore changes on purpose, apart from adding seeds and their events."""


def contents(url):
    tables = [name for (name,) in sql(url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")]
    return {table: {row[0] for row in sql(url, f"SELECT t::text FROM {table} t")} for table in tables}


def test_every_table_comes_back_with_its_sequences_even_one_that_a_later_release_adds(
    stores, settings, day, tmp_path, monkeypatch
):
    later = "CREATE TABLE notes (id serial, player text REFERENCES players, body text, at timestamptz)"
    known = catalogue.migrations() | {9000: ("9000_notes.sql", later)}
    monkeypatch.setattr(catalogue, "migrations", lambda: known)
    restore_to(settings, day.backup)
    add = "INSERT INTO notes (player, body, at) VALUES ('bot_greedy_1', $1, now()) RETURNING id"
    for body in ("\\.", "a\n\\.\nb\tc\r", None, "李雷"):
        sql(settings.database_url, add, body)
    back_up(settings.database_url, file := tmp_path / "later.backup")
    before = contents(settings.database_url)
    with stores.fresh_database() as url:
        assert restore_to(stores.settings_on(url), file).reseeded == 2
        after = contents(url)
        assert before.keys() == after.keys()
        for table in before.keys() - RENEWED:
            added = {"events": 4, "seeds": 2}.get(table, 0)
            assert (before[table] <= after[table], len(after[table] - before[table])) == (True, added), table
        assert sql(url, add, "")[0][0] == 5
        heads = [sql(each, "SELECT log_id, epoch FROM log_head")[0] for each in (url, settings.database_url)]
        assert not set(heads[0]) & set(heads[1])
        monkeypatch.undo()
        with pytest.raises(Conflict, match="newer Turnlog"):
            restore_to(stores.settings_on(url), file, replace=True)


def test_a_cut_or_altered_file_is_refused(day, tmp_path):
    whole, random, file = day.backup.read_bytes(), Random(1), tmp_path / "bad.backup"
    places = [*range(100), *random.sample(range(len(whole)), 50), len(whole) - 1]
    flipped = (whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :] for at in places)
    for data in (*flipped, *(whole[:at] for at in places), whole + b"\n"):
        file.write_bytes(data)
        with file.open("rb") as source, pytest.raises(Malformed):
            backup_file.Archive(source)


def test_a_restore_that_is_refused_or_fails_half_way_changes_nothing(settings, day, tmp_path, monkeypatch):
    restore_to(settings, day.backup)
    before = contents(settings.database_url)
    assert "--replace" in turnlog("restore", day.backup, settings=settings, exits=1)
    elsewhere = ("--replace", "--data-dir", tmp_path / "drill")
    assert "Give only one" in turnlog("restore", day.backup, *elsewhere, settings=settings, exits=2)
    whole, tables = backup_file.Archive.next_table, iter(range(99))
    monkeypatch.setattr(
        backup_file.Archive, "next_table", lambda self: whole(self) if next(tables) < 6 else [b"\xff"]
    )
    with pytest.raises(Malformed, match="cannot be loaded"):
        restore_to(settings, day.backup, replace=True)
    assert contents(settings.database_url) == before


def test_somebody_elses_database_is_not_backed_up(settings, day, tmp_path):
    sql(settings.database_url, "CREATE TABLE invoices AS SELECT 1 AS id")
    (file := tmp_path / "last.backup").write_bytes(day.backup.read_bytes())
    with pytest.raises(NotFound):
        back_up(settings.database_url, file)
    assert (list(tmp_path.iterdir()), file.read_bytes()) == ([file], day.backup.read_bytes())


def test_a_serving_role_gets_its_rights_back_and_no_more(stores, settings, day):
    role, url = f"serving_{secrets.token_hex(4)}", urlsplit(settings.database_url)
    sql(settings.database_url, f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    try:
        serving = url._replace(netloc=f"{role}:{role}@{url.netloc.rpartition('@')[2]}").geturl()
        sql(settings.database_url, "CREATE TABLE invoices AS SELECT 1 AS id")
        restore_to(replace(settings, database_url=serving, migration_url=settings.database_url), day.backup)
        assert faults_in(serving) == []
        assert not sql(serving, "SELECT has_table_privilege('events', 'INSERT')")[0][0]
        assert not sql(serving, "SELECT has_table_privilege('invoices', 'SELECT')")[0][0]
    finally:
        sql(settings.database_url, f"DROP OWNED BY {role}")
        sql(settings.database_url, f"DROP ROLE {role}")


def test_the_commands_work_on_a_data_directory_with_no_server(day, tmp_path):
    place, file = ("--data-dir", tmp_path / "data"), tmp_path / "again.backup"
    assert "no database in" in turnlog("audit", *place, settings=Settings(), exits=2)
    assert "no database in" in turnlog("backup", file, *place, settings=Settings(), exits=1)
    assert "new seed: 2" in turnlog("restore", day.backup, *place, settings=Settings())
    turnlog("backup", file, *place, settings=Settings())
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "is whole" in turnlog("restore", file, "--check")
    assert "Cannot write" in turnlog("backup", tmp_path / "no" / "such", *place, settings=Settings(), exits=1)
    (thesis := tmp_path / "thesis.txt").write_text("Chapter 1")
    assert "is not a backup" in turnlog("backup", thesis, *place, settings=Settings(), exits=1)


async def test_a_connection_whose_plan_outlived_a_restore_is_dropped_and_its_caller_told_to_retry(
    database_url,
):
    # Postgres gives this error only in a race, so it is raised here by hand.
    stale = "DO $$ BEGIN RAISE 'cache lookup failed for function 1' USING ERRCODE = 'XX000'; END $$"
    async with Database(database_url, size=1) as database:
        first = await database.value("SELECT pg_backend_pid()")
        with pytest.raises(Unavailable, match="restored"):
            await database.execute(stale)
        assert await database.value("SELECT pg_backend_pid()") != first


def keep_playing(server, stop):
    """Every status that a busy player is answered with."""
    statuses, players = set(), [new_player(server), new_player(server)]
    path = f"/v1/matches/{start_match(server, players=players, rated=False)[0]['id']}"
    stop.ready.wait()
    while not stop.is_set():
        answer = players[0].send("GET", path)
        statuses.add(answer.status_code)
        if answer.is_success and (match := answer.json())["to_act"]:
            body = {"action": match["legal"][-1], "expected_version": match["version"]}
            statuses.add(players[match["to_act"][0]].send("POST", f"{path}/commands", body).status_code)
    return statuses


def test_a_restore_under_a_busy_server_is_noticed_everywhere(start_server, tmp_path):
    server, file, stop = start_server(), tmp_path / "earlier.backup", threading.Event()
    reader, stop.ready = stranger(server), threading.Barrier(4, timeout=60)
    kept, players = start_match(server, "shape-up", 3, clock=HOUR, options={"quick_setup": True})
    kept, leaver, first_key = play(kept, players, 2), new_player(server, "Leaver"), reader.get("/v1/keys")

    with ThreadPoolExecutor(3) as pool:
        busy = [pool.submit(keep_playing, server, stop) for _ in range(3)]
        try:
            stop.ready.wait()
            back_up(server.database_url, file)
            lost = play(kept, players, 3)
            over, rivals = start_match(server)
            rivals[0].resign(each_moves(over, rivals))
            eventually(lambda: reader.get("/v1/leaderboards/bump-it-up")["entries"])
            leaver.call("DELETE", f"/v1/players/{leaver.id}")
            turnlog("keys", "rotate", settings=server.settings)
            keys = reader.get("/v1/keys")
            with reader.feed(f"/v1/matches/{kept['id']}/feed", after=lost["version"]) as feed:
                assert restore_to(server.settings, file, replace=True) == (4, [], False)
                # At once, when the server's caches may still hold the future.
                body = {"action": lost["legal"][0], "expected_version": lost["version"]}
                late = players[lost["to_act"][0]].send("POST", f"/v1/matches/{kept['id']}/commands", body)
                assert late.status_code == 409
                for _ in feed:  # It ends by itself.
                    pass
        finally:
            stop.set()
        assert set().union(*(each.result() for each in busy)) <= {200, 409, 503}

    def since_backup():
        return [event["type"] for event in reader.events(kept)[kept["version"] :]]

    eventually(lambda: since_backup()[:3] == ["seed-revealed", "seed-committed", "clock-credited"])
    match = reader.match(kept)
    assert (match["position"], match["may_add_entropy"]) == (kept["position"], [0, 1, 2])
    assert match["commitment"] != kept["commitment"]
    assert since_backup().count("seed-committed") == 1
    reader.refused("not-found", "GET", f"/v1/matches/{over['id']}")
    eventually(lambda: rivals[0].send("GET", "/v1/players/me").status_code == 401)
    eventually(lambda: reader.get("/v1/leaderboards/bump-it-up")["entries"] == [])
    assert reader.get("/v1/keys") == keys != first_key
    assert reader.get(f"/v1/players/{leaver.id}")["name"] != "Leaver"

    match = players[0].post(f"/v1/matches/{kept['id']}/entropy", {"entropy": "after the restore"})
    match = admin(server).rule(play(match, players, 3), "void")
    verdict = verify(reader.send("GET", f"/v1/matches/{kept['id']}/record").content).verdict
    assert (verdict.outcome, verdict.hash) == ("sound", match["hash"])
    assert faults_in(server.database_url) == []
