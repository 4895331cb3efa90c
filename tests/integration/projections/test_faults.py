"""Whatever befalls Redis, Postgres or a projector, an answer is right or refused, and it mends by itself."""

import asyncio
from contextlib import suppress

import pytest
from msgspec.structs import replace
from prometheus_client import REGISTRY
from redis.exceptions import ResponseError

from tests.support.results_log import GAME, leaderboard, projecting, results_log
from tests.support.stores import sql
from tests.support.waiting import eventually_async
from turnlog.domain.refusals import Unavailable
from turnlog.infra.background import running
from turnlog.infra.postgres.appends import arguments
from turnlog.infra.postgres.log import SQL
from turnlog.infra.postgres.migrate import migrate
from turnlog.projections import projector, reader, scripts
from turnlog.projections.builder import Builder
from turnlog.projections.generation import CheckpointMoved, Listing
from turnlog.projections.projector import Projector
from turnlog.projections.ratings import RATINGS
from turnlog.services.wiring import connected


def builder_of(log, projection=RATINGS, most=500):
    return Builder(projection, log.backend.log, log.backend.redis, log.backend.log_id, most)


async def play(log, matches=5):
    for number in range(matches):
        await log.finish([f"p_{number % 4}", f"p_{4 + number % 3}"])


async def ready(log):
    """A builder whose projection holds some matches."""
    await play(log)
    await (builder := builder_of(log)).rebuild()
    return builder


async def until_right(log):
    async def is_right():
        with suppress(Unavailable):
            return await leaderboard(log.backend) == log.recount()

    await eventually_async(is_right)


async def is_refused(log):
    with pytest.raises(Unavailable, match="being rebuilt"):
        await leaderboard(log.backend)


async def redis(log, *command):
    async with log.backend.redis.client() as client:
        return await client.execute_command(*command)


async def keys_of(log):
    async with log.backend.redis.client() as client:
        return {key.decode() async for key in client.scan_iter(f"*{log.backend.log_id}:ratings*", 1000)}


async def test_a_slow_transaction_is_not_passed_over_for_a_later_one(log):
    builder = await ready(log)
    before = log.recount()
    (_, slow), (_, later) = log.result(["p_0", "p_1"]), log.result(["p_1", "p_0"])
    async with log.backend.database.transaction() as transaction:
        await transaction.execute(SQL["append"], *arguments([slow]))
        following = asyncio.create_task(log.write(later))
        await asyncio.wait([following], timeout=0.2)
        await builder.catch_up()
        assert await leaderboard(log.backend) == before
    await following
    await builder.catch_up()
    assert await leaderboard(log.backend) == log.recount()


async def test_a_batch_that_is_delivered_twice_counts_once(log_anywhere, monkeypatch):
    log, write, answers = log_anywhere, scripts.WRITE, []

    async def twice(*given):
        answers.extend([await write(*given), await write(*given)])
        return answers[-1]

    builder = await ready(log)
    await play(log)
    monkeypatch.setattr(scripts, "WRITE", twice)
    await builder.catch_up()
    assert answers == [1, 0]
    assert await leaderboard(log.backend) == log.recount()


async def test_several_projectors_at_once_count_each_match_once(log_anywhere):
    log = log_anywhere
    await ready(log)
    await play(log, 30)
    await asyncio.gather(*(builder_of(log, most=most).catch_up() for most in (1, 2, 3, 7)))
    assert await leaderboard(log.backend) == log.recount()


async def test_a_lost_key_or_member_is_never_served_and_is_rebuilt(log_anywhere):
    log = log_anywhere
    values, listings = (await ready(log)).live.keys
    for damage in (
        ("DEL", values),
        ("DEL", listings),
        ("HDEL", values, f"rated:{GAME}:p_0"),
        ("ZREMRANGEBYRANK", listings, 0, 0),
        ("SET", listings, "something else"),
    ):
        await redis(log, *damage)
        await is_refused(log)
        async with projecting(log.backend):
            await until_right(log)


async def test_a_script_that_fails_half_way_leaves_nothing_to_serve(log_anywhere):
    log = log_anywhere
    live = (await ready(log)).live
    checkpoint = await live.checkpoint()
    kept = await redis(log, "HGET", live.keys[0], "#checkpoint")
    # It overwrites a value, which changes no size, and then gives ZADD a score that is no number.
    with pytest.raises(Unavailable) as failure:
        await scripts.WRITE(
            log.backend.redis, live.keys, kept, kept, 0, 2, 0, 0, 2, f"rated:{GAME}:p_0", "x", "no", "y"
        )
    assert isinstance(failure.value.__cause__, ResponseError)
    await is_refused(log)
    with pytest.raises(CheckpointMoved):
        await live.write(checkpoint, checkpoint, {}, {Listing("a", "b", "c"): True})
    async with projecting(log.backend):
        await until_right(log)


async def test_a_rebuild_serves_the_old_answers_until_it_switches_and_leaves_no_old_keys(log_anywhere):
    log = log_anywhere
    builder = await ready(log)
    old, expected, seen = await builder.live.checkpoint(), log.recount(), []

    async def look_and_apply(batch):
        seen.append((await builder.live.checkpoint(), await leaderboard(log.backend)))
        await RATINGS.apply(batch)

    new = await builder_of(log, replace(RATINGS, apply=look_and_apply), most=2).rebuild()
    assert seen == [(old, expected)] * 3
    assert await builder.live.checkpoint() == new != old
    assert await leaderboard(log.backend) == expected
    assert await keys_of(log) == set(builder.live.keys)
    assert [await redis(log, "PTTL", key) for key in builder.live.keys] == [-1, -1]


async def test_a_rebuild_that_loses_a_key_does_not_switch_and_an_abandoned_one_expires(log_anywhere):
    log, lifetimes = log_anywhere, []
    builder = await ready(log)

    async def apply_and_lose(batch):
        await RATINGS.apply(batch)
        if staged := sorted(await keys_of(log) - set(builder.live.keys)):
            lifetimes.extend([await redis(log, "PTTL", key) for key in staged])
            await redis(log, "DEL", staged[0])

    with pytest.raises(Unavailable, match="lost keys"):
        await builder_of(log, replace(RATINGS, apply=apply_and_lose), most=2).rebuild()
    assert [lifetime > 0 for lifetime in lifetimes] == [True, True]
    assert await leaderboard(log.backend) == log.recount()
    assert await keys_of(log) == set(builder.live.keys)


async def test_after_flushall_it_rebuilds_by_itself_and_gives_no_partial_answer(log_alone, on_every_node):
    log = log_alone
    await play(log, 20)
    log.backend.projections.builders["ratings"] = builder_of(log, most=2)

    async def first_answer():
        with suppress(Unavailable):
            return [await leaderboard(log.backend)]

    async with projecting(log.backend):
        for _ in range(2):
            assert await eventually_async(first_answer) == [log.recount()]
            on_every_node("FLUSHALL")
            on_every_node("SCRIPT", "FLUSH")


async def test_a_full_redis_serves_what_it_has_reports_the_lag_and_catches_up_later(log_alone, on_every_node):
    log = log_alone
    async with projecting(log.backend):
        await play(log)
        await until_right(log)
    before = log.recount()
    await log.backend.projections.rebuild()
    on_every_node("CONFIG", "SET", "maxmemory", 1)
    await play(log, 7)
    with pytest.raises(Unavailable, match="OutOfMemory"):
        await builder_of(log).catch_up()
    async with projecting(log.backend), running({"lag": log.backend.projections.measure}):
        await eventually_async(lambda: REGISTRY.get_sample_value("turnlog_projection_lag_events") == 7)
        assert await leaderboard(log.backend) == before
        on_every_node("CONFIG", "SET", "maxmemory", 0)
        await until_right(log)


async def test_an_error_that_passes_holds_up_only_its_own_projection_and_skips_nothing(log):
    failures, broken = [], asyncio.Event()

    async def unreliable(batch):
        await RATINGS.apply(batch)
        if broken.is_set():
            failures.append(batch.events[0].position)
            raise RuntimeError("A passing fault.")

    await ready(log)
    backend, other = log.backend, replace(RATINGS, name="other")
    projections = Projector(
        [replace(RATINGS, apply=unreliable), other], backend.log, backend.redis, backend.log_id
    )

    async def other_is_at_the_head():
        checkpoint = await projections.builders["other"].live.checkpoint()
        return checkpoint and checkpoint.cursor.position == 10

    broken.set()
    await play(log)
    async with running({"projections": projections.run}):
        await eventually_async(lambda: failures)
        await eventually_async(other_is_at_the_head)
        broken.clear()
        await until_right(log)
    assert set(failures) == {6}


async def test_one_process_projects_and_another_takes_over_when_it_falls_silent(log_anywhere, monkeypatch):
    log = log_anywhere
    monkeypatch.setattr(projector, "LEASE_MS", 600_000)
    async with connected(log.backend.settings) as dying:
        # It takes the lease and then does nothing, as a killed or frozen process does.
        assert await dying.projections._hold(600_000)
        async with projecting(log.backend):
            await play(log)
            await is_refused(log)
            assert not log.backend.projections.leading
            assert await dying.projections._hold(20)
            await until_right(log)
            assert not await dying.projections._hold(600_000)
        assert await dying.projections._hold(20), "A process that stops in good order frees the lease."


async def test_a_read_waits_for_what_was_written_before_it(log, monkeypatch):
    monkeypatch.setattr(reader, "WAIT_SECONDS", 60)
    builder = await ready(log)
    await play(log, 1)
    reading = asyncio.create_task(leaderboard(log.backend))
    assert (await asyncio.wait([reading], timeout=0.1))[1]
    await builder.catch_up()
    assert await reading == log.recount()


async def test_a_projection_of_another_version_is_not_served_and_is_rebuilt(log):
    await play(log)
    await builder_of(log, replace(RATINGS, version=RATINGS.version + 1)).rebuild()
    await is_refused(log)
    async with projecting(log.backend):
        await until_right(log)


@pytest.mark.usefixtures("_short_waits")
@pytest.mark.parametrize("since", ["nothing", "as many other results", "a new epoch"])
async def test_a_restored_database_is_noticed(stores, settings, since):
    await migrate(settings)
    ((log_id, epoch),) = sql(settings.database_url, "SELECT log_id, epoch FROM log_head")
    async with results_log(settings) as lost:
        await ready(lost)
    with stores.fresh_database() as url:
        await migrate(restored := stores.settings_on(url))
        sql(
            url,
            "UPDATE log_head SET log_id = $1, epoch = $2",
            log_id,
            "new" if since == "a new epoch" else epoch,
        )
        async with results_log(restored) as log:
            await play(log, 5 if since == "a new epoch" else 3)
            for _ in range(2 if since == "as many other results" else 0):
                await log.finish(["p_x", "p_y"])
            await is_refused(log)
            async with projecting(log.backend):
                await until_right(log)
