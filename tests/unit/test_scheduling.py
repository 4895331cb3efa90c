import asyncio
import pickle
import threading
from types import SimpleNamespace

import pytest

from tests.support.tournament_day import Day
from turnlog.domain.refusals import NotFound
from turnlog.domain.tournament.ranking import explain_rank, rank_explainer
from turnlog.domain.tournament.standings import explanation
from turnlog.infra import scheduling
from turnlog.infra.scheduling import FOR_VIEWER, give_way
from turnlog.services.http import middleware
from turnlog.services.runtime import pickling
from turnlog.services.runtime.calculations import Calculator
from turnlog.services.runtime.limits import RateLimits
from turnlog.services.runtime.shared_reads import SharedReads
from turnlog.services.web.tournaments.listing import listing


async def as_viewer(work):
    FOR_VIEWER.set(True)
    return await work


async def test_a_crowd_shares_a_read_but_never_one_that_began_before_it_asked():
    reads, began, finish, count = SharedReads(), asyncio.Event(), asyncio.Event(), iter(range(1, 100))

    async def read():
        number = next(count)
        began.set()
        await finish.wait()
        return number

    early = asyncio.gather(*(as_viewer(reads.get("key", read)) for _ in range(50)))
    await began.wait()
    late = [asyncio.ensure_future(as_viewer(reads.get("key", read))) for _ in range(50)]
    await asyncio.sleep(0)
    late.pop(0).cancel()
    finish.set()
    assert (set(await early), set(await asyncio.gather(*late))) == ({1}, {2})


async def test_a_command_waits_for_one_viewer_at_most():
    order = []

    async def work(name):
        await give_way()
        order.append(name)

    await asyncio.gather(*(as_viewer(work("viewer")) for _ in range(50)), work("command"))
    assert order.index("command") <= 1


async def test_a_crowd_of_viewers_shuts_out_neither_commands_nor_known_staff(monkeypatch):
    monkeypatch.setattr(middleware, "MAX_IN_FLIGHT", 3)
    release = asyncio.Event()

    class App:
        def __init__(self):
            self.state = {"services": SimpleNamespace(limits=RateLimits(on=False))}

        async def __call__(self, scope, receive, send):
            if scope["path"] == "/desk":
                FOR_VIEWER.set(False)
            if scope["path"] == "/slow":
                await release.wait()
            await send({"type": "http.response.start", "status": 200, "headers": []})

    app = middleware.Middleware(App())

    async def status(method, path, token):
        sent, headers = asyncio.Queue(), [(b"authorization", token)]
        scope = {"type": "http", "method": method, "path": path, "query_string": b"", "headers": headers}
        await asyncio.ensure_future(app(scope, None, sent.put))
        return sent.get_nowait()["status"]

    assert await status("GET", "/desk", b"staff") == 200
    crowd = asyncio.gather(*(status("GET", "/slow", b"phone") for _ in range(3)))
    await asyncio.sleep(0)
    asked = [("GET", b"phone"), ("POST", b"phone"), ("GET", b"staff")]
    assert [await status(method, "/", token) for method, token in asked] == [503, 200, 200]
    release.set()
    assert await crowd == [200] * 3


async def test_everyone_is_told_why_from_one_count(monkeypatch):
    day, counts, ranked = Day(8), [], explanation.ranked
    day.play(2)
    names = {entrant: entrant.upper() for entrant in day.state.entrants}
    expected = [explain_rank(day.state, entrant, names) for entrant in names]
    monkeypatch.setattr(explanation, "ranked", lambda *given: counts.append(1) or ranked(*given))
    calculator = Calculator()
    assert (
        await asyncio.gather(*(calculator.ask(rank_explainer, day.state, e, names) for e in names))
        == expected
    )
    assert len(counts) == 1


async def test_a_failed_calculation_is_not_kept():
    calculator, state, outcomes = Calculator(), Day(2).state, [0, 1]

    def work(_):
        return 1 / outcomes.pop(0)

    with pytest.raises(ZeroDivisionError):
        await calculator.cached(work, state)
    assert [await calculator.cached(work, state) for _ in range(2)] == [1, 1]


def test_a_value_of_many_frames_is_unpickled_as_it_was():
    value = [Day(3).state, b"x" * 200_000, [str(number) for number in range(50_000)]]
    assert pickling.loads(pickling.dumps(value)) == value


def test_a_field_is_pickled_without_a_search_of_every_module_for_each_unset_field():
    state = Day(3).state
    assert b"UNSET" in pickle.dumps(state)
    assert b"UNSET" not in pickling.dumps(state)


async def test_long_work_holds_back_while_a_command_commits_but_is_not_starved(monkeypatch):
    waits, sleep = [], asyncio.sleep
    monkeypatch.setattr(scheduling, "SLICE_SECONDS", -1)
    monkeypatch.setattr(asyncio, "sleep", lambda seconds: waits.append(seconds) or sleep(0))
    assert [each async for each in scheduling.paced("a")] == ["a"]
    assert waits == [0]
    with scheduling.committing:
        assert [each async for each in scheduling.paced("b")] == ["b"]
    assert waits == [0, 0, -1, -1, -1, -1, -1]


async def test_one_entrants_refusal_reaches_nobody_who_asks_at_the_same_time():
    day = Day(4)
    day.play(1)
    calculator, names = Calculator(), {entrant: entrant.upper() for entrant in day.state.entrants}
    known = next(iter(names))
    asked = (calculator.ask(rank_explainer, day.state, each, names) for each in ("e_nobody", known))
    refused, told = await asyncio.gather(*asked, return_exceptions=True)
    assert isinstance(refused, NotFound)
    assert told == explain_rank(day.state, known, names)


async def test_a_list_is_searched_off_the_event_loop():
    threads = set()

    def known_by(name):
        threads.add(threading.current_thread())
        return 0, [name]

    request = SimpleNamespace(query_params={"q": "lukasz"})
    assert (await listing(request, ["Émile", "Łukasz"], 10, known_by)).rows == ["Łukasz"]
    assert threading.current_thread() not in threads
