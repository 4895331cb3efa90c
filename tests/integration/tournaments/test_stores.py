"""Standings without Redis, and across servers."""

from tests.support.hall import Hall


def test_standings_are_paged_and_need_no_redis(start_server, private_redis):
    server = start_server(redis_url=private_redis.url)
    hall = Hall(server, 260, table_size=4)
    for entrant in hall.ids[-12:]:
        hall.director.call("DELETE", f"{hall.path}/entrants/{entrant}")
    first, second, *_ = hall.publish(1)["tables"]
    hall.paste(b"Late One\nLate Two\nLate Three\nLate Four")
    hall.result(first)
    hall.result(first, dict.fromkeys(first["entrants"], 1), reason="It was a tie.")
    served = hall.standings()
    page = hall.get("/standings?cursor=245&limit=6")
    assert (page["entries"], page["total"], page["next"]) == (served[245:251], 252, "251")

    private_redis.kill()
    assert hall.standings() == served
    hall.result(second)
    assert hall.points()[min(second["entrants"], key=hall.ids.index)] == 5


def test_two_servers_take_each_result_once_and_each_reads_the_others_writes(server, start_server):
    other = start_server(server.settings)
    hall = Hall(server, 8, play="online")
    hall.claim()
    hall.players = {entrant: player.at(other) for entrant, player in hall.players.items()}
    hall.public = hall.public.at(other)
    for table in hall.publish(1)["tables"]:
        hall.resign_all_but_first(table)
    hall.post("/finish")
    assert sorted(hall.points().values()) == [0] * 4 + [1] * 4
    assert sum(event["type"] == "table-result-recorded" for event in hall.get("/events")["events"]) == 4
