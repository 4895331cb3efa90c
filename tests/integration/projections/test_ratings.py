"""The arithmetic of ratings, against published values and a slow recount."""

import asyncio
import random
from collections import Counter

import pytest

from tests.support.results_log import GAME, leaderboard, projecting
from tests.support.waiting import eventually_async
from turnlog.domain.ratings import DAY_MS
from turnlog.projections import history
from turnlog.projections.builder import Builder
from turnlog.projections.history import HISTORY
from turnlog.projections.ratings import RATINGS

# openskill 6.2.0, Plackett-Luce with its defaults: `mu` by place after one game among new players.
PUBLISHED = [
    [27.635, 22.365],
    [27.869, 25.717, 21.414],
    [27.795, 26.553, 24.689, 20.962],
    [27.536, 26.927, 26.167, 25.152, 23.631, 20.588],
]


async def rebuilt(log, **more):
    await log.backend.projections.builders["ratings"].rebuild()
    return await leaderboard(log.backend, **more)


async def test_a_first_game_gives_the_published_ratings(log):
    tables = [[f"p_{len(expected)}_{seat}" for seat in range(len(expected))] for expected in PUBLISHED]
    for table in tables:
        await log.finish(table)
    mu = {player: round(mu, 3) for player, mu, *_ in await rebuilt(log)}
    assert [[mu[player] for player in table] for table in tables] == PUBLISHED


async def test_tied_players_both_win_and_are_ranked_by_id_across_pages(log):
    await log.finish(["p_d", "p_c"], [1, 1])
    await log.finish(["p_b", "p_a"], [1, 1])
    rows = await rebuilt(log, limit=1)
    assert [(player, mu, wins) for player, mu, _, _, wins, _ in rows] == [(f"p_{x}", 25, 1) for x in "abcd"]


async def test_fifty_matches_a_day_count_among_the_same_players_whatever_their_seats(log):
    matches = [await log.finish(["p_a", "p_b"][:: (-1) ** n], ended_at=DAY_MS - 1) for n in range(52)]
    await log.finish(["p_a", "p_b"], ended_at=DAY_MS)
    await log.finish(["p_a", "p_b", "p_c"], ended_at=DAY_MS - 1)

    async def left_out():
        assert {row[0]: row[3] for row in await rebuilt(log)} == {"p_a": 52, "p_b": 52, "p_c": 1}
        outcomes = await log.backend.queries.leaderboards.outcomes(matches)
        return [match for match, outcome in outcomes.items() if outcome.verdict == "daily-limit"]

    assert await left_out() == matches[50:]
    await log.correct(matches[0], None)
    assert await left_out() == matches[51:]


async def something_happens(log, chance):
    """Mostly between two players, so that they pass the daily limit."""
    roll, players = chance.random(), [f"p_{number}" for number in range(6)]
    seats = (
        chance.sample(players[:2], 2)
        if chance.random() < 0.7
        else chance.sample(players, chance.randint(2, 4))
    )
    if roll < 0.85 or not log.first:
        places = [chance.randint(1, len(seats)) for _ in seats]
        game = GAME if chance.random() < 0.9 else "shape-up"
        await log.finish(seats, places, game=game, ended_at=len(log.first) * DAY_MS // 130, rated=roll > 0.05)
        return
    match = chance.choice(list(log.first)[-chance.choice([2, 1000]) :])
    if roll < 0.92:
        places = tuple(chance.randint(1, 2) for _ in log.first[match].players)
        await log.correct(match, places, rated=chance.random() < 0.8)
    elif roll < 0.95:
        await log.correct(match, None)
    elif roll < 0.98:
        await log.reopen(match)
    else:
        await log.strike_or_restore(chance.choice(players[2:]))


async def check_places(log):
    expected = {history.places_field(r.game, p): Counter() for r in log.first.values() for p in r.players}
    for result in filter(None, log.latest.values()):
        for player, place in zip(result.players, result.places or (), strict=False):
            expected[history.places_field(result.game, player)][place] += 1
    found = await log.backend.projections.reader(HISTORY).read(list(expected))
    places = {field: history.read_places(value) for field, value in found.values.items()}
    assert places == {field: counts for field, counts in expected.items() if counts}


@pytest.mark.parametrize("seed", range(2))
async def test_any_batching_of_any_results_and_corrections_equals_a_recount(log, seed):
    chance, backend = random.Random(seed), log.backend

    async def project(most, *, afresh=False):
        for projection in (RATINGS, HISTORY):
            builder = Builder(projection, backend.log, backend.redis, backend.log_id, most)
            checkpoint = None if afresh else await builder.catch_up()
            if checkpoint is None or checkpoint.outdated:
                await builder.rebuild()
        for game in (GAME, "shape-up"):
            assert await leaderboard(backend, game, limit=4) == log.recount(game)
        await check_places(log)

    for _ in range(180):
        await something_happens(log, chance)
        if chance.random() < 0.1:
            await project(chance.choice([3, 20, 500]))
    await project(1, afresh=True)
    outcomes = await backend.queries.leaderboards.outcomes(list(log.first))
    assert "daily-limit" in {outcome.verdict for outcome in outcomes.values()}


@pytest.mark.parametrize("batch", [1, 7, 500])
async def test_who_is_provisional_in_a_sparse_field_equals_a_recount_however_it_is_batched(log, batch):
    chance, backend = random.Random(batch), log.backend
    for _ in range(45):
        await log.finish(chance.sample([f"p_{number}" for number in range(28)], chance.choice([2, 2, 3])))
    for number in range(3):
        await log.finish(["p_lone", f"bot_{number}"])
        for other in range(3):
            await log.finish([f"p_other{other}", f"bot_{number}"])
    await Builder(RATINGS, backend.log, backend.redis, backend.log_id, batch).rebuild()
    found = {entry[0]: entry[-1] for entry in await leaderboard(backend)}
    assert [found.pop(each) for each in ("p_lone", "p_other0", "p_other1", "p_other2")] == [True] * 4
    assert found == {entry[0]: entry[-1] for entry in log.recount() if entry[0] in found}
    assert set(found.values()) == {True, False}
    for part in (True, False):
        page = await backend.queries.leaderboards.page(GAME, provisional=part)
        assert {each.player_id for each in page.entries} & found.keys() == {
            p for p in found if found[p] == part
        }


async def test_the_old_leaderboard_serves_and_takes_new_results_until_a_correction_is_worked_in(log):
    builder = log.backend.projections.builders["ratings"]
    match = await log.finish(["p_a", "p_b"])
    await builder.rebuild()
    await log.correct(match, None)
    await log.finish(["p_a", "p_c"])
    await builder.catch_up()
    page = await log.backend.queries.leaderboards.page(GAME)
    assert (page.recomputing, page.entries[0].player_id, page.entries[0].played) == (True, "p_a", 2)
    async with projecting(log.backend):
        assert await eventually_async(lambda: leaderboard(log.backend)) == log.recount()


async def test_a_correction_to_an_unrated_match_needs_no_recomputing(log):
    builder = log.backend.projections.builders["ratings"]
    match = await log.finish(["p_a", "p_b"], rated=False)
    await builder.rebuild()
    await log.correct(match, (2, 1), rated=False)
    assert not (await builder.catch_up()).outdated


async def test_a_stream_of_corrections_does_not_starve_an_earlier_one(log):
    voided, restless = await log.finish(["p_a", "p_b"]), await log.finish(["p_c", "p_d"])
    await rebuilt(log)

    async def keep_correcting():
        while not done.is_set():
            await log.correct(restless, log.latest[restless].places[::-1])

    async def listed():
        return {entry.player_id for entry in (await log.backend.queries.leaderboards.page(GAME)).entries}

    async def void_is_worked_in():
        return await listed() == {"p_c", "p_d"}

    done = asyncio.Event()
    async with projecting(log.backend):
        corrections = asyncio.create_task(keep_correcting())
        try:
            await log.correct(voided, None)
            await eventually_async(void_is_worked_in)
        finally:
            done.set()
            await corrections
