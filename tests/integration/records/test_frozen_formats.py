"""What an earlier release wrote must work in this one. See tests/fixtures/README.md before changing any."""

import json

import msgspec
import pytest

from tests.support import outside_checker
from tests.support.api import play, stranger
from tests.support.freeze import FIXTURES, facts
from tests.support.history import faults_in, restore_to
from tests.support.signing_caller import SigningCaller, get_ready
from tests.support.waiting import eventually
from turnlog.domain.match.evolve import replay
from turnlog.domain.match.formats import FORMATS
from turnlog.domain.record.receipt import read_receipt
from turnlog.domain.record.transcript import match_transcript, tournament_transcript
from turnlog.domain.record.verify import Evidence, verify

STILL_HIDDEN = ("liars-dice-unfinished", "goofspiel-unfinished")


@pytest.fixture(params=FORMATS)
def folder(request):
    return FIXTURES / f"format-{request.param}"


@pytest.fixture
def index(folder):
    return json.loads((folder / "index.json").read_bytes())


def known(index, name):
    return Evidence([index["key"]], [read_receipt(json.dumps(index["streams"][name]["receipt"]).encode())])


def test_every_frozen_record_verifies_and_replays(folder, index):
    streams = {name: each for name, each in index["streams"].items() if not name.endswith(STILL_HIDDEN)}
    assert {file.stem for file in folder.glob("*.jsonl")} == streams.keys() != set()
    for name, stream in streams.items():
        data = (folder / f"{name}.jsonl").read_bytes()
        verdict, record = verify(data, known(index, name))
        assert verdict.outcome == "sound", f"{name}: {verdict.summary}"
        outside_checker.check_record(data)
        if verdict.kind == "match":
            match = replay(record.entries)
            position = msgspec.json.decode(msgspec.json.encode(match.game.view(match.play)))
            assert stream["facts"]["position"].items() <= position.items()
            told, expected = match_transcript(record, verdict.version, "moves"), stream["facts"]["names"][0]
        else:
            told, expected = (
                tournament_transcript(record, verdict.version),
                stream["facts"]["standings"][0]["name"],
            )
        assert expected in "\n".join(told)


def test_every_way_of_seating_still_gives_the_rounds_that_it_gave(folder):
    verdicts = {file.stem: verify(file.read_bytes()).verdict for file in folder.glob("seatings/*.jsonl")}
    assert verdicts
    assert {name: verdict.summary for name, verdict in verdicts.items() if verdict.outcome != "sound"} == {}


def test_the_frozen_database_restores_and_play_goes_on(folder, index, settings, start_server):
    restore_to(settings, folder / "database.backup")
    server = start_server(settings)
    reader = stranger(server)
    callers = {player: SigningCaller(server.url, token, player) for player, token in index["tokens"].items()}
    for name, stream in index["streams"].items():
        path = stream["path"]
        if name.endswith("-unfinished"):
            match = reader.get(path)
            assert match["position"] == stream["facts"]["position"]
            players = [callers[player] for player in match["players"]]
            if match["signed"]:  # A restore brings a new seed, which needs new chains.
                match = eventually(lambda path=path: (now := reader.get(path))["chain_due"] and now)
            match = play(get_ready(match, players), players)
            assert (match["status"], match["out"]) == ("finished", [])
            assert "clock-expired" not in [event["type"] for event in reader.events(match)]
        elif stream["facts"].get("status") == "running":  # Its new seed has moved its version on.
            assert reader.get(path)["position"] == stream["facts"]["position"]
        else:
            assert eventually(lambda path=path: facts(reader, path)) == stream["facts"], name
        verdict = verify(reader.send("GET", f"{path}/record").content, known(index, name)).verdict
        assert verdict.outcome == "sound", f"{name}: {verdict.summary}"
    director, path = list(callers.values())[-1], index["streams"]["tournament-at-tables"]["path"]
    assert len(director.put(f"{path}/rounds/3")["tables"]) == 2
    assert director.patch(path, {"listed": False})["listed"] is False
    assert path.rpartition("/")[2] not in [
        each["id"] for each in reader.get("/v1/tournaments")["tournaments"]
    ]
    director.delete(path)
    reader.refused("not-found", "GET", path), director.refused("not-found", "PUT", f"{path}/rounds/3")
    verdict, record = verify(reader.send("GET", f"{path}/record").content)
    assert (verdict.outcome, record.texts) == ("sound", {})
    eventually(lambda: len(reader.get("/v1/leaderboards/shape-up")["entries"]) == 3)
    assert faults_in(server.database_url) == []
