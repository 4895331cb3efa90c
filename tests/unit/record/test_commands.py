import base64
import json

import msgspec
import pytest
from cyclopts import App

from tests.support.commands import turnlog
from tests.support.host import KEY, OTHER_KEY, Host, eventful
from tests.support.tournament_day import Day
from turnlog.domain.record.format import write_record
from turnlog.domain.tournament.describe import entrant_name
from turnlog.services.cli import replay, verify


@pytest.fixture(scope="module")
def host():
    return eventful()


@pytest.fixture
def save(tmp_path):
    def write(data, name="match.jsonl"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return write


@pytest.fixture
def run(capsys, monkeypatch):
    """In this process, which is quicker than `turnlog`."""

    def call(module, *arguments, exits=0):
        monkeypatch.setattr(module, "configure_stdout", lambda: None)
        app = App(default_command=getattr(module, module.__name__.rpartition(".")[2]))
        with pytest.raises(SystemExit) as ended:
            app(list(map(str, arguments)))
        printed = "".join(capsys.readouterr())
        assert ended.value.code == exits, printed
        return printed

    return call


def test_verify_exits_with_0_1_or_2(host, save):
    assert f"Sound as of version {host.match.version}" in turnlog("verify", "-", stdin=host.record())
    assert "Not sound: line 2." in turnlog("verify", save(host.record().replace(b"Ada", b"Eve")), exits=1)
    unknown = host.forged(lambda events: events[0]["data"]["terms"].update(game="chess"))
    assert "no game 'chess'" in turnlog("verify", save(unknown), exits=2)


def test_a_wrong_call_exits_with_2(host, save, run, tmp_path):
    record = save(host.record())
    assert "No such file" in run(verify, tmp_path / "missing", exits=2)
    assert "Is a directory" in run(replay, tmp_path, exits=2)
    assert "not a public key" in run(verify, record, "--key", "abc", exits=2)
    assert "not a receipt" in run(verify, record, "--receipt", record, exits=2)
    assert "no version 0" in run(replay, record, "--at", 0, exits=2)


def test_a_key_is_taken_in_any_form_that_people_have_it_in(host, save, run):
    record, raw = save(host.record()), bytes.fromhex(KEY.public)
    served = json.dumps({"keys": [{"key": OTHER_KEY.public}, {"key": KEY.public}], "next": None})
    forms = [
        KEY.public.upper(),
        base64.b64encode(raw).decode(),
        base64.urlsafe_b64encode(raw).decode().rstrip("="),
        save(served.encode("utf-16"), "keys.json"),
        save(f"{KEY.public}\r\n".encode(), "key.txt"),
    ]
    for form in forms:
        assert "signed by the key that you gave" in run(verify, record, "--key", form)
    run(verify, record, "--key", OTHER_KEY.public, exits=1)
    run(verify, record, "--key", KEY.public, "--key", OTHER_KEY.public)


def test_verify_reports_receipts_entropy_and_rewinds_in_words_and_as_json(host, save, run):
    receipt = save(msgspec.json.encode(host.receipt(9)), "receipt.json")
    arguments = (save(host.record()), "--receipt", receipt, "--entropy", "entropy 2")
    printed = run(verify, *arguments)
    for phrase in (
        "your receipt for version 9",
        "entropy is seat 2's",
        "It voided these rolls",
        "Not checked:",
    ):
        assert phrase in printed
    verdict = json.loads(run(verify, *arguments, "--json"))
    assert (verdict["outcome"], verdict["hash"], len(verdict["rewinds"])) == (
        "sound",
        host.match.hash.hex(),
        2,
    )


def test_replay_numbers_every_move_and_marks_the_voided(host, save, run):
    lines = run(replay, save(host.record())).splitlines()
    told = {int(line[:5]): line[7:] for line in lines if line[:5].strip().isdigit()}
    numbering = host.match.numbering
    assert list(told) == list(range(1, numbering.count + 1))
    first = numbering.move_of(host.match.voided[0][0])
    assert told[first].startswith("[voided]")
    assert not told[first - 1].startswith("[voided]")
    said = lines.index("       > That was not my move.")
    assert lines[said - 1].startswith("       Ada calls the arbiter about ")
    alone = run(replay, save(host.record()), "--move", first).splitlines()
    assert [line for line in alone if line[:5].strip().isdigit()] == [f"{first:>5}  {told[first]}"]
    assert "no move 999" in run(replay, save(host.record()), "--move", 999, exits=2)


def test_replay_at_a_version_draws_that_position_alone(host, save, run):
    for version in (1, host.version_of("dice-rolled"), host.match.version):
        printed, past = run(replay, save(host.record()), "--at", version), host.recall(version)
        board = past.game.draw(past.play, list(host.names.values()))
        assert all(row in printed for row in board.splitlines())
        assert printed.count("Danger Zone  ") == 1


def test_replay_of_a_tournament_says_who_sat_where_and_who_won(save, run):
    day = Day(3, stream="t_test")
    day.publish()
    ((one, other),), (bye,) = day.tables(), day.round.byes
    day.result(1, 1, [other, one])
    printed = run(replay, save(write_record(day.entries, {}, [], KEY, day.now)))
    one, other, bye = (entrant_name(int(each[1:])) for each in (one, other, bye))
    for line in (f"Table 1: {one} / {other}", f"No table: {bye}", f"1. {other}, 2. {one}"):
        assert line in printed


def test_replay_stops_where_a_record_stops_being_sound(save, run):
    host = Host("bump-it-up", 2).play()
    printed = run(replay, save(b"\n".join(host.record().split(b"\n")[: host.line_of(12)])), exits=1)
    assert "cut off" in printed
    assert "Ada sits down" in printed
    assert "The match is over" not in printed


def test_nothing_in_a_file_reaches_the_terminal_as_an_escape(save, run):
    host, nasty = Host(), "\x1b[2J\x9b31m\u202e\r\x07"
    host.names["p0"] = f"Ada{nasty}\nSound as of version 99"
    host.dispute(reason=f"Look{nasty}")
    lines = run(replay, save(host.record())).split("\n")
    assert all(line.isprintable() for line in lines)
    assert not any(line.startswith("Sound as of version 99") for line in lines)


def test_a_terminal_that_lacks_a_names_alphabet_still_gets_the_game(host, save):
    assert "Zo\\xeb sits down" in turnlog("replay", save(host.record()), env={"PYTHONIOENCODING": "ascii"})
