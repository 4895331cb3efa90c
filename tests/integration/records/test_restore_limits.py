"""What a restore must leave as it is: another program's objects, and what was ended or erased since."""

import asyncio
import secrets

import pytest

from tests.support.api import Caller, admin, new_moderator, new_player, stranger
from tests.support.authenticator import Authenticator
from tests.support.hall import Hall
from tests.support.history import back_up, restore_to
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.domain.refusals import Conflict
from turnlog.infra.backup_file import Archive
from turnlog.infra.postgres import catalogue
from turnlog.infra.postgres.database import own_connection
from turnlog.infra.postgres.migrate import migrate

OBJECTS = """
    SELECT relname::text FROM pg_class WHERE relnamespace = 'public'::regnamespace AND relkind <> 'i'
    UNION SELECT oid::regprocedure::text FROM pg_proc WHERE pronamespace = 'public'::regnamespace
    UNION SELECT typname::text FROM pg_type
        WHERE typnamespace = 'public'::regnamespace AND typtype IN ('d', 'e')
"""


def add_invoices(url):
    sql(url, "CREATE TABLE invoices (id serial PRIMARY KEY)")
    sql(url, "INSERT INTO invoices DEFAULT VALUES")
    sql(url, "CREATE FUNCTION tail_read(text) RETURNS text LANGUAGE sql AS $$ SELECT $1 || '!' $$")


async def test_all_that_the_migrations_create_is_known_to_be_turnlogs(settings):
    """Or backups would miss it. A migration that makes a new kind of object must teach `catalogue.py`."""
    await migrate(settings)
    async with own_connection(settings.database_url) as connection:
        tables = await catalogue.find_tables(connection)
        known = {*tables, *await catalogue.find_functions(connection)}
        known |= {*await catalogue.find_sequences(connection, tables)}
        assert known == {row[0] for row in await connection.fetch(OBJECTS)}


@pytest.mark.parametrize("migrated", [False, True])
def test_another_programs_objects_are_neither_dropped_nor_backed_up(settings, day, tmp_path, migrated):
    url, file = settings.database_url, tmp_path / "shared.backup"
    if migrated:
        asyncio.run(migrate(settings))
    add_invoices(url)
    restore_to(settings, day.backup)
    manifest = back_up(url, file)
    assert not [n for n in (*(t.name for t in manifest.tables), *manifest.sequences) if "invoices" in n]
    assert sql(url, "INSERT INTO invoices DEFAULT VALUES RETURNING id")[0][0] == 2
    restore_to(settings, file, replace=True)
    assert tuple(sql(url, "SELECT count(*), tail_read('paid') FROM invoices")[0]) == (2, "paid!")

    sql(url, "CREATE VIEW customers AS SELECT name FROM players")
    with pytest.raises(Conflict, match="view customers depends on table players"):
        restore_to(settings, file, replace=True)


def test_another_programs_table_in_an_old_backup_is_passed_over(settings, tmp_path, monkeypatch):
    url, file = settings.database_url, tmp_path / "old.backup"
    asyncio.run(migrate(settings))
    add_invoices(url)
    known = catalogue.migrations()
    with monkeypatch.context() as patch:
        claiming = known | {1: (known[1][0], f"{known[1][1]}\nCREATE TABLE invoices")}
        patch.setattr(catalogue, "migrations", lambda: claiming)
        back_up(url, file)
    with file.open("rb") as source:
        assert "invoices_id_seq" in Archive(source).manifest.sequences
    sql(url, "INSERT INTO invoices DEFAULT VALUES")
    restore_to(settings, file)
    sql(url, "INSERT INTO invoices DEFAULT VALUES")
    assert [row[0] for row in sql(url, "SELECT id FROM invoices ORDER BY id")] == [1, 2, 3]


@pytest.mark.parametrize("name", ["players", "migrations"])
def test_a_table_of_the_same_name_is_named_and_kept(settings, day, name):
    sql(settings.database_url, f"CREATE TABLE {name} AS SELECT 1 AS id")
    with pytest.raises(Conflict, match=f'Another program uses .*"{name}"'):
        restore_to(settings, day.backup, replace=True)
    assert sql(settings.database_url, f"SELECT id FROM {name}")[0][0] == 1


def test_ended_tokens_erased_texts_and_removed_webhooks_stay_so_through_any_restore(start_server, tmp_path):
    server, file = start_server(env={"TURNLOG_WEBHOOKS_PRIVATE": "allow"}), tmp_path / "older.backup"
    url, hall, ada, bo = server.database_url, Hall(server, 3), new_player(server), new_player(server, "Bo")
    hooks = [hall.post("/webhooks", {"url": f"{server.url}/hook/{n}"})["id"] for n in range(2)]
    code = bo.post(f"/v1/players/{bo.id}/codes", key=secrets.token_hex(16))["code"]

    def names():
        return [entrant["name"] for entrant in hall.director.get(f"{hall.path}/entrants")["entrants"]]

    before = names()
    back_up(url, file)
    renewed = Caller(server.url, ada.post("/v1/tokens/replace", key=secrets.token_hex(16))["token"])
    stranger(server).post("/v1/tokens", {"code": code}, key=secrets.token_hex(16))
    hall.director.call("DELETE", f"{hall.path}/webhooks/{hooks[0]}")
    hall.director.call("DELETE", f"{hall.path}/entrants/{hall.ids[0]}/name")
    hall.director.call("PATCH", f"{hall.path}/entrants/{hall.ids[1]}", {"name": "Renamed"})
    erased = names()[0]
    assert erased != before[0]

    for _ in range(2):
        restore_to(server.settings, file, replace=True)
        eventually(lambda: names() == [erased, *before[1:]])
        assert [each.send("GET", "/v1/players/me").status_code for each in (ada, renewed, bo)] == [
            401,
            200,
            200,
        ]
        assert [row[0] for row in sql(url, "SELECT id FROM webhooks")] == hooks[1:]
        assert not sql(url, "SELECT FROM sign_in_codes")


def test_bans_roles_names_phrases_passkeys_and_invitations_stay_as_they_were_last(start_server, tmp_path):
    server, why, me = start_server(), {"reason": "As agreed."}, "/v1/players/me"
    boss, nobody, mo = admin(server), stranger(server), new_moderator(server)
    ada, bo, cy, gone = (new_player(server, name) for name in ("Ada", "Bo", "Rude", "Gone"))
    phrases = [each.post(f"{me}/recovery")["phrase"] for each in (ada, gone)]
    removed, hall = Authenticator(server.url).add_to(ada), Hall(server)
    invitation = boss.post("/v1/invitations", why)["code"]
    report = ada.post("/v1/reports", {"kind": "name", "subject": bo.id} | why)["id"]
    for each in (bo, gone):
        boss.put(f"/v1/players/{each.id}/ban", why)
    back_up(server.database_url, file := tmp_path / "earlier.backup")

    phrase, added = ada.post(f"{me}/recovery")["phrase"], Authenticator(server.url).add_to(ada)
    ada.delete(f"{me}/passkeys/{ada.get(f'{me}/account')['passkeys'][0]['id']}")
    late = nobody.post("/v1/players", {"name": "Late", "invitation": invitation})
    for each in (ada.id, late["id"]):
        mo.put(f"/v1/players/{each}/ban", why)
    mo.patch(f"/v1/players/{cy.id}", why | {"name": "Polite"})
    for path in (f"players/{bo.id}/ban", f"reports/{report}", f"moderation/tournaments/{hall.id}"):
        mo.call("DELETE", f"/v1/{path}", why)
    boss.call("DELETE", f"/v1/players/{mo.id}/roles/moderator", why)
    gone.delete(me)
    log = [(act["at"], act["reason"]) for act in boss.get("/v1/moderation/log")["acts"]]
    server.stop()
    restore_to(server.settings, file, replace=True)
    server.start()

    statuses = [each.get(f"{me}/status") for each in (ada, bo, cy, mo)]
    assert [(bool(each["ban"]), each["name_held"], each["roles"]) for each in statuses] == [
        (True, False, []),
        (False, False, []),
        (False, True, []),
        (False, False, []),
    ]
    assert cy.get(me)["name"] == "Polite"
    for each in phrases:
        nobody.refused("not-found", "POST", "/v1/tokens", {"recovery": each})
    assert nobody.post("/v1/tokens", {"recovery": phrase})["id"] == added.sign_in() == ada.id
    assert removed.sign_in() == 404
    nobody.refused("not-found", "POST", "/v1/players", {"name": "Later", "invitation": invitation})
    assert boss.get("/v1/reports")["reports"] == nobody.get("/v1/tournaments")["tournaments"] == []
    assert [(act["at"], act["reason"]) for act in boss.get("/v1/moderation/log")["acts"]] == log
