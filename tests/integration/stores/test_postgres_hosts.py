"""Databases as managed hosts and careful operators hand them out."""

import datetime
import secrets
import socket
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from msgspec.structs import replace

from tests.support.stores import sql
from tests.support.waiting import eventually_async
from turnlog.domain.refusals import Conflict, Forbidden, Malformed, Unavailable
from turnlog.infra.local.ports import LOOPBACK
from turnlog.infra.local.private_files import write_private
from turnlog.infra.postgres.database import Database, own_connection
from turnlog.infra.postgres.migrate import apply_migrations, migrate


def with_query(url, query):
    return f"{url}{'&' if '?' in url else '?'}{query}"


async def value(url, statement):
    async with Database(url, size=1) as database:
        return await database.value(statement)


async def test_libpqs_parameters_are_taken(database_url):
    query = (
        "connect_timeout=10&keepalives=1&keepalives_idle=30&channel_binding=prefer&gssencmode=disable"
        "&application_name=hall&options=-c%20search_path%3Delsewhere&client_encoding=LATIN1"
    )
    said = "SELECT concat_ws(' ', current_setting('application_name'), current_schema, chr(321))"
    assert await value(with_query(database_url, query), said) == "hall public Ł"
    with pytest.raises(Unavailable, match='parameter "colour"'):
        await value(with_query(database_url, "colour=red"), "SELECT")


async def test_of_several_hosts_a_silent_one_is_passed_over(database_url):
    with socket.create_server((LOOPBACK, 0)) as silent:
        url = database_url.replace("@", f"@{LOOPBACK}:{silent.getsockname()[1]},")
        assert await value(with_query(url, "connect_timeout=1"), "SELECT 1") == 1
    with pytest.raises(Unavailable, match="takes writes"):
        await value(with_query(url, "default_transaction_read_only=on"), "SELECT")


def certificate_for_localhost():
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=localhost"), datetime.timedelta(days=1)
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    builder = builder.add_extension(x509.SubjectAlternativeName([x509.DNSName("localhost")]), critical=False)
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return builder.sign(key, hashes.SHA256()).public_bytes(pem), secret


async def test_the_systems_roots_and_channel_binding_check_the_certificate(private_postgres, monkeypatch):
    for name, content in zip(("server.crt", "server.key"), certificate_for_localhost(), strict=True):
        write_private(private_postgres.data / name, content)
    sql(private_postgres.url, "ALTER SYSTEM SET ssl = on")
    sql(private_postgres.url, "SELECT pg_reload_conf()")
    await eventually_async(lambda: sql(private_postgres.url, "SHOW ssl")[0][0] == "on")
    base = private_postgres.url.replace(LOOPBACK, "localhost").partition("?")[0]
    encrypted = "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"
    for query in ("sslrootcert=system", "sslmode=require&channel_binding=require"):
        with pytest.raises(Unavailable, match="certificate is not trusted"):
            await value(f"{base}?{query}", encrypted)
        with monkeypatch.context() as patch:
            patch.setenv("SSL_CERT_FILE", str(private_postgres.data / "server.crt"))
            assert await value(f"{base}?{query}", encrypted)


async def test_a_role_with_no_rights_on_public_is_told_what_to_grant(settings):
    role, url = f"plain_{secrets.token_hex(4)}", urlsplit(owner := settings.database_url)
    sql(owner, f"CREATE ROLE {role} LOGIN PASSWORD '{role}'")
    sql(owner, "REVOKE ALL ON SCHEMA public FROM PUBLIC")
    try:
        plain = url._replace(netloc=f"{role}:{role}@{url.netloc.rpartition('@')[2]}").geturl()
        with pytest.raises(Forbidden) as refusal:
            await migrate(replace(settings, database_url=plain))
        sql(owner, refusal.value.detail.split("`")[1])
        await migrate(replace(settings, database_url=plain))
        assert await value(plain, "SELECT position FROM log_head") == 0
    finally:
        sql(owner, f"DROP OWNED BY {role}")
        sql(owner, f"DROP ROLE {role}")


@contextmanager
def latin1_database(stores):
    name = f"turnlog_test_{secrets.token_hex(8)}"
    sql(stores.database_url, f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'LATIN1' LOCALE 'C'")
    try:
        yield urlsplit(stores.database_url)._replace(path=f"/{name}").geturl()
    finally:
        sql(stores.database_url, f"DROP DATABASE {name} WITH (FORCE)")


async def test_a_new_latin1_database_is_refused_and_one_in_use_goes_on(stores):
    with latin1_database(stores) as url:
        with pytest.raises(Conflict, match=r"encoding is LATIN1.*CREATE DATABASE"):
            await migrate(stores.settings_on(url))
        async with own_connection(url) as connection, connection.transaction():
            await apply_migrations(connection, range(1, 7))
        await migrate(stores.settings_on(url))
        with pytest.raises(Malformed, match="not UTF8"):
            await value(url, "INSERT INTO players (id, name) VALUES ('p_1', 'Łukasz')")
