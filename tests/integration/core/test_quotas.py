"""No one player takes more than a share of the server."""

import asyncio

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from tests.support.api import new_player
from turnlog.domain.record.verify import Evidence, verify
from turnlog.domain.refusals import RateLimited
from turnlog.domain.tournament import commands as cmd
from turnlog.infra.postgres.migrate import migrate
from turnlog.services.runtime import outbox
from turnlog.services.runtime.idempotency import IdempotencyKey
from turnlog.services.runtime.ids import new_id
from turnlog.services.runtime.quotas import BOT_MATCHES, BOTS_ONLY_MATCHES, MATCHES, TOURNAMENTS
from turnlog.services.schemas.entrants import NewEntrant
from turnlog.services.schemas.matches import ActionRequest, NewMatch, SeatRequest
from turnlog.services.schemas.tournament_settings import NewTournament
from turnlog.services.wiring import connected

ENDLESS = NewMatch("bump-it-up", 2, {"max_rounds": 1000})


@pytest.fixture
async def backend(settings):
    """With quotas, and with no jobs running."""
    await migrate(settings)
    async with connected(replace(settings, rate_limits="on")) as connection:
        await connection.heartbeat.beat()
        yield connection


async def player(backend):
    return (await backend.commands.players.register("Ada"))[0]


async def bot_match(backend, creator, seated=None):
    match = await backend.commands.matches.create(creator.id, ENDLESS)
    if seated:
        await backend.commands.seats.join(match.id, seated, SeatRequest(), None)
    return await backend.commands.seats.seat_bots(match.id, creator.id, "strong", None)


async def leave_room(backend, quota, creator, room):
    """Uses up the rest of a quota, more quickly than by making the streams."""
    statement = "INSERT INTO labels (label, stream) SELECT $1, n::text FROM generate_series(1, $2) AS n"
    await backend.database.execute(statement, quota.label(creator.id), quota.most - room)


async def accepted(attempts):
    """Makes them all at once. Each that fails must have met a quota."""
    outcomes = await asyncio.gather(*attempts, return_exceptions=True)
    assert {type(each) for each in outcomes if isinstance(each, Exception)} == {RateLimited}
    return [each for each in outcomes if not isinstance(each, Exception)]


async def test_matches_of_bots_made_at_once_stop_at_the_quota_and_calling_off_makes_room(backend):
    ada = await player(backend)
    started = await accepted(bot_match(backend, ada) for _ in range(30))
    assert len(started) == BOTS_ONLY_MATCHES.most
    await bot_match(backend, await player(backend))
    await bot_match(backend, ada, seated=ada)
    await backend.commands.arbitration.call_off(started[0].id, ada.id)
    assert len(await accepted(bot_match(backend, ada) for _ in range(2))) == 1


async def test_matches_against_bots_and_all_matches_have_quotas_too(backend):
    ada, create = await player(backend), backend.commands.matches.create
    await leave_room(backend, BOT_MATCHES, ada, 2)
    assert len(await accepted(bot_match(backend, ada, ada) for _ in range(3))) == 2
    await leave_room(backend, MATCHES, ada, 6)
    key = IdempotencyKey(ada.id, "key", b"")
    first = await create(ada.id, ENDLESS, key)
    assert len(await accepted(create(ada.id, ENDLESS) for _ in range(5))) == 2
    assert (await create(ada.id, ENDLESS, key)).id == first.id


async def test_tournaments_with_built_in_bots_have_a_quota_of_their_own(backend):
    ada, commands = await player(backend), backend.commands
    new = NewTournament(name="Open", game="bump-it-up", play="online", format="swiss", table_size=2)
    *full, last = [(await commands.tournaments.create(ada.id, new)).id for _ in range(4)]
    for each in (*full, full[0]):
        await commands.entrants.add(each, ada.id, [NewEntrant(new_id("bot"), bot="random")])
    with pytest.raises(RateLimited, match="3 unfinished tournaments with built-in bots"):
        await commands.entrants.add(last, ada.id, [NewEntrant("Bot", bot="random")])
    await commands.settings.delete(full[0], ada.id)
    await commands.entrants.add(last, ada.id, [NewEntrant("Bot", bot="random")])


async def test_finishing_a_tournament_makes_room_for_another(backend):
    ada, commands = await player(backend), backend.commands.tournaments
    new = NewTournament(name="Open", game="Any", play="table", format="swiss", table_size=2)
    await leave_room(backend, TOURNAMENTS, ada, 2)
    made = await accepted(commands.create(ada.id, new) for _ in range(3))
    assert len(made) == 2
    await commands.execute(made[0].id, ada.id, cmd.Finish())
    assert len(await accepted(commands.create(ada.id, new) for _ in range(2))) == 1


async def test_a_bot_that_nobody_waits_for_has_another_queue(backend):
    ada = await player(backend)
    alone, against = await bot_match(backend, ada), await bot_match(backend, ada, seated=ada)
    while against.to_act == (0,):
        move = ActionRequest(to_builtins(against.game.default_action(against.play, 0)), against.version)
        against = (await backend.commands.matches.act(against.id, ada.id, move)).state
    rows = await backend.database.fetch("SELECT stream, kind FROM duties WHERE kind LIKE 'bot%'")
    assert {tuple(row) for row in rows} == {(alone.id, outbox.BOTS_ONLY), (against.id, outbox.BOT)}


def test_a_creator_calls_off_a_match_of_bots_by_a_ruling_that_format_1_holds(server):
    ada = new_player(server)
    alone, against = (
        ada.post("/v1/matches", {"game": "bump-it-up", "seats": 2, "options": {"max_rounds": 1000}})
        for _ in range(2)
    )
    ada.join(against)
    for match in (alone, against):
        assert ada.post(f"/v1/matches/{match['id']}/bots")["status"] == "running"
    ada.refused("conflict", "POST", f"/v1/matches/{against['id']}/call-off")
    path = f"/v1/matches/{alone['id']}"
    new_player(server).refused("forbidden", "POST", f"{path}/call-off")
    called_off = ada.post(f"{path}/call-off", key="once")
    assert (called_off["status"], ada.post(f"{path}/call-off", key="once")) == ("void", called_off)
    events = ada.events(alone)
    (ruling,) = (event for event in events if event["type"] == "ruling-made")
    assert (events[0]["data"]["format"], ruling["data"]["ruling"]) == (1, "void")
    assert "creator" in ruling["reason"]
    assert verify(ada.send("GET", f"{path}/record").content, Evidence()).verdict.outcome == "sound"
    ada.resign(ada.match(against))
