"""Each kind of damage is planted in a copy of one database, as somebody with its password could."""

import asyncio

import asyncpg
import pytest

from tests.support.commands import turnlog
from tests.support.history import faults_in, restore_to
from tests.support.host import rechained
from tests.support.stores import sql
from turnlog.domain.chain import read_entry


@pytest.fixture(scope="module")
def copy(stores, day):
    with stores.fresh_database() as url:
        restore_to(stores.settings_on(url), day.backup)
        sql(url, "ALTER TABLE events DISABLE TRIGGER events_are_append_only")
        yield url


def run(url, script):
    async def execute():
        connection = await asyncpg.connect(url)
        await connection.execute(script)
        await connection.close()

    asyncio.run(execute())


@pytest.fixture
def url(copy):
    """Whatever a test does to it is undone afterwards."""
    tables = ("events", "log_head", "seeds", "texts", "duties", "labels", "signing_keys")
    run(copy, "CREATE SCHEMA kept;" + "".join(f"CREATE TABLE kept.{t} AS TABLE {t};" for t in tables))
    yield copy
    undo = "".join(f"DELETE FROM {t}; INSERT INTO {t} TABLE kept.{t};" for t in tables)
    run(copy, f"{undo} DROP SCHEMA kept CASCADE")


def rewrite(url, stream, change):
    """Edit a stream's envelopes, and hash it all again."""
    rows = sql(url, "SELECT payload, hash FROM events WHERE stream = $1 ORDER BY version", stream)
    entries = rechained([read_entry(*row) for row in rows], change)
    sql(
        url,
        "UPDATE events SET payload = ($2::bytea[])[version], hash = ($3::bytea[])[version] WHERE stream = $1",
        *(stream, [entry.payload for entry in entries], [entry.hash for entry in entries]),
    )


def test_a_sound_database_passes_and_a_damaged_one_exits_with_1(stores, url):
    printed = turnlog("audit", settings=stores.settings_on(url))
    total = sql(url, "SELECT count(*) FROM events")[0][0]
    assert f"Events: {total}. Matches: 11. Tournaments: 2." in printed
    assert f"of {total} events" in printed
    sql(url, "UPDATE log_head SET position = position + 2")
    assert f"no event at positions {total + 1} to {total + 2}" in turnlog(
        "audit", settings=stores.settings_on(url), exits=1
    )


DAMAGE = {
    "an edited event": (
        "UPDATE events SET payload = payload || ' '::bytea WHERE stream = '{done}' AND version = 9",
        "{done}, version 9: The event does not match its hash",
    ),
    "a deleted event": ("DELETE FROM events WHERE stream = '{done}' AND version = 9", "{done}, version 9:"),
    "a deleted match": ("DELETE FROM events WHERE stream = '{done}'", "result:{done}, version 1:"),
    "a row that belies its payload": (
        "UPDATE events SET at = 0 WHERE stream = '{done}' AND version = 3",
        "{done}, version 3: Its row's",
    ),
    "a head that is behind": ("UPDATE log_head SET position = position - 1", "is outside the log's"),
    "a lost result": ("DELETE FROM events WHERE stream = 'result:{done}'", "{done}: Its result is not"),
    "a lost deadline": ("DELETE FROM duties WHERE stream = '{open}'", "{open}: It has a deadline"),
    "a lost label": (
        "DELETE FROM labels WHERE stream = '{open}'",
        "{open}: It is running, but is not listed",
    ),
    "a lost seed": ("DELETE FROM seeds", "{open}, version 1: The seed committed to here is lost"),
    "a swapped seed": ("UPDATE seeds SET seed = sha256(seed)", "{open}, version 1: The seed committed to"),
    "a reworded reason": ("UPDATE texts SET body = 'No.' WHERE owner = 'admin'", "match its salted hash"),
    "a swapped key": ("INSERT INTO signing_keys VALUES ('00', sha256(''))", "The signing key: Its secret"),
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_is_named(url, day, kind):
    ids = {"done": day.id("shape-up-finished"), "open": day.id("shape-up-unfinished")}
    statement, expected = (text.format(**ids) for text in DAMAGE[kind])
    sql(url, statement)
    assert expected in "\n".join(faults_in(url))


def test_a_result_that_is_not_its_matchs_is_named_though_its_chain_is_good(url, day):
    stream = f"result:{day.id('bump-it-up-finished')}"
    rewrite(url, stream, lambda events: events[0]["data"].update(places=[9, 9, 9]))
    (fault,) = faults_in(url)
    assert fault.startswith(f"{stream}, version 1: It is not the result that the match had")


def test_a_changed_roll_is_caught_by_the_stored_seed_which_is_never_printed(url, day):
    stream = day.id("shape-up-unfinished")
    seeds = [seed.hex() for (seed,) in sql(url, "SELECT seed FROM seeds")]

    def withhold_and_reroll(events):
        events[-2]["data"]["seed"] = "00" * 32
        draw = next(event["cause"]["draws"] for event in events if "draws" in event.get("cause", {}))[0]
        draw[1] = (draw[1] + 1) % 6

    rewrite(url, stream, withhold_and_reroll)
    (fault,) = faults_in(url)
    assert "A roll or draw was changed" in fault
    assert not any(seed[:16] in fault for seed in seeds)


def test_a_tournament_is_held_to_its_rules_and_to_its_matches(url, day):
    def reseat(events):
        drafted = next(event for event in events if event["type"] == "round-drafted")
        drafted["data"]["tables"][0]["entrants"].reverse()

    rewrite(url, day.id("tournament-at-tables"), reseat)
    sql(url, "DELETE FROM events WHERE stream = $1 AND version > 1", day.id("tournament-online-match"))
    faults = "\n".join(faults_in(url))
    assert "This `round-drafted` has" in faults
    assert "It takes a result from version" in faults


def test_a_tournament_cannot_take_other_places_than_its_match_published(url, day):
    def turn_round(events):
        events[-1]["data"]["places"] = [3 - place for place in events[-1]["data"]["places"]]
        events[-1]["data"]["forfeited"] = [0, 1]

    rewrite(url, f"result:{day.id('tournament-online-match')}", turn_round)
    assert f"that {day.id('tournament-online-match')} never published" in "\n".join(faults_in(url))


def test_a_season_is_held_to_its_rules(url):
    ((stream,),) = sql(url, "SELECT stream FROM events WHERE type = 'season-created'")
    rewrite(url, stream, lambda events: events[1]["cause"].update(by="p_stranger"))
    (fault,) = faults_in(url)
    assert fault.startswith(f"{stream}, version 2: The rules refuse")
