"""A league from the terminal."""

from functools import partial


def test_a_league_is_run_from_the_roster_to_the_table(run):
    season = partial(run, group="season")
    assert "the best 2 evenings" in season("create", "Winter League", "--best", 2, "--place-points", "10,6,1")
    assert "Added 3 members." in season("import", stdin=b"Name\nAda Lovelace\nBo\nJohn\n")
    assert "--game" in season("evening", fails=True)
    season("evening", "--preset", "chess", "--rounds", 1)
    assert "2 of 3 are here." in season("tick", "ada", "john")
    for evening in range(3):
        if evening:
            season("evening")
            assert f"evening {evening + 1} is open" in season("evening")
            season("tick", "ada", "bo")
            season("tick", "bo", "--undo")
            run("add", "Jon")
        run("seat")
        run("publish")
        run("result", "jo", "ada")
        run("finish")
    season("merge", "jon", "john")
    table = [
        (each["name"], each["points"], each["events"])
        for each in run.json("standings", group="season")["entries"]
    ]
    assert table == [("John", 20, 3), ("Ada Lovelace", 12, 3)]
    assert "John is 1st, with 20 points." in season("member", "john")
    assert "1,John,20,3," in season("export")
    assert "Jon is a member of their own again." in season("merge", "jon", "--undo")
    season("erase", "ada", "--yes")
    assert "Ada" not in season("roster") + run("standings")
