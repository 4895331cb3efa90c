"""A scoresheet for a real table of a tournament."""

from tests.support import bump_positions
from tests.support.api import new_player
from tests.support.hall import Hall
from tests.support.waiting import eventually
from turnlog.domain.record.bundle import verify_file
from turnlog.domain.record.transcript import match_transcript
from turnlog.domain.record.verify import verify

TABLE = "/rounds/1/tables/1"
START = {"position": bump_positions.position("a1=R3 b1=G2")}


def seated(server):
    hall = Hall(server, 2, game="Bump it up")
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    return hall, table["entrants"], [hall.players[entrant] for entrant in table["entrants"]]


def test_its_end_is_the_scorers_report_and_an_undo_takes_that_back(server):
    hall, entrants, (scorer, other) = seated(server)
    hall.refused("forbidden", "POST", f"{TABLE}/scoresheet", START, by=new_player(server))
    hall.refused("malformed", "POST", f"{TABLE}/scoresheet", START | {"entrants": entrants[:1] * 2})
    asked = (f"{hall.path}{TABLE}/scoresheet", START | {"entrants": entrants[::-1]})
    match = scorer.post(*asked, key="once")
    assert scorer.post(*asked, key="once")["id"] == match["id"] == hall.get(TABLE)["scoresheet_id"]
    assert match["names"] == hall.get(TABLE)["names"][::-1]
    hall.refused("conflict", "POST", f"{TABLE}/scoresheet", START, by=other)

    with hall.public.feed(f"{hall.path}/feed", tables="true") as feed:
        ended = scorer.resign(match)
        assert next(each for each in feed if each["data"]["match_id"])["data"]["table"] == 1
    report = eventually(lambda: hall.get(TABLE)["report"])
    assert (report["places"], report["reporter"]) == ({entrants[0]: 1, entrants[1]: 2}, entrants[0])
    hall.refused("forbidden", "POST", f"{TABLE}/confirm", by=scorer)
    dossier = hall.director.get(f"/v1/matches/{match['id']}/dossier", at=ended["version"])
    assert dossier["sent"]["name"] == match["names"][0]

    match = scorer.post(f"/v1/matches/{match['id']}/undo")
    eventually(lambda: hall.get(TABLE)["report"] is None)
    scorer.resign(match)
    eventually(lambda: hall.get(TABLE)["report"])
    assert other.post(f"{hall.path}{TABLE}/confirm")["result"]["places"] == report["places"]

    checked = verify(other.send("GET", f"/v1/matches/{match['id']}/record").content)
    assert f"{match['names'][0]} resigns" in "".join(
        match_transcript(checked.record, match["version"], "end")
    )
    bundle = other.send("GET", f"{hall.path}/bundle").content
    assert (verify_file(bundle).verdict.outcome, bundle.count(b'{"header"')) == ("sound", 2)


def test_staff_carry_on_a_scoresheet_whose_phone_has_died(server):
    hall, entrants, (scorer, _) = seated(server)
    lost = scorer.post(f"{hall.path}{TABLE}/scoresheet", START)
    lost = scorer.act(lost, lost["legal"][0])
    hall.director.rule(lost, "void")

    match = hall.post(f"{TABLE}/scoresheet", {"from": {"match": lost["id"], "version": lost["version"]}})
    assert match["position"] == lost["position"]
    hall.director.resign(match)
    assert eventually(lambda: hall.get(TABLE)["report"])["reporter"] == hall.director.id
    assert hall.post(f"{TABLE}/confirm")["result"]["places"] == {entrants[0]: 2, entrants[1]: 1}
