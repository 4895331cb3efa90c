"""Three events as people run them, from the terminal."""

import csv
from pathlib import Path

from turnlog.domain.record.verify import verify


def enter(run, count):
    run("import", stdin="\n".join(f"Player {number:02}" for number in range(1, count + 1)).encode())


def play(run, words):
    """`words` gives what is typed for a table's names."""
    run("seat")
    tables = [table["names"] for table in run.json("publish")["tables"]]
    return tables, [run("result", *words(names)) for names in tables]


def finish(run):
    final = run("finish")
    run("record", "record.jsonl")
    assert verify(Path("record.jsonl").read_bytes()).verdict.outcome == "sound"
    return final


def test_a_catan_qualifier(run):
    run("create", "Qualifier", "--preset", "catan", "--rounds", 3, "--starts-at", "2027-03-14 09:30")
    assert "Starts    2027-03-14 09:30" in run("change", "--set", 'later_stages=[{"cut":8,"advance":2}]')
    enter(run, 35)
    run("add", "Łukasz", "--apart", "Nowaks", "--fixed-table", 1), run("add", "Ola")
    assert "Nowaks" in run("edit", "ola", "--apart", "Nowaks")
    assert "Łukasz" in run("edit", "lukasz", "--seed", 1)

    def slip(names):
        return [f"{name}:{score}" for name, score in zip(names, ("7", "10", "7+", "4"), strict=False)]

    for _ in range(3):
        tables, (said, *_) = play(run, slip)
        assert ("Łukasz" in tables[0], "Ola" in tables[0]) == (True, False)
        assert "1. {1} (10), 2. {2} (7), 3. {0} (7)".format(*tables[0]) in said
    wrong = [*slip(tables[0])[1:], f"{tables[0][0]}:6"]
    assert "is in already" in run("result", *wrong, fails=True)
    assert f"{tables[0][0]} (6)" in run("correct", *wrong, "--yes", "--reason", "Misread")
    play(run, slip)
    ((_, winner, *_),), _ = play(run, slip)
    assert finish(run).splitlines()[2].split()[: len(winner.split()) + 3] == [
        "1",
        *winner.split(),
        "Final:",
        "1st",
    ]
    run("export")
    assert (
        len(list(csv.DictReader(Path("results.csv").read_text("utf-8-sig").splitlines()))) == 3 * 37 + 8 + 4
    )


def test_a_card_game_swiss(run):
    run("create", "Friday", "--game", "Cards", "--points", "3,1,0", "--best-of", 3, "--rounds", 3)
    enter(run, 21)
    assert run("bye", "player 01") == "Player 01 has a bye in round 1, for 3 points.\n"
    tables, said = play(run, lambda names: [*names, "1-1-1"])
    assert "1. {}, 1. {}, 1-1-1 in games".format(*tables[0]) in said[0]
    for _ in range(2):
        assert run("adjust", "player 01", "-0,5", "--reason", "Late") == "Player 01: -0.5, Late\n"
    assert [entry["points"] for entry in run.json("standings")["entries"]] == [2.5] + [1] * 20
    assert "Nothing has changed." in run("cut", 8, stdin=b"n\n", typing=True)
    assert "after 1 of its 3 rounds" in run.errors
    run("cut", 8)
    assert "1 of 3" in run("cut", "--undo")
    tables, said = play(run, lambda names: [*names, "1-2"])
    assert "1. {1}, 2. {0}, 2-1 in games".format(*tables[0]) in said[0]
    play(run, lambda names: [*names, "2-0"])
    assert "with a match for third place" in run("cut", 8, "--third-place")
    for _ in range(3):
        tables, _ = play(run, lambda names: [*names, "2-1"])
    top = finish(run).splitlines()[2:6]
    places = ("Final: 1st", "Final: 2nd", "Third place: 3rd", "Third place: 4th")
    assert all(
        f"{name}  {place}" in line
        for name, place, line in zip(tables[0] + tables[1], places, top, strict=True)
    )


def test_a_club_cup(run):
    run("create", "Cup", "--preset", "chess", "--format", "round-robin", "--groups", 4, "--cut", 8)
    enter(run, 16)
    play(run, sorted)
    assert run("annul", "player 01") == "Player 01 is dropped, and their games are annulled.\n"
    play(run, sorted), play(run, sorted)
    assert [line.split() for line in run("crosstable").splitlines()[:3]] == [
        ["Group", "1"],
        ["Rank", "Name", "1", "2", "3", "4", "Points"],
        ["1", "Player", "08", "x", "1", "1", ".", "2"],
    ]
    assert [len(play(run, sorted)[0]) for _ in range(3)] == [4, 2, 1]
    assert "Player 02  Final: 1st" in finish(run)
    assert "Add --yes" in run("delete", fails=True)
    assert run("delete", "--yes") == "Cup is deleted.\n"
