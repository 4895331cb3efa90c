"""The lobby over HTTP."""

from tests.support.api import admin, each_moves, new_player, start_match, stranger
from tests.support.waiting import eventually
from turnlog.services.runtime.players import THE_ADMIN
from turnlog.services.schemas.matches import NewMatch

STATUSES = ("open", "running", "paused", "finished", "void")


def listed(server, match, **params):
    page = stranger(server).get("/v1/matches", **params)
    return next((summary for summary in page["matches"] if summary["id"] == match["id"]), None)


def lists_holding(server, match):
    return [status for status in STATUSES if listed(server, match, status=status)]


def test_a_match_is_in_the_list_of_its_status_and_no_other(server):
    ada, bo, arbiter = new_player(server, "Ada"), new_player(server, "Bo"), admin(server)
    match = ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2, "clock": {"move_seconds": 600}})

    def check(match):
        eventually(lambda: lists_holding(server, match) == [match["status"]])
        summary = eventually(lambda: listed(server, match, status=match["status"], game="bump-it-up"))
        same = ("game", "status", "seats", "players", "names", "bots", "result", "table")
        assert {key: summary[key] for key in same} == {key: match[key] for key in same}
        eventually(lambda: listed(server, match, status=match["status"])["rated"] == match["rated"])
        assert bool(listed(server, match)) == (match["status"] in STATUSES[:3])
        return match

    check(match)
    assert listed(server, match)["clock"]["move_seconds"] == 600
    assert listed(server, match)["created_at"] == match["at"]
    assert not listed(server, match, game="shape-up")
    check(arbiter.rule(match, "pause"))
    check(arbiter.rule(match, "resume"))
    ada.join(match)
    match = check(bo.join(match))
    check(arbiter.rule(match, "pause"))
    check(arbiter.rule(match, "resume"))
    check(bo.resign(match))
    assert listed(server, match, status="open,finished")
    check(arbiter.rule(match, "rewind", to_version=match["start_version"]))
    check(arbiter.rule(match, "void"))


def test_ended_matches_are_listed_by_their_end_which_a_correction_keeps(server):
    (long, players), (short, others) = start_match(server), start_match(server)
    others[0].resign(short)
    players[0].resign(long)
    admin(server).rule(short, "set-result", places=[1, 2])
    eventually(lambda: (listed(server, short, status="finished") or {}).get("result") == {"places": [1, 2]})
    page = stranger(server).get("/v1/matches", status="finished", limit=1)
    rest = stranger(server).get("/v1/matches", status="finished", limit=1, cursor=page["next"])
    assert [each["matches"][0]["id"] for each in (page, rest)] == [long["id"], short["id"]]


def test_a_private_match_is_never_listed(server):
    private, _ = start_match(server, private=True)
    public, _ = start_match(server)
    eventually(lambda: listed(server, public))
    assert lists_holding(server, private) == []


def test_a_delayed_match_moves_on_once_the_delay_has_passed(server):
    match, players = start_match(server, spectator_delay_seconds=0.5)
    eventually(lambda: lists_holding(server, match) == ["running"])
    players[0].resign(match)
    eventually(lambda: lists_holding(server, match) == ["finished"])


def test_the_lobby_is_the_same_from_postgres_and_betrays_no_delayed_match(start_server, private_redis):
    server = start_server(redis_url=private_redis.url)
    ada, anyone = new_player(server), stranger(server)
    running, _ = start_match(server)
    start_match(server, private=True)
    delayed, players = start_match(server, spectator_delay_seconds=3600)
    players[0].resign(delayed)
    ended, players = start_match(server)
    players[0].resign(each_moves(ended, players))
    waiting = [ada.post("/v1/matches", {"game": game, "seats": 3}) for game in ("shape-up", "bump-it-up")]

    def pages(**params):
        found = [anyone.get("/v1/matches", limit=1, **params)]
        while found[-1]["next"]:
            found.append(anyone.get("/v1/matches", limit=1, cursor=found[-1]["next"], **params))
        return found

    def ids(**params):
        return [summary["id"] for page in pages(**params) for summary in page["matches"]]

    def answers():
        return pages(), pages(status="running"), pages(status="open", game="bump-it-up")

    eventually(lambda: ids() == [match["id"] for match in (*waiting[::-1], delayed, running)])
    assert (ids(status="running"), ids(status="finished")) == ([running["id"]], [ended["id"]])
    assert [page["next"] for page in pages(status="running") + pages(status="finished")] == [None, None]
    assert (listed(server, delayed)["status"], listed(server, delayed)["players"]) == ("open", [])
    before = answers()

    private_redis.kill()
    assert answers() == before
    anyone.refused("unavailable", "GET", "/v1/matches?status=finished")
    anyone.refused("unavailable", "GET", "/v1/leaderboards/bump-it-up")
    assert listed(server, start_match(server)[0])["status"] == "running"

    private_redis.restart()
    eventually(lambda: ids(status="finished") == [ended["id"]])
    assert len(eventually(lambda: anyone.get("/v1/leaderboards/bump-it-up"))["entries"]) == 2


async def test_a_lobby_that_is_behind_gives_way_to_postgres(log):
    backend = log.backend
    await backend.projections.rebuild()
    match = await backend.commands.matches.create(THE_ADMIN.id, NewMatch("bump-it-up", 2))
    assert [summary.id for summary in (await backend.queries.lobby.page()).matches] == [match.id]
    assert (await backend.queries.lobby.page(["open", "finished"])).matches == []
