"""Two people who enter one table's result without having seen each other's."""

from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

from tests.support.hall import Hall

TABLE = "/rounds/1/tables/1"


def placed(table, *places, **more):
    places = dict(zip(table["entrants"], places, strict=True))
    return {"places": places, "expected_version": table["version"], **more}


def test_of_results_sent_at_once_on_one_version_exactly_one_is_stored(server):
    hall = Hall(server, 8, table_size=4)
    table, other = hall.publish(1)["tables"]
    bodies = [placed(table, *places, provisional=True) for places in list(permutations(range(1, 5)))[:6]]
    with ThreadPoolExecutor(6) as pool:
        answers = list(
            pool.map(lambda body: hall.director.send("PUT", f"{hall.path}{TABLE}/result", body), bodies)
        )
    (stored,) = (body for body, answer in zip(bodies, answers, strict=True) if answer.is_success)
    assert {each.json()["type"] for each in answers if not each.is_success} == {"/problems/stale-version"}
    now = hall.put(f"{TABLE}/result", stored)["table"]
    assert (now["result"]["places"], now["version"]) == (stored["places"], hall.get()["version"])
    assert hall.table(other)["version"] == other["version"]
    hall.refused("stale-version", "DELETE", f"{TABLE}/result", params={"expected_version": table["version"]})
    hall.put(f"{TABLE}/result", placed(now, 4, 3, 2, 1))
    hall.refused("stale-version", "PUT", f"{TABLE}/result", placed(now, 3, 4, 2, 1, reason="Misread."))
    assert "expected_version" not in hall.public.send("GET", f"{hall.path}/record").text.splitlines()[-2]


def test_reports_that_agree_do_not_clash_and_a_late_confirmation_does(server):
    hall = Hall(server, 4, table_size=4)
    hall.claim()
    (table,) = hall.publish(1)["tables"]
    one, two, three, _ = (hall.players[each] for each in table["entrants"])
    reported = one.post(f"{hall.path}{TABLE}/report", placed(table, 1, 2, 3, 4))
    hall.refused("stale-version", "POST", f"{TABLE}/report", placed(table, 2, 1, 3, 4), by=two)
    assert two.post(f"{hall.path}{TABLE}/report", placed(table, 1, 2, 3, 4))["status"] == "finished"
    hall.refused("stale-version", "POST", f"{TABLE}/confirm", placed(reported, 1, 2, 3, 4), by=three)


def test_a_table_that_is_seated_again_has_a_new_version(server):
    hall = Hall(server, 2)
    (table,) = hall.publish(1)["tables"]
    hall.director.call("DELETE", f"{hall.path}/rounds/1", params={"reason": "Too early."})
    hall.publish(1)
    hall.refused("stale-version", "PUT", f"{TABLE}/result", placed(table, 1, 2))
