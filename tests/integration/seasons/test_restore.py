from tests.support.history import back_up, faults_in, restore_to
from tests.support.league import League


def test_a_restore_brings_the_table_back_and_no_erased_name(start_server, tmp_path):
    server = start_server()
    league = League(server)
    members = [league.call("POST", "/members", {"name": name}) for name in ("Ada", "Zuleika")]
    hall = league.evening(*members, preset="chess")
    (table,) = hall.play(1)["tables"]
    back_up(server.database_url, file := tmp_path / "league.backup")
    hall.result(table, {hall.ids[0]: 2, hall.ids[1]: 1}, reason="The other way round.")
    league.call("DELETE", f"/members/{members[1]['id']}/name")
    assert league.table() == [("Erased member", 1, 1), ("Ada", 0, 1)]
    server.stop()
    restore_to(server.settings, file, replace=True)
    server.start()
    assert league.table() == [("Ada", 1, 1), ("Erased member", 0, 1)]
    assert faults_in(server.database_url) == []
