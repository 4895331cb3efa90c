import shutil

import pytest

from tests.support.api import Caller, admin, play
from tests.support.commands import turnlog
from tests.support.example_game import install_pig
from tests.support.receiver import Receiver
from tests.support.release import RELEASES, dump, frozen
from tests.support.server import Server
from tests.support.waiting import eventually


class Upgraded:
    """Today's server on a release's database, and the people who held its tokens."""

    def __init__(self, notes, server, receiver, env):
        self.notes, self.server, self.receiver, self._env = notes, server, receiver, env
        self.admin = admin(server)
        self.callers = {id: Caller(server.url, token, id) for id, token in notes["tokens"].items()}
        self.players = [self.callers[id] for id in notes["players"]]
        # These two are read now, before any test plays on.
        self.standings = {
            name: eventually(lambda each=each: self.admin.get(f"{each['path']}/standings"))["entries"]
            for name, each in notes["tournaments"].items()
        }
        self.leaderboard = eventually(lambda: self.admin.get("/v1/leaderboards/shape-up")["entries"])

    def match(self, name):
        return self.admin.get(self.notes["matches"][name]["path"])

    def play(self, match, moves=None):
        return play(match, [self.callers[id] for id in match["players"]], moves)

    def turnlog(self, *arguments, env=None, **more):
        return turnlog(*arguments, settings=self.server.settings, env=self._env | (env or {}), **more)

    def assert_sound(self, path):
        record = self.admin.send("GET", f"{path}/record").raise_for_status().content
        verdict = self.admin.post("/v1/records/check", content=record)["verdict"]
        assert verdict["outcome"] == "sound", verdict


@pytest.fixture(scope="module", params=RELEASES, ids=lambda folder: folder.name)
def upgraded(request, stores, tmp_path_factory):
    """Shared by a module's tests, so each of them plays on in matches of its own."""
    release, folder = request.param, tmp_path_factory.mktemp("upgraded")
    env = install_pig(folder, shutil.copytree(release / "pig", folder / "pig"))
    env |= {"TURNLOG_WEBHOOKS_PRIVATE": "allow"}
    with stores.fresh_database() as url, Receiver() as receiver:
        dump.load(release / "database.sql.gz", url, receiver.url)
        with Server(stores.settings_on(url), folder, env=env) as server:
            upgraded = Upgraded(frozen(release, "database"), server.start(), receiver, env)
            yield upgraded
            assert "Traceback" not in server.log()
            upgraded.turnlog("audit")  # Last, so that it covers all that the tests added.
