"""What the pages of a tournament say, read with no browser."""

import re
from html import unescape

from tests.support.hall import Hall


def read(hall, path, by=None):
    answer = (by or hall.director).send("GET", f"/tournaments/{hall.id}{path}")
    assert answer.status_code == 200, path
    main = answer.text.split("<main")[1].split("</main>")[0]
    return " ".join(unescape(re.sub(r"<[^>]*>", " ", main)).split())


def test_a_finals_places_stand_beside_the_points_on_screen_paper_and_projector(server):
    hall = Hall(server, 4, rounds=2, later_stages=[{"cut": 2}])
    hall.play(1), hall.play(2)
    (final,) = hall.publish(3)["tables"]
    hall.result(final, dict(zip(final["entrants"], (2, 1), strict=True)))
    second, first = final["names"]
    for path in ("", "/standings", "/print/standings", "/projector"):
        assert re.search(f"1 {first} Final: 1st 1 .*2 {second} Final: 2nd 2 ", read(hall, path)), path


def test_groups_have_their_own_standings_and_crosstables(server):
    hall = Hall(server, 6, format="round-robin", groups=2, preset="scrabble", later_stages=[{"cut": 2}])
    for table in hall.publish(1)["tables"]:
        scores = dict(zip(table["entrants"], (400, 350), strict=True))
        hall.put(f"/rounds/1/tables/{table['number']}/result", {"scores": scores})
    winner, loser = table["names"]
    standings = read(hall, "/standings")
    assert f"Group 2 1 {winner} 1 50 1 The top 1 go through" in standings
    assert "by lot" not in standings
    assert re.search(f"1 {winner} 1 400–350 1 .* {loser} 0 350–400 0", read(hall, "/crosstable"))
    assert "Score Initials" in read(hall, "/print/slips")
    hall.post(f"/entrants/{table['entrants'][0]}/annul")
    assert f"{winner} Annulled" in read(hall, "/standings")
    assert "count for nobody" in read(hall, f"/entrants/{table['entrants'][0]}")


def test_an_entrant_is_told_by_when_to_sit_and_no_page_speaks_of_ids_or_versions(server):
    hall = Hall(server, 3, play="online", join_seconds=600)
    hall.add("Robbie", bot="random"), hall.claim(*hall.entrants[:3])
    player, own = hall.players[hall.ids[0]], f"/entrants/{hall.ids[0]}"
    assert "You then have 10 min to sit down" in read(hall, own, player)
    hall.publish(1)
    assert re.search(
        "Sit down by .* Why this table\\? The first round is drawn by lot", read(hall, own, player)
    )
    for path in (own, "", "?at=2", "/desk", "/entrants", "/history", "/settings", "/print/standings"):
        assert not re.search(r"\b[etpm]_\w{8}|\b[Vv]ersion\b", read(hall, path)), path
