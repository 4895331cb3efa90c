import signal
import socket
from contextlib import ExitStack

import httpx
import pytest

from tests.support.processes import command_lines, family, living, matching
from tests.support.server import Server
from tests.support.stores import sql
from tests.support.waiting import eventually
from turnlog.infra.local.postgres import Postgres
from turnlog.infra.local.sharing import using
from turnlog.infra.settings import Settings

WORKER = "turnlog.services.server.child"


@pytest.fixture
def on_its_own_stores(tmp_path):
    """Makes servers that are given no URL and no token, all on one data directory."""
    with ExitStack() as stack:
        yield lambda *flags: stack.enter_context(
            Server(Settings(), tmp_path, flags=["--data-dir", "my data", *flags])
        )


def open_a_match(server):
    token = httpx.post(f"{server.url}/v1/players", json={"name": "Ada"}).json()["token"]
    body, headers = {"game": "bump-it-up", "seats": 2}, {"Authorization": f"Bearer {token}"}
    return "/v1/matches/" + httpx.post(f"{server.url}/v1/matches", json=body, headers=headers).json()["id"]


def test_ctrl_c_leaves_no_process_and_neither_it_nor_sigkill_loses_anything(on_its_own_stores, tmp_path):
    server = on_its_own_stores("--demo").start()
    before_ctrl_c = open_a_match(server)
    eventually(lambda: httpx.get(f"{server.url}/v1/matches?status=running").json()["matches"])
    processes = family(server.process.pid)
    token_file = tmp_path / "my data" / "admin-token"
    token = token_file.read_text().strip()
    assert not [line for line in command_lines(processes).values() if token in line]

    with httpx.stream("GET", f"{server.url}{before_ctrl_c}/feed", timeout=60) as feed:
        lines = feed.iter_lines()
        assert any(line.startswith("data:") for line in lines)
        assert server.stop(signal.SIGINT) == 0
        assert list(lines)[-1] == "", "The feed ends in good order."
    assert not living(processes)
    assert server.log().splitlines() == [
        f"Turnlog is ready at {server.url}",
        f"The admin token is in {token_file}",
        "Press Ctrl-C to stop.",
    ]
    assert token_file.stat().st_mode & 0o777 == 0o600
    assert (tmp_path / "my data" / "demo-bots.json").exists()

    server.flags.remove("--demo")
    server.start()
    before_sigkill = open_a_match(server)
    processes = family(server.process.pid)
    server.kill()
    eventually(lambda: not living(processes))

    server.start()
    assert [httpx.get(server.url + match).status_code for match in (before_ctrl_c, before_sigkill)] == [
        200,
        200,
    ]
    assert token_file.read_text().strip() == token


def test_two_servers_start_at_once_on_one_new_data_directory_and_either_may_leave(on_its_own_stores):
    first, second = on_its_own_stores().start(wait=False), on_its_own_stores().start(wait=False)
    match = open_a_match(first.wait_until_ready())
    processes = family(first.process.pid) + family(second.wait_until_ready().process.pid)

    assert first.stop() == 0
    assert httpx.get(second.url + match).status_code == 200
    assert second.stop() == 0
    assert not living(processes)


def test_a_dead_worker_is_replaced_and_workers_die_with_their_parent(start_server):
    server = start_server(flags=["--workers", "2"])
    match = open_a_match(server)
    originals = matching(family(server.process.pid), WORKER)
    assert len(originals) == 2

    for worker in originals:
        worker.kill()
    eventually(lambda: httpx.get(server.url + match, timeout=30).status_code == 200)
    workers = eventually(lambda: len(new := matching(family(server.process.pid), WORKER)) == 2 and new)
    assert not set(workers) & set(originals)

    server.kill()
    eventually(lambda: not living(workers))


def test_a_taken_port_is_refused_before_anything_starts(on_its_own_stores, tmp_path):
    server = on_its_own_stores()
    with socket.create_server(("127.0.0.1", server.port)):
        assert server.start(wait=False).process.wait(60) == 1

    assert server.log().startswith(f"turnlog: Port {server.port} is already in use.")
    assert not (tmp_path / "my data").exists()


def test_a_stop_in_the_middle_of_a_first_start_leaves_nothing_in_the_way(on_its_own_stores, tmp_path):
    server = on_its_own_stores().start(wait=False)
    eventually(lambda: list(tmp_path.glob("my data/postgres/data*/PG_VERSION")), timeout=200)
    processes = family(server.process.pid)

    assert server.stop() == 0
    eventually(lambda: not living(processes))

    with using(Postgres(tmp_path / "my data" / "postgres")) as postgres:
        assert sql(postgres.url, "SELECT current_database()")[0][0] == "turnlog"


def test_it_listens_on_loopback_only(server):
    listening = [each for each in family(server.process.pid)[0].net_connections() if each.status == "LISTEN"]

    assert [each.laddr for each in listening] == [("127.0.0.1", server.port)]
