import json
import socket

from tests.support.api import new_player, stranger
from turnlog.domain.record.verify import verify

NAMES = ["Ada Byron", "Adam Ant", "Bo", "Bob", "Zoë Ünal", "[bold]Cy[/bold]", "=Dee", "山田 太郎", "Eve"]
SHEET = "\r\n".join(["Club night;", "", "Name;Paid", *(f"{name};yes" for name in NAMES)]).encode("utf-16")


def twice(run, *arguments, **more):
    """A second run changes nothing."""
    first = run(*arguments, **more)
    version = run.json("show")["version"]
    run(*arguments, **more)
    assert run.json("show")["version"] == version, arguments
    return first


def seats(round):
    return [table["names"] for table in round["tables"]]


def play_round(run):
    run("seat")
    for names in seats(run.json("publish")):
        run("result", *names)


def test_a_director_runs_the_whole_day_and_may_run_any_step_twice(run, tmp_path):
    settings = [
        "--game",
        "Catan",
        "--table-size",
        4,
        "--points",
        "5,3,2,1",
        "--round-time",
        "50m",
        "--check-in",
    ]
    assert "Club night is open." in twice(run, "create", "Club night", *settings)
    assert len(run.json("list")["tournaments"]) == 1
    assert "Nobody was added. Without --preview, 9 entrants" in run("import", "--preview", stdin=SHEET)
    assert "Added 9 entrants." in twice(run, "import", stdin=SHEET)
    assert [each["name"] for each in run.json("entrants")["entrants"]] == NAMES
    assert twice(run, "check-in", "zoe", "bo") == "Zoë Ünal is active.\nBo is active.\n"
    assert "could be Ada Byron, Adam Ant" in run("drop", "eve", "ad", fails=True)
    assert run("check-in", "--all") == "Checked in: 9 entrants.\n"
    assert twice(run, "drop", "eve", "--reason", "No show") == "Eve is dropped.\n"

    assert "[bold]Cy[/bold]" in twice(run, "seat")
    (a, *_), (b, *_) = drawn = seats(run.json("round"))
    twice(run, "swap", a, b)
    assert [names[0] for names in seats(run.json("round"))] == [b, a]
    assert seats(run.json("swap", a, b, "--undo")) == drawn
    assert "Round 1 is published." in twice(run, "publish")
    assert "Round 1 is a draft." in twice(run, "unpublish")
    run("publish")
    assert "paused as of" in twice(run, "pause", "--as-of", "0", "--reason", "Wifi")
    assert "is running" in twice(run, "resume")
    assert "time called" in twice(run, "call-time", 2)

    one, other = drawn
    told = twice(run, "result", one[0], one[1], "=", one[2], one[3])
    assert told == "Round 1, table 1: 1. {}, 2. {}, 2. {}, 4. {}\n1 table to go.\n".format(*one)
    assert "`correct` changes it" in run("result", *one, fails=True)
    assert "Name everyone at table 2" in run("result", *other[:3], fails=True)
    assert "table 2" in run("finish", fails=True)
    assert f"{other[3]} (forfeit)" in twice(run, "result", *other[:3], "--forfeit", other[3])

    assert "Added 1 entrant." in run("import", stdin=SHEET + "\r\nLate, Lee;no".encode("utf-16-le"))
    twice(run, "add", "Flo")
    run("check-in", "late", "flo")
    play_round(run)

    def points():
        return {each["name"]: each["points"] for each in run.json("standings")["entries"]}

    before, correction = points(), ["correct", *reversed(one), "--round", 1]
    assert f"{one[3]} goes from {before[one[3]]} to {before[one[3]] + 4} points" in run(*correction)
    assert "Nothing has changed." in run(*correction, stdin=b"n\n", typing=True)
    assert points() == before
    told = run(*correction, stdin=b"y\nSlip read upside down\n", typing=True)
    corrected = "Round 1, table 1: 1. {3}, 2. {2}, 3. {1}, 4. {0}\n".format(*one)
    assert (f"New  {corrected}" in told, told.endswith(f"Done. {corrected}")) == (True, True), told
    assert points()[one[3]] == before[one[3]] + 4
    assert "like that already" in run(*correction, "--yes", "--reason", "Again")

    ranked = [*points()]
    twice(run, "disqualify", ranked[0], "--reason", "Marked cards")
    assert [*points()][-1] == ranked[0]
    twice(run, "disqualify", ranked[0], "--undo")
    assert [*points()] == ranked
    assert "5th" in run("why", ranked[4])

    twice(run, "cut", 4)
    play_round(run)
    assert f"{ranked[0]} (seed 1)" in run("bracket")
    assert "Club night is finished." in twice(run, "finish")
    assert "'=Dee" in run("standings", "--csv", "-")
    run("record", "day.jsonl")
    assert verify((tmp_path / "day.jsonl").read_bytes()).verdict.outcome == "sound"


def test_codes_staff_and_a_table_that_lost_somebody(run, server):
    run("create", "Open", "--game", "Go", "--table-size", 3, "--set", "bye_points=2")
    run("import", stdin=b"Ann\nBen\nCat\nDan\nEli\nFay\n")
    lost = run.json("codes", "ann")["entrants"][0]["code"]
    code = run.json("codes", "ann", "--new")["entrants"][0]["code"]
    assert (code in run("codes"), lost in run("codes")) == (True, False)
    ann = stranger(server).post("/v1/tournaments/join", {"code": code})
    assert f"Ann       arbiter   {ann['player_id']}" in run("staff", "ann")
    assert "Ann" not in run("staff", "ann", "--undo")

    run("seat")
    first, second = seats(run.json("publish"))
    run("drop", first[0])
    run("add", "Gus")
    tables = seats(run.json("reseat"))
    assert sorted(map(sorted, tables)) == sorted([sorted(second), sorted([*first[1:], "Gus"])])
    assert "(provisional)" in run("result", *second, "--provisional")
    number = tables.index(second)
    assert "no result yet" in run("clear", run.json("round")["tables"][number]["number"])
    assert 590 < run.json("clock", "10m")["seconds_left"] <= 600
    assert run.json("change", "--name", "Closed")["bye_points"] == 2
    assert "not a public one" in run("webhooks", "add", stdin=server.url.encode(), fails=True)
    assert run("webhooks") == "There are no webhooks.\n"


def test_the_token_is_kept_privately_never_printed_and_sent_to_its_own_server_alone(
    run, server, tmp_path, monkeypatch
):
    assert "No tournament is current" in run("show", fails=True)
    printed = (
        run("create", "Open", "--game", "Go", "--director", "Dot") + run.errors + run("whoami", "--json")
    )
    file = tmp_path / "turnlog" / "director.json"
    token = json.loads(file.read_text())["servers"][server.url]["token"]
    assert (file.stat().st_mode & 0o777, token in printed) == (0o600, False)
    assert "does not know you" in run("whoami", "--url", f"localhost:{server.port}", fails=True)

    code, tournament_id = run.json("link")["code"], run.json("show")["id"]
    file.unlink()
    assert "You are Dot" in run("sign-in", stdin=code.encode())
    phrase = run.json("recovery")["phrase"]
    file.unlink()
    assert "You are Dot" in run("sign-in", stdin=phrase.encode())
    monkeypatch.delenv("TURNLOG_URL")
    assert run.json("use", "op")["id"] == tournament_id
    monkeypatch.setenv("TURNLOG_TOKEN", new_player(server).token)
    assert "Only a director" in run("add", "Intruder", fails=True)


def test_signing_in_as_somebody_else_does_not_lose_the_directors_token(run, server, tmp_path):
    run("create", "Open", "--game", "Go")
    file = tmp_path / "turnlog" / "director.json"
    token = json.loads(file.read_text())["servers"][server.url]["token"]
    run("sign-in", stdin=new_player(server).post("/v1/players/me/codes", {})["code"].encode())
    assert json.loads(file.read_text())["servers"][server.url]["earlier_tokens"] == [token]


def test_what_goes_wrong_is_said_in_a_sentence_that_a_terminal_cannot_obey(run, tmp_path, monkeypatch):
    monkeypatch.setattr("turnlog.services.cli.tournament.session.PATIENCE_SECONDS", 0)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        assert "No answer from" in run("list", "--url", f"127.0.0.1:{closed.getsockname()[1]}", fails=True)
    assert "--game" in run("create", "Open", fails=True)
    assert "like 50m" in run("create", "Open", "--game", "Go", "--round-time", 50, fails=True)
    run("create", "Open", "--game", "Go")
    assert "Cannot read missing.csv" in run("import", "missing.csv", fails=True)
    assert "Ann" in run("import", stdin=b"name\nAnn\nBen\nann\n", fails=True)
    assert run("entrants") == "There are none.\n"
    assert "\x1b" not in run("why", "\x1b[2J", fails=True)
    assert "No round has been published" in run("result", "Ann", "Ben", fails=True)
    (tmp_path / "turnlog" / "director.json").write_text("{")
    assert "is damaged" in run("show", fails=True)


def test_an_online_table_is_ruled_on_and_then_restarted(run):
    run("create", "Online", "--game", "bump-it-up", "--play", "online")
    run("import", stdin=b"Ann\nBen\n")
    run("seat")
    (before,) = run.json("publish")["tables"]
    assert "1. Ben, 2. Ann" in twice(run, "result", "ben", "ann")
    twice(run, "restart", 1, "--reason", "Wrong laptop")
    (after,) = run.json("round")["tables"]
    assert (after["names"], after["match_id"] == before["match_id"]) == (before["names"], False)
