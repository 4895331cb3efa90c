import os
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress

import asyncpg
import psutil
import pytest
import redis
from msgspec.structs import replace

from tests.support.processes import command_lines, family, living, matching
from tests.support.server import environment_for
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.domain.refusals import Unavailable
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.redis import Redis
from turnlog.infra.local.sharing import using
from turnlog.infra.local.stores import running_stores
from turnlog.infra.settings import read_settings

NO_URLS = replace(read_settings(), database_url=None, migration_url=None, redis_url=None)

USER_OF_THE_STORES = """
import pathlib, sys
from turnlog.infra.local.stores import running_stores
from turnlog.infra.settings import read_settings
with running_stores(read_settings(), pathlib.Path(sys.argv[1])) as settings:
    print(settings.database_url, flush=True)
    sys.stdin.read()
"""


@pytest.fixture(scope="module")
def data_dir(tmp_path_factory):
    """Behind a closed door, far longer than a socket's path may be, and with awkward characters."""
    closed = tmp_path_factory.mktemp("closed")
    closed.chmod(0o700)
    return closed / ("Zoë's spring open, " * 8) / "$HOME 100% data"


@contextmanager
def another_user_of(data_dir):
    command = [sys.executable, "-c", USER_OF_THE_STORES, data_dir]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=environment_for(NO_URLS), **pipes) as process:
        yield process, process.stdout.readline().strip()


def keep(database_url, table):
    sql(database_url, f"CREATE TABLE {table} AS SELECT 'kept' AS note")


def is_kept(database_url, table):
    return sql(database_url, f"SELECT note FROM {table}")[0]["note"] == "kept"


def test_a_clean_stop_leaves_no_process_and_the_next_start_has_everything(data_dir):
    with running_stores(NO_URLS, data_dir) as settings:
        keep(settings.database_url, "after_a_stop")
        redis.from_url(settings.redis_url).set("key", "kept")
        processes = family(Postgres(data_dir / "postgres").pid) + family(Redis(data_dir / "redis").pid)
    assert not living(processes)

    with running_stores(NO_URLS, data_dir) as settings:
        assert is_kept(settings.database_url, "after_a_stop")
        assert redis.from_url(settings.redis_url).get("key") == b"kept"


def test_the_stores_are_durable_and_closed_to_others(data_dir):
    postgres, cache = Postgres(data_dir / "postgres"), Redis(data_dir / "redis")
    with running_stores(NO_URLS, data_dir):
        for setting in ("fsync", "synchronous_commit", "full_page_writes"):
            assert sql(postgres.url, f"SHOW {setting}")[0][0] == "on"
        assert redis.from_url(cache.url).config_get("maxmemory-policy") == {"maxmemory-policy": "noeviction"}
        with pytest.raises(asyncpg.InvalidPasswordError):
            sql(postgres.url.replace(postgres.address.password, "wrong"), "SELECT 1")
        with pytest.raises(redis.AuthenticationError):
            redis.Redis("127.0.0.1", cache.port, retry=None).ping()

        for store in (postgres, cache):
            process = psutil.Process(store.pid)
            assert 0 not in process.uids()
            assert {connection.laddr.ip for connection in process.net_connections()} == {"127.0.0.1"}
            visible = [store.log_path.read_text(), *command_lines(family(os.getpid())).values()]
            assert not [text for text in visible if store.address.password in text]
    assert data_dir.stat().st_mode & 0o777 == data_dir.parent.parent.stat().st_mode & 0o777 == 0o700


def test_each_url_is_used_on_its_own(stores, tmp_path):
    with running_stores(replace(NO_URLS, database_url=stores.database_url), tmp_path) as settings:
        assert settings.database_url == stores.database_url
        assert redis.from_url(settings.redis_url).ping()
    assert [path.name for path in tmp_path.iterdir()] == ["redis"]

    with running_stores(stores.settings_on(stores.database_url), tmp_path / "unused"):
        assert not (tmp_path / "unused").exists()


def test_the_stores_run_until_their_last_user_leaves(data_dir):
    with another_user_of(data_dir) as (first, url):
        with running_stores(NO_URLS, data_dir) as settings:
            assert settings.database_url == url
        assert sql(url, "SELECT 1")

        with running_stores(NO_URLS, data_dir):
            processes = family(first.pid)
            first.communicate()
            assert sql(url, "SELECT 1")
    assert not living(processes)


def test_a_killed_user_leaves_no_process(data_dir):
    with another_user_of(data_dir) as (user, _):
        processes = family(user.pid)
        user.kill()
    eventually(lambda: not living(processes))


def test_orphaned_stores_are_taken_over_and_then_stopped(data_dir):
    with another_user_of(data_dir) as (user, url):
        keep(url, "orphaned")
        processes = family(user.pid)
        for process in [*matching(processes, "turnlog-watchdog"), user]:
            process.kill()
    orphan = Postgres(data_dir / "postgres").pid

    with running_stores(NO_URLS, data_dir) as settings:
        assert orphan is not None
        assert Postgres(data_dir / "postgres").pid == orphan
        assert is_kept(settings.database_url, "orphaned")
    eventually(lambda: not living(processes))


def test_a_store_that_dies_is_started_again_at_the_same_address(data_dir):
    with running_stores(NO_URLS, data_dir) as settings:
        keep(settings.database_url, "after_a_crash")
        for store in (Postgres(data_dir / "postgres"), Redis(data_dir / "redis")):
            psutil.Process(store.pid).kill()

        def both_answer():
            with suppress(OSError, asyncpg.PostgresError, redis.ConnectionError):
                return (
                    is_kept(settings.database_url, "after_a_crash")
                    and redis.from_url(settings.redis_url).ping()
                )

        eventually(both_answer)


def test_after_a_power_cut_a_reused_process_id_is_not_taken_for_the_store(data_dir):
    with using(Postgres(data_dir / "postgres"), revive=False) as postgres:
        keep(postgres.url, "after_a_power_cut")
        old_pid, owner = postgres.pid, postgres.data.stat().st_uid
        postgres.kill()

    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=owner) as stranger:
        for path in (postgres.data / "postmaster.pid", postgres.directory / "process.lock"):
            path.write_text(path.read_text().replace(str(old_pid), str(stranger.pid), 1))
        with using(postgres):
            assert is_kept(postgres.url, "after_a_power_cut")
        assert stranger.poll() is None


def test_a_taken_port_a_lost_password_and_a_damaged_snapshot_do_not_stop_a_start(data_dir):
    postgres, cache = Postgres(data_dir / "postgres"), Redis(data_dir / "redis")
    with running_stores(NO_URLS, data_dir):
        keep(postgres.url, "after_mishaps")
    (postgres.directory / "address.json").unlink()
    (cache.data / "dump.rdb").write_bytes(b"REDIS0099 from the future")

    with socket.create_server(("127.0.0.1", cache.port)), running_stores(NO_URLS, data_dir) as settings:
        assert is_kept(settings.database_url, "after_mishaps")
        assert redis.from_url(settings.redis_url).dbsize() == 0


def test_redis_keeps_its_keys_over_a_restart_but_not_over_a_crash(private_redis):
    client = redis.from_url(private_redis.url)
    client.set("key", "kept")

    private_redis.restart()
    assert client.get("key") == b"kept"

    private_redis.kill()
    private_redis.start()
    assert client.dbsize() == 0


def test_without_binaries_it_fetches_them_and_keeps_to_the_version_of_the_data(tmp_path):
    with running_stores(replace(NO_URLS, binaries="fetch"), tmp_path) as settings:
        assert "conda" in sql(settings.database_url, "SELECT version()")[0][0]
        assert redis.from_url(settings.redis_url).ping()

    with using(Postgres(tmp_path / "postgres", NO_URLS)) as postgres:
        assert sql(postgres.url, "SHOW server_version")[0][0].startswith("18.")
        assert (postgres.bin_dir / "pg_dump").exists()


def test_what_cannot_work_is_refused_with_the_reason(tmp_path):
    (tmp_path / "file").touch()
    with ExitStack() as stack:
        with pytest.raises(Unavailable, match=r"Cannot keep data in .*file.*--data-dir"):
            stack.enter_context(running_stores(NO_URLS, tmp_path / "file"))

        no_cache = replace(NO_URLS, binaries="fetch", cache_dir=str(tmp_path / "file"))
        with pytest.raises(Unavailable, match=r"(?s)Could not fetch postgresql.*TURNLOG_DATABASE_URL"):
            stack.enter_context(running_stores(no_cache, tmp_path / "data"))

        with pytest.raises(Unavailable, match=r"(?s)Redis did not start.*no-such-setting"):
            stack.enter_context(using(Redis(tmp_path / "redis", config=["no-such-setting 1"])))
