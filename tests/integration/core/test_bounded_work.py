"""The work for a request is counted here. How long it holds the event loop is for `python -m bench holds`."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from msgspec.structs import replace

from bench import large
from tests.support.api import admin, start_match, stranger
from tests.support.hall import Hall
from tests.support.stores import sql
from turnlog.domain.match.evolve import states
from turnlog.domain.tournament import commands as cmd
from turnlog.domain.tournament.decide import decide
from turnlog.domain.tournament.evolve import fold
from turnlog.infra import metrics
from turnlog.infra.postgres.database import KEPT_FROM_VIEWERS, Database
from turnlog.infra.scheduling import FOR_VIEWER
from turnlog.services.commands.tables import MATCHES_A_COMMIT, MATCHES_A_JOBS_COMMIT
from turnlog.services.runtime import repository
from turnlog.services.runtime.calculations import LARGE_FIELD
from turnlog.services.runtime.matches import MatchRepository
from turnlog.services.wiring import connected

REWINDS = 12
FROM_A_CHECKPOINT = MatchRepository.checkpoint_every + 4


def replayed():
    return metrics.EVENTS_REPLAYED.labels("match")._value.get()


def calculated(server, work):
    found = re.search(
        rf'turnlog_calculations_total{{work="{work}"}} (\d+)', httpx.get(f"{server.url}/metrics").text
    )
    return int(found[1]) if found else 0


@pytest.fixture(scope="module")
def long_match(server):
    """Each rewind goes back further than the last, and one follows each."""
    match, players = start_match(server, options={"max_rounds": 100_000})
    asyncio.run(large.play_on(server.database_url, match["id"], 1500, large.rotate_a_card))
    ends = [event["version"] for event in stranger(server).events(match) if event["last"]]
    for number in range(1, REWINDS + 1):
        match = admin(server).rule(match, "rewind", to_version=ends[-50 * number])
        match = players[match["to_act"][0]].act(match, match["legal"][-1])
    return match


async def test_a_past_position_is_right_and_starts_from_a_checkpoint(server, long_match):
    async with connected(server.settings) as backend:
        matches, match_id = backend.matches, long_match["id"]
        truth = list(states(await backend.log.read(match_id)))
        before = replayed()
        heads = await asyncio.gather(*(matches.head(match_id) for _ in range(3)))
        assert heads == [truth[-1]] * 3
        once = len(truth) + REWINDS * FROM_A_CHECKPOINT
        assert len(truth) <= replayed() - before <= once + 2 * repository.PAGE
        for version in (*range(len(truth), 1490, -1), *range(1490, 0, -37)):
            before = replayed()
            assert await matches.at(match_id, version) == truth[version - 1]
            assert replayed() - before <= FROM_A_CHECKPOINT


async def test_a_replay_page_costs_no_whole_replay_for_a_rewind(server, long_match):
    async with connected(server.settings) as backend:
        await backend.matches.head(long_match["id"])
        before = replayed()
        page = await backend.queries.matches.replay(long_match["id"], None, None, 1490, 1000)
        assert sum(event.type == "match-rewound" for event in page.events) == REWINDS
        assert page.events[-1].match.hash == long_match["hash"]
        assert replayed() - before <= (REWINDS + 1) * FROM_A_CHECKPOINT


def test_previews_are_of_the_version_that_is_asked_for(server, long_match):
    anyone, path, at = (
        stranger(server),
        f"/v1/matches/{long_match['id']}/previews",
        long_match["start_version"],
    )
    previews = anyone.get(path, at=at)
    assert previews["version"] == at
    assert [each["action"] for each in previews["previews"]] == anyone.match(long_match, at=at)["legal"]
    anyone.refused("not-found", "GET", path, params={"at": 100_000})


async def test_a_tournament_is_loaded_whole_wherever_its_pages_end(server, monkeypatch):
    hall = Hall(server, 4, play="online")
    hall.publish(1)
    hall.post("/pause")
    monkeypatch.setattr(repository, "PAGE", 1)
    async with connected(server.settings) as backend:
        entries = await backend.log.read(hall.id)
        for version in range(1, len(entries) + 1):
            assert await backend.tournaments.at(hall.id, version) == fold(None, entries[:version])


def test_a_hall_shares_one_count_and_loses_an_erased_name_at_once(server):
    hall = Hall(server, LARGE_FIELD + 2)
    for table in hall.publish(1)["tables"][:2]:
        hall.result(table)
    pages = [f"/tournaments/{hall.id}{page}" for each in hall.ids[:20] for page in ("", f"/entrants/{each}")]
    works = "standings_rows", "round_view", "review_round", "progress"
    before = [calculated(server, work) for work in works]
    with ThreadPoolExecutor(20) as phones:
        answers = list(phones.map(lambda page: hall.public.send("GET", page), pages))
    assert all(f"of {LARGE_FIELD + 2} with" in answer.text for answer in answers[1::2])
    assert [calculated(server, work) - was for work, was in zip(works, before, strict=True)] == [1] * 4

    paths = "/standings?limit=1000", "/rounds/1", f"/entrants/{hall.ids[76]}/why"
    assert all('"Player 77"' in hall.public.send("GET", hall.path + path).text for path in paths)
    hall.director.call("DELETE", f"{hall.path}/entrants/{hall.ids[76]}/name")
    assert not any("Player 77" in hall.public.send("GET", hall.path + path).text for path in paths)


def test_a_large_round_opens_its_matches_in_small_commits_before_it_is_answered(server):
    hall = Hall(server, 2 * MATCHES_A_COMMIT + 20, play="online")
    tables = hall.publish(1)["tables"]
    commits = sql(
        server.database_url,
        "SELECT count(*) FROM events WHERE stream = ANY($1) GROUP BY xmin::text ORDER BY 1",
        [table["match_id"] for table in tables],
    )
    assert [row[0] for row in commits] == [2] + [MATCHES_A_JOBS_COMMIT] * 9
    match = hall.match(tables[-1])
    assert (match["created_by"], match["table"]["entrants"]) == (hall.director.id, tables[-1]["entrants"])


async def test_tables_that_a_crash_left_unopened_are_opened_on_the_terms_of_their_round(server):
    hall = Hall(server, 2 * MATCHES_A_COMMIT + 2, play="online")
    hall.put("/rounds/1")
    async with connected(server.settings) as dying:
        state = await dying.tournaments.head(hall.id)
        change = await dying.commands.tournaments._decide(state, hall.director.id, cmd.Publish(1))
        assert len(change.append.writes) == 1
        # The settings change before any process has taken the job up.
        settings = change.state.settings
        unrated = replace(settings, matches=replace(settings.matches, rated=False))
        later = decide(change.state, hall.director.id, cmd.ChangeSettings(unrated), change.state.at)
        change.append.writes[0].entries.extend(later)
        assert await dying.writer.append(change.append) == "appended"
    tables = hall.public.get(f"{hall.path}/rounds/1")["tables"]
    assert [hall.match(tables[index])["rated"] for index in (0, -1)] == [True, True]


def test_a_large_bracket_is_drawn_in_sections_that_a_name_finds(server):
    hall = Hall(server, 300, format="elimination")
    hall.publish(1)
    page = f"/tournaments/{hall.id}/bracket"
    first = hall.public.send("GET", page).text
    assert first.count("data-slot=") == 63
    assert "section 1 of 8" in first
    assert "Player 299" in hall.public.send("GET", page, params={"q": "player 299"}).text
    assert "Nothing matches" in hall.public.send("GET", page, params={"q": "nobody"}).text


async def test_viewers_leave_connections_for_commands(server):
    async with Database(server.database_url, size=KEPT_FROM_VIEWERS + 2) as database:
        release, holding = asyncio.Event(), []

        async def view():
            FOR_VIEWER.set(True)
            async with database.connection():
                holding.append(True)
                await release.wait()

        viewers = asyncio.gather(*(view() for _ in range(20)))
        while len(holding) < 2:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
        assert await database.value("SELECT 1") == 1
        assert len(holding) == 2
        release.set()
        await viewers
