"""Programs that were written against a release run unchanged. See tests/fixtures/README.md."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from tests.support.api import stranger
from tests.support.example_game import install_pig
from tests.support.release import RELEASES, addresses, frozen, openapi
from turnlog.services.client import Client, Refused

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def python(*arguments, cwd, env=None):
    command = [sys.executable, "-B", *map(str, arguments)]
    done = subprocess.run(command, cwd=cwd, env=os.environ | (env or {}), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_every_route_takes_and_gives_what_it_did(release, start_server, tmp_path):
    server = start_server(env=install_pig(tmp_path, shutil.copytree(release / "pig", tmp_path / "pig")))
    assert openapi.breaks(frozen(release, "openapi"), stranger(server).get("/openapi.json")) == []


def test_every_metric_is_still_served(release, server):
    assert addresses.metric_breaks(frozen(release, "metrics"), addresses.metrics(stranger(server))) == []


def test_the_bot_of_its_manual_plays_a_match(release, server, tmp_path):
    assert re.fullmatch(r"Places: \[[12], [12]\]\n", python(release / "bot.py", server.url, cwd=tmp_path))


def test_its_example_game_passes_todays_suite(release, tmp_path):
    pig = shutil.copytree(release / "pig", tmp_path / "pig")
    printed = python("-m", "pytest", "--disable-plugin-autoload", cwd=pig, env=install_pig(tmp_path, pig))
    assert re.search(r"= \d+ passed in", printed)


async def test_the_client_and_its_refusals_keep_the_attributes_that_no_signature_shows(release, server):
    async with Client(server.url) as client:
        id = await client.register("Returning")
        match = await client.join((await client.create("bump-it-up", 2)).id)
        assert client.entropy.keys() == {match.id}
    async with Client(server.url, client.token) as again:
        assert (await again.request("GET", "/v1/players/me"))["id"] == id
        with pytest.raises(Refused) as refused:
            await again.create("bump-it-up", 9)
    assert (refused.value.status, refused.value.slug) == (400, "malformed")
    assert "seats" in refused.value.detail
